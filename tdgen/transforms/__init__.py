"""Pipelines, and the passes that serve every dialect."""

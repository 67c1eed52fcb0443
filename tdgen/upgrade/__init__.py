"""`--upgrade-from`: rewriting IR for newer definitions. See docs/spec-changes.md."""

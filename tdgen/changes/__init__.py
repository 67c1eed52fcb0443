"""What a dialect's definitions mean, as plain data, and how two versions differ.

Both halves of tdgen use it. See docs/spec-changes.md.
"""

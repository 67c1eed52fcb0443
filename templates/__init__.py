"""The Jinja templates of a generated package."""

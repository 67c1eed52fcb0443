"""Finding what a project's folder holds: its dialects, include folders and C++."""

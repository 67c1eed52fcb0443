"""A project's C++ as a module of hooks in each of its packages."""

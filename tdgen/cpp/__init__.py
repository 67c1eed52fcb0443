"""The C++ snippets of `.td` files, translated to Python."""

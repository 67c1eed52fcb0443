"""From C++ functions to Python ones.

One class does it, built up a file at a time: lookup, typing, frames, conversions,
overloads, calls, operators, expressions, statements and functions.
"""

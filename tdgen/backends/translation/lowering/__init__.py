"""From C++ functions to Python ones.

One class does it, built up a file at a time: classes, typing, frames, conversions,
overloads, meanings, calls, objects, callables, operators, names, named calls,
expressions, statements, loops and the program.
"""

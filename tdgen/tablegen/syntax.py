"""The shape of syntax trees: plain tuples, so that `marshal` can cache them.

Every node starts with its kind and its offset in the parsed text.

Values
    ("literal", at, int | str | None)       ("code", at, text)
    ("binary", at, digits)                  ("name", at, name)
    ("bits", at, values)                    ("list", at, values, type | None)
    ("dag", at, operator, label, values, labels)
    ("instance", at, class, arguments)      an argument is (name | None, value)
    ("bang", at, operator, type | None, values)
    ("paste", at, values)                   ("field", at, value, name)
    ("bit_slice", at, value, ranges)        a range is (value, value | None)
    ("list_slice", at, value, ranges, is_single)

Types
    ("type", at, name, width | element type | None)

Statements; a parent is an "instance" and a parameter is a "declare"
    ("class", at, name, parameters, parents, body)
    ("multiclass", at, name, parameters, parents, statements)
    ("def", at, name | None, parents, body) ("defm", at, name | None, parents)
    ("defvar", at, name, value)             ("deftype", at, name, type)
    ("defset", at, type, name, statements)
    ("foreach", at, name, (is_braced, ranges), block)
    ("if", at, value, block, block | None)  ("let_in", at, lets, block)
    ("assert", at, value, value)            ("dump", at, value)
    ("block", at, statements)               any other statement is a block too

In a body, with "defvar", "assert" and "dump"
    ("declare", at, is_field, type, name, value | None)
    ("let", at, (mode, name, ranges), value)    a mode is "append", "prepend" or ""
"""

from typing import Any

Node = tuple[Any, ...]

# Part of every cache key. Change it whenever a text would parse differently.
VERSION = 3


class BadSyntax(Exception):
    """Text that is not TableGen. `at` is an offset in that text."""

    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.message = message
        self.at = at

"""Python expressions under construction, and the quoting of text inside them."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from tdgen.cpp.numbers import Integer


class Binding(IntEnum):
    """How tightly an expression holds together, loosest first."""

    CONDITIONAL = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    BIT_OR = 5
    BIT_XOR = 6
    BIT_AND = 7
    SHIFT = 8
    SUM = 9
    PRODUCT = 10
    UNARY = 11
    ATOM = 12


class Expression(NamedTuple):
    code: str
    binding: Binding = Binding.ATOM
    is_bool: bool = False
    # The C++ class that a cast named, which tells what accessors it has.
    cpp_class: tuple[str, ...] = ()
    # Its C++ type, if that is known to be an integer type.
    integer: Integer | None = None
    # What a comparison or a logical operation is made of.
    operator: str = ""
    operands: tuple["Expression", ...] = ()

    def at(self, binding: int) -> str:
        """The code, bracketed if it holds together less tightly than `binding`."""
        return self.code if self.binding >= binding else f"({self.code})"


TRUE = Expression("True", is_bool=True)
FALSE = Expression("False", is_bool=True)
NONE = Expression("None")

_ESCAPES = {"\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


def escape(character: str) -> str:
    """One character as it may stand in a string literal, quotes aside."""
    if character in _ESCAPES:
        return _ESCAPES[character]
    return character if character.isprintable() else ascii(character)[1:-1]


def quote(text: str) -> str:
    """A string literal, with the quotes that black would choose."""
    if not text.isprintable() or "\\" in text:
        text = "".join(map(escape, text))
    mark = "'" if text.count('"') > text.count("'") else '"'
    return mark + text.replace(mark, "\\" + mark) + mark


def tuple_of(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"

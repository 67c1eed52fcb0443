"""Python expressions under construction, and the quoting of text inside them."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple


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
    # The operands, if this is an `or`.
    alternatives: tuple["Expression", ...] = ()

    def at(self, binding: int) -> str:
        """The code, bracketed if it holds together less tightly than `binding`."""
        return self.code if self.binding >= binding else f"({self.code})"


TRUE = Expression("True", is_bool=True)
FALSE = Expression("False", is_bool=True)
NONE = Expression("None")

_CLASS_TEST = re.compile(r"isinstance\(([\w.]+(?:\([\w.]+\))?), ([\w. |]+)\)")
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


def negation(operand: Expression) -> Expression:
    if operand in (TRUE, FALSE):
        return FALSE if operand == TRUE else TRUE
    return Expression(f"not {operand.at(Binding.ATOM)}", Binding.NOT, True)


def conjunction(operands: Iterable[Expression]) -> Expression:
    return _join(operands, "and", Binding.AND, TRUE, FALSE)


def disjunction(operands: Iterable[Expression]) -> Expression:
    return _join(_merge_class_tests(operands), "or", Binding.OR, FALSE, TRUE)


def _merge_class_tests(operands: Iterable[Expression]) -> Iterator[Expression]:
    """One `isinstance` for all the classes that the same subject is tested for."""
    classes: dict[str, list[str]] = {}
    order: list[Expression | str] = []
    for operand in operands:
        for part in operand.alternatives or (operand,):
            if test := _CLASS_TEST.fullmatch(part.code):
                order += [test[1]] * (test[1] not in classes)
                classes.setdefault(test[1], []).extend(test[2].split(" | "))
            else:
                order.append(part)
    for item in order:
        if isinstance(item, str):
            union = " | ".join(dict.fromkeys(classes[item]))
            item = Expression(f"isinstance({item}, {union})", is_bool=True)
        yield item


def _join(
    operands: Iterable[Expression],
    word: str,
    binding: Binding,
    neutral: Expression,
    deciding: Expression,
) -> Expression:
    kept = [operand for operand in dict.fromkeys(operands) if operand != neutral]
    if deciding in kept:
        return deciding
    if len(kept) <= 1:
        return kept[0] if kept else neutral
    # An `and` inside an `or` gets brackets too, for the reader.
    parts = (x.code if x.binding == binding else x.at(Binding.NOT) for x in kept)
    alternatives = tuple(kept) if binding == Binding.OR else ()
    return Expression(f" {word} ".join(parts), binding, True, (), alternatives)

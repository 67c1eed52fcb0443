"""The keywords before a function, global or call, each the value of one attribute."""

from functools import cache
from typing import Any

from tdgen import runtime as rt
from tdgen.runtime.attributes.enums import spellings
from tdgen.runtime.llvm.llvm_ops import UNWRITTEN, enum_of, spelling
from tdgen.runtime.text.tokens import peek


@cache
def _attributes(field: Any) -> dict[str, rt.Attribute]:
    """The attribute for each keyword. Every function has five, so they are shared."""
    return {word: field.kind.attribute(word) for word in spellings(enum_of(field))}


def is_case(p: rt.OpParser[Any], name: str, word: str) -> bool:
    return word in _attributes(p.layout.inherent[name])


def parse_keywords(p: rt.OpParser[Any], *names: str) -> None:
    for name in names:
        word = peek(p.parser)
        is_written = is_case(p, name, word) and p.accepts(word)
        chosen = word if is_written else UNWRITTEN[name]
        p.properties[name] = _attributes(p.layout.inherent[name])[chosen]


def print_keywords(p: rt.OpPrinter, *names: str) -> None:
    for name in names:
        if word := spelling(p.op, name):
            p.text(" " + word)

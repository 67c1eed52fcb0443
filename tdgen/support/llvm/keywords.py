"""The keywords before a function, global or call, each the value of one attribute."""

from functools import cache
from typing import Any

from tdgen import runtime as rt
from tdgen.runtime import mlir
from tdgen.runtime.enums import spellings
from tdgen.runtime.tokens import peek
from tdgen.support.llvm.attributes import keyword

# What each attribute is when no keyword is written.
_UNWRITTEN = {
    "linkage": "external",
    "CConv": "ccc",
    "TailCallKind": "none",
    "visibility_": "",
    "unnamed_addr": "",
}


@cache
def _enum(field: Any) -> Any:
    """The enum that an op's field holds, as an integer or inside an attribute."""
    codec: Any = field.kind.codec
    if not isinstance(codec, rt.codecs.Case):
        wrapper: Any = field.kind.attribute(0)
        (parameter,) = wrapper.fields.values()
        codec = parameter.codec
    return codec.enum


@cache
def _attributes(field: Any) -> dict[str, rt.Attribute]:
    """The attribute for each keyword. Every function has five, so they are shared."""
    return {word: field.kind.attribute(word) for word in spellings(_enum(field))}


def is_case(p: rt.OpParser[Any], name: str, word: str) -> bool:
    return word in _attributes(p.layout.inherent[name])


def parse_keywords(p: rt.OpParser[Any], *names: str) -> None:
    for name in names:
        word = peek(p.parser)
        is_written = is_case(p, name, word) and p.accepts(word)
        chosen = word if is_written else _UNWRITTEN[name]
        p.properties[name] = _attributes(p.layout.inherent[name])[chosen]


def spelling(op: rt.Op, name: str) -> str:
    """The keyword for one of the op's enum attributes; empty if it goes unwritten."""
    stored = op.properties.get(name)
    if stored is None:
        return ""
    if isinstance(value := mlir.value_of(stored), int):
        word = str(_enum(op.layout.inherent[name])(value))
    else:
        word = keyword(stored)
    return "" if word == _UNWRITTEN.get(name) else word


def print_keywords(p: rt.OpPrinter, *names: str) -> None:
    for name in names:
        if word := spelling(p.op, name):
            p.text(" " + word)

"""Reading a pipeline as mlir-opt spells it: `a,func.func(b{option=1 flag})`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tdgen.diagnostics import error

_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_PART = re.compile(r""""[^"]*"|'[^']*'|.""", re.DOTALL)
# What `--dump-pass-pipeline` writes first.
_HEADING = re.compile(r"\A\s*Pass Manager with \d+ passes:")
_ENTRY = re.compile(r"([\w.$-]+)\s*(?:\{(.*)\}|\((.*)\))?", re.DOTALL)


class Named(NamedTuple):
    """A pass, with the text between its braces."""

    name: str
    options: str


class Nested(NamedTuple):
    """A pipeline for the ops named `anchor`."""

    anchor: str
    entries: "list[Named | Nested]"


def read_pipeline(text: str) -> list[Named | Nested]:
    try:
        return _entries(_HEADING.sub("", text))
    except ValueError as problem:
        raise error(f"cannot read the pass pipeline '{text}': {problem}") from None


def _entries(text: str) -> list[Named | Nested]:
    entries: list[Named | Nested] = []
    for part in split(text, ",") if text.strip() else ():
        match = _ENTRY.fullmatch(part.strip())
        if match is None:
            found = f"'{part.strip()}'" if part.strip() else "nothing"
            raise ValueError(f"expected a pass, or 'op(passes)', but found {found}")
        name, options, inner = match.groups()
        is_pass = inner is None
        entries.append(
            Named(name, options or "") if is_pass else Nested(name, _entries(inner))
        )
    return entries


def split(text: str, separators: str, openers: str = "({[") -> Iterator[str]:
    """The parts of `text`. What is in brackets or quotes is never split."""
    expected: list[str] = []
    start = 0
    for match in _PART.finditer(text):
        part = match[0]
        # Braces hold options, whose values may have any other sign by itself.
        in_play = "{" if "}" in expected else openers
        if part in _CLOSERS and part in in_play:
            expected.append(_CLOSERS[part])
        elif part in map(_CLOSERS.get, in_play):
            if not expected or expected.pop() != part:
                raise ValueError(f"unbalanced '{part}'")
        elif not expected and len(part) == 1 and part in separators:
            yield text[start : match.start()]
            start = match.end()
    if expected:
        raise ValueError(f"missing closing '{expected[-1]}'")
    yield text[start:]

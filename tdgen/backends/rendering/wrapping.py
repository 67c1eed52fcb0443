"""Wrapping the long lines of translated code, which may have any shape.

black would take longer than the translation. This breaks lines only inside brackets that
are there already, so it cannot change what they mean.
"""

import re
from collections.abc import Iterator

from tdgen.backends.rendering.long_lines import INDENT, LINE_LENGTH, flattened

_BRACKETS = re.compile("\1_+\2")
_BREAKS = [*map(re.compile, (" (?=for )", "(?<=,) ", " (?=(?:if|else|and|or) )"))]
_COMMENT = re.compile(r"((?:def|class) .*?:)(  # .*)")


def wrapped(text: str) -> str:
    return "\n".join(
        line if len(line) <= LINE_LENGTH else _statement(line)
        for line in text.split("\n")
    )


def _statement(line: str) -> str:
    code, comment = found.groups() if (found := _COMMENT.match(line)) else (line, "")
    text = code.lstrip(" ")
    if text.startswith(("#", '"""')):
        return line
    return "\n".join(_at_brackets(code[: -len(text)], text, flattened(text))) + comment


def _at_brackets(indent: str, text: str, flat: str) -> Iterator[str]:
    """The longest pair that leaves room before it is opened."""
    room = LINE_LENGTH - len(indent)
    pairs = [f.span() for f in _BRACKETS.finditer(flat) if f.start() < room]
    if len(text) <= room or not pairs:
        yield indent + text
        return
    start, end = max(pairs, key=lambda pair: pair[1] - pair[0])
    yield indent + text[: start + 1]
    yield from _inside(indent + INDENT, text[start + 1 : end - 1])
    yield from _at_brackets(indent, text[end - 1 :], flat[end - 1 :])


def _inside(indent: str, text: str, flat: str = "") -> Iterator[str]:
    if len(indent) + len(text) <= LINE_LENGTH:
        yield indent + text
        return
    flat = flat or flattened(text)
    found = ([m.start() for m in each.finditer(flat)] for each in _BREAKS)
    if not (places := next(filter(None, found), [])):
        yield from _at_brackets(indent, text, flat)
        return
    for start, end in zip([-1, *places], [*places, None], strict=True):
        yield from _inside(indent, text[start + 1 : end], flat[start + 1 : end])

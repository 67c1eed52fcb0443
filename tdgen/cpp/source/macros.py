"""Expanding macros that have arguments. Every line keeps its number."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

# Comments and literals, in which nothing is code.
TEXT = (
    rb"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|"
    rb'\bR"\((?s:.*?)(?:\)"|\Z)|\bR"\w+\((?s:.*?)(?:\)\w+"|\Z)|'
    rb'"(?:[^"\\\n]|\\(?s:.))*"|'
    rb"'(?:[^'\\\n]|\\.){1,4}'"
)
_DEFINE = rb"^[ \t]*#[ \t]*define[ \t]+(?P<name>\w+)\((?P<names>[\w, .]*)\)(?P<body>(?:\\\r?\n|[^\n])*)"
DIRECTIVE = rb"^[ \t]*#(?:\\\r?\n|[^\n])*"
_DEFINITIONS = re.compile(_DEFINE, re.MULTILINE)
_MAY_DEFINE = re.compile(rb"define[ \t]+\w+\(")
_PIECES = re.compile(
    b"|".join((DIRECTIVE, TEXT, rb"(?P<call>\w+)\s*\(", rb"\w+")),
    re.MULTILINE | re.DOTALL,
)
_IN_BRACKETS = re.compile(TEXT + rb"|[(),]", re.DOTALL)
_IN_BODY = re.compile(TEXT + rb"|\s*##\s*|(#\s*)?(\w+)", re.DOTALL)
_COMMENTS = re.compile(TEXT, re.DOTALL)
# Logging and assertions, by their usual names. We leave them out, as a release build does.
DEBUGGING = re.compile(
    r"LDBG|DBGS|(\w+_)?(V?LOG|D?CHECK(_(EQ|NE|[LG][ET]))?)|[A-Z]+_(assert|debug)\w*"
)
_MAX_DEPTH = 8
_MAX_GROWTH = 1 << 20


class Macro(NamedTuple):
    names: list[bytes]
    body: bytes


def defined(code: bytes) -> dict[bytes, Macro]:
    """Without those that are defined twice, since each use may mean another."""
    if not _MAY_DEFINE.search(code):
        return {}
    every = [*_DEFINITIONS.finditer(code)]
    counts = Counter(found["name"] for found in every)
    return {
        found["name"]: Macro(
            found["names"]
            .replace(b"...", b"__VA_ARGS__")
            .replace(b" ", b"")
            .split(b","),
            _one_line(re.sub(rb"\\\r?\n", b" ", found["body"])),
        )
        for found in every
        if counts[found["name"]] == 1
        and not DEBUGGING.fullmatch(found["name"].decode())
    }


def expanded(code: bytes, macros: Mapping[bytes, Macro]) -> bytes:
    return _Expander(macros).expand(code, 0) if macros else code


class _Expander:
    def __init__(self, macros: Mapping[bytes, Macro]) -> None:
        self._macros = macros
        self._room = _MAX_GROWTH

    def expand(self, code: bytes, depth: int) -> bytes:
        pieces: list[bytes] = []
        done = place = 0
        while found := _PIECES.search(code, place):
            place = found.end()
            if _DEFINITIONS.match(found[0]):
                # tree-sitter would end it at its first comment.
                pieces += code[done : found.start()], b"\n" * found[0].count(b"\n")
                done = place
            elif (
                found["call"] in self._macros and depth < _MAX_DEPTH and self._room > 0
            ):
                arguments, place = _arguments(code, place)
                if not arguments:
                    break
                text = _filled(self._macros[found["call"]], arguments)
                self._room -= len(text)
                lines = b"\n" * code.count(b"\n", found.start(), place)
                pieces += (
                    code[done : found.start()],
                    self.expand(text, depth + 1),
                    lines,
                )
                done = place
        return b"".join([*pieces, code[done:]])


def _one_line(code: bytes) -> bytes:
    bare = _COMMENTS.sub(lambda m: b" " if m[0].startswith(b"/") else m[0], code)
    return re.sub(rb"\r?\n", b" ", bare).strip()


def _arguments(code: bytes, start: int) -> tuple[list[bytes], int]:
    """Those of the call whose bracket opens before `start`, and where it ends."""
    found, depth = [], 0
    for piece in _IN_BRACKETS.finditer(code, start):
        if piece[0] in (b",", b")") and not depth:
            found.append(_one_line(code[start : piece.start()]))
            start = piece.end()
            if piece[0] == b")":
                return found, start
        depth += (piece[0] == b"(") - (piece[0] == b")")
    return [], len(code)


def _filled(macro: Macro, arguments: list[bytes]) -> bytes:
    given = dict(zip(macro.names, arguments, strict=False))
    if macro.names[-1] == b"__VA_ARGS__":
        given[b"__VA_ARGS__"] = b", ".join(arguments[len(macro.names) - 1 :])

    def filling(piece: re.Match[bytes]) -> bytes:
        if piece[2] not in given:
            return b"" if piece[0].strip() == b"##" else piece[0]
        text = given[piece[2]]
        return b'"%s"' % re.sub(rb'["\\]', rb"\\\g<0>", text) if piece[1] else text

    return _IN_BODY.sub(filling, macro.body)

"""Setting the bodies of functions aside, since most of a file's are never needed.

A mistake in one then costs no other. Every line keeps its number.
"""

import re

from tdgen.cpp.source import tree
from tdgen.cpp.source.macros import DIRECTIVE, TEXT
from tdgen.cpp.source.nodes import Node

_NO_CODE = re.compile(b"|".join((TEXT, DIRECTIVE)), re.MULTILINE)
_TO_BRACE = re.compile(
    rb"(?>(?:[^{}/\"'R#\n]+|%b|[^{}])*)[{}]" % _NO_CODE.pattern, re.MULTILINE
)
_HOLDS_DECLARATIONS = re.compile(rb"\b(?:namespace|class|struct)\b")
_QUALIFIERS = {b"const", b"override", b"final", b"noexcept"}
# As after a lambda.
_GOES_ON = re.compile(rb"\s*[;,().]")
_STAND_IN = re.compile(rb"\{_\$(\d+);\n*\}")


def without_bodies(code: bytes) -> tuple[bytes, list[bytes]]:
    """The code with a numbered stand-in for each body, and the bodies."""
    pieces: list[bytes] = []
    bodies: list[bytes] = []
    done = place = 0
    while found := _TO_BRACE.match(code, place):
        place = found.end()
        if found[0].endswith(b"}"):
            continue
        head = _NO_CODE.sub(b" ", found[0][:-1]).rpartition(b";")[2]
        _, bracket, tail = head.rpartition(b")")
        if _HOLDS_DECLARATIONS.search(tail) and b"=" not in tail.rpartition(b">")[2]:
            continue
        start, place = place - 1, _end_of_block(code, place)
        if not place:
            break
        is_function = bracket and _QUALIFIERS.issuperset(tail.split())
        if is_function and not _GOES_ON.match(code, place):
            lines = b"\n" * code.count(b"\n", start, place)
            pieces += code[done:start], b"{_$%d;%b}" % (len(bodies), lines)
            bodies.append(code[start:place])
            done = place
    return b"".join([*pieces, code[done:]]), bodies


def _end_of_block(code: bytes, place: int) -> int:
    """0 if it has none."""
    depth = 1
    while depth and (found := _TO_BRACE.match(code, place)):
        place = found.end()
        depth += 1 if code[place - 1 : place] == b"{" else -1
    return 0 if depth else place


def read_body(raw: tree.Raw | None, bodies: list[bytes]) -> Node:
    """`raw` is a body, or stands in for one of `bodies`."""
    if not (raw and bodies and (found := _STAND_IN.fullmatch(raw.text or b""))):
        return tree.statement(raw)
    root = tree.parse(b"void f()" + bodies[int(found[1])], raw.start_point.row)
    whole = tree.parts(root)
    body = whole[0].child_by_field_name("body") if len(whole) == 1 else None
    if body is None:
        refusal = Node("unsupported", "syntax", (), raw.start_point.row + 1)
        return Node("block", "", (refusal,))
    return tree.statement(body)

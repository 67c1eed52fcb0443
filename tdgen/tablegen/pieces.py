"""Parses preprocessed text in pieces, each cached by its content."""

import hashlib
import marshal
import re
from collections.abc import Iterator
from typing import Protocol, cast
from zlib import crc32

from tdgen.tablegen import syntax
from tdgen.tablegen.places import Failure
from tdgen.tablegen.preprocess import TRIVIA
from tdgen.tablegen.syntax import BadSyntax, Node

_SECTIONED_SIZE = 30_000
_DEFINITION_LINE = re.compile(r"\n(?:def|class) \w+")
_CUT_EVERY = 16
_BAD_CUTS = 2


class SyntaxCache(Protocol):
    """Keeps parsed text between runs. `get` gives exactly what was `put`, or None."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, data: bytes) -> None: ...


def parse_pieces(
    pieces: list[str], base: int, cache: SyntaxCache | None
) -> Iterator[list[tuple[int, tuple[Node, ...]]]]:
    """For each piece, runs of statements with the place that their offsets count from."""
    for index, piece in enumerate(pieces):
        try:
            if cache is not None and (sections := _parse_sections(piece, cache)):
                yield [(base + start, nodes) for start, nodes in sections]
            elif (statements := _parse(piece, cache)) is not None:
                yield [(base, statements)]
            else:
                # An include in the middle of a statement: read on, in one piece.
                rest = "".join(pieces[index:])
                yield [(base, _parse(rest, cache, is_last=True) or ())]
                return
        except BadSyntax as problem:
            raise Failure(problem.message, base + problem.at) from None
        base += len(piece)


def _parse_sections(
    piece: str, cache: SyntaxCache
) -> list[tuple[int, tuple[Node, ...]]] | None:
    """A long piece in parts, so that an edit leaves most of them cached.

    The cuts are guesses. One that falls inside a statement is dropped; after too many
    of those, or a syntax error, the answer is `None`: parse the piece whole.
    """
    if len(piece) < _SECTIONED_SIZE:
        return None
    # Cuts are chosen by content, so that an insertion does not move them.
    starts = _DEFINITION_LINE.finditer(piece)
    cuts = [m.start() for m in starts if crc32(m[0].encode()) % _CUT_EVERY == 0]
    sections, start, bad_cuts = [], 0, 0
    for end in (*cuts, len(piece)):
        try:
            statements = _parse(piece[start:end], cache)
        except BadSyntax:
            return None
        if statements is not None:
            sections.append((start, statements))
            start = end
        elif (bad_cuts := bad_cuts + 1) > _BAD_CUTS:
            return None
    return sections if start == len(piece) else None


def _parse(
    text: str, cache: SyntaxCache | None, is_last: bool = False
) -> tuple[Node, ...] | None:
    """The statements in `text`, or `None` if it stops in the middle of one."""
    if TRIVIA.fullmatch(text):
        return ()
    identity = f"{syntax.VERSION} {marshal.version} {is_last} {text}"
    key = f"syntax-{hashlib.sha256(identity.encode()).hexdigest()}"
    if cache is not None and (data := cache.get(key)):
        return cast(tuple[Node, ...] | None, marshal.loads(data))
    from tdgen.tablegen.grammar import parse

    try:
        statements = parse(text)
    except BadSyntax as problem:
        if is_last or problem.at < len(text):
            raise
        statements = None
    if cache is not None:
        cache.put(key, marshal.dumps(statements))
    return statements

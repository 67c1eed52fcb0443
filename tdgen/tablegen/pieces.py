"""Parses preprocessed text in sections, each cached by its content."""

import hashlib
import marshal
import re
from collections.abc import Iterator
from itertools import pairwise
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


class Sections:
    """The pieces, with long ones cut so that an edit leaves most of their parts alone."""

    def __init__(self, pieces: list[str]) -> None:
        self.texts: list[str] = []
        # For each section, the index just past the last one of its piece.
        self._ends: list[int] = []
        for piece in pieces:
            parts = [piece[start:end] for start, end in pairwise(_cuts(piece))]
            self.texts += parts
            self._ends += [len(self.texts)] * len(parts)

    def parsed(
        self, index: int, cache: SyntaxCache | None
    ) -> Iterator[tuple[int, int, tuple[Node, ...]]]:
        """From `index` on: a section's index, its place, and the statements there."""
        base = sum(map(len, self.texts[:index]))
        while index < len(self.texts):
            try:
                end, statements = self._whole_statements(index, cache)
            except BadSyntax as problem:
                raise Failure(problem.message, base + problem.at) from None
            yield index, base, statements
            base += sum(map(len, self.texts[index:end]))
            index = end

    def _whole_statements(
        self, index: int, cache: SyntaxCache | None
    ) -> tuple[int, tuple[Node, ...]]:
        """The cuts are guesses. One that falls inside a statement is passed over."""
        last = self._ends[index]
        for end in range(index + 1, min(index + 2 + _BAD_CUTS, last)):
            try:
                statements = _parse("".join(self.texts[index:end]), cache)
            except BadSyntax:
                # It may be a string or a block of code that was cut.
                break
            if statements is not None:
                return end, statements
        if (statements := _parse("".join(self.texts[index:last]), cache)) is not None:
            return last, statements
        # An include in the middle of a statement: read on, in one piece.
        rest = "".join(self.texts[index:])
        return len(self.texts), _parse(rest, cache, is_last=True) or ()


def _cuts(piece: str) -> list[int]:
    """They are chosen by content, so that an insertion does not move them."""
    starts = _DEFINITION_LINE.finditer(piece) if len(piece) >= _SECTIONED_SIZE else ()
    cuts = (m.start() for m in starts if crc32(m[0].encode()) % _CUT_EVERY == 0)
    return [0, *cuts, len(piece)]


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

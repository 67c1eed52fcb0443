"""`--verify-diagnostics`: comparing messages with the `expected-error` comments."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tdgen.diagnostics import Diagnostic, Source, Span, error

_COMMENT = re.compile(
    r"expected-(?P<severity>error|note|remark|warning)(?P<is_pattern>-re)? *"
    r"(?:@(?P<place>[+-]\d+|above|below|unknown))? *\{\{(?P<text>.*)\}\}\s*$"
)

# In a POSIX expression: brackets, in which a backslash is itself, or an escape.
_POSIX_PIECE = re.compile(r"\[(\^?)(\]?(?>(?:\[([:=.]).*?\3\]|[^]])*))\]|\\(.)")
_POSIX_MEMBER = re.compile(r"\[:(\w*):\]|\[[=.](.)[=.]\]|(.)")
_WORD_EDGES = {"[[:<:]]": r"\b(?=\w)", "[[:>:]]": r"\b(?<=\w)"}
_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}


class _Expected(NamedTuple):
    severity: str
    text: str
    pattern: re.Pattern[str]
    # None for a message that has no place in this file.
    line: int | None
    comment: Span


def mismatches(
    found: Iterable[Diagnostic], source: Source, start: int, end: int, is_strict: bool
) -> Iterator[Diagnostic]:
    """An error for each comment with no message, and if strict for the reverse."""
    expected = [*_comments(source, start, end)]
    unmet = dict.fromkeys(expected)
    for message in (part for first in found for part in (first, *first.notes)):
        span = message.span
        line = span.line if span and span.source is source else None
        near = [
            e for e in expected if e.line == line and e.pattern.search(message.message)
        ]
        if same := [e for e in near if e.severity == message.severity]:
            unmet.pop(next((e for e in same if e in unmet), same[0]), None)
        elif is_strict and near:
            text = f"'{message.severity}' diagnostic emitted when expecting a '{near[0].severity}'"
            yield Diagnostic("error", text, near[0].comment)
        # Notes that have no place are hints of our own, which no comment foresees.
        elif is_strict and (line or message.severity != "note"):
            text = f"unexpected {message.severity}: {message.message}"
            yield Diagnostic("error", text, span)
    for one in unmet:
        text = f'expected {one.severity} "{one.text}" was not produced'
        yield Diagnostic("error", text, one.comment)


def _comments(source: Source, start: int, end: int) -> Iterator[_Expected]:
    first, offset = Span(source, start).line, start
    lines = source.text[start:end].split("\n")
    matches = [*map(_COMMENT.search, lines)]

    def nearest_plain(indices: range) -> int:
        return next((index for index in indices if not matches[index]), indices.stop)

    for index, match in enumerate(matches):
        if match:
            place, span = match["place"], Span(source, offset + match.start())
            line = None
            if place == "above":
                line = first + nearest_plain(range(index, -1, -1))
            elif place == "below":
                line = first + nearest_plain(range(index, len(lines)))
            elif place != "unknown":
                line = first + index + int(place or 0)
            pattern = _pattern(match["text"], bool(match["is_pattern"]), span)
            yield _Expected(match["severity"], match["text"], pattern, line, span)
        offset += len(lines[index]) + 1


def _pattern(text: str, has_patterns: bool, span: Span) -> re.Pattern[str]:
    """In an `-re` comment, what stands in double braces is a regular expression."""
    parts = re.split(r"\{\{(.*?)\}\}", text) if has_patterns else [text]
    try:
        spelled = (
            f"(?:{_POSIX_PIECE.sub(_from_posix, part)})" if i % 2 else re.escape(part)
            for i, part in enumerate(parts)
        )
        return re.compile("".join(spelled), re.DOTALL)
    except re.error as problem:
        raise error(f"invalid regex: {problem.msg}", span) from None


def _from_posix(piece: re.Match[str]) -> str:
    if escaped := piece[4]:
        # POSIX has no `\d` or `\s`, but someone who writes them means Python's.
        return piece[0] if escaped in "123456789dDsSwW" else re.escape(escaped)
    members = "" if piece[0] in _WORD_EDGES else _POSIX_MEMBER.sub(_member, piece[2])
    return _WORD_EDGES.get(piece[0], f"[{piece[1]}{members}]")


def _member(member: re.Match[str]) -> str:
    if member[1] is None:
        return "-" if member[3] == "-" else re.escape(member[2] or member[3])
    if member[1] not in _CLASSES:
        raise re.error("invalid character class")
    return _CLASSES[member[1]]

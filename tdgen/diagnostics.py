"""Places in source text, and the messages that point at them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]

_COLOURS = {"error": "1;31", "warning": "1;35", "note": "1;36", "caret": "1;32"}
_EXCERPT_WIDTH = 160


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    """One file's text, with `\\n` line ends, and the `include` that brought it in."""

    path: str
    text: str
    included_from: "Span | None" = None

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]


class Span(NamedTuple):
    """A place in a source; `offset` counts characters."""

    source: Source
    offset: int

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.offset)

    @property
    def column(self) -> int:
        return self.offset - self.source.text.rfind("\n", 0, self.offset)

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Diagnostic:
    """A message, its place if it has one, and the notes that explain it."""

    severity: Severity
    message: str
    span: Span | None = None
    notes: tuple["Diagnostic", ...] = ()

    def render(self, colour: bool = False) -> str:
        """The message as a compiler prints it, without a final newline."""
        parts = (self, *self.notes, *_include_chain(self.span))
        return "\n".join(line for part in parts for line in _lines(part, colour))


class TdgenError(Exception):
    """Bad input. `str()` gives the rendered diagnostics."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(diagnostic.render() for diagnostic in self.diagnostics)


def error(message: str, span: Span | None = None, *notes: Diagnostic) -> TdgenError:
    return TdgenError(Diagnostic("error", message, span, notes))


def warning(message: str, span: Span | None = None, *notes: Diagnostic) -> Diagnostic:
    return Diagnostic("warning", message, span, notes)


def note(message: str, span: Span | None = None) -> Diagnostic:
    return Diagnostic("note", message, span)


def did_you_mean(name: str, known: Iterable[str]) -> tuple[Diagnostic, ...]:
    """A note naming the nearest of `known`, or nothing when none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(name, list(known), n=1, cutoff=0.7)
    return tuple(note(f"did you mean '{match}'?") for match in nearest)


def _include_chain(span: Span | None) -> Iterator[Diagnostic]:
    while span and (span := span.source.included_from):
        yield note("included from here", span)


def _lines(diagnostic: Diagnostic, colour: bool) -> Iterator[str]:
    def paint(text: str, role: str) -> str:
        return f"\x1b[{_COLOURS[role]}m{text}\x1b[0m" if colour else text

    span, severity = diagnostic.span, diagnostic.severity
    yield f"{span or 'tdgen'}: {paint(severity + ':', severity)} {diagnostic.message}"
    if span and span.source.text:
        before, after = _excerpt(span)
        yield before + after
        # Tabs are kept so that the caret lines up at any tab width.
        yield "".join(c if c == "\t" else " " for c in before) + paint("^", "caret")


def _excerpt(span: Span) -> tuple[str, str]:
    """The span's line, split at the span and clipped when it is very long."""
    text, offset = span.source.text, span.offset
    before = text[offset - span.column + 1 : offset]
    after = text[offset : offset + _EXCERPT_WIDTH + 1].partition("\n")[0]
    if len(before) > _EXCERPT_WIDTH:
        before = "..." + before[-_EXCERPT_WIDTH:]
    if len(after) > _EXCERPT_WIDTH:
        after = after[:_EXCERPT_WIDTH] + "..."
    return before, after

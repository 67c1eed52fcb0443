"""Places as plain integers, which turn into spans only when someone asks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from tdgen.diagnostics import (
    Diagnostic,
    Severity,
    Source,
    Span,
    did_you_mean,
    note,
)

_NOTES_KEPT_AT_EACH_END = 6


class Failure(Exception):
    """A mistake in the input. It gathers notes as it passes outwards."""

    def __init__(self, message: str, at: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.at = at
        self.notes: list[tuple[str, int | None]] = []

    def place(self, at: int) -> "Failure":
        """Give the failure a place, unless it has a closer one already."""
        if self.at is None:
            self.at = at
        return self

    def note(self, message: str, at: int | None = None) -> "Failure":
        if (message, at) not in self.notes[-1:]:
            self.notes.append((message, at))
        return self

    def suggest(self, name: str, known: Iterable[str]) -> "Failure":
        self.notes += [(hint.message, None) for hint in did_you_mean(name, known)]
        return self


class SourceMap:
    """Maps offsets in the preprocessed text back to the files that it came from."""

    def __init__(self) -> None:
        self._starts: list[int] = []
        self._origins: list[Span] = []

    def add(self, start: int, origin: Span) -> None:
        self._starts.append(start)
        self._origins.append(origin)

    def drop_from(self, start: int) -> None:
        index = bisect_left(self._starts, start)
        del self._starts[index:], self._origins[index:]

    def source(self, at: int) -> Source:
        return self._origins[bisect_right(self._starts, at) - 1].source

    def span(self, at: int) -> Span:
        index = bisect_right(self._starts, at) - 1
        source, offset = self._origins[index]
        return Span(source, min(offset + at - self._starts[index], len(source.text)))

    def diagnostic(self, failure: Failure, severity: Severity = "error") -> Diagnostic:
        notes, kept = failure.notes, _NOTES_KEPT_AT_EACH_END
        if len(notes) > 2 * kept + 1:
            gap = (f"({len(notes) - 2 * kept} more levels)", None)
            notes = [*notes[:kept], gap, *notes[-kept:]]
        return Diagnostic(
            severity,
            as_text(failure.message),
            self._span_if_any(failure.at),
            tuple(note(as_text(text), self._span_if_any(at)) for text, at in notes),
        )

    def _span_if_any(self, at: int | None) -> Span | None:
        return None if at is None else self.span(at)


def as_bytes(text: str) -> str:
    """TableGen strings count bytes, so inside they hold one character per byte."""
    return text if text.isascii() else text.encode().decode("latin-1")


def as_text(string: str) -> str:
    """The inverse of `as_bytes`."""
    if string.isascii():
        return str(string)
    return string.encode("latin-1").decode(errors="replace")

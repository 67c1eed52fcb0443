"""What a run says, and to whom."""

import os
import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tdgen.build.results import DialectReport, Result

if TYPE_CHECKING:
    from tdgen.diagnostics import TdgenError

_SECONDS_BEFORE_PROGRESS = 0.2
_CLEAR_LINE = "\r\x1b[K"
_DIFF_COLOURS = {"+": 32, "-": 31, "@": 36}


class Console:
    """Messages go to stderr; what the user asked to see goes to stdout."""

    def __init__(self, quiet: bool) -> None:
        self.quiet = quiet
        self._terminal = _is_terminal(2)
        self.colour = self._terminal and not os.environ.get("NO_COLOR")
        self._shows_progress = False
        self._has_reported = False
        self.start_clock()

    def start_clock(self) -> None:
        self._started = time.monotonic()

    def progress(self, activity: str) -> None:
        """Show a passing line, once the run has proved slow. Empty text clears it."""
        if self._shows_progress:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
            self._shows_progress = False
        is_slow = time.monotonic() - self._started > _SECONDS_BEFORE_PROGRESS
        if activity and is_slow and self._terminal and not self.quiet:
            # A line that wrapped could not be cleared.
            width = os.get_terminal_size(2).columns or 80
            line = f"tdgen: {activity}..."[: width - 1]
            print(line, end="", file=sys.stderr, flush=True)
            self._shows_progress = True

    def remark(self, text: str) -> None:
        if not self.quiet:
            self._say(text)

    def error(self, failure: "TdgenError") -> None:
        for diagnostic in failure.diagnostics:
            self._say(diagnostic.render(self.colour))

    def diff(self, text: str) -> None:
        if self.quiet:
            return
        self.progress("")
        coloured = self.colour and _is_terminal(1)
        for line in text.splitlines():
            colour = _DIFF_COLOURS.get(line[:1]) if coloured else None
            print(f"\x1b[{colour}m{line}\x1b[0m" if colour else line, flush=True)

    def report(self, dialects: Sequence[DialectReport]) -> None:
        self.progress("")
        self._has_reported = True
        for dialect in dialects:
            print("\n".join(_report_lines(dialect)), flush=True)

    def summary(self, results: Sequence[Result], check: bool, wrote: bool) -> None:
        """`wrote` is false when the jobs had no output folder."""
        dialects = [dialect for result in results for dialect in result.dialects]
        names = ", ".join(dialect.name for dialect in dialects) or "no dialect"
        ops = counted(sum(dialect.ops for dialect in dialects), "op")
        gaps = sum(len(dialect.gaps) for dialect in dialects)
        line = f"tdgen: {names}: {ops}, {counted(gaps, 'gap')}"
        if gaps and not self._has_reported:
            line += " (see --report)"
        if wrote:
            line += "; " + _outcome(results, check)
        self.remark(f"{line} ({time.monotonic() - self._started:.2f} s)")

    def _say(self, text: str) -> None:
        self.progress("")
        print(text, file=sys.stderr, flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _is_terminal(descriptor: int) -> bool:
    return os.isatty(descriptor) and os.environ.get("TERM") != "dumb"


def _outcome(results: Sequence[Result], check: bool) -> str:
    changed = len({path for result in results for path in result.changed})
    removed = len({path for result in results for path in result.removed})
    if not changed + removed:
        return "up to date"
    if check:
        return f"{counted(changed + removed, 'file')} out of date"
    written = f"{counted(changed, 'file')} written"
    return f"{written}, {removed} removed" if removed else written


def _report_lines(dialect: DialectReport) -> list[str]:
    counts = [f"{n} {kind}" for kind, n in dialect.gap_counts().items() if n]
    gaps = f"gaps: {', '.join(counts)}" if counts else "no gaps"
    lines = [
        f"{dialect.name}: {dialect.complete_ops} of {counted(dialect.ops, 'op')} "
        f"complete; {gaps}"
    ]
    for gap in dialect.gaps:
        lines.append(f"{gap.place}: {gap.kind} gap in '{gap.owner}': {gap.what}")
        if gap.hook:
            lines.append(f"  close it with {gap.hook}")
    return lines

"""What a run says, and to whom."""

import os
import sys
import time
from collections.abc import Sequence

from tdgen.build.job import Job
from tdgen.build.plan import Plan
from tdgen.build.reporting.results import Result, distinct_reports
from tdgen.build.reporting.wording import counted

_SECONDS_BEFORE_PROGRESS = 0.2
_CLEAR_LINE = "\r\x1b[K"
_DIFF_COLOURS = {"+": 32, "-": 31, "@": 36}


class Console:
    """Messages go to stderr; what the user asked to see goes to stdout."""

    def __init__(self, quiet: bool, report_form: str = "") -> None:
        self.quiet = quiet
        self._terminal = _is_terminal(2)
        self.colour = self._terminal and not os.environ.get("NO_COLOR")
        self._shows_progress = False
        self._report_form = report_form
        self._last_failure: Exception | None = None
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

    def finished(self, plan: Plan, with_diff: bool = True) -> None:
        for message in plan.messages:
            say = self._say if message.is_error else self.remark
            say(message.coloured if self.colour else message.plain)
        for old, new in () if self.quiet else plan.news:
            from tdgen.changes.account import summary

            for line in summary(old, new):
                self._say(f"tdgen: {line}")
        self._diff(plan.result.diff if with_diff else "")

    def failure(self, failure: Exception) -> None:
        """Print a `TdgenError` once. Anything else is not bad input, and is raised."""
        from tdgen.diagnostics import TdgenError

        if not isinstance(failure, TdgenError):
            raise failure
        for diagnostic in () if failure is self._last_failure else failure.diagnostics:
            self._say(diagnostic.render(self.colour))
        self._last_failure = failure

    def _diff(self, text: str) -> None:
        if self.quiet:
            return
        self.progress("")
        coloured = self.colour and _is_terminal(1)
        for line in text.splitlines():
            colour = _DIFF_COLOURS.get(line[:1]) if coloured else None
            print(f"\x1b[{colour}m{line}\x1b[0m" if colour else line, flush=True)

    def report(self, results: Sequence[Result]) -> None:
        if self._report_form and results:
            from tdgen.build.reporting.report import report

            self.progress("")
            print(report(results, self._report_form), flush=True)

    def summary(self, results: Sequence[Result], check: bool, job: Job) -> None:
        """`job` is the first of those that gave the results."""
        if self.quiet:
            return
        dialects, modules = distinct_reports(results)
        failed = [name for result in results for name in result.failed]
        names = dict.fromkeys([*(d.name for d in dialects), *(m.name for m in modules)])
        totals = {"op": sum(d.ops for d in dialects)} if dialects or not modules else {}
        for module in modules:
            totals[module.unit] = totals.get(module.unit, 0) + module.total
        gaps = sum(len(d.gaps) for d in dialects) + sum(len(m.gaps) for m in modules)
        totals["gap"] = gaps
        if assumed := sum(len(dialect.assumptions) for dialect in dialects):
            totals["assumption"] = assumed
        counts = ", ".join(counted(number, unit) for unit, number in totals.items())
        line = f"tdgen: {', '.join(names) or 'no dialect'}: {counts}"
        if job.folders:
            from tdgen.build.reporting.report import table

            self.remark(table(dialects, modules, failed))
            line = f"tdgen: {counted(len(dialects), 'dialect')}: {counts}"
            line = line if dialects else f"tdgen: {counts}"
        if (gaps or assumed) and not self._report_form:
            line += " (see --report)"
        if failed:
            line += f"; {len(failed)} failed"
        if job.output is not None:
            line += "; " + _outcome(results, check)
        self.remark(f"{line} ({time.monotonic() - self._started:.2f} s)")

    def _say(self, text: str) -> None:
        self.progress("")
        print(text, file=sys.stderr, flush=True)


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

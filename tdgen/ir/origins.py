"""Giving the ops that Python code makes the location of that code."""

import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from types import CodeType, FrameType

from xdsl.dialects.builtin import FileLineColLoc, UnknownLoc
from xdsl.ir import Operation

from tdgen.diagnostics import Source
from tdgen.ir.places import Locator
from tdgen.runtime.xdsl_private import on_each_new_op

_LIBRARIES = ("contextlib", "tdgen", "xdsl")


@contextmanager
def python_locations() -> Iterator[None]:
    """Each new op that is given no location takes that of the line which made it."""

    @cache
    def locator(path: str) -> Locator:
        return Locator(Source(path, "".join(linecache.getlines(path))))

    @cache
    def place(path: str, code: CodeType, offset: int) -> FileLineColLoc:
        line, _, column, _ = next(islice(code.co_positions(), offset // 2, None))
        # Python counts a column in bytes.
        before = linecache.getline(path, line or 0).encode()[: column or 0]
        return locator(path).on(line or 0, len(before.decode(errors="ignore")) + 1)

    def locate(op: Operation) -> None:
        frame: FrameType | None = sys._getframe()
        while frame and _only_builds(frame):
            frame = frame.f_back
        if frame and isinstance(op.location, UnknownLoc):
            op.location = place(frame.f_code.co_filename, frame.f_code, frame.f_lasti)

    with on_each_new_op(locate):
        yield


def _only_builds(frame: FrameType) -> bool:
    """Whether the code is a library's, or that of a generated package."""
    names = frame.f_globals
    is_generated = f"{names.get('__package__')}._support" in sys.modules and hasattr(
        sys.modules[names["__package__"]], "DIALECT"
    )
    return is_generated or names.get("__name__", "").partition(".")[0] in _LIBRARIES

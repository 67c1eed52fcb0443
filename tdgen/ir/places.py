"""From an op's location to a place in source text, and errors that point there."""

import re
import weakref
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Self

from xdsl.dialects import builtin
from xdsl.dialects.builtin import FileLineColLoc, StringAttr
from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import DiagnosticException, VerifyException

from tdgen.diagnostics import Diagnostic, Source, Span, TdgenError, error, note
from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.errors import OpError, op_name
from tdgen.runtime.ops.base import Op
from tdgen.runtime.symbol_tables import symbol_name

# The text behind each file name, by the name's identity: two texts may share a name.
_SOURCES: dict[int, Source] = {}
# Where the ops stood whose text gave them a `loc(...)` of their own.
READ_AT: "weakref.WeakKeyDictionary[Operation, FileLineColLoc]" = (
    weakref.WeakKeyDictionary()
)

# Code raises ValueError on purpose, and so does Python, in these words.
_PYTHONS_WORDS = re.compile(
    r"values to unpack|invalid literal|zip\(\)|not in (list|tuple)|is not a valid"
    r"|math domain|Exceeds the limit|negative shift|empty sequence|codec can't"
)


class Locator:
    """Makes the locations in one source. Errors at them show the line of text."""

    def __init__(self, source: Source) -> None:
        self._name = name = StringAttr(source.path)
        self._starts = source.line_starts
        _SOURCES[id(name)] = source
        weakref.finalize(name, _SOURCES.pop, id(name)).atexit = False

    def at(self, offset: int) -> FileLineColLoc:
        line = bisect_right(self._starts, offset)
        # Every op gets one, and xDSL's constructor takes ten times as long.
        location = _new(FileLineColLoc)
        _set(location, "filename", self._name)
        _set(location, "line", _number(line))
        _set(location, "column", _number(offset - self._starts[line - 1] + 1))
        return location

    def on(self, line: int, column: int) -> FileLineColLoc:
        return FileLineColLoc(self._name, _number(line), _number(column))


_new, _set = object.__new__, object.__setattr__


@cache
def _number(value: int) -> builtin.IntAttr:
    number = _new(builtin.IntAttr)
    _set(number, "data", value)
    return number


def span_of(op: Operation | None) -> Span | None:
    """The place of `op`, or else of the nearest op around it that has one."""
    while op is not None:
        if found := READ_AT.get(op) or next(file_locations(op.location), None):
            return _span(found)
        op = op.parent_op()
    return None


def file_locations(location: Attribute) -> Iterator[FileLineColLoc]:
    """The places in files that `location` names, the innermost first."""
    parts: Any = ()
    match location:
        case FileLineColLoc():
            yield location
        case builtin.NameLoc():
            parts = (location.location,)
        case builtin.CallSiteLoc():
            parts = (location.callee, location.caller)
        case builtin.FusedLoc():
            parts = location.locations
    for part in parts:
        yield from file_locations(part)


def error_at(op: Operation, message: str, *notes: Diagnostic) -> TdgenError:
    """An error at `op`, with a note for each further place that its location names."""
    places = [*file_locations(op.location)][op not in READ_AT :]
    origins = (note("the op comes from here", _span(place)) for place in places)
    span = span_of(op)
    is_in_text = span and span.source.text and not span.source.path.endswith(".py")
    shown = () if is_in_text else (note(f"see current operation: {_outline(op)}"),)
    return error(message, span, *notes, *origins, *shown)


def _outline(op: Operation) -> str:
    """The op without its values and regions, for when there is no line of MLIR to show."""
    named = sorted((op.properties | op.attributes).items())
    entries = ", ".join(f"{name} = {_short(value)}" for name, value in named)
    inputs, outputs = (
        ", ".join(_short(value.type) for value in values)
        for values in (op.operands, op.results)
    )
    text = f'"{op_name(op)}"{entries and f" {{{entries}}}"} : ({inputs}) -> ({outputs})'
    outer = op.parent_op()
    while outer is not None and symbol_name(outer) is None:
        outer = outer.parent_op()
    return f"{text}, in @{symbol_name(outer)}" if outer else text


def _short(attribute: Attribute) -> str:
    if isinstance(attribute, builtin.DenseIntOrFPElementsAttr) and len(attribute) > 16:
        return f"dense<...> : {_short(attribute.type)}"
    # A printer may be what has failed.
    with suppress(Exception):
        return spelled(attribute)
    return attribute.name


def op_error(op: Operation, message: str, *notes: Diagnostic) -> TdgenError:
    return error_at(op, f"'{op_name(op)}' op {message}", *notes)


def blamed(op: Operation, problem: Exception, *notes: Diagnostic) -> TdgenError:
    """`problem`, which arose while working on `op`, as a located error."""
    if isinstance(problem, TdgenError):
        # A copy, since `raise problem from problem` would hide the first cause.
        return TdgenError(*problem.diagnostics)
    if isinstance(problem, OpError):
        culprit = problem.op if span_of(problem.op) else op
        own = (
            note(text, span_of(at if isinstance(at, Operation) else culprit))
            for at, text in problem.notes
        )
        return error_at(culprit, str(problem), *own, *notes)
    # As MLIR's `emitError` does, a generated op may speak without its name.
    if type(problem) is VerifyException and isinstance(op, Op):
        return error_at(op, describe(problem), *notes)
    return op_error(op, describe(problem).removeprefix(f"'{op.name}' "), *notes)


def describe(problem: Exception) -> str:
    """What went wrong, in one line, if the exception was raised to say so."""
    if isinstance(problem, RecursionError):
        return "nesting is too deep"
    if isinstance(problem, MemoryError):
        return "needs more memory than there is"
    text = " ".join(str(problem).split())
    meant = DiagnosticException | ValueError | NotImplementedError | RuntimeError
    is_meant = isinstance(problem, meant) or type(problem) is Exception
    if text and is_meant and not _PYTHONS_WORDS.search(text):
        return text
    return "cannot be handled: the code for it failed (--traceback shows where)"


def _span(location: FileLineColLoc) -> Span:
    line, column = location.line.data, location.column.data
    source = _SOURCES.get(id(location.filename))
    if source is None or line > len(source.line_starts):
        return _Elsewhere(location.filename.data, line, column)
    return Span(source, source.line_starts[max(line, 1) - 1] + max(column, 1) - 1)


class _Elsewhere(Span):
    """A place in a file that has not been read."""

    place: tuple[int, int]

    def __new__(cls, path: str, line: int, column: int) -> Self:
        span = tuple.__new__(cls, (Source(path, ""), 0))
        span.place = line, column
        return span

    @property
    def line(self) -> int:
        return self.place[0]

    @property
    def column(self) -> int:
        return self.place[1]

"""Where each op stood in its source, and errors that point there."""

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Operation

from tdgen.diagnostics import Diagnostic, Span, TdgenError, error
from tdgen.runtime.errors import OpError


def place(op: Operation, span: Span) -> None:
    """Record that `op` was read at `span`.

    The span rides on a private copy of the op's location, so clones and ops that a
    pass gives the same location share it, and an explicit `loc(...)` is kept too.
    """
    location = object.__new__(type(op.location))
    vars(location).update(vars(op.location), _source_span=span)
    op.location = location


def span_of(op: Operation | None) -> Span | None:
    """The place of `op`, or else of the nearest op around it that has one."""
    while op is not None:
        span: Span | None = vars(op.location).get("_source_span")
        if span:
            return span
        op = op.parent_op()
    return None


def op_name(op: Operation) -> str:
    return op.op_name.data if isinstance(op, UnregisteredOp) else op.name


def op_error(op: Operation, message: str, *notes: Diagnostic) -> TdgenError:
    return error(f"'{op_name(op)}' op {message}", span_of(op), *notes)


def blamed(op: Operation, problem: Exception) -> TdgenError:
    """`problem`, which arose while working on `op`, as a located error."""
    if isinstance(problem, TdgenError):
        return problem
    if isinstance(problem, OpError):
        return error(str(problem), span_of(problem.op) or span_of(op))
    return op_error(op, describe(problem).removeprefix(f"'{op.name}' "))


def describe(problem: Exception) -> str:
    """An exception in one line; xDSL reports much bad input through built-in ones."""
    if isinstance(problem, RecursionError):
        return "nesting is too deep"
    text = " ".join(str(problem).split())
    if text and not isinstance(problem, LookupError | AttributeError | TypeError):
        return text
    return f"cannot be handled ({type(problem).__name__}{text and ': '}{text})"

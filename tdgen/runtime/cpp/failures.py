"""How translated code fails. As in MLIR, an error is reported even if its failure is lost."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import TracebackType
from typing import Any, NoReturn, Self

from xdsl.ir import Attribute, BlockArgument, Operation, SSAValue, TypeAttribute
from xdsl.utils.exceptions import ParseError, VerifyException

from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.errors import Undecided, Undefined, op_name

# What Python raises where C++ would have asserted or crashed.
CRASHES = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class Failure(Exception):
    """`return failure()`."""


class Untranslated(Undecided):
    """The code goes on with something that has no translation."""

    def __init__(self, what: str, place: str = "") -> None:
        VerifyException.__init__(
            self, f"needs {what}{f' ({place})' * bool(place)}, which is only in C++"
        )


class Stuck(Undecided):
    """C++ would have asserted here, or the translation is at fault."""

    def __init__(self, problem: Exception) -> None:
        VerifyException.__init__(self, f"its translated C++ cannot go on: {problem}")


@dataclass
class Run:
    """One call of a translated hook."""

    # The generated package that the code is in.
    package: str
    # A check may leave a question open. Syntax must take the likeliest answer.
    is_check: bool = False
    parser: Any = None
    errors: list[Exception] = field(default_factory=list)


RUN: ContextVar[Run] = ContextVar("RUN")


class Diagnostic(Failure):
    """`where` is an op, a location, a place in the parser's text, or None."""

    def __init__(self, where: Any, *items: object) -> None:
        super().__init__()
        self.where = where
        self.message = ""
        self.notes: list[Diagnostic] = []
        self.add(*items)

    def add(self, *items: object) -> Self:
        self.message += "".join(map(self._text, items))
        return self

    def _text(self, item: object) -> str:
        if isinstance(item, TypeAttribute):
            return f"'{spelled(item)}'"
        return (
            ", ".join(map(self._text, item))
            if isinstance(item, list | tuple)
            else text_of(item)
        )

    def note(self, where: Any) -> "Diagnostic":
        self.notes.append(Diagnostic(self.where if where is None else where))
        return self.notes[-1]

    def abandon(self) -> None:
        RUN.get().errors[:] = (error for error in RUN.get().errors if error is not self)


def text_of(item: object) -> str:
    """What `<<` writes to a stream."""
    if isinstance(item, Attribute):
        return spelled(item)
    if item is None:
        return "<<NULL TYPE>>"
    if isinstance(item, BlockArgument):
        return f"<block argument> of type '{spelled(item.type)}' at index: {item.index}"
    if isinstance(item, SSAValue):
        return f"<value> of type '{spelled(item.type)}'"
    if isinstance(item, float):
        return f"{item:e}"
    return str(int(item)) if isinstance(item, int) else str(item)


def error(where: Any, *items: object) -> Diagnostic:
    made = Diagnostic(where, *items)
    RUN.get().errors.append(made)
    return made


def op_error(op: Operation, *items: object) -> Diagnostic:
    return error(op, f"'{op_name(op)}' op ", *items)


def as_text() -> NoReturn:
    """What is being read is one of MLIR's opaque values. The parser then keeps its text."""
    raise Untranslated("an opaque type or attribute")


def unreachable(why: object) -> NoReturn:
    raise Undefined(f"the C++ would stop here: {why}")


class Attempt:
    """Runs steps whose failure the code tests for, or ignores."""

    succeeded = True
    failed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, problem: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if isinstance(problem, ParseError):
            RUN.get().errors.append(problem)
        self.failed = isinstance(problem, Failure | ParseError)
        self.succeeded = not self.failed
        self._callee = trace and trace.tb_next and trace.tb_next.tb_frame
        return self.failed

    def left(self, function: object, index: int, given: Any) -> Any:
        """The value of a function's parameter when it failed."""
        frame = self._callee
        if not frame or frame.f_code is not getattr(function, "__code__", None):
            return given
        names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
        return frame.f_locals[names[index]] if index < len(names) else given


class HookFault(RuntimeError):
    """A user's stand-in has failed. Unlike a fault in translated code, it never passes."""


def stand_in(hooks: Callable[[str, str], Any], name: str) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        try:
            return hooks("function", name)(*arguments)
        except CRASHES as problem:
            what = f"the hook for `{name}` raised {type(problem).__name__}"
            raise HookFault(f"{what} (--traceback shows where)") from problem

    return call


def unless_false(result: Any) -> Any:
    """A stand-in for a function that gives a `LogicalResult` may fail by returning False."""
    if result is False:
        raise Failure
    return result

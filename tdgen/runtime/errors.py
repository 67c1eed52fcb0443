"""What generated code raises."""

from collections.abc import Callable

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException


def op_name(op: Operation) -> str:
    return op.op_name.data if isinstance(op, UnregisteredOp) else op.name


class OpError(VerifyException):
    """A fault of `op`. The message starts with the op's name, as MLIR's do."""

    def __init__(self, op: Operation, message: str) -> None:
        super().__init__(f"'{op_name(op)}' op {message}")
        self.op = op
        # Each with the op that it is about, or else something that is no op.
        self.notes: list[tuple[object, str]] = []


class PlainError(OpError):
    """A fault of `op` whose message stands alone, as those of MLIR's `emitError` do."""

    def __init__(self, op: Operation, message: str) -> None:
        super().__init__(op, message)
        self.args = (message,)


class Undefined(ValueError):
    """A C++ expression has no value here, as the shape of a scalar has none."""


class Undecided(VerifyException):
    """Only C++ could answer a question about a type or attribute. A check then passes."""

    def __init__(self, attribute: object) -> None:
        # Printing an op would verify it, and so ask the same question again.
        shown = op_name(attribute) if isinstance(attribute, Operation) else attribute
        super().__init__(f"only C++ can look into '{shown}': its gaps need hooks")


# What a translated expression raises where the C++ one would assert.
NO_VALUE = (Undefined, IndexError, ZeroDivisionError)


def holds(test: Callable[..., object], *arguments: object) -> bool:
    """Whether a translated predicate is true. One that has no value is not."""
    try:
        return bool(test(*arguments))
    except NO_VALUE:
        return False
    except Undecided:
        return True

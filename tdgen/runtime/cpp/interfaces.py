"""What the C++ halves of MLIR's interfaces and traits call."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from xdsl import traits
from xdsl.dialects import builtin
from xdsl.ir import Operation, SSAValue

from tdgen.runtime import branches as branches
from tdgen.runtime import casts as casts
from tdgen.runtime import folding, mlir
from tdgen.runtime import functions as functions
from tdgen.runtime import quantized as quantized
from tdgen.runtime import slices as slices
from tdgen.runtime import strides as strides
from tdgen.runtime.cpp.classes import method
from tdgen.runtime.cpp.failures import RUN, Untranslated, error
from tdgen.runtime.cpp.usual_methods import mixed_values as mixed_values
from tdgen.runtime.cpp.usual_methods import mutable_operands as mutable_operands
from tdgen.runtime.cpp.usual_methods import visibility as visibility
from tdgen.runtime.errors import OpError, Undecided
from tdgen.runtime.llvm import llvm_types as llvm_types
from tdgen.runtime.ops import checks as checks


def require(check: Callable[..., object], *arguments: Any) -> None:
    """Run one of our own checks, so that it fails as translated code does."""
    try:
        check(*arguments)
    except OpError as problem:
        raise error(problem.op, str(problem)) from None


class Operands(tuple[SSAValue, ...]):
    """The values of a run of `OpOperand`s, which know where the run starts."""

    start: int

    @classmethod
    def of(cls, uses: Sequence[tuple[Operation, int]]) -> Self:
        made = cls(op.operands[index] for op, index in uses)
        if uses:
            made.start = uses[0][1]
        return made


def successor_inputs(op: Operation, successor: Any) -> Iterable[SSAValue] | None:
    """A `RegionSuccessor` had them once, and newer ops say. None if neither does."""
    if successor[1] is not None:
        return successor[1]  # type: ignore[no-any-return]
    try:
        return method(op, "getSuccessorInputs_1")(op, successor)  # type: ignore[no-any-return]
    except Untranslated:
        return None


def effect_kinds(op: Operation) -> set[str]:
    effects = traits.get_effects(op)
    if effects is None:
        raise Undecided(op.name)
    return {effect.kind.name.lower() for effect in effects}


def is_speculatable(op: Any) -> bool:
    if not op.has_trait(traits.ConditionallySpeculatable, value_if_unregistered=False):
        if "ConditionallySpeculatable" in getattr(op, "interfaces", ()):
            raise Undecided(op.name)
        return False
    return bool(traits.is_speculatable(op))


def size_in_bits(scope: Operation | None, type_: Any) -> int:
    """By MLIR's default layout. Only `index` has a width that a layout may change."""
    if mlir.is_integer(type_) or mlir.is_float(type_):
        return mlir.bit_width(type_)
    if isinstance(type_, builtin.ComplexType):
        width = size_in_bits(scope, type_.element_type)
        if width in (8, 16, 32, 64):
            return 2 * width
    while scope and not any(name.startswith("dlti.") for name in scope.attributes):
        scope = scope.parent_op()
    if scope or type_ != mlir.INDEX:
        raise Undecided(type_)
    return 64


def constant_of(subject: Any) -> Any:
    """A fold in C++ is taken to give the op's one attribute, if it has the result's type."""
    op = subject if isinstance(subject, Operation) else mlir.defining_op(subject)
    if not (op and folding.is_constant(op)):
        return None
    if (found := folding.value_of(op)) is not None:
        return found
    held = [*op.properties.values()]
    if len(held) == 1 and getattr(held[0], "type", None) == op.results[0].type:
        return held[0]
    if RUN.get().is_check:
        raise Undecided(op.name)
    return None


def strides_and_offset(memref: Any) -> tuple[list[int], int]:
    layout: Any = strides.strided(memref)
    offset, *steps = (
        mlir.DYNAMIC if n is None else n for n in (layout.offset, *layout.strides)
    )
    return steps, offset

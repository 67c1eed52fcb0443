"""The operands of affine maps: their syntax, and which values may be used as such."""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.ir import BlockArgument, Operation, OpResult, Region, SSAValue
from xdsl.parser import UnresolvedOperand
from xdsl.printer import Printer
from xdsl.traits import IsolatedFromAbove, is_side_effect_free, is_speculatable

from tdgen.runtime import lists, mlir
from tdgen.runtime.analyses import answers
from tdgen.runtime.folding import is_constant
from tdgen.runtime.numbers import constant_integer
from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.hook_parser import OpParser

# The values of which something must hold, for it to hold of another. None if it cannot.
_Premises = Sequence[SSAValue] | None

_COMPUTE_DIMS = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")
_GIVE_SIZES = ("memref.dim", "tensor.dim")
# The operands that hold the dynamic sizes of each op's result.
_SIZE_FIELDS = {
    "memref.alloc": "dynamicSizes",
    "memref.subview": "sizes",
    "memref.view": "sizes",
}


def input_count(space: Any) -> int:
    """The number of dimensions and symbols of a map or set."""
    return int(space.num_dims + space.num_symbols)


def parse_inputs(p: OpParser[Any]) -> tuple[list[UnresolvedOperand], int]:
    """`(%i, %j)[%n]`: all operands, and how many of them are dimensions."""
    dims = lists.parse_operands(p.parser, "()")
    symbols = lists.parse_operands(p.parser, "[]") if p.follows("[") else []
    return [*dims, *symbols], len(dims)


def print_inputs(printer: Printer, operands: Sequence[SSAValue], dims: int) -> None:
    lists.print_operands(printer, operands[:dims], "()")
    if len(operands) > dims:
        lists.print_operands(printer, operands[dims:], "[]")


def _is_scope(op: Operation | None) -> bool:
    return mlir.implements(op, "AffineScope", "builtin.module", "func.func")


def scope_of(op: Operation) -> Region | None:
    """The nearest region around `op` that belongs to an `AffineScope`."""
    region = op.parent_region()
    while region is not None and not _is_scope(region.parent):
        region = region.parent.parent_region() if region.parent else None
    return region


def _region_of(value: SSAValue) -> Any:
    owner = value.owner
    return owner.parent_region()


def _is_top_level(value: SSAValue) -> bool:
    region = _region_of(value)
    return region is not None and _is_scope(region.parent)


def _is_at_or_above(value: SSAValue, region: Region | None) -> bool:
    home = _region_of(value)
    while region is not None and region is not home:
        owner = region.parent
        if owner is None or owner.has_trait(
            IsolatedFromAbove, value_if_unregistered=False
        ):
            return False
        region = owner.parent_region()
    return region is not None


class Inputs:
    """Decides which values are symbols and which dimensions, as seen from one op."""

    def __init__(self, user: Operation) -> None:
        self._scope = scope_of(user)
        self._symbols = answers(("affine symbols", self._scope))
        self._dims = answers(("affine dimensions", self._scope))

    def is_symbol(self, value: SSAValue) -> bool:
        """Whether the value is fixed throughout the scope."""
        return _holds(value, self._fixed_by, self._symbols)

    def is_dim(self, value: SSAValue) -> bool:
        """Whether it is a symbol, or an affine function of the loop counters."""
        return _holds(value, self._counted_from, self._dims)

    def _fixed_by(self, value: SSAValue) -> _Premises:
        if value.type != mlir.INDEX:
            return None
        if _is_at_or_above(value, self._scope):
            return ()
        if not isinstance(value, OpResult):
            return None
        op = value.op
        if is_constant(op):
            return ()
        if op.name in _GIVE_SIZES:
            return _size_fixed_by(*op.operands)
        is_pure = isinstance(op, Op) and is_side_effect_free(op) and is_speculatable(op)
        return tuple(op.operands) if is_pure else None

    def _counted_from(self, value: SSAValue) -> _Premises:
        if self.is_symbol(value):
            return ()
        if value.type != mlir.INDEX:
            return None
        if isinstance(value, BlockArgument):
            loop = value.block.parent_op()
            is_counter = mlir.is_a(loop, "affine.for") and value.index == 0
            return () if is_counter or mlir.is_a(loop, "affine.parallel") else None
        op: Any = value.owner
        if op.name in _COMPUTE_DIMS:
            return tuple(op.operands)
        return () if op.name in _GIVE_SIZES and _is_top_level(op.operands[0]) else None


def _size_fixed_by(shaped: SSAValue, position: SSAValue) -> _Premises:
    if _is_top_level(shaped):
        return ()
    index = constant_integer(position)
    maker: Any = shaped.owner
    while mlir.is_a(maker, "memref.cast") and mlir.has_rank(maker.operands[0].type):
        maker = maker.operands[0].owner
    if index is None or not mlir.is_a(maker, *_SIZE_FIELDS):
        return None
    shape = mlir.shape(maker.results[0].type)
    if not 0 <= index < len(shape):
        return None
    if shape[index] != mlir.DYNAMIC:
        return ()
    sizes = maker.field(_SIZE_FIELDS[maker.name])
    return (sizes[shape[:index].count(mlir.DYNAMIC)],)


def _holds(
    value: SSAValue,
    premises_of: Callable[[SSAValue], _Premises],
    known: dict[SSAValue, bool],
) -> bool:
    """Without recursion, as a chain of values may be of any length."""
    pending = [value]
    undecided: dict[SSAValue, _Premises] = {}
    while pending:
        if (last := pending[-1]) not in known:
            # A value counts as invalid while it is being decided, which ends a cycle.
            known[last], undecided[last] = False, premises_of(last)
            pending += [other for other in undecided[last] or () if other not in known]
        elif (premises := undecided.pop(pending.pop(), None)) is not None:
            known[last] = all(known[other] for other in premises)
    return known[value]


def verify_inputs(op: Op, operands: Sequence[SSAValue], dims: int) -> None:
    """The first `dims` operands must be dimensions, and the others symbols."""
    inputs = Inputs(op)
    if not all(map(inputs.is_dim, operands[:dims])):
        raise op.op_error("operand cannot be used as a dimension id")
    if not all(map(inputs.is_symbol, operands[dims:])):
        raise op.op_error("operand cannot be used as a symbol")

"""The operands of affine maps: their syntax, and which values may be used as such."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import BlockArgument, Operation, OpResult, Region, SSAValue
from xdsl.parser import UnresolvedOperand
from xdsl.printer import Printer
from xdsl.traits import IsolatedFromAbove, is_side_effect_free, is_speculatable

from tdgen.runtime import lists, mlir
from tdgen.runtime.folding import is_constant
from tdgen.runtime.numbers import constant_integer
from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.hook_parser import OpParser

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
        # A value that is being decided counts as invalid, which ends a cycle.
        self._symbols: dict[SSAValue, bool] = {}
        self._dims: dict[SSAValue, bool] = {}

    def is_symbol(self, value: SSAValue) -> bool:
        """Whether the value is fixed throughout the scope."""
        if value not in self._symbols:
            self._symbols[value] = False
            self._symbols[value] = value.type == mlir.INDEX and self._is_fixed(value)
        return self._symbols[value]

    def is_dim(self, value: SSAValue) -> bool:
        """Whether it is a symbol, or an affine function of the loop counters."""
        if value not in self._dims:
            self._dims[value] = False
            self._dims[value] = self.is_symbol(value) or (
                value.type == mlir.INDEX and self._is_counted(value)
            )
        return self._dims[value]

    def _is_fixed(self, value: SSAValue) -> bool:
        if _is_at_or_above(value, self._scope):
            return True
        if not isinstance(value, OpResult):
            return False
        op = value.op
        if is_constant(op):
            return True
        is_pure = isinstance(op, Op) and is_side_effect_free(op) and is_speculatable(op)
        if is_pure and all(map(self.is_symbol, op.operands)):
            return True
        return op.name in _GIVE_SIZES and self._is_fixed_size(*op.operands)

    def _is_fixed_size(self, shaped: SSAValue, position: SSAValue) -> bool:
        if _is_top_level(shaped):
            return True
        index = constant_integer(position)
        maker: Any = shaped.owner
        while mlir.is_a(maker, "memref.cast") and mlir.has_rank(maker.operands[0].type):
            maker = maker.operands[0].owner
        if index is None or not mlir.is_a(maker, *_SIZE_FIELDS):
            return False
        shape = mlir.shape(maker.results[0].type)
        if not 0 <= index < len(shape):
            return False
        if shape[index] != mlir.DYNAMIC:
            return True
        sizes = maker.field(_SIZE_FIELDS[maker.name])
        return self.is_symbol(sizes[shape[:index].count(mlir.DYNAMIC)])

    def _is_counted(self, value: SSAValue) -> bool:
        if isinstance(value, BlockArgument):
            loop = value.block.parent_op()
            is_counter = mlir.is_a(loop, "affine.for") and value.index == 0
            return is_counter or mlir.is_a(loop, "affine.parallel")
        op: Any = value.owner
        if op.name in _COMPUTE_DIMS:
            return all(map(self.is_dim, op.operands))
        return op.name in _GIVE_SIZES and _is_top_level(op.operands[0])


def verify_inputs(op: Op, operands: Sequence[SSAValue], dims: int) -> None:
    """The first `dims` operands must be dimensions, and the others symbols."""
    inputs = Inputs(op)
    if not all(map(inputs.is_dim, operands[:dims])):
        raise op.op_error("operand cannot be used as a dimension id")
    if not all(map(inputs.is_symbol, operands[dims:])):
        raise op.op_error("operand cannot be used as a symbol")

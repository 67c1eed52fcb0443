"""The folds of the `llvm` dialect, and the constants that they give."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir, numbers
from tdgen.runtime.folding import defined_by
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import DYNAMIC_INDEX, spelling
from tdgen.runtime.siblings import make_op
from tdgen.support.llvm.values import constant_mismatch
from tdgen.transforms import arithmetic

hooks = Hooks()

Constants = Sequence[rt.Attribute | None]

_FILLERS = ("poison", "undef", "zero")
# The indices that a GEP holds as constants have this many bits.
_INDEX_BITS = 29
# Without a bound, reading each member of a long chain of insertions is quadratic.
_LONGEST_WALK = 64


@hooks.constant("llvm")
def make_constant(value: rt.Attribute, type_: rt.Attribute) -> Any:
    if mlir.is_a(value, *(f"#llvm.{name}" for name in _FILLERS)):
        return make_op(None, value.name.replace(".", ".mlir."), (), [type_])
    if mlir.is_flat_symbol_ref(value) and types.is_pointer(type_):
        return make_op(None, "llvm.mlir.addressof", (), [type_], global_name=value)
    if not types.is_compatible(type_) or constant_mismatch(value, type_):
        return None
    return make_op(None, "llvm.mlir.constant", (), [type_], value=value)


@hooks.fold(*(f"llvm.mlir.{name}" for name in _FILLERS))
def fold_filler(op: rt.Op, _constants: Constants) -> Any:
    return rt.make("#" + op.name.replace(".mlir.", "."))


@hooks.fold("llvm.mlir.constant", "llvm.mlir.addressof", "llvm.blockaddress")
def fold_constant(op: rt.Op, _constants: Constants) -> rt.Attribute:
    (value,) = op.properties.values()
    return value


@hooks.fold("llvm.dso_local_equivalent")
def fold_equivalent(op: rt.Op, _constants: Constants) -> Any:
    return rt.make("#llvm.dso_local_equivalent", op.field("function_name"))


def _unsigned(op: rt.Op, constants: Constants) -> list[int] | None:
    """The operands, if all are scalar integers. An attribute's own type may be another."""
    found = [
        numbers.unsigned(value.value.data, numbers.width_of(type_))
        for value, type_ in zip(constants, op.operand_types, strict=True)
        if isinstance(value, builtin.IntegerAttr) and value.type == type_
    ]
    return found if len(found) == len(constants) else None


@hooks.fold("llvm.or", "llvm.shl", "llvm.zext")
def fold_bits(op: rt.Op, constants: Constants) -> rt.Attribute | None:
    if (given := _unsigned(op, constants)) is None:
        return None
    type_ = op.results[0].type
    number: int | None = given[0]
    if given[1:]:
        number = arithmetic.evaluate(
            op.name, given[0], given[1], numbers.width_of(type_)
        )
    return None if number is None else numbers.integers_attr(type_, [number])


@hooks.fold("llvm.icmp")
def fold_comparison(op: rt.Op, _constants: Constants) -> rt.Attribute | None:
    predicate, (left, right) = spelling(op, "predicate"), op.operands
    if predicate not in ("eq", "ne") or left is not right:
        return None
    return numbers.integers_attr(op.results[0].type, [int(predicate == "eq")])


@hooks.fold("llvm.bitcast", "llvm.addrspacecast")
def fold_cast(op: rt.Op, _constants: Constants) -> Any:
    source: Any = op.operands[0]
    if source.type == op.results[0].type:
        return source
    if not defined_by(source, op.name):
        return None
    if (first := source.owner.operands[0]).type == op.results[0].type:
        return first
    op.operands[0] = first
    return True


@hooks.fold("llvm.getelementptr")
def fold_address(op: rt.Op, constants: Constants) -> Any:
    base, *values = op.operands
    dynamic = iter(zip(values, constants[1:], strict=True))
    indices, kept = [], []
    for index in mlir.elements(op.field("rawConstantIndices")):
        if index == DYNAMIC_INDEX:
            value, known = next(dynamic)
            number = mlir.value_of(known) if mlir.is_integer(value.type) else None
            is_small = isinstance(number, mlir.APInt) and numbers.signed(
                number, min(_INDEX_BITS, numbers.width_of(value.type))
            ) == int(number)
            index = int(number or 0) if is_small else index
            kept += [] if is_small else [value]
        indices.append(index)
    if indices == [0] and base.type == op.results[0].type:
        return base
    if len(kept) == len(values):
        return None
    op.operands = [base, *kept]
    listed = builtin.DenseArrayBase.from_list(builtin.i32, indices)
    op.properties["rawConstantIndices"] = listed
    return True


@hooks.fold("llvm.extractvalue")
def fold_member(op: rt.Op, constants: Constants) -> Any:
    """Look through the ops that built the aggregate."""
    if mlir.is_a(constants[0], *(f"#llvm.{name}" for name in _FILLERS)):
        return constants[0]
    container: Any = op.operands[0]
    position = mlir.elements(op.field("position"))
    steps = count()
    while source := defined_by(container, "llvm.insertvalue", "llvm.extractvalue"):
        if next(steps) == _LONGEST_WALK:
            return None
        at = mlir.elements(source.field("position"))
        if source.name == "llvm.extractvalue":
            container, position = source.field("container"), at + position
        elif at == position:
            return source.field("value")
        elif position[: len(at)] == at:
            container, position = source.field("value"), position[len(at) :]
        elif at[: len(position)] == position:
            break
        else:
            container = source.field("container")
    if container is op.operands[0]:
        return None
    op.operands[0] = container
    op.properties["position"] = builtin.DenseArrayBase.from_list(builtin.i64, position)
    return True


@hooks.fold("llvm.shufflevector")
def fold_shuffle(op: rt.Op, _constants: Constants) -> Any:
    is_single = types.lanes(op.operands[0].type) == (1, False)
    return (
        op.operands[0]
        if is_single and mlir.elements(op.field("mask")) == (0,)
        else None
    )

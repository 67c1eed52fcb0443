"""The folds of arith's casts."""

import math
from typing import Any

from xdsl.dialects import builtin

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.attributes import floats
from tdgen.runtime.folding import Constants, defined_by
from tdgen.runtime.numbers import unsigned, width_of
from tdgen.runtime.ops.base import Op
from tdgen.support.arith.evaluation import elementwise, nearest_float, same_float
from tdgen.transforms import arithmetic

hooks = Hooks()


def _read(op: Op, number: int) -> int:
    return arithmetic.read(op.name, number, width_of(op.operands[0].type))


def _take_from(op: Op, inner: Any) -> bool:
    op.operands = inner.operands
    return True


@hooks.fold("arith.extsi", "arith.extui")
def fold_extension(op: Op, constants: Constants) -> Any:
    if inner := defined_by(op.operands[0], op.name):
        return _take_from(op, inner)
    return fold_resize(op, constants)


@hooks.fold("arith.index_cast", "arith.index_castui")
def fold_resize(op: Op, constants: Constants) -> Any:
    return elementwise(constants, op.results[0].type, lambda n: _read(op, n))


@hooks.fold("arith.trunci")
def fold_truncation(op: Op, constants: Constants) -> Any:
    type_ = op.results[0].type
    inner = defined_by(op.operands[0], "arith.extsi", "arith.extui", op.name)
    if inner and inner.operands[0].type == type_:
        return inner.operands[0]
    if inner and width_of(inner.operands[0].type) > width_of(type_):
        # The promise not to wrap was made for another operand.
        flags: Any = op.properties["overflowFlags"]
        op.properties["overflowFlags"] = type(flags)(0)
        return _take_from(op, inner)
    return fold_resize(op, constants)


@hooks.fold("arith.extf", "arith.truncf")
def fold_float_resize(op: Op, constants: Constants) -> Any:
    type_ = op.results[0].type
    inner = defined_by(op.operands[0], "arith.extf")
    if inner and inner.operands[0].type == type_ and _holds_all(inner):
        return inner.operands[0]
    element = mlir.element_type_or_self(type_)
    return elementwise(constants, type_, lambda n: same_float(n, element))


def _holds_all(extension: Any) -> bool:
    """Whether the wider type has every value of the narrower, which f16 may not."""
    wide = mlir.element_type_or_self(extension.results[0].type)
    return width_of(wide) >= 32


@hooks.fold("arith.sitofp", "arith.uitofp")
def fold_to_float(op: Op, constants: Constants) -> Any:
    type_ = op.results[0].type
    element = mlir.element_type_or_self(type_)
    return elementwise(constants, type_, lambda n: nearest_float(_read(op, n), element))


@hooks.fold("arith.fptosi", "arith.fptoui")
def fold_to_integer(op: Op, constants: Constants) -> Any:
    type_ = op.results[0].type

    def whole_part(number: float) -> int | None:
        if not math.isfinite(number):
            return None
        whole = int(number)
        fits = arithmetic.read(op.name, whole, width_of(type_)) == whole
        return whole if fits else None

    return elementwise(constants, type_, whole_part)


@hooks.fold("arith.bitcast")
def fold_bitcast(op: Op, constants: Constants) -> Any:
    if inner := defined_by(op.operands[0], op.name):
        return _take_from(op, inner)
    source, target = map(mlir.element_type_or_self, (op.operands[0], op.results[0]))

    def reread(number: Any) -> Any:
        # A Python float does not always keep a NaN's bits.
        if number != number:
            return None
        if isinstance(source, builtin.AnyFloat):
            number = floats.to_bits(number, source)
        if isinstance(target, builtin.AnyFloat):
            number = floats.from_bits(unsigned(number, target.bitwidth), target)
        return number if number == number else None

    return elementwise(constants, op.results[0].type, reread)

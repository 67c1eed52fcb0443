"""The rules for those ops of `arith`, `index` and `ub` that are not one LLVM op."""

from dataclasses import replace
from typing import Any

from xdsl.ir import Attribute, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import division, types
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits
from tdgen.conversions.to_llvm.small_floats import is_small
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir
from tdgen.runtime.attributes import floats
from tdgen.runtime.folding import constant_of
from tdgen.runtime.numbers import (
    floats_attr,
    integers_attr,
    numbers_of,
    uniform_number,
    width_of,
)
from tdgen.transforms.arithmetic import is_unsigned, meanings

RULES = Rules()


def llvm_numbers(value: Any) -> list[Any] | None:
    """The numbers of a constant as LLVM holds them: a small float by its bits.

    None for a constant that only the translation to LLVM IR can read.
    """
    numbers, element = numbers_of(value), mlir.element_type_or_self(value)
    if numbers is None:
        return None
    return [floats.to_bits(n, element) if is_small(element) else n for n in numbers]


def numbers_attr(type_: Attribute, numbers: list[Any]) -> Attribute:
    is_float = mlir.is_float(mlir.element_type_or_self(type_))
    return (floats_attr if is_float else integers_attr)(type_, numbers)


@RULES.of("arith.constant", "index.constant", "index.bool.constant")
def _constant(b: Builder, op: rt.Op) -> Any:
    value, type_ = op.properties["value"], b.result_type()
    if mlir.type_of(value) == type_:
        return [b.value(llvm.ConstantOp(value, type_))]
    if (numbers := llvm_numbers(value)) is None:
        return b.value(llvm.ConstantOp(value, b.llvm_type(op.results[0].type)))
    length = types.length(type_)
    rows = [
        b.value(llvm.ConstantOp(numbers_attr(type_, numbers[at : at + length]), type_))
        for at in range(0, len(numbers), length)
    ]
    return rows * (types.row_count(op.results[0].type) // len(rows))


@RULES.of("ub.poison")
def _poison(b: Builder, op: rt.Op) -> Any:
    if not mlir.is_a(op.field("value"), "#ub.poison"):
        raise op.op_error(f"cannot be lowered with the meaning {op.field('value')}")
    parts = [b.poison(type_) for type_ in b.part_types(op.result_types)]
    return b.joined(op.result_types, parts)


@RULES.of("ub.unreachable")
def _unreachable(b: Builder, op: rt.Op) -> None:
    b.emit(llvm.UnreachableOp())


@RULES.of("index.sizeof")
def _index_width(b: Builder, op: rt.Op) -> int:
    return width_of(types.INDEX)


@RULES.of("arith.select")
def _select(b: Builder, op: rt.Op) -> Any:
    conditions, yes, no = (b.parts([value]) for value in op.operands)
    conditions *= len(yes) // len(conditions)
    return b.joined(op.result_types, map(b.select, conditions, yes, no))


@RULES.of("arith.bitcast")
def _bitcast(b: Builder, op: rt.Op) -> Any:
    if mlir.is_memref(op.results[0].type):
        return replace(
            b.memref(op.operands[0]), element=b.element_type(op.results[0].type)
        )
    return b.by_rows(lambda row: b.bitcast(row, b.result_type()))


@RULES.of("arith.index_cast", "arith.index_castui", "index.casts", "index.castu")
def _resize(b: Builder, op: rt.Op) -> list[SSAValue]:
    if mlir.is_memref(op.results[0].type):
        raise op.op_error("cannot be lowered for a memref")
    width, is_signed = width_of(b.result_type()), not is_unsigned(op.name)
    return b.by_rows(lambda row: Bits(b, row).resized(width, signed=is_signed).value)


@RULES.of("arith.ceildivui", "index.ceildivu")
def _unsigned_ceiling(b: Builder, op: rt.Op) -> list[SSAValue]:
    def emit(lhs: SSAValue, rhs: SSAValue) -> SSAValue:
        number = Bits(b, lhs)
        quotient = (number - 1).apply("udiv", Bits(b, rhs)) + 1
        return quotient.replaced_if(number.compare("eq", 0), 0).value

    return b.by_rows(emit)


@RULES.of("arith.ceildivsi", "arith.floordivsi", "index.ceildivs", "index.floordivs")
def _signed_quotient(b: Builder, op: rt.Op) -> list[SSAValue]:
    rounds_up = meanings()[op.name].formula == "ceiling"
    known = uniform_number(constant_of(op.operands[1]))

    def emit(lhs: SSAValue, rhs: SSAValue) -> SSAValue:
        number, divisor = Bits(b, lhs), Bits(b, rhs)
        if known is not None and known > 0:
            divide = division.ceiling_quotient if rounds_up else division.floor_quotient
            return b.typed(divide(b, number, known)).value
        quotient = number.apply("sdiv", divisor)
        is_inexact = Bits(b, number.compare("ne", quotient * divisor))
        # Rounding toward zero went the wrong way if the quotient has this sign.
        has_sign = Bits(b, (number ^ divisor).compare("sge" if rounds_up else "slt", 0))
        moved = quotient + (1 if rounds_up else -1)
        return quotient.replaced_if((is_inexact & has_sign).value, moved).value

    return b.by_rows(emit)


@RULES.of("arith.addui_extended")
def _sum_and_carry(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    sums = b.by_rows(lambda lhs, rhs: (Bits(b, lhs) + Bits(b, rhs)).value)
    pairs = zip(sums, b.rows(op.operands[0]), strict=True)
    return sums, [Bits(b, sum_).compare("ult", Bits(b, lhs)) for sum_, lhs in pairs]


@RULES.of("arith.mulsi_extended", "arith.mului_extended")
def _whole_product(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    width, is_signed = width_of(b.result_type()), not is_unsigned(op.name)

    def emit(*rows: SSAValue) -> SSAValue:
        lhs, rhs = (Bits(b, row).resized(2 * width, signed=is_signed) for row in rows)
        return lhs.apply("mul", rhs).value

    products = b.by_rows(emit)
    return tuple(
        [(Bits(b, product) >> shift).resized(width).value for product in products]
        for shift in (0, width)
    )

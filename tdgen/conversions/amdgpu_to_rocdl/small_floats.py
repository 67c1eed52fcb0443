"""Converting floats of 8 bits and fewer, by the table `float_conversion`."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.amdgpu_to_rocdl import tables
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir
from tdgen.support.amdgpu.queries import element_of, length, number, type_of

RULES = Rules()


def _conversion(b: Builder, small: str, wide: str, count: int) -> str:
    """The op that converts `count` floats between the types of these two fields."""
    columns = {
        "source": b.op.name,
        "wide": str(element_of(b.op, wide)),
        "length": count,
    }
    tables.for_chip(b, tables.rows(b, "float_conversion", **columns))
    format = tables.float_format(b, element_of(b.op, small)).format
    found = tables.rows(b, "float_conversion", small=format, **columns)
    return str(tables.for_chip(b, found)[0].op)


def _place(op: rt.Op, name: str, small: str, count: int) -> int:
    """Which run of `count` small floats in a word is meant."""
    runs = 32 // (count * mlir.bit_width(element_of(op, small)))
    if (index := number(op, name)) >= runs:
        raise op.op_error(f"has the {name} {index}, but a word has only {runs} places")
    return index


def _or_undefined(b: Builder, name: str, type_: Attribute) -> SSAValue:
    if b.op.field(name) is None:
        return b.value(llvm.UndefOp(type_))
    return b.bitcast(b.operand(name), type_)


@RULES.of("amdgpu.ext_packed_fp8", "amdgpu.scaled_ext_packed")
def _widen(b: Builder, op: rt.Op) -> Any:
    count = length(op.results[0].type)
    name = _conversion(b, "source", "res", count)
    operands = [b.words(b.operand("source"))[0].value, *map(b.lowered, op.operands[1:])]
    place = _place(op, "index", "source", count)
    return tables.instruction(b, name, operands, b.result_type(), place)


@RULES.of("amdgpu.scaled_ext_packed_matrix")
def _widen_tile(b: Builder, op: rt.Op) -> Any:
    source = b.operand("source")
    name = _conversion(b, "source", "res", length(source.type))
    width = mlir.bit_width(element_of(op, "source"))
    words = width * length(source.type) // 32
    packed = types.vector_type(words, builtin.i32) if words > 1 else builtin.i32
    # From the lowest bit: blocks of 16, the first scale's byte, and the half of the wave.
    byte, half = number(op, "firstScaleByte"), number(op, "firstScaleLane") // 16
    where = byte | half << 2 if width == 8 else byte >> 1 | half << 1
    selector = (number(op, "blockSize") == 16) | where << 1
    operands = [b.bitcast(source, packed), b.bitcast(b.operand("scale"), builtin.i32)]
    return tables.instruction(b, name, operands, b.result_type(), selector)


@RULES.of("amdgpu.packed_trunc_2xfp8")
def _narrow_pair(b: Builder, op: rt.Op) -> SSAValue:
    name = _conversion(b, "res", "sourceA", 2)
    pair = b.operand("sourceA"), _or_undefined(b, "sourceB", builtin.f32)
    return _into_word(b, name, pair, number(op, "wordIndex"))


@RULES.of("amdgpu.packed_stoch_round_fp8")
def _round_at_random(b: Builder, op: rt.Op) -> SSAValue:
    name = _conversion(b, "res", "source", 1)
    operands = b.operand("source"), b.operand("stochiasticParam")
    return _into_word(b, name, operands, number(op, "storeIndex"))


def _into_word(b: Builder, name: str, operands: Any, place: int) -> SSAValue:
    old = _or_undefined(b, "existing", builtin.i32)
    word = tables.instruction(b, name, [*operands, old], builtin.i32, place)
    return b.bitcast(word, b.result_type())


@RULES.of("amdgpu.packed_scaled_trunc")
def _narrow_scaled(b: Builder, op: rt.Op) -> SSAValue:
    name = _conversion(b, "res", "source", 2)
    is_byte = mlir.bit_width(element_of(op, "res")) == 8
    packed = types.vector_type(2, builtin.i16) if is_byte else builtin.i32
    if op.field("existing") is None:
        old = b.constant(0, packed)
    else:
        old = b.bitcast(b.operand("existing"), packed)
    pair, wide = b.operand("source"), element_of(op, "source")
    if length(type_of(op, "source")) == 1:
        zeros = b.value(llvm.ZeroOp(types.vector_type(2, wide)))
        pair = b.with_element(zeros, 0, b.element(pair, 0))
    sources = b.elements(pair) if wide == builtin.f32 else [pair]
    operands = [old, *sources, b.operand("scale")]
    result = tables.instruction(
        b, name, operands, packed, _place(op, "index", "res", 2)
    )
    return b.bitcast(result, b.result_type())

"""The rules for those `math` ops that are not one LLVM op, or not for every type."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, SSAValue

from tdgen import runtime as rt
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits
from tdgen.conversions.to_llvm.float_casts import converted
from tdgen.conversions.to_llvm.one_to_one import computed, in_native_floats
from tdgen.conversions.to_llvm.small_floats import float_constant
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir
from tdgen.runtime.numbers import width_of

RULES = Rules()

# A GPU has instructions for these, but only up to `f32`.
_SINGLE_PRECISION = ("exp", "exp2", "log", "log2", "log10", "sin", "cos")
# Its instructions for these are exact only for small angles.
_ROUGH = ("sin", "cos")
_LIBRARY = (
    *("tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh", "acosh"),
    *("atanh", "erf", "erfc", "expm1", "log1p", "cbrt", "powf"),
)
# The masks of `llvm.is.fpclass`.
_CLASSES = {"isnan": 0x003, "isinf": 0x204, "isnormal": 0x108, "isfinite": 0x1F8}


def _by_lanes(b: Builder, rows: Sequence[SSAValue], emit: Any) -> SSAValue:
    if not isinstance(rows[0].type, builtin.VectorType):
        return emit(*rows)  # type: ignore[no-any-return]
    return b.vector([*map(emit, *map(b.elements, rows))])


def _called(b: Builder, name: str, rows: Sequence[SSAValue]) -> SSAValue:
    """A function of ROCm's device library, or on a host of C's."""
    element = mlir.element_type_or_self(rows[0].type)
    if width_of(element) > 64:
        raise b.op.op_error(f"cannot be lowered with the type '{element}'")
    wide = max(builtin.f32, element, key=width_of)
    symbol = (
        f"__ocml_{name}_{wide}" if b.is_on_device else name + "f" * (wide.name == "f32")
    )

    def emit(*lanes: SSAValue) -> SSAValue:
        arguments = [
            converted(b, lane, element, wide) if lane.type == element else lane
            for lane in lanes
        ]
        return converted(b, b.call(symbol, arguments, wide).results[0], wide, element)

    return _by_lanes(b, rows, emit)


def _function(b: Builder, name: str, rows: Sequence[SSAValue]) -> SSAValue:
    is_double = b.is_on_device and width_of(rows[0].type) > 32
    flags = str(b.op.properties.get("fastmath")).partition("<")[2]
    may_be_rough = "afn" in flags or "fast" in flags or not b.is_on_device
    if name in _LIBRARY or is_double or name in _ROUGH and not may_be_rough:
        return _called(b, "pow" if name == "powf" else name, rows)
    return computed(b, f"math.{name}", rows, properties=b.op.properties)


@RULES.of(*(f"math.{name}" for name in (*_SINGLE_PRECISION, *_LIBRARY)))
def _transcendental(b: Builder, op: rt.Op) -> list[SSAValue]:
    name = op.name.removeprefix("math.")
    return in_native_floats(b, lambda type_, *rows: _function(b, name, rows))


@RULES.of("math.sincos")
def _sine_and_cosine(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    return (
        in_native_floats(b, lambda type_, *rows: _function(b, "sin", rows)),
        in_native_floats(b, lambda type_, *rows: _function(b, "cos", rows)),
    )


@RULES.of("math.rsqrt")
def _reciprocal_root(b: Builder, op: rt.Op) -> list[SSAValue]:
    def emit(type_: Attribute, row: SSAValue) -> SSAValue:
        root = computed(b, "math.sqrt", [row], type_, op.properties)
        one = float_constant(b, 1.0, type_)
        return computed(b, "arith.divf", [one, root], type_, op.properties)

    return in_native_floats(b, emit)


@RULES.of("math.clampf")
def _clamp(b: Builder, op: rt.Op) -> list[SSAValue]:
    def emit(
        type_: Attribute, row: SSAValue, low: SSAValue, high: SSAValue
    ) -> SSAValue:
        capped = computed(b, "arith.minimumf", [row, high], type_, op.properties)
        return computed(b, "arith.maximumf", [capped, low], type_, op.properties)

    return in_native_floats(b, emit)


@RULES.of(*(f"math.{name}" for name in _CLASSES))
def _classify(b: Builder, op: rt.Op) -> list[SSAValue]:
    mask = _CLASSES[op.name.removeprefix("math.")]
    if op.name == "math.isnormal" and width_of(op.operands[0].type) <= 8:
        raise op.op_error(f"cannot be lowered with the type '{op.operands[0].type}'")
    return in_native_floats(b, lambda t, row: b.value(llvm.IsFPClass(row, mask, t)))


def _power(b: Builder, base: SSAValue, exponent: SSAValue) -> SSAValue:
    """`base` to the magnitude of `exponent`, by squaring."""
    is_float = mlir.is_float(base.type)
    times = "arith.mulf" if is_float else "arith.muli"
    one = float_constant(b, 1.0, base.type) if is_float else b.constant(1, base.type)
    start = [one, base, computed(b, "math.absi", [exponent])]
    header, after = Block(arg_types=[value.type for value in start]), Block()
    b.jump(header, start)
    total, factor, rest = b.enter(header)
    is_odd = (Bits(b, rest) & 1).compare("ne", 0)
    grown = b.select(is_odd, computed(b, times, [total, factor]), total)
    halved = Bits(b, rest) >> 1
    following = [grown, computed(b, times, [factor, factor]), halved.value]
    b.fork(halved.compare("ne", 0), header, after, following)
    b.enter(after)
    return grown


@RULES.of("math.fpowi", "math.ipowi")
def _integer_power(b: Builder, op: rt.Op) -> list[SSAValue]:
    def emit(base: SSAValue, exponent: SSAValue) -> SSAValue:
        power = _power(b, base, exponent)
        if mlir.is_float(base.type):
            one = float_constant(b, 1.0, base.type)
            inverse = computed(b, "arith.divf", [one, power])
        else:
            is_unit = Bits(b, computed(b, "math.absi", [base])).compare("eq", 1)
            inverse = b.select(is_unit, power, b.constant(0, base.type))
        return b.select(Bits(b, exponent).compare("slt", 0), inverse, power)

    return in_native_floats(b, lambda type_, *rows: _by_lanes(b, rows, emit))

"""Floats of eight bits or fewer, which LLVM holds as integers, to and from `f32`.

A chip's own instructions convert the two kinds that it knows. Integer arithmetic does
the rest, rounding to the nearest value and ties to even.
"""

import math
from typing import Any

from xdsl.dialects import builtin
from xdsl.dialects.builtin import (
    FloatNanEncoding,
    FloatNonfiniteBehavior,
    FloatSemantics,
)
from xdsl.ir import Attribute, SSAValue

from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.integers import Bits
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.runtime.attributes import floats
from tdgen.runtime.numbers import floats_attr, width_of

WIDE = builtin.f32

# The bits of the fraction, and the exponent's bias.
_FORMATS = {32: (23, 127), 64: (52, 1023)}


def is_small(type_: Attribute) -> bool:
    return mlir.is_float(type_) and width_of(type_) <= 8


def float_constant(b: Builder, number: float, type_: Attribute) -> SSAValue:
    return b.value(llvm.ConstantOp(floats_attr(type_, [number]), type_))


def _instruction_kind(b: Builder, small: Any) -> str | None:
    """ "fp8" or "bf8", if the chip converts this type."""
    chip = b.known_chip
    if chip is None:
        return None
    if chip.has("fnuz_floats"):
        return {"f8E4M3FNUZ": "fp8", "f8E5M2FNUZ": "bf8"}.get(small.name)
    if chip.has("ocp_floats"):
        return {"f8E4M3FN": "fp8", "f8E5M2": "bf8"}.get(small.name)
    return None


def _lanes(b: Builder, value: SSAValue) -> list[SSAValue]:
    return b.elements(value) if isinstance(value.type, builtin.VectorType) else [value]


def _integers(b: Builder, value: SSAValue) -> Bits:
    integer = mlir.integer_type(width_of(value.type))
    return Bits(b, b.bitcast(value, types.with_element(value.type, integer)))


def widened(b: Builder, value: SSAValue, small: Any) -> SSAValue:
    """The `f32`s that the bits in `value` stand for."""
    type_ = types.with_element(value.type, WIDE)
    if kind := _instruction_kind(b, small):
        convert = rocdl.CvtF32Fp8Op if kind == "fp8" else rocdl.CvtF32Bf8Op
        words = b.words(value)
        lanes = [
            b.value(convert(words[index // 4].value, index % 4, WIDE))
            for index in range(types.length(type_))
        ]
        return lanes[0] if type_ == WIDE else b.vector(lanes)
    return b.bitcast(_widened_bits(b, Bits(b, value).resized(32), small).value, type_)


def _widened_bits(b: Builder, code: Bits, small: Any) -> Bits:
    form: FloatSemantics = small.SEMANTICS
    nan = floats.to_bits(math.nan, WIDE)
    fraction, bias = form.mantissa_bits, form.exponent_bias
    top = 1 << form.exponent_bits + fraction
    magnitude = code & (top - 1)
    bits = (magnitude << 23 - fraction) + (127 - bias << 23)
    if form.has_zero:
        type_ = types.with_element(code.value.type, WIDE)
        steps = b.value(llvm.UIToFPOp(magnitude.value, type_))
        step = float_constant(b, 2.0 ** (1 - bias - fraction), type_)
        subnormal = _integers(b, b.value(llvm.FMulOp(steps, step)))
        bits = bits.replaced_if(magnitude.compare("ult", 1 << fraction), subnormal)
    else:
        least = floats.to_bits(2.0**-bias, WIDE)
        bits = bits.replaced_if(magnitude.compare("eq", 0), least)
    if form.nonfinite is FloatNonfiniteBehavior.IEEE:
        infinity = top - (1 << fraction)
        special = (magnitude << 23 - fraction) | floats.to_bits(math.inf, WIDE)
        bits = bits.replaced_if(magnitude.compare("uge", infinity), special)
    elif form.nan_encoding is FloatNanEncoding.NEGATIVE_ZERO:
        bits = bits.replaced_if(code.compare("eq", top), nan)
    elif form.nonfinite is FloatNonfiniteBehavior.NAN_ONLY:
        bits = bits.replaced_if(magnitude.compare("eq", top - 1), nan)
    if form.has_sign:
        bits |= (code & top) << 32 - form.bitwidth
    return bits


def narrowed(b: Builder, value: SSAValue, small: Any) -> SSAValue:
    """The bits of the small floats for `value`, which holds `f32`s or `f64`s."""
    type_ = types.with_element(value.type, mlir.integer_type(small.bitwidth))
    kind = _instruction_kind(b, small)
    if kind is None or width_of(value.type) != 32:
        return _narrowed_bits(b, value, small).resized(small.bitwidth).value
    convert = rocdl.CvtPkFp8F32Op if kind == "fp8" else rocdl.CvtPkBf8F32Op
    lanes, words = _lanes(b, value), []
    for start in range(0, len(lanes), 4):
        word = b.value(llvm.UndefOp(builtin.i32))
        for first in range(start, min(start + 4, len(lanes)), 2):
            pair = lanes[first], lanes[min(first + 1, len(lanes) - 1)]
            word = b.value(convert(*pair, word, first > start, builtin.i32))
        words.append(Bits(b, word))
    return b.from_words(words, type_)


def _narrowed_bits(b: Builder, value: SSAValue, small: Any) -> Bits:
    form: FloatSemantics = small.SEMANTICS
    bits = _integers(b, value)
    fraction, bias = form.mantissa_bits, form.exponent_bias
    wide_fraction, wide_bias = _FORMATS[bits.width]
    magnitude = bits & ((1 << bits.width - 1) - 1)
    if fraction and not form.has_sign:
        raise b.op.op_error(
            f"cannot be lowered, as it rounds to the unsigned '{small}'"
        )
    if not form.has_sign:
        # As in MLIR, a scale is the exponent alone, rounded toward zero.
        exponent = (magnitude >> wide_fraction) - (wide_bias - bias)
        return exponent.apply("smax", 0).apply("smin", (1 << form.bitwidth) - 1)
    lost, top = wide_fraction - fraction, 1 << form.bitwidth - 1
    rounded = magnitude + ((1 << lost - 1) - 1) + ((magnitude >> lost) & 1)
    code = (rounded >> lost) - (wide_bias - bias << fraction)
    # Adding a number whose last place is the least subnormal does the rounding.
    anchor = float_constant(b, 2.0 ** (1 - bias + lost), value.type)
    anchored = b.value(llvm.FAddOp(b.bitcast(magnitude.value, value.type), anchor))
    is_subnormal = magnitude.compare("ult", wide_bias + 1 - bias << wide_fraction)
    code = code.replaced_if(is_subnormal, _integers(b, anchored) - _integers(b, anchor))
    sign = (bits >> bits.width - form.bitwidth) & top
    if form.nan_encoding is FloatNanEncoding.NEGATIVE_ZERO:
        code = code.apply("umin", top)
        return code | sign.replaced_if(code.compare("eq", 0), 0)
    if form.nonfinite is not FloatNonfiniteBehavior.IEEE:
        return code.apply("umin", top - 1) | sign
    is_nan = magnitude.compare("ugt", 2 * wide_bias + 1 << wide_fraction)
    code = code.apply("umin", top - (1 << fraction))
    return code.replaced_if(is_nan, top - (1 << fraction - 1)) | sign

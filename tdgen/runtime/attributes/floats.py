"""Floating-point values as bit patterns, and as MLIR spells them."""

import math
import struct
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from xdsl.dialects.builtin import (
    AnyFloat,
    FloatAttr,
    FloatData,
    FloatNonfiniteBehavior,
    IntAttr,
    ReducedPrecisionFloatType,
)
from xdsl.irdl import irdl_attr_definition

from tdgen.runtime.xdsl_private import Reopened, unchecked

_DOUBLE_FRACTION = (1 << 52) - 1
_FRACTION_BITS = {"bf16": 7, "f16": 10, "f32": 23, "f64": 52, "f80": 63, "f128": 112}
# Of f80 and f128.
_WIDE_BIAS, _WIDE_SPECIAL = 16383, 0x7FFF


@irdl_attr_definition
class WideFloat(Reopened, FloatAttr[Any]):
    """An f80 or f128 that a Python float cannot hold. Its `value` is only near it."""

    name = "builtin.wide_float"

    bits: IntAttr


class _Near(float):
    """The value of a `WideFloat`. It lets `to_bits` and `spell` be exact."""

    bits: int
    type: AnyFloat


class _Layout(NamedTuple):
    width: int
    fraction: int
    has_nan_payload: bool


@cache
def _layout(type: AnyFloat) -> _Layout:
    if isinstance(type, ReducedPrecisionFloatType):
        is_ieee = type.SEMANTICS.nonfinite is FloatNonfiniteBehavior.IEEE
        return _Layout(type.bitwidth, type.SEMANTICS.mantissa_bits, is_ieee)
    return _Layout(type.bitwidth, _FRACTION_BITS[type.name], True)


def to_bits(value: float, type: AnyFloat) -> int:
    """The encoding of the nearest value of `type`; a NaN keeps its sign and payload."""
    width, fraction, has_nan_payload = _layout(type)
    if isinstance(value, _Near) and value.type == type:
        return value.bits
    if width > 64:
        return _wide_bits(value, width, fraction)
    if math.isnan(value) and has_nan_payload:
        double = _double_bits(value)
        payload = (double & _DOUBLE_FRACTION) >> (52 - fraction) or 1 << (fraction - 1)
        exponent = (1 << (width - 1)) - (1 << fraction)
        return (double >> 63) << (width - 1) | exponent | payload
    rounded = value if math.isnan(value) else type.round(value)
    return int.from_bytes(type.pack((rounded,)), "little")


def from_bits(bits: int, type: AnyFloat) -> float | None:
    """The value encoded, or None when a Python float cannot hold it."""
    width, fraction, _ = _layout(type)
    sign = bits >> (width - 1) if has_sign(type) else 0
    significand = bits & ((1 << fraction) - 1)
    if width > 64:
        value = _wide_value(bits, width, fraction)
        return value if to_bits(value, type) == bits else None
    value = type.unpack(bits.to_bytes(type.compile_time_size, "little"), 1)[0]
    if math.isnan(value) and significand:
        return _double(sign << 63 | 0x7FF << 52 | significand << (52 - fraction))
    return value


def has_sign(type: AnyFloat) -> bool:
    return not isinstance(type, ReducedPrecisionFloatType) or type.SEMANTICS.has_sign


def attribute(bits: int, type: AnyFloat) -> FloatAttr[Any]:
    """xDSL's constructor would round, and so lose a NaN's payload or a wide value."""
    if (value := from_bits(bits, type)) is not None:
        return unchecked(FloatAttr, value=FloatData(value), type=type)
    near = _Near(_wide_value(bits, *_layout(type)[:2]))
    near.bits, near.type = bits, type
    return WideFloat.new((FloatData(near), type, IntAttr(bits)))


def from_decimal(text: str, type: AnyFloat) -> int:
    """The encoding of the value that is nearest to a literal such as `-1.5e3`."""
    width, fraction, _ = _layout(type)
    if width <= 64:
        return to_bits(float(text), type)
    digits, _, power = text.lower().partition("e")
    # Past these powers every value is zero or infinite, and exact ones get huge.
    limit = 5000 + len(digits)
    scale = Fraction(10) ** int(max(-limit, min(float(power or 0), limit)))
    magnitude = abs(Fraction(Decimal(digits))) * scale
    return (text[0] == "-") << (width - 1) | _nearest_wide(magnitude, width, fraction)


def spell(value: float, type: AnyFloat) -> str:
    """Six digits if they read back the same, else all digits, else the bits."""
    if type.bitwidth > 64:
        return spell_bits(to_bits(value, type), type)
    if math.isfinite(value):
        sign = "-" if math.copysign(1, value) < 0 else ""
        short = sign + _six_digits(abs(value))
        if type.round(float(short)) == value:
            return short
        if "." in (full := spell_all_digits(value, type)):
            return full
    return f"0x{to_bits(value, type):X}"


def spell_all_digits(value: float, type: AnyFloat) -> str:
    sign = "-" if math.copysign(1, value) < 0 else ""
    return sign + _all_digits(abs(value), _layout(type).fraction)


def spell_bits(bits: int, type: AnyFloat) -> str:
    width, fraction, _ = _layout(type)
    if width <= 64:
        return spell(from_bits(bits, type), type)  # type: ignore[arg-type]
    exponent = bits >> (width - 16) & _WIDE_SPECIAL
    if exponent != _WIDE_SPECIAL:
        significand = bits & ((1 << fraction) - 1) | bool(exponent) << fraction
        power = max(exponent, 1) - _WIDE_BIAS - fraction
        magnitude = significand * Fraction(2) ** power
        sign = "-" * (bits >> (width - 1))
        for digits in (_six_digits(magnitude), _all_digits(magnitude, fraction)):
            if "." in digits and from_decimal(sign + digits, type) == bits:
                return sign + digits
    return f"0x{bits:X}"


def _six_digits(magnitude: float | Fraction) -> str:
    digits, power = _decimal(magnitude, 6)
    return f"{digits[0]}.{digits[1:]:0<6}e{power + len(digits) - 1:+03}"


def _all_digits(magnitude: float | Fraction, fraction: int) -> str:
    precision = 2 + (fraction + 1) * 59 // 196
    digits, power = _decimal(magnitude, precision)
    leading = power + len(digits) - 1
    if 0 <= power <= 3 and leading < precision:
        return digits + "0" * power
    if power < 0 <= leading:
        return f"{digits[:power]}.{digits[power:]}"
    if -3 <= leading < 0:
        return "0." + "0" * (-leading - 1) + digits
    return f"{digits[0]}.{digits[1:] or 0}E{leading:+}"


def _decimal(magnitude: float | Fraction, precision: int) -> tuple[str, int]:
    """At most `precision` digits and their power of ten.

    LLVM first cuts the number to about `precision` digits, going by its length in
    bits, and only then rounds half up, so the last digit can differ from Python's.
    """
    if not magnitude:
        return "0", 0
    number, denominator = magnitude.as_integer_ratio()
    power = 1 - denominator.bit_length()
    number *= 5**-power
    spare_bits = number.bit_length() - (precision * 196 + 58) // 59
    cut = max(spare_bits, 0) * 59 // 196
    number //= 10**cut
    excess = max(len(str(number)) - precision, 0)
    text = str((number + 10**excess // 2) // 10**excess)
    digits = text.rstrip("0")
    return digits, power + cut + excess + len(text) - len(digits)


def _wide_bits(value: float, width: int, fraction: int) -> int:
    """f80 and f128, for which xDSL has no encoding."""
    double = _double_bits(value)
    if math.isfinite(value):
        magnitude = _nearest_wide(Fraction(abs(value)), width, fraction)
    else:
        significand = (1 << 52 | double & _DOUBLE_FRACTION) << (fraction - 52)
        magnitude = _wide_magnitude(_WIDE_SPECIAL, significand, width)
    return (double >> 63) << (width - 1) | magnitude


def _nearest_wide(magnitude: Fraction, width: int, fraction: int) -> int:
    power = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
    power = max(power - (magnitude < Fraction(2) ** power), 1 - _WIDE_BIAS)
    significand = round(magnitude * Fraction(2) ** (fraction - power))
    if significand >> (fraction + 1):
        power, significand = power + 1, significand >> 1
    if power > _WIDE_BIAS:
        return _wide_magnitude(_WIDE_SPECIAL, 1 << fraction, width)
    exponent = power + _WIDE_BIAS if significand >> fraction else 0
    return _wide_magnitude(exponent, significand, width)


def _wide_magnitude(exponent: int, significand: int, width: int) -> int:
    """Only f80 has room for the leading one."""
    return exponent << (width - 16) | significand & ((1 << (width - 16)) - 1)


def _wide_value(bits: int, width: int, fraction: int) -> float:
    """The value if a Python float can hold it, and otherwise one near it."""
    exponent = bits >> (width - 16) & _WIDE_SPECIAL
    sign, stored = bits >> (width - 1), bits >> (fraction - 52) & _DOUBLE_FRACTION
    if exponent == _WIDE_SPECIAL:
        is_nan = bits & ((1 << fraction) - 1) != 0
        return _double(sign << 63 | 0x7FF << 52 | (stored or is_nan))
    power = min(exponent - _WIDE_BIAS, 1023) - 52
    return math.copysign(math.ldexp(1 << 52 | stored, power), -sign)


def _double(bits: int) -> float:
    return float(struct.unpack("<d", bits.to_bytes(8, "little"))[0])


def _double_bits(value: float) -> int:
    return int.from_bytes(struct.pack("<d", value), "little")

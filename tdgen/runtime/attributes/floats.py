"""Floating-point values as bit patterns, and as MLIR spells them."""

import math
import struct
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from xdsl.dialects.builtin import (
    AnyFloat,
    FloatNonfiniteBehavior,
    ReducedPrecisionFloatType,
)

_DOUBLE_FRACTION = (1 << 52) - 1
_FRACTION_BITS = {"bf16": 7, "f16": 10, "f32": 23, "f64": 52, "f80": 63, "f128": 112}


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
    sign, significand = bits >> (width - 1), bits & ((1 << fraction) - 1)
    if width > 64:
        value = _wide_value(bits, width, fraction)
        return value if to_bits(value, type) == bits else None
    value = type.unpack(bits.to_bytes(type.compile_time_size, "little"), 1)[0]
    if math.isnan(value) and significand:
        return _double(sign << 63 | 0x7FF << 52 | significand << (52 - fraction))
    return value


def spell(value: float, type: AnyFloat) -> str:
    """Six digits if they read back the same, else all digits, else the bits."""
    if math.isfinite(value):
        sign = "-" if math.copysign(1, value) < 0 else ""
        short = sign + _six_digits(abs(value))
        if type.bitwidth > 64:
            exact = Decimal(short) == value
        else:
            exact = type.round(float(short)) == value
        if exact:
            return short
        precision = 2 + (_layout(type).fraction + 1) * 59 // 196
        full = sign + _all_digits(abs(value), precision)
        if "." in full:
            return full
    return f"0x{to_bits(value, type):X}"


def spell_bits(bits: int, type: AnyFloat) -> str:
    """A value that a Python float cannot hold stays in hexadecimal, and so exact."""
    value = from_bits(bits, type)
    return f"0x{bits:X}" if value is None else spell(value, type)


def _six_digits(magnitude: float) -> str:
    digits, power = _decimal(magnitude, 6)
    return f"{digits[0]}.{digits[1:]:0<6}e{power + len(digits) - 1:+03}"


def _all_digits(magnitude: float, precision: int) -> str:
    digits, power = _decimal(magnitude, precision)
    leading = power + len(digits) - 1
    if 0 <= power <= 3 and leading < precision:
        return digits + "0" * power
    if power < 0 <= leading:
        return f"{digits[:power]}.{digits[power:]}"
    if -3 <= leading < 0:
        return "0." + "0" * (-leading - 1) + digits
    return f"{digits[0]}.{digits[1:] or 0}E{leading:+}"


def _decimal(magnitude: float, precision: int) -> tuple[str, int]:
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
    """f80 and f128, for which xDSL has no encoding. Only f80 stores its leading one."""
    double = _double_bits(value)
    if not math.isfinite(value):
        exponent, significand = 0x7FFF, 1 << 52 | double & _DOUBLE_FRACTION
    elif value:
        mantissa, power = math.frexp(abs(value))
        exponent, significand = power + 16382, int(mantissa * 2**53)
    else:
        exponent = significand = 0
    stored = (significand << (fraction - 52)) & ((1 << (width - 16)) - 1)
    return (double >> 63) << (width - 1) | exponent << (width - 16) | stored


def _wide_value(bits: int, width: int, fraction: int) -> float:
    exponent = bits >> (width - 16) & 0x7FFF
    narrowed = 0x7FF if exponent == 0x7FFF else min(max(exponent - 15360, 0), 0x7FE)
    significand = bits >> (fraction - 52) & _DOUBLE_FRACTION
    return _double(bits >> (width - 1) << 63 | narrowed << 52 | significand)


def _double(bits: int) -> float:
    return float(struct.unpack("<d", bits.to_bytes(8, "little"))[0])


def _double_bits(value: float) -> int:
    return int.from_bytes(struct.pack("<d", value), "little")

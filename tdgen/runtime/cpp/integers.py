"""`APInt`. It holds its bits with their top one as the sign."""

import math as math
from typing import Any

from tdgen.runtime.errors import Undefined
from tdgen.runtime.mlir import APInt, sign_extended, width_of, zero_extended

MAX_WIDTH = 1 << 24


def apint(value: int, width: int) -> APInt:
    if not 0 <= width <= MAX_WIDTH:
        raise Undefined(f"an integer cannot have {width} bits")
    return APInt(sign_extended(APInt(int(value), width)), width)


def like(model: Any, value: int) -> APInt:
    """The value in the width of `model`."""
    return apint(value, width_of(model))


def significant_bits(value: Any) -> int:
    signed = sign_extended(value)
    return (~signed if signed < 0 else signed).bit_length() + 1


def trailing_zeros(value: Any) -> int:
    bits = zero_extended(value)
    return (bits & -bits).bit_length() - 1 if bits else width_of(value)


def divide(left: float, right: float) -> float:
    if right:
        return left / right
    return (
        math.nan
        if not left
        else math.copysign(math.inf, left) * math.copysign(1, right)
    )


def signed_apint(bits: Any, is_signed: bool) -> Any:
    """An `APSInt`, whose value is the one that its sign says."""
    made: Any = APInt(
        sign_extended(bits) if is_signed else zero_extended(bits), width_of(bits)
    )
    made.is_signed = is_signed
    return made


def signed_like(model: Any, value: int) -> Any:
    """The value as an `APSInt` with the width and the sign of `model`."""
    return signed_apint(like(model, value), model.is_signed)

"""C++'s numbers: conversions that wrap, `APInt`, and division that rounds toward zero."""

import math
from collections.abc import Callable
from typing import Any, Self

from xdsl.dialects import builtin


class APInt(int):
    """An integer that remembers its width, so that it can be read with either sign."""

    width: int

    def __new__(cls, value: int, width: int) -> Self:
        made = super().__new__(cls, value)
        made.width = width
        return made


def width_of(value: Any) -> int:
    """The bits of an `APInt` or of an integer attribute. A `bool` stands for an `i1`."""
    if isinstance(value, builtin.IntegerAttr):
        return (
            value.type.bitwidth if isinstance(value.type, builtin.IntegerType) else 64
        )
    return 1 if isinstance(value, bool) else getattr(value, "width", 64)


def zero_extended(value: Any) -> int:
    bits = value.value.data if isinstance(value, builtin.IntegerAttr) else int(value)
    return bits % (1 << width_of(value))


def sign_extended(value: Any) -> int:
    """The top bit is the sign, whatever the type of the attribute says."""
    bits, half = zero_extended(value), 1 << width_of(value) >> 1
    return (bits ^ half) - half


def is_negative(value: Any) -> bool:
    """Whether the sign bit is set, as it is in `-0.0`."""
    if isinstance(value, float):
        return math.copysign(1, value) < 0
    return sign_extended(value) < 0


def is_power_of_two(value: Any) -> bool:
    return zero_extended(value).bit_count() == 1


def _conversion(width: int, signed: bool) -> Callable[[Any], Any]:
    size, lowest = 1 << width, -(1 << width - 1) if signed else 0

    def convert(value: Any) -> int | None:
        """None is an empty `std::optional`."""
        return None if value is None else (int(value) - lowest) % size + lowest

    return convert


int8, int16, int32, int64 = (_conversion(n, True) for n in (8, 16, 32, 64))
uint8, uint16, uint32, uint64 = (_conversion(n, False) for n in (8, 16, 32, 64))


def float32(value: float) -> float:
    return builtin.f32.round(float(value))


def minimum(left: Any, right: Any) -> Any:
    return min(left, right)


def maximum(left: Any, right: Any) -> Any:
    return max(left, right)


def quotient(left: Any, right: Any) -> Any:
    if isinstance(left, float) or isinstance(right, float):
        return left / right
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


def remainder(left: int, right: int) -> int:
    return int(left - quotient(left, right) * right)

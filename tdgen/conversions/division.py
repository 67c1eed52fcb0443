"""Signed division that rounds down or up, by a divisor that must be positive."""

from tdgen.conversions.integers import Bits, Integer, IntegerBuilder


def floor_quotient(b: IntegerBuilder, number: Integer, divisor: Integer) -> Integer:
    if isinstance(number, int) and isinstance(divisor, int) and divisor > 0:
        return number // divisor
    number = _like(b, number, divisor)
    if isinstance(divisor, int) and _is_power_of_two(divisor):
        return number.apply("ashr", divisor.bit_length() - 1)
    # For a negative number, the complement of the complement's quotient.
    sign = number.apply("ashr", number.width - 1)
    return (number ^ sign).apply("udiv", divisor) ^ sign


def floor_remainder(b: IntegerBuilder, number: Integer, divisor: Integer) -> Integer:
    """Never negative."""
    if isinstance(number, int) and isinstance(divisor, int) and divisor > 0:
        return number % divisor
    number = _like(b, number, divisor)
    if isinstance(divisor, int) and _is_power_of_two(divisor):
        return number & (divisor - 1)
    rest = number.apply("srem", divisor)
    return rest.replaced_if(rest.compare("slt", 0), rest + divisor)


def ceiling_quotient(b: IntegerBuilder, number: Integer, divisor: Integer) -> Integer:
    if isinstance(number, int) and isinstance(divisor, int) and divisor > 0:
        return -(-number // divisor)
    number = _like(b, number, divisor)
    quotient = number.apply("sdiv", divisor)
    is_short = number.apply("srem", divisor).compare("sgt", 0)
    return quotient.replaced_if(is_short, quotient + 1)


def _like(b: IntegerBuilder, number: Integer, other: Integer) -> Bits:
    return b.typed(number, other.value.type if isinstance(other, Bits) else None)


def _is_power_of_two(number: int) -> bool:
    return number > 0 and number.bit_count() == 1

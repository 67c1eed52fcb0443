"""C++'s arithmetic types: their ranges, and the type that an operation works in."""

import math
import sys
from typing import NamedTuple


class Integer(NamedTuple):
    width: int
    signed: bool = True
    # Known not to be negative, so that no conversion to an unsigned type changes it.
    is_natural: bool = False

    @property
    def lowest(self) -> int:
        return -(1 << self.width - 1) if self.signed and not self.is_natural else 0

    @property
    def highest(self) -> int:
        return (1 << self.width - self.signed) - 1

    @property
    def conversion(self) -> str:
        """The runtime function that converts to this type."""
        return f"mlir.{'' if self.signed else 'u'}int{self.width}"

    def holds(self, other: "Integer") -> bool:
        return self.lowest <= other.lowest and other.highest <= self.highest

    def wrap(self, value: int) -> int:
        return (value - self.lowest) % (1 << self.width) + self.lowest


INT, UNSIGNED = Integer(32), Integer(32, False)
INT64, SIZE = Integer(64), Integer(64, False)
COUNT = Integer(64, is_natural=True)

INTEGERS = {
    **{f"int{n}_t": Integer(n) for n in (8, 16, 32, 64)},
    **{f"uint{n}_t": Integer(n, False) for n in (8, 16, 32, 64)},
    **{"int": INT, "unsigned": UNSIGNED, "short": Integer(16), "char": Integer(8)},
    **dict.fromkeys(("long", "ssize_t", "intptr_t", "ptrdiff_t"), INT64),
    **dict.fromkeys(("size_t", "uintptr_t"), SIZE),
}

_FLOAT_LIMITS = {
    "double": (sys.float_info.max, sys.float_info.min, sys.float_info.epsilon),
    "float": ((2 - 2.0**-23) * 2.0**127, 2.0**-126, 2.0**-23),
}

# The macros of <cstdint> and <climits>, as a type and a member of `numeric_limits`.
MACROS = {
    f"{prefix}_{end.upper()}": (name, end)
    for prefix, name in (
        *((name[:-2].upper(), name) for name in INTEGERS if name[-3:-2].isdigit()),
        *(("INT", "int"), ("UINT", "unsigned"), ("SIZE", "size_t")),
        *(("LONG", "long"), ("LLONG", "long"), ("ULONG", "size_t")),
        *(("FLT", "float"), ("DBL", "double")),
    )
    for end in ("min", "max")
}


def spelled(words: list[str]) -> str:
    """The key in `INTEGERS` of a type such as `unsigned long long`."""
    sizes = (
        INTEGERS[word].width for word in words if word in ("long", "short", "char")
    )
    return f"{'u' * ('unsigned' in words)}int{next(sizes, 32)}_t"


def common_type(left: Integer, right: Integer) -> Integer:
    """The usual arithmetic conversions. What is narrower than `int` becomes one."""
    promoted = (INT if side.width < 32 else side for side in (left, right))
    widest = max(promoted, key=lambda side: (side.width, not side.signed))
    return Integer(widest.width, widest.signed)


def limit(type_name: str, member: str) -> int | float | None:
    """`std::numeric_limits<type_name>::member()`."""
    if integer := INTEGERS.get(type_name):
        ends = {"max": integer.highest, "min": integer.lowest, "lowest": integer.lowest}
        return ends.get(member)
    if type_name not in _FLOAT_LIMITS:
        return None
    largest, smallest, epsilon = _FLOAT_LIMITS[type_name]
    return {
        **{"max": largest, "lowest": -largest, "min": smallest, "epsilon": epsilon},
        **{"infinity": math.inf, "quiet_NaN": math.nan},
    }.get(member)

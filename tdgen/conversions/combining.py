"""The ways of combining two numbers that reductions and atomics name."""

import math
from typing import Any

from xdsl.ir import Attribute

from tdgen.conversions.integers import width_of
from tdgen.runtime import mlir

# The kinds whose name is not the mnemonic of their `arith` op.
ARITH_OPS = {
    **{"maxs": "maxsi", "maxu": "maxui", "mins": "minsi", "minu": "minui"},
    **{"and": "andi", "or": "ori", "xor": "xori"},
}

_FLOAT_NEUTRALS = {
    **{"addf": 0.0, "mulf": 1.0, "maximumf": -math.inf, "minimumf": math.inf},
    **{"maxnumf": math.nan, "minnumf": math.nan},
}


def neutral(mnemonic: str, type_: Any) -> Attribute:
    """The number with which an `arith` op leaves the other operand as it is."""
    if mnemonic in _FLOAT_NEUTRALS:
        return mlir.float_attr(type_, _FLOAT_NEUTRALS[mnemonic])
    half = 1 << width_of(type_) >> 1
    numbers = {"muli": 1, "andi": -1, "minui": -1, "maxsi": -half, "minsi": half - 1}
    return mlir.integer_attr(type_, numbers.get(mnemonic, 0))

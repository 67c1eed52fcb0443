"""The folds of the math dialect."""

import math
from collections.abc import Callable
from typing import Any

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.folding import Constants
from tdgen.runtime.numbers import unsigned, width_of
from tdgen.runtime.ops.base import Op
from tdgen.support.arith.evaluation import PRECISIONS, elementwise
from tdgen.support.arith.folds import make_constant, mnemonic

hooks = Hooks()

hooks.constant("math")(make_constant)


def _power(base: int, exponent: int, width: int) -> int | None:
    if exponent >= 0:
        return pow(base, exponent, 1 << width)
    if base == 0:
        return None
    return base ** (exponent % 2) if abs(base) == 1 else 0


# Each gets the operands, and then their width.
_INTEGER_FUNCTIONS: dict[str, Callable[..., int | None]] = {
    "absi": lambda a, width: abs(a),
    "ctlz": lambda a, width: width - unsigned(a, width).bit_length(),
    "cttz": lambda a, width: (a & -a).bit_length() - 1 if a else width,
    "ctpop": lambda a, width: unsigned(a, width).bit_count(),
    "ipowi": _power,
}


def _whole(rounded: Callable[[float], int]) -> Callable[[float], float]:
    return lambda a: math.copysign(rounded(a), a) if math.isfinite(a) else a


def _half_away(number: float) -> int:
    fraction, whole = math.modf(abs(number))
    return int(whole) + (fraction >= 0.5)


# These are exact in any type that a Python float can hold.
_EXACT_FUNCTIONS: dict[str, Callable[..., float]] = {
    "absf": abs,
    "copysign": math.copysign,
    "ceil": _whole(math.ceil),
    "floor": _whole(math.floor),
    "trunc": _whole(math.trunc),
    "round": _whole(_half_away),
    "roundeven": _whole(round),
}
# As in MLIR, these fold for f32 and f64 alone, with the host's library.
_LIBRARY_FUNCTIONS: dict[str, Callable[..., float]] = {
    "powf": math.pow,
    **{
        name: getattr(math, name)
        for name in (
            *("sqrt", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p"),
            *("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "erf", "erfc"),
            *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
        )
    },
}
_SMALLEST_NORMALS = {"bf16": 2**-126, "f16": 2**-14, "f32": 2**-126, "f64": 2**-1022}


@hooks.fold(*(f"math.{name}" for name in _INTEGER_FUNCTIONS))
def fold_integers(op: Op, constants: Constants) -> Any:
    function, type_ = _INTEGER_FUNCTIONS[mnemonic(op)], op.results[0].type
    return elementwise(constants, type_, lambda *a: function(*a, width_of(type_)))


@hooks.fold(*(f"math.{name}" for name in _EXACT_FUNCTIONS | _LIBRARY_FUNCTIONS))
def fold_floats(op: Op, constants: Constants) -> Any:
    name, type_ = mnemonic(op), op.results[0].type
    element = mlir.element_type_or_self(type_)
    if element.name not in (PRECISIONS if name in _EXACT_FUNCTIONS else ("f32", "f64")):
        return None
    function = _EXACT_FUNCTIONS.get(name) or _LIBRARY_FUNCTIONS[name]

    def evaluate(*numbers: float) -> Any:
        if any(map(math.isnan, numbers)):
            return None
        try:
            return element.round(function(*numbers))
        except (ValueError, OverflowError):
            return None

    return elementwise(constants, type_, evaluate)


@hooks.fold("math.isfinite", "math.isinf", "math.isnan", "math.isnormal")
def fold_class_test(op: Op, constants: Constants) -> Any:
    least = _SMALLEST_NORMALS.get(mlir.element_type_or_self(op.operands[0]).name)

    def is_normal(number: float) -> bool | None:
        return None if least is None else least <= abs(number) < math.inf

    test = is_normal if op.name == "math.isnormal" else getattr(math, mnemonic(op))
    return elementwise(constants, op.results[0].type, test)

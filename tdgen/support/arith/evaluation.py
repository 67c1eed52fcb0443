"""Folding constants element by element, and what arith's ops compute from floats.

Integers come and go signed. None stands for a result that is undefined, or poison.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from xdsl.ir import Attribute

from tdgen.runtime import mlir
from tdgen.runtime.attributes import floats
from tdgen.runtime.folding import Constants
from tdgen.runtime.numbers import (
    floats_attr,
    has_constants,
    integers_attr,
    numbers_of,
)

# The float types whose arithmetic is exact when done in a Python float and then rounded,
# with the bits of their significands.
PRECISIONS = {"bf16": 8, "f16": 11, "f32": 24, "f64": 53}


def elementwise(
    constants: Constants, type_: Any, function: Callable[..., Any]
) -> Attribute | None:
    """`function` of each element of the constants, as a constant of `type_`."""
    for constant in constants:
        if mlir.is_a(constant, "#ub.poison"):
            return constant
    if any(constant is None for constant in constants):
        return None
    columns: list[Any] = [*map(numbers_of, constants)]
    if None in columns or not has_constants(type_):
        return None
    count = max(map(len, columns))
    columns = [column * count if len(column) == 1 else column for column in columns]
    results = [*map(function, *columns)]
    if None in results:
        return None
    is_float = mlir.is_float(mlir.element_type_or_self(type_))
    return (floats_attr if is_float else integers_attr)(type_, results)


# By their numbers in `CmpIPredicate`, which `IndexCmpPredicate` shares.
INTEGER_TESTS = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_TESTS = (
    *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
    *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
)


# ---- Floats


def compare_floats(test: str, a: float, b: float) -> bool:
    if test in ("true", "false"):
        return test == "true"
    if math.isnan(a) or math.isnan(b):
        return test.startswith("u")
    if test in ("ord", "uno"):
        return test == "ord"
    return bool(getattr(operator, test[1:])(a, b))


def _quotient(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def _float_remainder(a: float, b: float) -> float:
    return math.fmod(a, b) if b and math.isfinite(a) else math.nan


def _by_sign(number: float) -> tuple[float, float]:
    """Orders -0.0 before 0.0."""
    return number, math.copysign(1, number)


_FLOAT_FUNCTIONS: dict[str, Callable[[float, float], float]] = {
    "addf": operator.add,
    "subf": operator.sub,
    "mulf": operator.mul,
    "divf": _quotient,
    "remf": _float_remainder,
    **dict.fromkeys(("maximumf", "maxnumf"), lambda a, b: max(a, b, key=_by_sign)),
    **dict.fromkeys(("minimumf", "minnumf"), lambda a, b: min(a, b, key=_by_sign)),
}
FLOAT_OPS = tuple(_FLOAT_FUNCTIONS)


def float_result(mnemonic: str, type_: Any, a: float, b: float) -> float | None:
    """None where the answer would depend on how a NaN's payload travels."""
    if type_.name not in PRECISIONS:
        return None
    if math.isnan(a) != math.isnan(b) and mnemonic.endswith("numf"):
        return b if math.isnan(a) else a
    if math.isnan(a) or math.isnan(b):
        return None
    exact = _FLOAT_FUNCTIONS[mnemonic](a, b)
    return math.nan if math.isnan(exact) else float(type_.round(exact))


def nearest_float(number: int, type_: Any) -> float | None:
    """Rounded once, which going through a Python float would not be."""
    if type_.name not in PRECISIONS or number.bit_length() > 1023:
        return None
    step = 1 << max(abs(number).bit_length() - PRECISIONS[type_.name], 0)
    steps, rest = divmod(number, step)
    steps += 2 * rest > step or (2 * rest == step and steps % 2 == 1)
    return float(type_.round(float(steps * step)))


def same_float(number: float, type_: Any) -> float | None:
    """`number`, if `type_` holds it exactly."""
    if math.isnan(number):
        return None
    if type_.bitwidth > 64:
        return number
    if math.copysign(1, number) < 0 and not floats.has_sign(type_):
        return None
    # `repr` tells the two zeros apart.
    return number if repr(float(type_.round(number))) == repr(number) else None

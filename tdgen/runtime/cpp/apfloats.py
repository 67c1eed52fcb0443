"""`APFloat`. A plain `float` stands for a double."""

import math
from typing import Any

from xdsl.dialects import builtin

from tdgen.runtime.attributes import floats
from tdgen.runtime.cpp.failures import Untranslated


class APFloat(float):
    type: Any


def semantics(number: float) -> Any:
    return getattr(number, "type", builtin.f64)


def apfloat(value: float, type_: Any) -> float:
    """The nearest value of `type_`."""
    if semantics(value) == type_:
        return value
    is_exact = math.isnan(value) or type_.bitwidth >= 64
    made = APFloat(value if is_exact else type_.round(value))
    made.type = type_
    return made


def rounded_like(model: float, value: float) -> float:
    """For a value that was worked out in doubles."""
    if semantics(model).bitwidth > 64:
        raise Untranslated(f"arithmetic in {semantics(model)}")
    return apfloat(value, semantics(model))


def shortest_text(number: float) -> str:
    """`APFloat::toString`."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "-+"[number > 0] + "Inf"
    if semantics(number).bitwidth > 64:
        raise Untranslated(f"the digits of an {semantics(number)}")
    return floats.spell_all_digits(number, semantics(number))

"""The one evaluator of integer arithmetic, over the table in defs/ArithMeanings.inc.td.

An operation goes by any of its names: `arith.maxsi`, `index.maxs` or `llvm.smax`.
"""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from tdgen.ir import bundled
from tdgen.runtime import mlir
from tdgen.runtime.numbers import signed, unsigned

_DIVISIONS: dict[str, Callable[[int, int], int]] = {
    "quotient": mlir.quotient,
    "floor": operator.floordiv,
    "ceiling": lambda a, b: -(-a // b),
}
_SHIFTS: dict[str, Callable[[int, int], int]] = {
    "left": operator.lshift,
    "right": operator.rshift,
}
_FORMULAS: dict[str, Callable[[int, int], int]] = {
    **{"sum": operator.add, "difference": operator.sub, "product": operator.mul},
    **{"and": operator.and_, "or": operator.or_, "xor": operator.xor},
    **{"max": max, "min": min, "remainder": mlir.remainder},
    **_DIVISIONS,
    **_SHIFTS,
}


@cache
def meanings() -> dict[str, Any]:
    """The row of each operation, under each of its names."""
    return {
        f"{dialect}.{mnemonic}": row
        for row in bundled.arith.tables.MEANING
        for dialect, mnemonic in zip(("arith", "index", "llvm"), row, strict=False)
        if mnemonic
    }


def is_unsigned(name: str) -> bool:
    return bool(meanings()[name].unsigned)


def read(name: str, number: int, width: int) -> int:
    """The number that the operation takes `width` bits for."""
    return (unsigned if is_unsigned(name) else signed)(number, width)


def evaluate(name: str, a: int, b: int, width: int) -> int | None:
    """The signed result for any bit patterns. None if it is poison or undefined."""
    formula = meanings()[name].formula
    a, b = read(name, a, width), read(name, b, width)
    if b == 0 and (formula in _DIVISIONS or formula == "remainder"):
        return None
    if formula in _DIVISIONS and (a, b) == (-1 << width >> 1, -1):
        return None
    if formula in _SHIFTS and not 0 <= b < width:
        return None
    return signed(_FORMULAS[formula](a, b), width)


def compare(predicate: str, a: int, b: int, width: int) -> bool:
    """`predicate` is one of `eq`, `ne`, `slt`, `ult` and so on."""
    cut = unsigned if predicate.startswith("u") else signed
    return bool(getattr(operator, predicate[-2:])(cut(a, width), cut(b, width)))


def neutral(name: str, width: int) -> Any:
    """The right operand that leaves the left as it is: a float, a signed int or None."""
    return _number(meanings()[name], "neutral", width)


def absorbing(name: str, width: int) -> Any:
    """The right operand that is itself the result, or None."""
    return _number(meanings()[name], "absorbing", width)


def op_of_kind(kind: str, is_float: bool) -> str:
    """The `arith` op for a reduction's or an atomic's kind, such as `add` or `maxs`."""
    for row in meanings().values():
        if kind == row.arith or (kind in row.kinds and is_float != bool(row.formula)):
            return f"arith.{row.arith}"
    raise KeyError(kind)


def _number(row: Any, column: str, width: int) -> int | float | None:
    if not (text := getattr(row, column)):
        return None
    if not row.formula:
        return float(text)
    half = 1 << width >> 1
    ends = {"least": -half, "greatest": half - 1}
    return signed(ends[text] if text in ends else int(text), width)

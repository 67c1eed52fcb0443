"""The `arith` dialect. xDSL's casts, comparisons and select refuse vectors and flags."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from xdsl.dialects import arith, builtin
from xdsl.dialects.builtin import AnyFloat, IndexType, IntegerType, Signedness, i1
from xdsl.ir import Attribute, Operation

from tdgen.asm.attribute_printer import attribute_text
from tdgen.ir import hosts
from tdgen.ir.hosts.builtin import verify_shape
from tdgen.ir.hosts.forms import CAST, Choice, Clause, Flags, Form, Keyword, Signature
from tdgen.runtime.errors import OpError

_CONTAINERS = builtin.VectorType | builtin.TensorType | builtin.UnrankedTensorType
_ROUNDINGS = ("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")

_EXACT = Keyword("isExact", "exact")
_ROUNDING = Choice("roundingmode", _ROUNDINGS, 32)
_OVERFLOW = Flags(
    "overflowFlags", arith.IntegerOverflowAttr, arith.IntegerOverflowAttr("none")
)
_FASTMATH = Flags("fastmath", arith.FastMathFlagsAttr, arith.FastMathFlagsAttr("none"))
_OPTIONAL_FASTMATH = Flags("fastmath", arith.FastMathFlagsAttr)


def _element(type: Attribute) -> Any:
    return type.element_type if isinstance(type, _CONTAINERS) else type


def _like(type: Attribute, element: Attribute) -> Attribute:
    """`element` in the shape of `type`."""
    if not isinstance(type, _CONTAINERS):
        return element
    parameters = (element if p is type.element_type else p for p in type.parameters)
    return type.new(tuple(parameters))


_BINARY = Signature(",", lambda _, out: out, lambda t: ((t[0], t[0]), t))
_COMPARISON = Signature(
    ",", lambda inputs, _: inputs[:1], lambda t: ((t[0], t[0]), (_like(t[0], i1),))
)
_SELECTION = Signature(
    ",",
    lambda inputs, out: out if inputs[0] == i1 else inputs[:2],
    lambda t: ((t[0] if len(t) == 2 else i1, t[-1], t[-1]), t[-1:]),
    (1, 2),
)


def _category(type: Attribute) -> str:
    if isinstance(type, IntegerType) and type.signedness.data is Signedness.SIGNLESS:
        return "integer"
    if isinstance(type, IndexType):
        return "index"
    return "float" if isinstance(type, AnyFloat) else ""


def _verify_counts(op: Operation, operands: int) -> None:
    verify_shape(op, 0, hosts.properties_of(type(op)))
    if len(op.operands) != operands:
        raise OpError(op, f"expected {operands} operands, but found {len(op.operands)}")
    if len(op.results) != 1:
        raise OpError(op, "requires one result")


def _verify_cast(
    pairs: set[tuple[str, str]],
    widths: Callable[[int, int], bool] | None,
    op: Operation,
) -> None:
    _verify_counts(op, 1)
    source, result = op.operand_types[0], op.result_types[0]
    if _like(source, i1) != _like(result, i1):
        raise OpError(op, "requires the same shape for all operands and results")
    before, after = _element(source), _element(result)
    fits = (_category(before), _category(after)) in pairs
    if not fits or (widths and not widths(before.bitwidth, after.bitwidth)):
        types = f"operand type '{attribute_text(source)}' and result type '{attribute_text(result)}'"
        raise OpError(op, f"{types} are cast incompatible")


def _verify_comparison(predicate: Choice, categories: set[str], op: Operation) -> None:
    _verify_counts(op, 2)
    if op.properties.get("predicate") not in [
        *map(predicate.value_of, predicate.words)
    ]:
        raise OpError(
            op, f"requires attribute 'predicate' from 0 to {len(predicate.words) - 1}"
        )
    left, right = op.operand_types
    if _category(_element(left)) not in categories:
        wanted = (
            "floating-point-like" if "float" in categories else "signless-integer-like"
        )
        raise OpError(
            op, f"operand #0 must be {wanted}, but got '{attribute_text(left)}'"
        )
    if left != right:
        raise OpError(op, "requires all operands to have the same type")
    if op.result_types[0] != _like(left, i1):
        message = "failed to verify that result type has i1 element type and same shape as operands"
        raise OpError(op, message)


def _verify_selection(op: Operation) -> None:
    _verify_counts(op, 3)
    condition, *choices = op.operand_types
    result = op.result_types[0]
    if choices != [result, result]:
        message = "failed to verify that all of {true_value, false_value, result} have same type"
        raise OpError(op, message)
    if condition not in (i1, _like(result, i1)):
        raise OpError(
            op, "failed to verify that condition is signless i1 or has matching shape"
        )


def _cast(
    kind: type[Operation],
    source: str,
    result: str,
    widths: Callable[[int, int], bool] | None = None,
    *clauses: Clause,
) -> tuple[type[Operation], hosts.Repair]:
    pairs = (
        {(source, result), (result, source)}
        if source == "index"
        else {(source, result)}
    )
    return kind, Form(kind, CAST, clauses).repair(partial(_verify_cast, pairs, widths))


def _comparison(
    kind: type[Operation], words: list[str], categories: set[str], *clauses: Clause
) -> tuple[type[Operation], hosts.Repair]:
    predicate = Choice("predicate", words, 64)
    verify = partial(_verify_comparison, predicate, categories)
    return kind, Form(kind, _COMPARISON, clauses, predicate).repair(verify)


_WRAPPING = (arith.AddiOp, arith.SubiOp, arith.MuliOp, arith.ShLIOp)
_DIVIDING = (arith.DivSIOp, arith.DivUIOp, arith.ShRSIOp, arith.ShRUIOp)

REPAIRS = dict(
    [
        *((kind, Form(kind, _BINARY, [_OVERFLOW]).repair()) for kind in _WRAPPING),
        *((kind, Form(kind, _BINARY, [_EXACT]).repair()) for kind in _DIVIDING),
        (arith.SelectOp, Form(arith.SelectOp, _SELECTION).repair(_verify_selection)),
        _comparison(
            arith.CmpiOp, arith.CMPI_COMPARISON_OPERATIONS, {"integer", "index"}
        ),
        _comparison(
            arith.CmpfOp, arith.CMPF_COMPARISON_OPERATIONS, {"float"}, _FASTMATH
        ),
        _cast(arith.ExtSIOp, "integer", "integer", operator.lt),
        _cast(arith.ExtUIOp, "integer", "integer", operator.lt),
        _cast(arith.TruncIOp, "integer", "integer", operator.gt, _OVERFLOW),
        _cast(arith.ExtFOp, "float", "float", operator.lt, _OPTIONAL_FASTMATH),
        _cast(
            arith.TruncFOp, "float", "float", operator.gt, _ROUNDING, _OPTIONAL_FASTMATH
        ),
        _cast(arith.SIToFPOp, "integer", "float"),
        _cast(arith.UIToFPOp, "integer", "float"),
        _cast(arith.FPToSIOp, "float", "integer"),
        _cast(arith.FPToUIOp, "float", "integer"),
        _cast(arith.IndexCastOp, "index", "integer"),
    ]
)

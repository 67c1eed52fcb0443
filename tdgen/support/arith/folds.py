"""The folds of arith's constants, arithmetic and comparisons."""

import math
from functools import partial
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, SSAValue

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.folding import Constants, constant_of, defined_by
from tdgen.runtime.numbers import (
    has_constants,
    integers_attr,
    uniform_number,
    unsigned,
    width_of,
)
from tdgen.runtime.ops.base import Op
from tdgen.runtime.siblings import make_op
from tdgen.support.arith import evaluation
from tdgen.support.arith.evaluation import INTEGER_TESTS, elementwise
from tdgen.transforms import arithmetic

hooks = Hooks()

# The test that holds for swapped operands.
_MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}


def mnemonic(op: Operation) -> str:
    return op.name.partition(".")[2]


def splat(type_: Any, number: int) -> Attribute | None:
    return integers_attr(type_, [number]) if has_constants(type_) else None


@hooks.constant("arith")
def make_constant(value: Attribute, type_: Attribute) -> Operation | None:
    is_number = isinstance(value, builtin.IntegerAttr | builtin.FloatAttr)
    if not (is_number or mlir.is_elements_attr(value)) or mlir.type_of(value) != type_:
        return None
    if mlir.is_integer(type_) and not mlir.is_signless_integer(type_):
        return None
    made: Operation = make_op(None, "arith.constant", [], [type_], value=value)
    return made


@hooks.fold("arith.constant")
def fold_constant(op: Op, constants: Constants) -> Any:
    return op.properties["value"]


# ---- Integers


def _other_operand(op: Operation | None, known: SSAValue) -> SSAValue | None:
    """For a commutative op with `known` as one operand, the other."""
    if op is None or known not in op.operands:
        return None
    return op.operands[op.operands[0] is known]


def _cancelled(name: str, lhs: SSAValue, rhs: SSAValue) -> SSAValue | None:
    """What is left where an op undoes the one before it, as in `(a - b) + b`."""
    if name == "subi":
        inner = defined_by(rhs, "arith.subi")
        if inner and inner.operands[0] is lhs:
            return inner.operands[1]  # type: ignore[no-any-return]
        return _other_operand(defined_by(lhs, "arith.addi"), rhs)
    for one, other in ((lhs, rhs), (rhs, lhs)):
        if name == "addi" and (inner := defined_by(one, "arith.subi")):
            if inner.operands[1] is other:
                return inner.operands[0]  # type: ignore[no-any-return]
        elif name in ("xori", "andi", "ori"):
            rest = _other_operand(defined_by(one, f"arith.{name}"), other)
            if rest is not None:
                return rest if name == "xori" else one
    return None


def _by_right_operand(op: Op, number: int) -> Any:
    type_, (lhs, rhs) = op.results[0].type, op.operands
    width = width_of(type_)
    if number == arithmetic.neutral(op.name, width):
        return lhs
    if number == arithmetic.absorbing(op.name, width):
        return rhs
    is_remainder = arithmetic.meanings()[op.name].formula == "remainder"
    return splat(type_, 0) if is_remainder and unsigned(number, width) == 1 else None


_INTEGER_OPS = """addi subi muli andi ori xori maxsi minsi maxui minui divsi divui
    floordivsi ceildivsi ceildivui remsi remui shli shrsi shrui"""


@hooks.fold(*(f"arith.{name}" for name in _INTEGER_OPS.split()))
def fold_integers(op: Op, constants: Constants) -> Any:
    name, type_, (lhs, rhs) = mnemonic(op), op.results[0].type, op.operands
    number = uniform_number(constants[1])
    if number is not None and (found := _by_right_operand(op, number)) is not None:
        return found
    if lhs is rhs and name in ("subi", "xori"):
        return splat(type_, 0)
    if lhs is rhs and name.startswith(("and", "or", "max", "min")):
        return lhs
    if (rest := _cancelled(name, lhs, rhs)) is not None:
        return rest
    function = partial(arithmetic.evaluate, op.name, width=width_of(type_))
    return elementwise(constants, type_, function)


@hooks.fold("arith.addui_extended", "arith.mului_extended", "arith.mulsi_extended")
def fold_extended(op: Op, constants: Constants) -> Any:
    (low, high), width = op.result_types, width_of(op.operands[0].type)
    is_sum, right = op.name == "arith.addui_extended", uniform_number(constants[1])
    if right == 0 or (right == 1 and op.name == "arith.mului_extended"):
        kept = op.operands[0 if is_sum or right else 1]
        zero = splat(high, 0)
        return None if zero is None else (kept, zero)

    def whole(a: int, b: int) -> int:
        a, b = (arithmetic.read(op.name, number, width) for number in (a, b))
        return a + b if is_sum else a * b

    halves = (
        elementwise(constants, low, whole),
        elementwise(constants, high, lambda a, b: whole(a, b) >> width),
    )
    return None if halves[0] is None else halves


@hooks.fold("arith.cmpi")
def fold_integer_test(op: Op, constants: Constants) -> Any:
    test, type_ = INTEGER_TESTS[op.field("predicate").value.data], op.results[0].type
    (lhs, rhs), width = op.operands, width_of(op.operands[0].type)
    if lhs is rhs:
        return splat(type_, arithmetic.compare(test, 0, 0, width))
    right = uniform_number(constants[1])
    if width == 1 and (test, right) in (("ne", 0), ("eq", -1)):
        return lhs
    widened = defined_by(lhs, "arith.extsi", "arith.extui")
    if widened and (test, right) == ("ne", 0) and widened.operands[0].type == type_:
        return widened.operands[0]
    if constants[0] is not None and constants[1] is None:
        mirrored = test[:-2] + _MIRRORED.get(test[-2:], test[-2:])
        number = INTEGER_TESTS.index(mirrored)
        op.properties["predicate"] = mlir.integer_attr(builtin.i64, number)
        op.operands = [rhs, lhs]
        return True
    compare = partial(arithmetic.compare, test, width=width)
    return elementwise(constants, type_, compare)


# ---- Floats


@hooks.fold(*(f"arith.{name}" for name in evaluation.FLOAT_OPS))
def fold_floats(op: Op, constants: Constants) -> Any:
    name, type_, (lhs, rhs) = mnemonic(op), op.results[0].type, op.operands
    right = uniform_number(constants[1])
    # `repr` tells the two zeros apart, and takes any NaN for another.
    if right is not None and repr(right) == repr(arithmetic.neutral(op.name, 0)):
        return lhs
    if lhs is rhs and name.startswith(("max", "min")):
        return lhs
    element = mlir.element_type_or_self(type_)
    return elementwise(
        constants, type_, partial(evaluation.float_result, name, element)
    )


@hooks.fold("arith.negf")
def fold_negation(op: Op, constants: Constants) -> Any:
    if inner := defined_by(op.operands[0], op.name):
        return inner.operands[0]
    type_ = op.results[0].type
    element = mlir.element_type_or_self(type_)
    return elementwise(constants, type_, lambda a: evaluation.same_float(-a, element))


@hooks.fold("arith.cmpf")
def fold_float_test(op: Op, constants: Constants) -> Any:
    test = evaluation.FLOAT_TESTS[op.field("predicate").value.data]
    compare, type_ = partial(evaluation.compare_floats, test), op.results[0].type
    if any(n is not None and math.isnan(n) for n in map(uniform_number, constants)):
        return splat(type_, compare(math.nan, math.nan))
    return elementwise(constants, type_, compare)


# ---- Choosing


@hooks.fold("arith.select")
def fold_select(op: Op, constants: Constants) -> Any:
    (condition, yes, no), type_ = op.operands, op.results[0].type
    if (known := uniform_number(constants[0])) is not None:
        return yes if known else no
    if yes is no or mlir.is_a(constant_of(no), "#ub.poison"):
        return yes
    if mlir.is_a(constant_of(yes), "#ub.poison"):
        return no
    if condition.type == type_ and [*map(uniform_number, constants[1:])] == [-1, 0]:
        return condition
    test = defined_by(condition, "arith.cmpi")
    if test and {*test.operands} == {yes, no}:
        name = INTEGER_TESTS[test.field("predicate").value.data]
        return {"eq": no, "ne": yes}.get(name)
    if any(mlir.is_a(c, "#ub.poison") or c is None for c in constants):
        return None

    def choose(flag: int, a: Any, b: Any) -> Any:
        return None if a != a or b != b else (a if flag else b)

    return elementwise(constants, type_, choose)

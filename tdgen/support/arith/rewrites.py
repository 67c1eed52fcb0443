"""The functions that the rules of ArithPatterns.td call."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.numbers import integers_attr, uniform_number
from tdgen.support.arith.evaluation import INTEGER_TESTS

hooks = Hooks()

_OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


@hooks.function("sumOf")
def sum_of(a: Any, b: Any) -> Attribute:
    return integers_attr(a.type, [a.value.data + b.value.data])


@hooks.function("differenceOf")
def difference_of(a: Any, b: Any) -> Attribute:
    return integers_attr(a.type, [a.value.data - b.value.data])


@hooks.function("productOf")
def product_of(a: Any, b: Any) -> Attribute:
    return integers_attr(a.type, [a.value.data * b.value.data])


@hooks.function("oppositeTest")
def opposite_test(predicate: Any) -> Attribute:
    test = INTEGER_TESTS[predicate.value.data]
    opposite = test[:-2] + _OPPOSITES[test[-2:]]
    return mlir.integer_attr(builtin.i64, INTEGER_TESTS.index(opposite))


@hooks.function("isAllOnes")
def is_all_ones(value: Attribute) -> bool:
    return bool(uniform_number(value) == -1)

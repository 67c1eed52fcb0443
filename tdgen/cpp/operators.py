"""C++'s operators and conversions, which wrap and round where Python's do not."""

import re

from tdgen.cpp import literals, numbers
from tdgen.cpp.logic import comparison, conjunction, disjunction, negation
from tdgen.cpp.numbers import Integer
from tdgen.cpp.python import Binding, Expression

_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
_BINDINGS = {
    **{"|": Binding.BIT_OR, "^": Binding.BIT_XOR, "&": Binding.BIT_AND},
    **{"<<": Binding.SHIFT, ">>": Binding.SHIFT, "+": Binding.SUM, "-": Binding.SUM},
    "*": Binding.PRODUCT,
}
# C++ rounds a quotient toward zero, and Python's operators do not.
_DIVISIONS = {"/": "mlir.quotient", "%": "mlir.remainder"}
UNARY = ("!", "-", "+", "~", "*", "&")
BINARY = ("&&", "||", *_COMPARISONS, *_BINDINGS, *_DIVISIONS)
_FLOATS = {"float": "mlir.float32", "double": "float"}
_WHOLE_NUMBER = re.compile(r"-?\d+")


def truth(value: Expression) -> Expression:
    # An xDSL attribute may be falsy, and a C++ one is false only when it is null.
    if value.is_bool:
        return value
    return Expression(f"mlir.truth({value.code})", is_bool=True)


def conditional(test: Expression, chosen: Expression, other: Expression) -> Expression:
    chosen, other, type_ = _balanced(chosen, other)
    code = f"{chosen.at(Binding.OR)} if {truth(test).at(Binding.OR)} else {other.code}"
    is_bool = chosen.is_bool and other.is_bool
    return Expression(code, Binding.CONDITIONAL, is_bool, integer=type_)


def converted(value: Expression, type_name: str) -> Expression:
    """`value` as a variable of that C++ type holds it."""
    if type_name == "bool":
        return truth(value)
    if type_name in _FLOATS:
        return Expression(f"{_FLOATS[type_name]}({value.code})")
    type_ = numbers.INTEGERS.get(type_name)
    return _as_integer(value, type_) if type_ else value


def _as_integer(value: Expression, type_: Integer) -> Expression:
    if _WHOLE_NUMBER.fullmatch(value.code):
        return literals.constant(type_.wrap(int(value.code)), type_)
    if value.integer and type_.holds(value.integer):
        return value._replace(integer=type_)
    return _wrapped(value.code, type_)


def _wrapped(code: str, type_: Integer) -> Expression:
    return Expression(f"{type_.conversion}({code})", integer=type_)


def _balanced(
    left: Expression, right: Expression
) -> tuple[Expression, Expression, Integer | None]:
    """Both in the type that an operation on them works in, if theirs are known."""
    if not (left.integer and right.integer):
        return left, right, None
    type_ = numbers.common_type(left.integer, right.integer)
    return _as_integer(left, type_), _as_integer(right, type_), type_


def unary(operator: str, operand: Expression) -> Expression:
    if operator == "!":
        return negation(truth(operand))
    if operator in "*&+":
        return operand
    type_ = operand.integer and numbers.common_type(operand.integer, numbers.INT)
    if type_ and _WHOLE_NUMBER.fullmatch(operand.code):
        value = int(operand.code)
        return literals.constant(
            type_.wrap(-value if operator == "-" else ~value), type_
        )
    code = operator + operand.at(Binding.UNARY)
    if type_ and not type_.signed:
        return _wrapped(code, type_)
    return Expression(code, Binding.UNARY, integer=type_)


def binary(operator: str, operands: list[Expression]) -> Expression:
    if operator in ("&&", "||"):
        join = conjunction if operator == "&&" else disjunction
        return join(map(truth, operands))
    left, right = operands
    if operator in ("<<", ">>"):
        type_ = left.integer and numbers.common_type(left.integer, numbers.INT)
    else:
        left, right, type_ = _balanced(left, right)
    if operator in _COMPARISONS:
        if ("APInt",) in (left.cpp_class, right.cpp_class):
            left, right = _zero_extended(left), _zero_extended(right)
        return comparison(left, operator, right)
    if operator in _DIVISIONS:
        code = f"{_DIVISIONS[operator]}({left.code}, {right.code})"
        return Expression(code, integer=type_)
    binding = _BINDINGS[operator]
    code = f"{left.at(binding)} {operator} {right.at(binding + 1)}"
    # Overflow is undefined for signed types, except in a shift.
    if type_ and operator in (("<<",) if type_.signed else ("+", "-", "*", "<<")):
        return _wrapped(code, type_)
    return Expression(code, binding, integer=type_)


def _zero_extended(side: Expression) -> Expression:
    """An `APInt` compares as its bits, and what it is compared with as a `uint64_t`."""
    if side.integer:
        return _as_integer(side, numbers.SIZE)
    return Expression(f"mlir.zero_extended({side.code})")

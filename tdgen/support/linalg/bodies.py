"""The body that a named op implies: making it, and recognising it."""

import ast
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, OpResult, Region, SSAValue
from xdsl.traits import Commutative

from tdgen.runtime.ops.shaped import quoted
from tdgen.runtime.xdsl_private import no_implicit_builder
from tdgen.support.linalg.structure import element_of, rows

# The op for each function: of floats, and then of integers, Booleans and complex numbers.
_UNARY = {
    **{name: f"math.{name}" for name in ("exp", "log", "ceil", "floor", "round")},
    **{name: f"math.{name}" for name in ("sqrt", "rsqrt", "tanh", "erf")},
    **{"abs": "math.absf", "negf": "arith.negf"},
    **{"square": "arith.mulf", "reciprocal": "arith.divf"},
}
_BINARY = {
    "add": ("arith.addf", "arith.addi", "arith.ori", "complex.add"),
    "sub": ("arith.subf", "arith.subi", "", "complex.sub"),
    "mul": ("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
    "div": ("arith.divf", "arith.divsi", "", "complex.div"),
    "div_unsigned": ("", "arith.divui", "", ""),
    "max_signed": ("arith.maximumf", "arith.maxsi", "arith.maxsi", ""),
    "min_signed": ("arith.minimumf", "arith.minsi", "arith.minsi", ""),
    "max_unsigned": ("", "arith.maxui", "", ""),
    "min_unsigned": ("", "arith.minui", "", ""),
    "powf": ("math.powf", "", "", ""),
}
# The product and the sum of a contraction.
SEMIRINGS = tuple(zip(_BINARY["mul"], _BINARY["add"], strict=True))
_FIXED_TYPES = {"i32": builtin.i32, "f64": builtin.f64}


class NoBody(ValueError):
    """The op's function is not defined for these operands."""


class Term(NamedTuple):
    """A value of the body: the result of an op, or else the argument `position`."""

    type: Any
    op: str = ""
    operands: tuple["Term", ...] = ()
    properties: tuple[tuple[str, Attribute], ...] = ()
    position: int = -1


def implied(
    name: str, properties: dict[str, Any], types: Sequence[Attribute]
) -> "Body":
    """The body of the op `name`, whose operands have these types."""
    choice = properties.get("kind" if name == "linalg.elementwise" else "cast")
    # A choice of the wrong kind is the verifier's to refuse.
    case = getattr(getattr(choice, "value", None), "name", "")
    return _implied(name, case, tuple(map(element_of, types)))


def is_implied(op: Any) -> bool:
    """The generic form can give a named op any other body, which is then its meaning."""
    try:
        body = implied(op.name, op.properties, op.operand_types)
    except NoBody:
        return False
    return len(op.regions[0].blocks) == 1 and body.is_in(op.regions[0].block)


@lru_cache(maxsize=1024)
def _implied(name: str, case: str, types: tuple[Attribute, ...]) -> "Body":
    if name == "linalg.elementwise":
        inputs = 1 if case in _UNARY else 2 if case in _BINARY else 3
        formula = f"{case}({', '.join('abc'[:inputs])})"
    elif row := rows().get(name):
        inputs, formula = len(row.maps) - 1, row.body
    else:
        inputs, formula = 1, "a"
    if len(types) != inputs + 1:
        raise NoBody(f"expects {inputs + 1} operands, got {len(types)}")
    return Body(formula, types, is_unsigned=case == "cast_unsigned")


class Body:
    def __init__(
        self, formula: str, types: Sequence[Attribute], is_unsigned: bool
    ) -> None:
        self._arguments = [Term(t, position=i) for i, t in enumerate(types)]
        self._is_unsigned = is_unsigned
        self._steps: list[Term] = []
        self._result = self._evaluate(ast.parse(formula, mode="eval").body)

    def make(self, op_class: Callable[[str], Any]) -> Region:
        block = Block(arg_types=[argument.type for argument in self._arguments])
        values = dict(zip(map(id, self._arguments), block.args, strict=True))
        with no_implicit_builder():
            for step in self._steps:
                op = op_class(step.op).create(
                    operands=[values[id(operand)] for operand in step.operands],
                    result_types=[step.type],
                    properties=dict(step.properties),
                )
                block.add_op(op)
                values[id(step)] = op.results[0]
            yielded = [values[id(self._result)]]
            block.add_op(op_class("linalg.yield").create(operands=yielded))
        return Region(block)

    def is_in(self, block: Block) -> bool:
        """Whether the block computes just this, wherever its constants have moved."""
        last, used = block.last_op, set()

        def fits(term: Term, value: SSAValue) -> bool:
            if not term.op:
                return value is block.args[term.position]
            if not isinstance(value, OpResult) or value.type != term.type:
                return False
            op: Any = value.op
            used.add(op)
            if op.name != term.op or op.attributes or _settings(op) != term.properties:
                return False
            operands = tuple(op.operands)
            return all(map(fits, term.operands, operands)) or (
                op.has_trait(Commutative)
                and all(map(fits, term.operands, operands[::-1]))
            )

        return (
            last is not None
            and last.name == "linalg.yield"
            and not last.attributes
            and len(block.args) == len(self._arguments)
            and len(last.operands) == 1
            and fits(self._result, last.operands[0])
            and all(op in used or op is last for op in block.ops)
        )

    def _evaluate(self, node: Any) -> Term:
        if isinstance(node, ast.Name):
            return self._arguments[-1 if node.id == "out" else "abcd".index(node.id)]
        if isinstance(node, ast.Constant):
            is_float = isinstance(node.value, float)
            return self._constant(node.value, builtin.f64 if is_float else builtin.i64)
        if (function := node.func.id) == "index":
            dim = builtin.IntegerAttr(node.args[0].value, 64)
            return self._op("linalg.index", builtin.IndexType(), dim=dim)
        terms = [*map(self._evaluate, node.args)]
        if function in _UNARY:
            return self._unary(function, *terms)
        if function in _BINARY:
            return self._binary(function, *terms)
        if function == "select":
            return self._op("arith.select", terms[1].type, *terms)
        target = _FIXED_TYPES.get(function, self._arguments[-1].type)
        is_unsigned = self._is_unsigned or function == "cast_unsigned"
        return self._convert(terms[0], target, "u" if is_unsigned else "s")

    def _op(self, name: str, type_: Any, *operands: Term, **given: Attribute) -> Term:
        self._steps.append(Term(type_, name, operands, tuple(given.items())))
        return self._steps[-1]

    def _constant(self, number: Any, type_: Any) -> Term:
        kind = builtin.FloatAttr if _is_float(type_) else builtin.IntegerAttr
        return self._op("arith.constant", type_, value=kind(number, type_))

    def _unary(self, function: str, x: Term) -> Term:
        if not _is_float(x.type):
            raise NoBody("unsupported non numeric type")
        first = [x] if function == "square" else []
        if function == "reciprocal":
            first = [self._constant(1.0, x.type)]
        return self._op(_UNARY[function], x.type, *first, x)

    def _binary(self, function: str, x: Term, y: Term) -> Term:
        types = x.type, y.type
        tests = _is_float, _is_integer, builtin.i1.__eq__, _is_complex
        kinds = [
            i for i, test in enumerate(tests) if test(x.type) is test(y.type) is True
        ]
        if not kinds:
            raise NoBody(
                "Cannot build binary Linalg operation: expects allComplex, "
                f"allFloatingPoint, or allInteger, got {' and '.join(map(quoted, types))}"
            )
        if name := _BINARY[function][kinds[-1]]:
            return self._op(name, x.type, x, y)
        base, _, sign = function.partition("_")
        raise NoBody(
            f"unsupported operation: unsigned {base} not on uint"
            if sign == "unsigned"
            else f"unsupported operation: {base} with "
            + ("bools" if x.type == builtin.i1 else quoted(x.type))
        )

    def _convert(self, x: Term, target: Any, sign: str) -> Term:
        """`x` stays as it is where no op converts it, for the verifier to refuse."""
        source, name = x.type, ""
        if source == target:
            return x
        if _is_complex(target) and _is_float(part := target.element_type):
            if _is_complex(source):
                names = "complex.re", "complex.im"
                parts = [self._op(name, source.element_type, x) for name in names]
                parts = [self._convert(one, part, sign) for one in parts]
            else:
                parts = [self._convert(x, part, sign), self._constant(0.0, part)]
            return self._op("complex.create", target, *parts)
        if _is_integer(target) and isinstance(source, builtin.IndexType):
            name = "index_cast"
        elif _is_integer(target) and _is_float(source):
            name = f"fpto{sign}i"
        elif _is_float(target) and _is_integer(source):
            name = f"{sign}itofp"
        elif _is_integer(target) and _is_integer(source):
            name = _by_width(source, target, f"ext{sign}i", "trunci")
        elif _is_float(target) and _is_float(source):
            name = _by_width(source, target, "extf", "truncf")
        return self._op(f"arith.{name}", target, x) if name else x


def _by_width(source: Any, target: Any, wider: str, narrower: str) -> str:
    growth = target.bitwidth - source.bitwidth
    return wider if growth > 0 else narrower if growth else ""


def _settings(op: Any) -> tuple[tuple[str, Attribute], ...]:
    """The properties that are not at their defaults."""
    fields = op.layout.inherent if hasattr(op, "layout") else {}
    pairs = op.properties.items()
    return tuple((n, a) for n, a in pairs if n not in fields or fields[n].is_set(op))


def _is_float(type_: Attribute) -> bool:
    return isinstance(type_, builtin.AnyFloat)


def _is_integer(type_: Attribute) -> bool:
    return isinstance(type_, builtin.IntegerType)


def _is_complex(type_: Attribute) -> bool:
    return isinstance(type_, builtin.ComplexType)

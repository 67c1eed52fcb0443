"""The hooks of the complex dialect."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.attributes.codecs import parse_float
from tdgen.runtime.folding import Constants, defined_by
from tdgen.runtime.numbers import uniform_number
from tdgen.runtime.ops.base import Op
from tdgen.runtime.siblings import make_op

hooks = Hooks()


@hooks.parser("#complex.number")
def parse_number(p: Any) -> None:
    """`<:f32 1.0, 2.0>`."""
    p.literal("<", ":")
    start, type_ = p.parser.pos, p.parser.parse_type()
    if not mlir.is_float(type_):
        p.parser.raise_error("element type must be a float type", start)
    p.values["real"] = parse_float(p.parser, type_).value.data
    p.literal(",")
    p.values["imag"] = parse_float(p.parser, type_).value.data
    p.literal(">")
    p.values["type"] = builtin.ComplexType(type_)


@hooks.printer("#complex.number")
def print_number(p: Any) -> None:
    element = p.value("type").element_type
    p.text(f"<:{element} ")
    p.printer.print_float(p.value("real"), element)
    p.text(", ")
    p.printer.print_float(p.value("imag"), element)
    p.text(">")


@hooks.verifier("#complex.number")
def verify_number(number: Any) -> None:
    type_ = mlir.parameter(number, "type")
    if not isinstance(type_, builtin.ComplexType):
        raise VerifyException("complex attribute must be a complex type.")
    if not mlir.is_float(type_.element_type):
        raise VerifyException(
            "element type of the complex attribute must be float like type."
        )


@hooks.result_names("complex.constant")
def name_constant(op: Op) -> str:
    return "cst"


@hooks.verifier("complex.constant")
def verify_constant(op: Op) -> None:
    parts = op.field("value").data
    if len(parts) != 2:
        raise op.op_error(
            "requires 'value' to be a complex constant, represented as array of two "
            "values"
        )
    if not all(isinstance(p, builtin.FloatAttr | builtin.IntegerAttr) for p in parts):
        raise op.op_error(
            "requires attribute's elements to be float or integer attributes"
        )
    element = mlir.element_type(op.results[0].type)
    if any(part.type != element for part in parts):
        raise op.op_error(
            f"requires attribute's element types ('{parts[0].type}', "
            f"'{parts[1].type}') to match the element type of the op's return type "
            f"('{element}')"
        )


@hooks.verifier("complex.bitcast")
def verify_bitcast(op: Op) -> None:
    source, result = op.operands[0].type, op.results[0].type
    if source == result:
        return
    for noun, type_ in (("operand", source), ("result", result)):
        is_number = mlir.is_integer(type_) or mlir.is_float(type_)
        if not (is_number or isinstance(type_, builtin.ComplexType)):
            raise op.op_error(f"{noun} must be int/float/complex")
    if isinstance(result, builtin.ComplexType):
        source, result = result, source
    if not isinstance(source, builtin.ComplexType) or isinstance(
        result, builtin.ComplexType
    ):
        raise op.op_error("requires that either input or output has a complex type")
    if 2 * mlir.bit_width(source.element_type) != mlir.bit_width(result):
        raise op.op_error("casting bitwidths do not match")


@hooks.constant("complex")
def make_constant(value: Attribute, type_: Attribute) -> Any:
    if not (
        isinstance(value, builtin.ArrayAttr) and isinstance(type_, builtin.ComplexType)
    ):
        return None
    return make_op(None, "complex.constant", [], [type_], value=value)


@hooks.fold("complex.constant")
def fold_constant(op: Op, constants: Constants) -> Any:
    return op.field("value")


@hooks.fold("complex.re", "complex.im")
def fold_part(op: Op, constants: Constants) -> Any:
    index = op.name == "complex.im"
    if isinstance(constants[0], builtin.ArrayAttr):
        return constants[0].data[index]
    joined = defined_by(op.operands[0], "complex.create")
    return joined and joined.operands[index]


@hooks.fold("complex.create")
def fold_create(op: Op, constants: Constants) -> Any:
    real, imaginary = map(defined_by, op.operands, ("complex.re", "complex.im"))
    if real and imaginary and real.operands[0] is imaginary.operands[0]:
        return real.operands[0]
    return None


@hooks.fold("complex.neg", "complex.conj", "complex.bitcast")
def fold_repeat(op: Op, constants: Constants) -> Any:
    source, type_ = op.operands[0], op.results[0].type
    if op.name == "complex.bitcast" and source.type == type_:
        return source
    inner = defined_by(source, op.name)
    return inner.operands[0] if inner and inner.operands[0].type == type_ else None


def _is_exactly(constant: Any, *parts: float) -> bool:
    """`repr` tells the two zeros apart."""
    given = constant.data if isinstance(constant, builtin.ArrayAttr) else ()
    return [repr(uniform_number(part)) for part in given] == [*map(repr, parts)]


def _is_fast(op: Op) -> bool:
    return str(op.field("fastmath").value) == "fast"


@hooks.fold("complex.add", "complex.sub")
def fold_zero(op: Op, constants: Constants) -> Any:
    zero = -0.0 if op.name == "complex.add" else 0.0
    return op.operands[0] if _is_exactly(constants[1], zero, zero) else None


@hooks.fold("complex.mul", "complex.div")
def fold_one(op: Op, constants: Constants) -> Any:
    """Unless it is `fast`, an infinite part times the zero makes a NaN."""
    is_neutral = _is_fast(op) and _is_exactly(constants[1], 1.0, 0.0)
    return op.operands[0] if is_neutral else None


@hooks.fold("complex.exp")
def fold_exponential(op: Op, constants: Constants) -> Any:
    logarithm = defined_by(op.operands[0], "complex.log")
    return logarithm.operands[0] if logarithm and _is_fast(op) else None


@hooks.fold("complex.log")
def fold_logarithm(op: Op, constants: Constants) -> Any:
    """`log(exp(z))` is not `z`, as its imaginary part lies within pi of zero."""
    if not _is_exactly(constants[0], 1.0, 0.0):
        return None
    zero = mlir.float_attr(mlir.element_type(op.results[0].type), 0.0)
    return builtin.ArrayAttr([zero, zero])

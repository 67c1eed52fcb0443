"""The checks of the arith dialect."""

from collections.abc import Callable
from functools import partial
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.casts import verify_cast
from tdgen.runtime.ops.base import Op

hooks = Hooks()

_element = mlir.element_type_or_self


@hooks.verifier("arith.constant")
def verify_constant(op: Op) -> None:
    value, type_ = op.properties["value"], op.results[0].type
    if mlir.is_integer(type_) and not mlir.is_signless_integer(type_):
        raise op.op_error("integer return type must be signless")
    is_number = isinstance(value, builtin.IntegerAttr | builtin.FloatAttr)
    if not (is_number or mlir.is_elements_attr(value)):
        raise op.op_error("value must be an integer, float, or elements attribute")
    if mlir.is_scalable_vector(type_) and not (
        isinstance(value, builtin.DenseIntOrFPElementsAttr) and value.is_splat()
    ):
        raise op.op_error(
            "initializing scalable vectors with elements attribute is not supported "
            "unless it's a vector splat"
        )


def _is_index_cast(source: Attribute, result: Attribute) -> bool:
    return isinstance(source, builtin.IndexType) != isinstance(
        result, builtin.IndexType
    )


def _is_wider(source: Attribute, result: Attribute) -> bool:
    return mlir.bit_width(result) > mlir.bit_width(source)


def _is_narrower(source: Attribute, result: Attribute) -> bool:
    return _is_wider(result, source)


def _is_as_wide(source: Attribute, result: Attribute) -> bool:
    return mlir.bit_width(result) == mlir.bit_width(source)


# What each cast asks of its element types, beyond the constraints on its fields.
_ELEMENT_RULES: dict[str, Callable[[Attribute, Attribute], bool]] = {
    "bitcast": _is_as_wide,
    **dict.fromkeys(("index_cast", "index_castui"), _is_index_cast),
    **dict.fromkeys(("extf", "extsi", "extui", "scaling_extf"), _is_wider),
    **dict.fromkeys(("truncf", "trunci", "scaling_truncf"), _is_narrower),
}


def _is_compatible(mnemonic: str, *types: Any) -> bool:
    source, result = types[0], types[-1]
    rule = _ELEMENT_RULES.get(mnemonic)
    return mlir.compatible_shapes(source, result) and (
        rule is None or rule(_element(source), _element(result))
    )


@hooks.verifier("CastOpInterface")
def verify_types_convert(op: Op) -> None:
    verify_cast(op, partial(_is_compatible, op.name.partition(".")[2]))


@hooks.verifier("arith.extf", "arith.extsi", "arith.extui", "arith.scaling_extf")
@hooks.verifier("arith.truncf", "arith.trunci", "arith.scaling_truncf")
def verify_nothing_more(op: Op) -> None:
    """The widths have been compared already, by `verify_types_convert`."""


@hooks.verifier("arith.select")
def verify_select(op: Op) -> None:
    condition, type_ = op.operands[0].type, op.results[0].type
    if condition == builtin.i1:
        return
    if not (mlir.is_tensor(type_) or isinstance(type_, builtin.VectorType)):
        raise op.op_error(
            f"expected condition to be a signless i1, but got '{condition}'"
        )
    if condition != (wanted := mlir.i1_same_shape(type_)):
        raise op.op_error(
            "expected condition type to have the same shape as the result type, "
            f"expected '{wanted}', but got '{condition}'"
        )

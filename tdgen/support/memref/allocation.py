"""Verifying the `memref` ops that make buffers."""

from typing import Any

from xdsl.dialects import builtin

from tdgen.hooks import Hooks
from tdgen.runtime import branches, mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.ops.shaped import quoted, verify_dynamic_sizes
from tdgen.runtime.strides import has_identity_layout

hooks = Hooks()


def _symbol_count(layout: Any) -> int:
    if isinstance(layout, builtin.StridedLayoutAttr):
        return [layout.get_offset(), *layout.get_strides()].count(None)
    return layout.data.num_symbols if isinstance(layout, builtin.AffineMapAttr) else 0


@hooks.verifier("memref.alloc")
def verify_alloc(op: Any) -> None:
    type_ = op.memref.type
    verify_dynamic_sizes(op, type_, op.dynamic_sizes)
    if (expected := _symbol_count(type_.layout)) != len(op.symbol_operands):
        raise op.op_error(
            "symbol operand count does not equal memref symbol count: "
            f"expected {expected}, got {len(op.symbol_operands)}"
        )


def _frees_the_stack(op: Any) -> bool:
    # xDSL's own function classes do not list the trait.
    return op.name.endswith(".func") or mlir.implements(op, "AutomaticAllocationScope")


@hooks.verifier("memref.alloca")
def verify_alloca(op: Any) -> None:
    scope = op.parent_op()
    while scope is not None and not _frees_the_stack(scope):
        scope = scope.parent_op()
    if scope is None:
        raise op.op_error("requires an ancestor op with AutomaticAllocationScope trait")
    verify_alloc(op)


def verify_same_kind(op: Any, source: Any, result: Any, noun: str) -> None:
    """The two memref types have one memory space and one element type."""
    for what, one, other in (
        ("memory spaces", source.memory_space, result.memory_space),
        ("element types", source.element_type, result.element_type),
    ):
        if one != other:
            raise PlainError(
                op,
                f"different {what} specified for {noun} type {quoted(source)} and "
                f"result memref type {quoted(result)}",
            )


@hooks.verifier("memref.realloc")
def verify_realloc(op: Any) -> None:
    source, result = op.source.type, op.results[0].type
    for noun, type_ in (("source", source), ("result", result)):
        if not has_identity_layout(type_):
            raise PlainError(
                op, f"unsupported layout for {noun} memref type {quoted(type_)}"
            )
    verify_same_kind(op, source, result, "source memref")
    has_size = op.dynamic_result_size is not None
    if has_size == result.has_static_shape():
        fault = "unnecessary" if has_size else "missing"
        raise PlainError(
            op, f"{fault} dimension operand for result type {quoted(result)}"
        )


hooks.region_verifier("RegionBranchOpInterface")(branches.verify_yields)


@hooks.verifier("memref.global")
def verify_global(op: Any) -> None:
    type_, value = op.field("type"), op.initial_value
    if not type_.has_static_shape():
        raise op.op_error(
            f"type should be static shaped memref, but got {quoted(type_)}"
        )
    if value is None or isinstance(value, builtin.UnitAttr):
        return
    if not mlir.is_elements_attr(value):
        raise op.op_error(
            f"initial value should be a unit or elements attribute, but got {value}"
        )
    if (element := value.type.element_type) != type_.element_type:
        raise op.op_error(
            "initial value element expected to be of type "
            f"{quoted(type_.element_type)}, but was of type {quoted(element)}"
        )
    if value.type.get_shape() != type_.get_shape():
        wanted, found = (
            ", ".join(map(str, t.get_shape())) for t in (type_, value.type)
        )
        raise op.op_error(
            f"initial value shape expected to be {wanted} but was {found}"
        )


@hooks.symbol_uses("memref.get_global")
def verify_get_global(op: Any, symbols: Any) -> None:
    name = op.field("name").root_reference.data
    target = symbols.lookup(op, name)
    if target is None or target.name != "memref.global":
        raise op.op_error(f"'{name}' does not reference a valid global memref")
    if (type_ := target.properties["type"]) != op.result.type:
        raise op.op_error(
            f"result type {quoted(op.result.type)} does not match type "
            f"{quoted(type_)} of the global memref @{name}"
        )

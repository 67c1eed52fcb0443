"""The hooks of the `bufferization` dialect."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.traits import MemoryEffectKind, get_effects

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.folding import defined_by
from tdgen.runtime.ops.shaped import verify_destinations, verify_dynamic_sizes
from tdgen.runtime.ops.shaped_folds import absorb_casts

hooks = Hooks()


@hooks.attribute_verifier("bufferization")
def verify_attribute(op: Any, name: str, value: Attribute) -> None:
    if name != "bufferization.manual_deallocation":
        raise PlainError(
            op,
            f"attribute '\"{name}\"' not supported as an op attribute by the "
            "bufferization dialect",
        )
    kinds = {effect.kind for effect in get_effects(op) or ()}
    if not kinds & {MemoryEffectKind.ALLOC, MemoryEffectKind.FREE}:
        raise PlainError(
            op,
            f"'{op.name}' op attribute '{name}' can be used only on ops that have an "
            "allocation and/or free side effect",
        )


@hooks.function("typesMatchAfterBufferization")
def types_match(op: Any, tensor: Any, buffer: Any) -> bool:
    """Only its own dialect can say what a tensor-like type becomes."""
    if not (mlir.is_tensor(tensor.type) and mlir.is_memref(buffer.type)):
        return not mlir.is_tensor(tensor.type)
    shapes = [mlir.has_rank(v.type) and v.type.get_shape() for v in (tensor, buffer)]
    if shapes[0] != shapes[1]:
        raise PlainError(op, "shapes do not match")
    if tensor.type.element_type != buffer.type.element_type:
        raise PlainError(op, "element types do not match")
    return True


@hooks.parser("bufferization.alloc_tensor")
def parse_alloc_tensor(p: Any) -> None:
    p.literal("(")
    p.operand("dynamic_sizes")
    p.literal(")")
    if p.accepts("copy"):
        with p.parser.in_parens():
            p.set("copy", p.parser.parse_unresolved_operand())
    if p.accepts("size_hint"):
        p.literal("=")
        p.set("size_hint", p.parser.parse_unresolved_operand())
    p.attr_dict()
    p.literal(":")
    p.type("result")
    p.set_type("copy", p.type_of("result"))
    p.set_type("dynamic_sizes", mlir.INDEX)
    p.set_type("size_hint", mlir.INDEX)


@hooks.printer("bufferization.alloc_tensor")
def print_alloc_tensor(p: Any) -> None:
    p.text("(")
    p.operand("dynamic_sizes")
    p.text(")")
    if p.has("copy"):
        p.text(" copy(")
        p.operand("copy")
        p.text(")")
    if p.has("size_hint"):
        p.text(" size_hint=")
        p.operand("size_hint")
    p.attr_dict("operandSegmentSizes")
    p.text(" : ")
    p.type("result")


@hooks.verifier("bufferization.alloc_tensor")
def verify_alloc_tensor(op: Any) -> None:
    if op.copy is None:
        verify_dynamic_sizes(op, op.result.type, op.dynamic_sizes)
    elif op.dynamic_sizes:
        raise PlainError(op, "dynamic sizes not needed when copying a tensor")
    elif op.copy.type != op.result.type:
        raise PlainError(op, "expected that `copy` and return type match")


@hooks.verifier("DestinationStyleOpInterface")
def verify_destination(op: Any) -> None:
    verify_destinations(op, [op.dest])


# `SubsetOpInterface` only asks that the op inserts or extracts, which its traits settle.
@hooks.verifier("SubsetOpInterface")
def verify_subset(op: Any) -> None:
    kinds = ("SubsetExtractionOpInterface", "SubsetInsertionOpInterface")
    if sum(mlir.implements(op, kind) for kind in kinds) != 1:
        raise op.op_error(
            f"SubsetOpInterface ops must implement either {kinds[0]} or {kinds[1]}"
        )


@hooks.verifier("bufferization.materialize_in_destination")
def verify_materialize(op: Any) -> None:
    source, dest = op.source.type, op.dest.type
    is_buffer = mlir.is_memref(dest)
    if op.restrict is not None and not is_buffer:
        raise op.op_error("'restrict' is valid only for memref destinations")
    if (op.writable is not None) != is_buffer:
        raise op.op_error(
            "'writable' must be specified if and only if the destination is of memref "
            "type"
        )
    if mlir.has_rank(source) != mlir.has_rank(dest):
        raise op.op_error("source/destination shapes are incompatible")
    if mlir.has_rank(source) and source.get_num_dims() != dest.get_num_dims():
        raise op.op_error("rank mismatch between source and destination shape")
    if not mlir.compatible_shapes(source, dest):
        raise op.op_error("source/destination shapes are incompatible")


@hooks.effects("bufferization.materialize_in_destination")
def materialize_effects(op: Any) -> list[tuple[str, Any]]:
    return [("write", op.dest)] if mlir.is_memref(op.dest.type) else []


@hooks.result_types("bufferization.dealloc")
def updated_conditions(op: Any) -> list[Attribute]:
    return [builtin.i1] * len(op.retained)


@hooks.verifier("bufferization.dealloc")
def verify_dealloc(op: Any) -> None:
    if len(op.memrefs) != len(op.conditions):
        raise op.op_error(
            "must have the same number of conditions as memrefs to deallocate"
        )
    if len(op.retained) != len(op.results):
        raise op.op_error(
            "must have the same number of updated conditions (results) as retained "
            "operands"
        )


@hooks.fold("bufferization.clone")
def fold_clone(op: Any, _constants: Any) -> bool:
    cast = defined_by(op.input, "memref.cast")
    # The copy must still be able to have the result's type.
    return cast is not None and mlir.has_rank(op.input.type) and absorb_casts(op)


@hooks.fold("bufferization.to_tensor")
def fold_to_tensor(op: Any, _constants: Any) -> Any:
    """Only directly after `to_buffer` is it sure that nothing wrote to the buffer."""
    inner = defined_by(op.buffer, "bufferization.to_buffer")
    is_fresh = inner is not None and inner is op.prev_op
    return inner.tensor if is_fresh and inner.tensor.type == op.result.type else None


@hooks.fold("bufferization.to_buffer")
def fold_to_buffer(op: Any, _constants: Any) -> Any:
    inner = defined_by(op.tensor, "bufferization.to_tensor")
    return inner.buffer if inner and inner.buffer.type == op.buffer.type else None

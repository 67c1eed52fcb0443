"""`vector.transfer_read` and `vector.transfer_write`: syntax, checks and effects."""

from math import prod
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir.affine import AffineDimExpr, AffineMap

from tdgen.hooks import Hooks
from tdgen.runtime import lists, mlir
from tdgen.runtime.affine_syntax import map_text
from tdgen.runtime.attributes import affine
from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.ops.shaped import quoted, verify_destinations
from tdgen.support.vector.dims import Dim, bits, dims, is_vector, vector_of
from tdgen.support.vector.memory import verify_index_count, verify_ranked_base

hooks = Hooks()

READ, WRITE = TRANSFERS = "vector.transfer_read", "vector.transfer_write"


def vector_type(op: Any) -> Any:
    return (op.vector if op.name == READ else op.value_to_store).type


def _minor_identity(rank: int, count: int) -> AffineMap:
    return AffineMap(rank, 0, tuple(map(affine.dim, range(rank - count, rank))))


def default_map(base: Any, vector: Any) -> AffineMap | None:
    """The vector lies along the last dimensions; None if there are too few."""
    rank = base.get_num_dims()
    count = vector.get_num_dims() - len(dims(base.element_type))
    return _minor_identity(rank, max(count, 0)) if count <= rank else None


def mask_type(vector: Any, map: AffineMap) -> Any:
    """A mask follows the order of the dimensions in memory, and skips broadcasts."""
    placed = {
        result.position: dim
        for result, dim in zip(map.results, dims(vector), strict=False)
        if isinstance(result, AffineDimExpr)
    }
    return vector_of([placed[d] for d in sorted(placed)] or [Dim(1)], builtin.i1)


@hooks.parser(*TRANSFERS)
def parse_transfer(p: Any) -> None:
    is_read = p.cls.name == READ
    if not is_read:
        p.operand("valueToStore")
        p.literal(",")
    p.operand("base")
    p.literal("[")
    p.operand("indices")
    p.literal("]")
    if is_read:
        p.literal(",")
        p.operand("padding")
    if has_mask := p.accepts(","):
        p.set("mask", p.parser.parse_unresolved_operand())
    p.attr_dict()
    p.literal(":")
    base, vector = _parse_types(p, is_read)
    map = _fill_in_defaults(p, base, vector)
    p.set_type("base", base)
    p.set_type("indices", mlir.INDEX)
    p.set_type("vector" if is_read else "valueToStore", vector)
    if is_read:
        p.set_type("padding", base.element_type)
    elif mlir.is_tensor(base):
        p.set_type("result", base)
    if has_mask:
        if is_vector(base.element_type):
            p.fail("does not support masks with vector element type")
        if len(map.results) != vector.get_num_dims():
            p.fail(
                "expected the same rank for the vector and the results of the "
                "permutation map"
            )
        p.set_type("mask", mask_type(vector, map))


def _parse_types(p: Any, is_read: bool) -> tuple[Any, Any]:
    types = lists.parse_types(p.parser)
    if len(types) != 2:
        p.fail("requires two types")
    base, vector = types if is_read else types[::-1]
    has_base = isinstance(base, builtin.MemRefType | builtin.TensorType)
    # The first of two wrong types is the one to name.
    if not is_vector(vector) and (has_base or not is_read):
        p.fail("requires vector type")
    if not has_base:
        p.fail("requires memref or ranked tensor type")
    return base, vector


def _fill_in_defaults(p: OpParser[Any], base: Any, vector: Any) -> AffineMap:
    if (written := p.value("permutation_map")) is None:
        if (map := default_map(base, vector)) is None:
            p.fail(
                "expected a custom permutation_map when rank(source) != "
                "rank(destination)"
            )
        p.set("permutation_map", written := builtin.AffineMapAttr(map))
    if not isinstance(written, builtin.AffineMapAttr):
        p.fail("expected 'permutation_map' to be an affine map")
    if p.value("in_bounds") is None:
        p.set("in_bounds", [False] * len(written.data.results))
    return written.data


@hooks.printer(*TRANSFERS)
def print_transfer(p: Any) -> None:
    op = p.op
    is_read, map = op.name == READ, op.permutation_map.data
    p.text(" ")
    if not is_read:
        p.operand("valueToStore")
        p.text(", ")
    p.operand("base")
    p.text("[")
    p.operand("indices")
    p.text("]")
    for name in ("padding",) * is_read + ("mask",) * (op.mask is not None):
        p.text(", ")
        p.operand(name)
    elided = ["operandSegmentSizes"]
    if map == default_map(op.base.type, vector_type(op)):
        elided.append("permutation_map")
    if not any(flag.value.data for flag in op.in_bounds):
        elided.append("in_bounds")
    p.attr_dict(*elided)
    p.text(" : ")
    p.type("base" if is_read else "valueToStore")
    p.text(", ")
    p.type("vector" if is_read else "base")


@hooks.effects(*TRANSFERS)
def transfer_effects(op: Any) -> list[tuple[str, Any]]:
    kind = "read" if op.name == READ else "write"
    return [(kind, op.base)] if mlir.is_memref(op.base.type) else []


@hooks.region_verifier("DestinationStyleOpInterface")
def verify_destination(op: Any) -> None:
    verify_destinations(op, [op.base] if op.name == WRITE else [])


@hooks.verifier(*TRANSFERS)
def verify_transfer(op: Any) -> None:
    map = op.permutation_map.data
    if mlir.has_rank(op.base.type):
        verify_index_count(op, op.indices)
    if op.name == WRITE and affine.constant(0) in map.results:
        raise op.op_error("should not have broadcast dimensions")
    if "masked" in op.attributes:
        raise op.op_error("masked attribute has been removed. Use in_bounds instead.")
    verify_ranked_base(op, "source")
    _verify_elements(op, map)
    if map.num_symbols:
        raise op.op_error("requires permutation_map without symbols")
    if map.num_dims != op.base.type.get_num_dims():
        raise op.op_error(
            "requires a permutation_map with input dims of the same rank as the "
            "source type"
        )
    if op.mask is not None and op.mask.type != (
        inferred := mask_type(vector_type(op), map)
    ):
        raise op.op_error(
            f"inferred mask type ({quoted(inferred)}) and mask operand type "
            f"({quoted(op.mask.type)}) don't match"
        )
    if len(op.in_bounds) != len(map.results):
        raise op.op_error(
            "expects the in_bounds attr of same rank as permutation_map results: "
            f"affine_map<{map_text(map)}> vs inBounds of size: {len(op.in_bounds)}"
        )
    if op.name == READ:
        _verify_padding(op)
    _verify_permutation(op, map)


def _row_bits(type_: Any) -> int | None:
    if not is_vector(type_):
        return bits(type_)
    each = bits(type_.element_type)
    return each and each * prod(type_.get_shape()[-1:])


def _verify_elements(op: Any, map: AffineMap) -> None:
    vector, element = vector_type(op), op.base.type.element_type
    moved, stored = _row_bits(vector), _row_bits(element)
    if moved and stored and moved % stored:
        raise op.op_error(
            "requires the bitwidth of the minor 1-D vector to be an integral multiple "
            "of the bitwidth of the "
            + (
                "minor 1-D vector of the source"
                if is_vector(element)
                else "source element type"
            )
        )
    outer = vector.get_num_dims() - len(dims(element))
    if outer < 0:
        raise op.op_error(
            "requires source vector element and vector result ranks to match."
        )
    if len(map.results) != outer:
        raise op.op_error(
            "requires a permutation_map with result dims of the same rank as the "
            "vector type"
        )
    if is_vector(element) and op.mask is not None:
        raise op.op_error("does not support masks with vector element type")


def _verify_padding(op: Any) -> None:
    element, padding = op.base.type.element_type, op.padding.type
    if is_vector(element):
        if padding != element:
            raise op.op_error("requires source element type and padding type to match.")
    elif not (mlir.is_vector_element(padding) or mlir.is_opaque(padding)):
        raise op.op_error("requires valid padding vector elemental type")
    elif padding != element:
        raise op.op_error(
            "requires formal padding and source of the same elemental type"
        )


def _verify_permutation(op: Any, map: AffineMap) -> None:
    for index, result in enumerate(map.results):
        if not isinstance(result, AffineDimExpr):
            if affine.value_of(result) != 0:
                raise op.op_error(
                    "requires a projected permutation_map (at most one dim or the zero "
                    "constant can appear in each result)"
                )
        elif result in map.results[:index]:
            raise op.op_error(
                "requires a permutation_map that is a permutation (found one dim used "
                "more than once)"
            )

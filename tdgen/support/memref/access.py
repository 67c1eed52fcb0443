"""Verifying the `memref` ops that read, write and describe a buffer."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.traits import is_side_effect_free

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.ops.shaped import quoted
from tdgen.runtime.strides import memref_type

hooks = Hooks()

_WRONG_INDEX_COUNT = {
    "memref.load": "incorrect number of indices for load, expected {} but got {}",
    "memref.store": "store index operand count not equal to memref rank",
    "memref.prefetch": "too few indices",
    "memref.atomic_rmw": "expects the number of subscripts to be equal to memref rank",
}
_FLOAT_KINDS = frozenset(["addf", "maximumf", "minimumf", "mulf"])
_INTEGER_KINDS = frozenset(
    ["addi", "andi", "maxs", "maxu", "mins", "minu", "muli", "ori", "xori"]
)


@hooks.verifier("memref.load", "memref.store", "memref.prefetch")
def verify_indices(op: Any) -> None:
    rank, count = op.memref.type.get_num_dims(), len(op.indices)
    if rank != count:
        raise op.op_error(_WRONG_INDEX_COUNT[op.name].format(rank, count))


def atomic_kind(op: Any) -> str:
    return str(op.layout.inherent["kind"].kind.codec.from_attribute(op.kind).name)


@hooks.verifier("memref.atomic_rmw")
def verify_atomic_rmw(op: Any) -> None:
    verify_indices(op)
    kind, is_float = atomic_kind(op), mlir.is_float(op.value.type)
    if kind in (_INTEGER_KINDS if is_float else _FLOAT_KINDS):
        wanted = "an integer" if is_float else "a floating-point"
        raise op.op_error(f"with kind '{kind}' expects {wanted} type")


@hooks.verifier("memref.generic_atomic_rmw")
def verify_generic_atomic_rmw(op: Any) -> None:
    block = op.atomic_body.first_block
    if block is None or len(block.args) != 1:
        raise op.op_error("expected single number of entry block arguments")
    if block.args[0].type != op.result.type:
        raise op.op_error("expected block argument of the same type result type")
    if not all(map(is_side_effect_free, block.ops)):
        raise PlainError(
            op,
            "body of 'memref.generic_atomic_rmw' should contain only operations with "
            "no side effects",
        )


@hooks.verifier("memref.atomic_yield")
def verify_atomic_yield(op: Any) -> None:
    given, wanted = op.operands[0].type, op.parent_op().results[0].type
    if given != wanted:
        raise op.op_error(
            f"types mismatch between yield op: {quoted(given)} and its parent: "
            f"{quoted(wanted)}"
        )


def dma_places(op: Any) -> list[int]:
    """Where the source, destination and tag of a `dma_start` are among its operands.

    Each is followed by its indices, and the destination's by the element count.
    """
    types = list(op.operand_types)
    places, position, least = [], 0, 4
    if len(types) < least:
        raise op.op_error("expected at least 4 operands")
    for noun in ("source", "destination", "tag"):
        if noun == "tag":
            if types[position] != mlir.INDEX:
                raise op.op_error("expected num elements to be of index type")
            position += 1
        if not isinstance(memref := types[position], builtin.MemRefType):
            raise op.op_error(f"expected {noun} to be of memref type")
        rank = memref.get_num_dims()
        if len(types) < (least := least + rank):
            raise op.op_error(f"expected at least {least} operands")
        places.append(position)
        position += 1 + rank
        if any(type_ != mlir.INDEX for type_ in types[position - rank : position]):
            raise op.op_error(f"expected {noun} indices to be of index type")
    if len(types) - position not in (0, 2):
        raise op.op_error("incorrect number of operands")
    if any(type_ != mlir.INDEX for type_ in types[position:]):
        raise op.op_error(
            "expected stride and num elements per stride to be of type index"
        )
    return places


hooks.verifier("memref.dma_start")(dma_places)


@hooks.verifier("memref.dma_wait")
def verify_dma_wait(op: Any) -> None:
    rank, count = op.tag_mem_ref.type.get_num_dims(), len(op.tag_indices)
    if rank != count:
        raise op.op_error(
            "expected tagIndices to have the same number of elements as the tagMemRef "
            f"rank, expected {rank}, but got {count}"
        )


@hooks.verifier("memref.assume_alignment")
def verify_assume_alignment(op: Any) -> None:
    if not mlir.is_power_of_two(op.alignment.value.data):
        raise op.op_error("alignment must be power of 2")


@hooks.result_types("memref.distinct_objects")
def same_as_operands(op: Any) -> list[Attribute]:
    return list(op.operand_types)


@hooks.verifier("memref.distinct_objects")
def verify_distinct_objects(op: Any) -> None:
    if list(op.operand_types) != list(op.result_types):
        raise op.op_error("operand types and result types must match")
    if not op.operands:
        raise op.op_error("expected at least one operand")


@hooks.result_types("memref.extract_strided_metadata")
def metadata_types(op: Any) -> list[Attribute]:
    source = op.operands[0].type
    base = memref_type((), source.element_type, None, source.memory_space)
    return [base, *[mlir.INDEX] * (1 + 2 * source.get_num_dims())]

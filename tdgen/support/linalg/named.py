"""Verifying the products, the convolutions and `fill`."""

from collections import Counter
from typing import Any

from xdsl.ir import Block, OpResult, SSAValue
from xdsl.ir.affine import AffineMap

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.ops.shaped import dims_of, quoted
from tdgen.support.linalg import structure
from tdgen.support.linalg.bodies import SEMIRINGS
from tdgen.transforms.effects import effects_of

hooks = Hooks()

# By their loops b, m, n and k: what the left and the right input may shrink to.
_BATCH_BROADCASTS = ([[3], [0, 3], [1, 3]], [[3], [0, 3], [3, 2]])


def _counts(op: Any) -> tuple[int, int]:
    return len(op.inputs), len(op.outputs)


@hooks.verifier("FillOpInterface")
def verify_fill(op: Any) -> None:
    if _counts(op) != (1, 1):
        raise PlainError(op, "expected op with 1 input and 1 output")
    value, output = op.operand_types
    if mlir.is_tensor(value) or mlir.is_memref(value):
        raise PlainError(op, "expected op with scalar input")
    if value != output.element_type:
        raise op.op_error(
            f"expected fill value type ({quoted(value)}) to match output element type "
            f"({quoted(output.element_type)})"
        )


@hooks.verifier("ConvolutionOpInterface")
def verify_convolution(op: Any) -> None:
    if len(op.inputs) < 2 or len(op.outputs) != 1:
        raise PlainError(op, "expected op with 2 inputs and 1 output")
    # The maps are those of a convolution, unless a step of 0 takes a loop out of them.
    windows = list(zip(*structure.steps_of(op), strict=True))
    if any(0 in steps and sum(steps) != 1 for steps in windows):
        raise PlainError(op, "unexpected input index map for convolutions")
    if any(0 in steps for steps in windows):
        raise PlainError(op, "unexpected loop dimension for convolution op")


@hooks.region_verifier("ContractionOpInterface")
def verify_contraction(op: Any) -> None:
    if _counts(op) != (2, 1):
        raise PlainError(op, "expected op with 2 inputs and 1 output")
    if any(dims_of(map_) is None for map_ in structure.nest_of(op).maps):
        raise PlainError(op, "expected indexing maps to be projected permutations")
    if not _accumulates_product(op.regions[0].block):
        raise PlainError(op, "expected add/mul op in the body")


def _accumulates_product(block: Any) -> bool:
    left, right, total = block.args
    sum_, terms = _binary(block.last_op.operands[0])
    if total not in terms:
        return False
    product, factors = _binary(terms[isinstance(terms[0].owner, Block)])
    return (product, sum_) in SEMIRINGS and {*factors} == {left, right}


def _binary(value: SSAValue) -> tuple[str, list[SSAValue]]:
    """The op that gives `value`, and its two operands, looking through conversions."""
    value = _unconverted(value)
    if isinstance(value, OpResult) and len(value.op.operands) == 2:
        return value.op.name, [*map(_unconverted, value.op.operands)]
    return "", []


def _unconverted(value: SSAValue) -> SSAValue:
    # Dominance is checked later, so the ops may still form a cycle.
    seen = set()
    while isinstance(value, OpResult) and len(value.op.operands) == 1:
        if value in seen or effects_of(value.op) != set():
            break
        seen.add(value)
        value = value.op.operands[0]
    return value


def _written_and_default(op: Any) -> list[tuple[AffineMap, AffineMap]]:
    maps = structure.nest_of(op).maps
    return list(zip(maps, structure.named_maps(op.name), strict=False))


def _dims(map_: AffineMap) -> list[int]:
    return [getattr(result, "position", -1) for result in map_.results]


@hooks.verifier("linalg.matmul")
def verify_matmul(op: Any) -> None:
    for written, default in _written_and_default(op)[:2]:
        if not {*written.results} <= {*default.results}:
            raise op.op_error("Unexpected dim expression in map result.")
        if len(written.results) < 2 and _dims(written) != [2]:
            raise op.op_error("Invalid broadcast requested, should be (d2).")


@hooks.verifier("linalg.batch_matmul", "linalg.batch_reduce_matmul")
def verify_batch_matmul(op: Any) -> None:
    if len(structure.nest_of(op).maps) != 3:
        raise op.op_error("Indexing_map attribute must have 3 affine maps.")
    *inputs, output = _written_and_default(op)
    for (written, default), broadcasts in zip(inputs, _BATCH_BROADCASTS, strict=True):
        dims = _dims(written)
        if not {*written.results} <= {*default.results}:
            raise op.op_error(
                "Unexpected result dim expression (outside the set of default result "
                "dims)."
            )
        if len(dims) > 3:
            raise op.op_error("no. of result dim expressions exceeds 3.")
        if len(dims) < 3 and dims not in broadcasts:
            raise op.op_error("Invalid broadcast requested.")
        if len(dims) == 3 and dims[0] != 0:
            raise op.op_error("Invalid batch dimension expression.")
    found, wanted = map(_dims, output)
    if len(found) != len(wanted):
        raise op.op_error(f"expects {len(wanted)} dims, but got ({len(found)}).")
    if found != wanted:
        raise op.op_error("Invalid output map result dimension.")


@hooks.verifier("linalg.contract")
def verify_contract(op: Any) -> None:
    maps, uses = structure.maps_in(op.indexing_maps), []
    for map_, type_ in zip(maps[:3], op.operand_types, strict=False):
        dims, complaint = dims_of(map_), ""
        if dims is None or map_.num_symbols:
            raise PlainError(op, "provided affine_map is not a projected permutation")
        if not mlir.is_shaped(type_) and dims:
            complaint = (
                "affine_map specifies shaped access while operand has non-shaped type"
            )
        elif mlir.has_rank(type_) and len(dims) != mlir.rank(type_):
            complaint = (
                "ranks of shaped operand and results of corresponding affine_map differ"
            )
        elif map_.num_dims != maps[0].num_dims:
            complaint = "iteration spaces of provided affine_maps differ"
        if complaint:
            raise PlainError(op, complaint)
        uses.append(dims)
    read = Counter(dim for dims in uses[:2] for dim in dims)
    kept = {dim for dims in uses[2:] for dim in dims}
    for dim in range(maps[0].num_dims if uses else 0):
        if dim not in kept and read[dim] < 2:
            raise PlainError(
                op,
                f"iteration space dim at index {dim} "
                + (
                    "is neither a contracting dim nor of parallel iteration type"
                    if read[dim]
                    else "not used to access any operand"
                ),
            )
    if read.keys() <= kept:
        raise PlainError(op, "'indexing_maps' do not specify a contracting dimension")

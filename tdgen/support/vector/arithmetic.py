"""Verifying the `vector` ops that multiply and reduce."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir.affine import AffineMap

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.affine_syntax import map_text
from tdgen.runtime.attributes import affine
from tdgen.runtime.ops.shaped import dims_of, quoted
from tdgen.support.vector.dims import Dim, dims, is_vector, vector_or_scalar

hooks = Hooks()


def kind_of(op: Any) -> str:
    """How the op combines elements, as it is spelled: `add`, `maxnumf`."""
    return str(op.kind.value.name).lower()


def _can_combine(op: Any, element: Any) -> bool:
    kind = kind_of(op)
    if mlir.is_float(element):
        return kind in ("add", "mul") or kind.endswith("f")
    return mlir.is_integer_or_index(element) and not kind.endswith("f")


@hooks.verifier("vector.reduction")
def verify_reduction(op: Any) -> None:
    if (rank := op.vector.type.get_num_dims()) > 1:
        raise op.op_error(f"unsupported reduction rank: {rank}")
    if not _can_combine(op, op.dest.type):
        raise op.op_error(
            f"unsupported reduction type '{quoted(op.dest.type)}' for kind "
            f"'{kind_of(op)}'"
        )


@hooks.verifier("vector.multi_reduction")
def verify_multi_reduction(op: Any) -> None:
    source, reduced = op.source.type, mlir.elements(op.reduction_dims)
    kept = [dim for index, dim in enumerate(dims(source)) if index not in reduced]
    if op.dest.type != vector_or_scalar(kept, source.element_type):
        raise op.op_error(
            f"destination type {quoted(op.dest.type)} is incompatible with source "
            f"type {quoted(source)}"
        )


@hooks.verifier("vector.scan")
def verify_scan(op: Any) -> None:
    shape, initial = op.source.type.get_shape(), op.initial_value.type.get_shape()
    along, element = op.reduction_dim.value.data, op.dest.type.element_type
    if along >= len(shape):
        raise op.op_error(
            f"reduction dimension {along} has to be less than {len(shape)}"
        )
    if len(initial) != len(shape) - 1:
        raise op.op_error(
            f"initial value rank {len(initial)} has to be equal to {len(shape) - 1}"
        )
    if initial != tuple(size for dim, size in enumerate(shape) if dim != along):
        raise op.op_error("incompatible input/initial value shapes")
    if not _can_combine(op, element):
        raise op.op_error(
            f"unsupported reduction type {quoted(element)} for kind '{kind_of(op)}'"
        )


@hooks.verifier("vector.outerproduct")
def verify_outerproduct(op: Any) -> None:
    lhs, rhs, result = dims(op.lhs.type), dims(op.rhs.type), dims(op.results[0].type)
    if len(lhs) != 1:
        raise op.op_error("expected 1-d vector for operand #1")
    if is_vector(op.rhs.type) and len(rhs) != 1:
        raise op.op_error("expected 1-d vector for operand #2")
    if len(result) != len(lhs + rhs):
        raise op.op_error(f"expected {len(lhs + rhs)}-d vector result")
    for place, (given, made) in enumerate(zip(lhs + rhs, result, strict=True), 1):
        if given.size != made.size:
            raise op.op_error(
                f"expected #{place} operand dim to match result dim #{place}"
            )
    if rhs and lhs[0].is_scalable and not rhs[0].is_scalable:
        raise op.op_error("expected either both or only #2 operand dim to be scalable")
    if op.acc is not None and op.acc.type != op.results[0].type:
        raise op.op_error("expected operand #3 of same type as result type")
    if not _can_combine(op, op.results[0].type.element_type):
        raise op.op_error("unsupported outerproduct type")


def _loops_of_operands(op: Any) -> list[list[int]]:
    """For each operand of a contraction, the loop that each dimension follows."""
    maps, count, found = op.indexing_maps.data, len(op.iterator_types), []
    if len(maps) != 3 or not all(isinstance(m, builtin.AffineMapAttr) for m in maps):
        raise op.op_error("expected an indexing map for each vector operand")
    for index, (map, operand) in enumerate(zip(maps, op.operands, strict=True)):
        loops, rank = dims_of(map.data), len(dims(operand.type))
        if map.data.num_symbols:
            wanted = "have no symbols"
        elif map.data.num_dims != count:
            wanted = f"have {count} number of inputs"
        elif len(map.data.results) != rank:
            wanted = f"have {rank} number of outputs"
        elif loops is None:
            wanted = "be a projected permutation of its inputs"
        else:
            found.append(loops)
            continue
        raise op.op_error(f"expected indexing map {index} to {wanted}")
    return found


def loop_extents(op: Any) -> list[Dim]:
    """The size of each loop of a valid contraction."""
    lhs, rhs, _ = _loops_of_operands(op)
    extents = dict(zip(lhs + rhs, dims(op.lhs.type) + dims(op.rhs.type), strict=True))
    return [extents[loop] for loop in sorted(extents)]


@hooks.verifier("vector.contract")
def verify_contract(op: Any) -> None:
    element, result = op.lhs.type.element_type, op.results[0].type
    if mlir.is_integer(element) and not mlir.is_signless_integer(element):
        raise op.op_error("only supports signless integer types")
    loops = _loops_of_operands(op)
    lhs = dict(zip(loops[0], op.lhs.type.get_shape(), strict=True))
    rhs = dict(zip(loops[1], op.rhs.type.get_shape(), strict=True))
    kinds = [iterator.value.name for iterator in op.iterator_types]
    shared = lhs.keys() & rhs.keys()
    contracted = {loop for loop in shared if kinds[loop] == "reduction"}
    if not contracted:
        raise op.op_error("expected at least one contracting dimension pair")
    for noun, group in (("contracting", contracted), ("batch", shared)):
        if any(lhs[loop] != rhs[loop] for loop in group):
            raise op.op_error(f"invalid {noun} dimension map")
    extents = lhs | rhs
    gives_vector = len(extents) > len(contracted)
    if not is_vector(result) == is_vector(op.acc.type) == gives_vector:
        raise op.op_error("invalid accumulator/result vector shape")
    if gives_vector:
        if len(extents) != len(kinds):
            raise op.op_error(
                "expected all dimensions to be either a LHS or a RHS dimension"
            )
        _verify_accumulator(op, [extents[loop] for loop in loops[2]])
    if not _can_combine(op, mlir.element_type_or_self(result)):
        raise op.op_error("unsupported contraction type")
    if len(extents) != len(kinds):
        used = tuple(affine.dim(loop) for run in loops for loop in run)
        joined = map_text(AffineMap(len(kinds), 0, used))
        raise op.op_error(f"invalid indexing maps are non-invertible: ({joined})")


def _verify_accumulator(op: Any, shape: list[int]) -> None:
    result = op.results[0].type
    scalable = (*result.get_scalable_dims(), *[False] * len(shape))[: len(shape)]
    expected = mlir.vector_type(shape, result.element_type, scalable)
    if not result == op.acc.type == expected:
        raise op.op_error(
            f"invalid accumulator/result vector shape, expected: {quoted(expected)}"
        )

"""What holds for every loop nest, and for the ops inside one."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir.affine import AffineDimExpr, AffineMap

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.attributes import affine
from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.errors import PlainError
from tdgen.runtime.ops.shaped import quoted, verify_destinations
from tdgen.support.linalg import structure
from tdgen.support.linalg.structure import CACHED_MAPS, NESTS, element_of, shape_of

hooks = Hooks()


@hooks.attribute_verifier("linalg")
def verify_attribute(op: Any, name: str, _value: Any) -> None:
    if name != CACHED_MAPS:
        raise PlainError(
            op, f"attribute '\"{name}\"' not supported by the linalg dialect"
        )


@hooks.region_verifier("DestinationStyleOpInterface")
def verify_outputs(op: Any) -> None:
    is_relayout = "dest" in op.layout.members
    verify_destinations(op, [op.dest] if is_relayout else structure.outputs_of(op))


@hooks.region_verifier("LinalgOp")
def verify_nest(op: Any) -> None:
    types = op.operand_types
    if types and any(map(mlir.is_tensor, types)) == any(map(mlir.is_memref, types)):
        raise op.op_error("expected to have pure tensor or buffer semantics")
    loops, maps = structure.nest_of(op)
    _verify_maps(op, maps)
    for index, map_ in enumerate(maps):
        if map_.num_dims != loops:
            raise op.op_error(
                f"expected indexing_map #{index} to have {loops} dim(s) to match the "
                "number of loops"
            )
    if len(op.regions[0].blocks) != 1:
        raise op.op_error("expects to have 1 region with 1 block")
    arguments = op.regions[0].block.arg_types
    if len(arguments) != len(types):
        raise op.op_error(
            "expected as many non-induction variable region arguments as the number "
            "of input/output operands"
        )
    for index, (found, type_) in enumerate(zip(arguments, types, strict=True)):
        if found != element_of(type_):
            raise op.op_error(
                f"expected type of bb argument #{index} ({quoted(found)}) to match "
                "element or self type of the corresponding operand "
                f"({quoted(element_of(type_))})"
            )
    if _has_cached_maps(op) and op.attributes[CACHED_MAPS] != structure.maps_attr(maps):
        raise op.op_error(f"has '{CACHED_MAPS}' that are not its indexing maps")


def _has_cached_maps(op: Any) -> bool:
    """Whether MLIR would take the op's maps from its cache, and not from its name."""
    row = CACHED_MAPS in op.attributes and structure.rows().get(op.name)
    return bool(row and row.loops) and "indexing_maps" not in op.layout.inherent


def _verify_maps(op: Any, maps: Sequence[AffineMap]) -> None:
    shapes = [*map(shape_of, op.operand_types)]
    if len(maps) != len(shapes):
        raise op.op_error(
            f"expected the number of indexing_map ({len(maps)}) to be equal to the "
            f"number of input/output operands ({len(shapes)})"
        )
    # The first dimension that a loop alone indexes gives its length.
    lengths: dict[int, int] = {}
    for index, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
        if map_.num_symbols:
            raise op.op_error(f"unexpected symbols in indexing_map #{index}")
        if len(map_.results) != len(shape):
            raise op.op_error(
                f"expected operand #{index} rank ({len(shape)}) to match the result "
                f"rank of indexing_map ({len(map_.results)})"
            )
        for subscript, size in zip(map_.results, shape, strict=True):
            if isinstance(subscript, AffineDimExpr):
                lengths.setdefault(subscript.position, size)
    loops = max((map_.num_dims for map_ in maps), default=0)
    if len(lengths) != loops:
        every = AffineMap(loops, 0, tuple(r for map_ in maps for r in map_.results))
        raise op.op_error(f"invalid indexing maps are non-invertible: ({_text(every)})")
    if mlir.DYNAMIC not in lengths.values():
        last = [lengths[loop] - 1 for loop in range(loops)]
        for index, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
            _verify_bounds(op, index, map_, shape, last)


def _verify_bounds(
    op: Any, index: int, map_: AffineMap, shape: Sequence[int], last: list[int]
) -> None:
    """The first and the last point of the loops stay inside the operand."""
    for dim, (subscript, size) in enumerate(zip(map_.results, shape, strict=True)):
        if size in (0, mlir.DYNAMIC):
            continue
        if is_loop := isinstance(subscript, AffineDimExpr):
            ends = [0, last[subscript.position]]
        else:
            points = (affine.substitute(subscript, p) for p in ([0] * len(last), last))
            ends = [affine.value_of(point) or 0 for point in points]
        if min(ends) < 0:
            raise op.op_error(
                f"unexpected result less than 0 at expression #{dim} in {_text(map_)}"
            )
        if (needed := max(ends) + 1) > size or (is_loop and needed != size):
            raise op.op_error(
                f"inferred input/output operand #{index} has shape's dimension #{dim} "
                f"to be {'' if is_loop else 'greater than or equal to '}{needed}, "
                f"but found {size}"
            )


def _text(map_: AffineMap) -> str:
    return spelled(structure.maps_attr([map_]))[len("[affine_map<") : -len(">]")]


def _enclosing_nest(op: Any) -> Any:
    """None for a loop nest of another dialect, whose loops only its C++ knows."""
    parent = op.parent_op()
    if not mlir.implements(parent, "LinalgOp"):
        raise op.op_error("expected parent op with LinalgOp interface")
    return parent if parent.name.startswith("linalg.") else None


@hooks.verifier("linalg.yield")
def verify_yield(op: Any) -> None:
    if (parent := op.parent_op()) and len(parent.regions) != 1:
        raise op.op_error("expected single non-empty parent region")
    if (nest := _enclosing_nest(op)) is None:
        return
    wanted = [element_of(output.type) for output in structure.outputs_of(nest)]
    if len(op.operands) != len(wanted):
        raise op.op_error(
            f"expected number of yield values ({len(op.operands)}) to match the number "
            f"of inits / outs operands of the enclosing LinalgOp ({len(wanted)})"
        )
    for number, (found, type_) in enumerate(
        zip(op.operand_types, wanted, strict=True), 1
    ):
        if found != type_:
            raise op.op_error(
                f"type of yield operand {number} ({quoted(found)}) doesn't match the "
                f"element type of the enclosing linalg.generic op ({quoted(type_)})"
            )


@hooks.verifier("linalg.index")
def verify_index(op: Any) -> None:
    nest, dim = _enclosing_nest(op), op.dim.value.data
    if nest and dim >= (loops := structure.nest_of(nest).loops):
        raise op.op_error(
            f"expected dim ({dim}) to be lower than the number of loops ({loops}) "
            "of the enclosing LinalgOp"
        )


@hooks.effects(NESTS, "linalg.softmax")
def buffer_effects(op: Any) -> list[tuple[str, Any]]:
    """Those of the body come on top. Tensors are values, so they have none."""
    accesses = ("read", op.operands), ("write", structure.outputs_of(op))
    return [(k, v) for k, values in accesses for v in values if mlir.is_memref(v.type)]


@hooks.effects("linalg.index")
def index_effects(op: Any) -> list[tuple[str, Any]]:
    """In a nest within a nest, a read keeps `cse` from taking the outer one's counter."""
    outer = op.parent_op()
    while outer := outer and outer.parent_op():
        if mlir.implements(outer, "LinalgOp"):
            return [("read", None)]
    return []

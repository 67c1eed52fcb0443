"""The loops and indexing maps of each op that is a loop nest."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue
from xdsl.ir.affine import AffineExpr, AffineMap

from tdgen.hooks import of_class
from tdgen.ir import bundled
from tdgen.runtime import mlir
from tdgen.runtime.attributes import affine

# For a hook that serves every loop nest.
NESTS = of_class("LinalgStructuredBase_Op")
# Where MLIR caches the maps of a named op. Its generic form shows them.
CACHED_MAPS = "linalg.memoized_indexing_maps"

_ARRAYS = (builtin.TensorType, builtin.MemRefType)


class Nest(NamedTuple):
    loops: int
    # For each operand, its subscripts at a point of the loops.
    maps: tuple[AffineMap, ...]


@cache
def rows() -> dict[str, Any]:
    """The named ops. A package from MLIR's own files has no such table."""
    return {row.op: row for row in bundled.linalg.TABLES["named_op"]}


def shape_of(type_: Attribute) -> tuple[int, ...]:
    """A vector is one element here, as a scalar is."""
    return type_.get_shape() if isinstance(type_, _ARRAYS) else ()


def element_of(type_: Any) -> Any:
    return type_.element_type if isinstance(type_, _ARRAYS) else type_


def outputs_of(op: Any) -> Sequence[SSAValue]:
    """They are the last operands."""
    member = op.layout.operands.members[-1]
    items: Sequence[SSAValue] = member.items(op)
    return items


def inputs_of(op: Any) -> Sequence[SSAValue]:
    return tuple(op.operands)[: len(op.operands) - len(outputs_of(op))]


def maps_in(attribute: Any) -> tuple[AffineMap, ...]:
    return tuple(item.data for item in attribute.data)


def maps_attr(maps: Sequence[AffineMap]) -> Attribute:
    return builtin.ArrayAttr(map(builtin.AffineMapAttr, maps))


def picking(loops: int, dims: Sequence[int]) -> AffineMap:
    return AffineMap(loops, 0, tuple(map(affine.dim, dims)))


def identity(loops: int) -> AffineMap:
    return picking(loops, range(loops))


@lru_cache(maxsize=1024)
def named_maps(
    name: str, strides: tuple[int, ...] = (), dilations: tuple[int, ...] = ()
) -> tuple[AffineMap, ...]:
    """The maps in the op's row. With no `strides` and `dilations`, each is 1."""
    row = rows()[name]
    steps = zip(strides, dilations, strict=False)

    def subscript(text: str) -> AffineExpr:
        dims = [affine.dim(row.loops.index(letter)) for letter in text.split("+")]
        if len(dims) == 1:
            return dims[0]
        return affine.add(*map(affine.mul, dims, next(steps, (1, 1))))

    return tuple(
        AffineMap(len(row.loops), 0, tuple(map(subscript, text.split())))
        for text in row.maps
    )


def default_maps(name: str, types: Sequence[Attribute]) -> Attribute | None:
    """What a named op's `indexing_maps` are if its text leaves them out."""
    if name == "linalg.contract":
        return None
    if name != "linalg.elementwise":
        return maps_attr(named_maps(name))
    rank = len(shape_of(types[-1])) if types else 0
    return maps_attr([identity(rank)] * len(types))


def steps_of(op: Any) -> list[tuple[int, ...]]:
    """The strides and the dilations, if the op has them."""
    names = ("strides", "dilations") if "strides" in op.layout.inherent else ()
    return [tuple(op.field(name).get_values()) for name in names]


def nest_of(op: Any) -> Nest:
    """For an op whose fields are valid."""
    outputs = outputs_of(op)
    rank = len(shape_of(outputs[0].type)) if outputs else 0
    written = op.properties.get("indexing_maps")
    maps = () if written is None else maps_in(written)
    match op.name:
        case "linalg.generic":
            return Nest(len(op.iterator_types), maps)
        case "linalg.contract":
            return Nest(maps[-1].num_dims if maps else 0, maps)
        case "linalg.elementwise":
            return Nest(rank, maps)
        case "linalg.map":
            return Nest(rank, (identity(rank),) * len(op.operands))
        case "linalg.transpose":
            order = mlir.elements(op.permutation)
            inverse = sorted(range(rank), key=order.__getitem__)
            return Nest(rank, (picking(rank, inverse), identity(rank)))
        case "linalg.broadcast":
            return Nest(rank, (_without_dimensions(op, rank), identity(rank)))
        case "linalg.reduce":
            rank = len(shape_of(op.inputs[0].type))
            pair = identity(rank), _without_dimensions(op, rank)
            return Nest(rank, tuple(map_ for map_ in pair for _ in outputs))
    if not (loops := rows()[op.name].loops):
        ranks = (rank if shape_of(type_) else 0 for type_ in op.operand_types)
        return Nest(rank, tuple(picking(rank, range(count)) for count in ranks))
    if written is None:
        maps = named_maps(op.name, *steps_of(op))
    return Nest(len(loops), maps)


def _without_dimensions(op: Any, rank: int) -> AffineMap:
    dropped = set(mlir.elements(op.dimensions))
    return picking(rank, [dim for dim in range(rank) if dim not in dropped])

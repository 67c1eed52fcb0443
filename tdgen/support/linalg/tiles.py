"""Verifying `linalg.pack` and `linalg.unpack`."""

from collections.abc import Sequence
from typing import Any

from tdgen.hooks import Hooks
from tdgen.runtime import mlir, slices
from tdgen.runtime.errors import PlainError
from tdgen.runtime.numbers import constant_integer
from tdgen.runtime.ops.shaped import quoted

hooks = Hooks()


def _tiles(op: Any) -> list[int | None]:
    """None for a size that is no constant."""
    tiles = slices.mixed(op.static_inner_tiles, op.inner_tiles)
    return [t if isinstance(t, int) else constant_integer(t) for t in tiles]


def _are_dims(dims: Sequence[int], rank: int) -> bool:
    return len({*dims}) == len(dims) and all(0 <= dim < rank for dim in dims)


def _verify_layouts(op: Any, plain: Any, packed: Any) -> None:
    static = mlir.elements(op.static_inner_tiles)
    if (count := static.count(mlir.DYNAMIC)) != len(op.inner_tiles):
        raise op.op_error(f"expected {count} dynamic tile sizes")
    tiled, order = mlir.elements(op.inner_dims_pos), mlir.elements(op.outer_dims_perm)
    outer, found = list(plain.get_shape()), packed.get_shape()
    rank = len(outer)
    faults = {
        "invalid zero tile factor": 0 in _tiles(op),
        "invalid inner_dims_pos vector": not _are_dims(tiled, rank),
        "invalid outer_dims_perm vector": not _are_dims(order, rank),
        "outer_dims_perm must be a permutation or empty": len(order) not in (0, rank),
        "tiling factors must be less than or equal to the input rank for pack or "
        "output rank for unpack": len(static) > rank,
        "tiling factors must equal the number of dimensions to tile": (
            len(static) != len(tiled)
        ),
        "packed rank != (unpacked rank + num tiling factors), got "
        f"{len(found)} != {rank + len(static)}": len(found) != rank + len(static),
        "mismatch in inner tile sizes specified and shaped of tiled dimension in the "
        "packed type": found[rank:] != tuple(static),
    }
    if fault := next(filter(faults.get, faults), None):
        raise PlainError(op, fault)
    for dim, tile in zip(tiled, static, strict=True):
        is_dynamic = mlir.DYNAMIC in (outer[dim], tile)
        outer[dim] = mlir.DYNAMIC if is_dynamic else -(-outer[dim] // tile)
    expected = (*(outer[dim] for dim in order or range(rank)), *static)
    if not mlir.compatible_shapes(expected, found):
        wanted = mlir.tensor_type(expected, plain.element_type)
        raise PlainError(
            op,
            f"expected {quoted(wanted)} for the packed domain value, "
            f"got {quoted(packed)}",
        )


@hooks.verifier("linalg.unpack")
def verify_unpack(op: Any) -> None:
    _verify_layouts(op, op.dest.type, op.source.type)


@hooks.verifier("linalg.pack")
def verify_pack(op: Any) -> None:
    plain, packed, padding = op.source.type, op.dest.type, op.padding_value
    _verify_layouts(op, plain, packed)
    if padding is not None:
        if padding.type != plain.element_type:
            raise op.op_error(
                f"expected padding_value has {quoted(plain.element_type)} "
                f"but got: {quoted(padding.type)}"
            )
        return
    sizes = plain.get_shape()
    order = mlir.elements(op.outer_dims_perm) or range(len(sizes))
    counts = dict(zip(order, packed.get_shape(), strict=False))
    for dim, tile in zip(mlir.elements(op.inner_dims_pos), _tiles(op), strict=True):
        # Where the size of the tiles is unknown, their number must divide too.
        divisor = tile or counts[dim]
        if mlir.DYNAMIC not in (sizes[dim], divisor) and sizes[dim] % (divisor or 1):
            raise op.op_error(
                "invalid tile factor or output size provided. Only full tiles are "
                "supported when padding_value is not set"
            )

"""Where each element comes from, for the `vector` ops that only move elements.

Folding and lowering both work from this, so each op's meaning is stated once.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import prod
from typing import Any

from xdsl.ir import SSAValue

from tdgen.runtime import mlir
from tdgen.support.vector.dims import integers, is_vector

# An operand, and a row-major place in it. None stands for poison.
Pick = tuple[SSAValue, int] | None


def shape_of(value: SSAValue) -> tuple[int, ...]:
    """A scalar has the shape of a 0-D vector."""
    type_: Any = value.type
    return type_.get_shape() if is_vector(type_) else ()


def picks_of(op: Any) -> list[Pick] | None:
    """The origin of each element of the results, in order. None if it is not fixed."""
    find = _PICKS.get(op.name)
    types = (*op.operand_types, *op.result_types)
    if find is None or any(map(mlir.is_scalable_vector, types)):
        return None
    return find(op)


def _strides(shape: Sequence[int]) -> list[int]:
    return [prod(shape[dim + 1 :]) for dim in range(len(shape))]


def _places(ranges: Iterable[Iterable[int]], strides: Sequence[int]) -> list[int]:
    steps = ([i * s for i in run] for run, s in zip(ranges, strides, strict=True))
    return [*map(sum, product(*steps))]


def _box(
    shape: Sequence[int], offsets: Sequence[int], sizes: Sequence[int]
) -> list[int]:
    """The places in a box. It takes the whole of the dimensions that are not listed."""
    listed = [range(o, o + n) for o, n in zip(offsets, sizes, strict=True)]
    return _places((*listed, *map(range, shape[len(listed) :])), _strides(shape))


def _from(value: SSAValue, places: Iterable[int] | None = None) -> list[Pick]:
    places = range(prod(shape_of(value))) if places is None else places
    return [(value, place) for place in places]


def _written(op: Any, places: Sequence[int]) -> list[Pick]:
    picks = _from(op.dest)
    for place, pick in zip(places, _from(op.value_to_store), strict=True):
        picks[place] = pick
    return picks


def _at_position(op: Any) -> list[Pick] | None:
    position, is_extract = (
        mlir.elements(op.static_position),
        op.name == "vector.extract",
    )
    if op.dynamic_position:
        return None
    if -1 in position:
        return [None] * prod(shape_of(op.result))
    shape = shape_of(op.source if is_extract else op.dest)
    places = _box(shape, position, [1] * len(position))
    if is_extract:
        return _from(op.source, places)
    # MLIR's verifier compares only the ranks.
    fits = shape_of(op.value_to_store) == shape[len(position) :]
    return _written(op, places) if fits else None


def _extract_slice(op: Any) -> list[Pick]:
    places = _box(shape_of(op.source), integers(op.offsets), integers(op.sizes))
    return _from(op.source, places)


def _insert_slice(op: Any) -> list[Pick]:
    whole, part = shape_of(op.dest), shape_of(op.value_to_store)
    sizes = (1,) * (len(whole) - len(part)) + part
    return _written(op, _box(whole, integers(op.offsets), sizes))


def _broadcast(op: Any) -> list[Pick]:
    source, result = shape_of(op.source), shape_of(op.vector)
    strides = [s * (n > 1) for s, n in zip(_strides(source), source, strict=True)]
    strides = [0] * (len(result) - len(source)) + strides
    return _from(op.source, _places(map(range, result), strides))


def _transpose(op: Any) -> list[Pick]:
    strides = _strides(shape_of(op.vector))
    permuted = [strides[dim] for dim in mlir.elements(op.permutation)]
    return _from(op.vector, _places(map(range, shape_of(op.result)), permuted))


def _shuffle(op: Any) -> list[Pick]:
    both, step = _from(op.v1) + _from(op.v2), prod(shape_of(op.v1)[1:])
    return [
        None if index < 0 else both[index * step + place]
        for index in mlir.elements(op.mask)
        for place in range(step)
    ]


def _interleave(op: Any) -> list[Pick]:
    pairs = zip(_from(op.lhs), _from(op.rhs), strict=True)
    return [pick for pair in pairs for pick in pair]


def _deinterleave(op: Any) -> list[Pick]:
    picks = _from(op.source)
    return picks[::2] + picks[1::2]


def _in_order(op: Any) -> list[Pick]:
    return [pick for operand in op.operands for pick in _from(operand)]


_PICKS: dict[str, Callable[[Any], list[Pick] | None]] = {
    "vector.broadcast": _broadcast,
    "vector.deinterleave": _deinterleave,
    "vector.extract": _at_position,
    "vector.extract_strided_slice": _extract_slice,
    "vector.from_elements": _in_order,
    "vector.insert": _at_position,
    "vector.insert_strided_slice": _insert_slice,
    "vector.interleave": _interleave,
    "vector.shape_cast": _in_order,
    "vector.shuffle": _shuffle,
    "vector.to_elements": _in_order,
    "vector.transpose": _transpose,
}
MOVES = tuple(_PICKS)

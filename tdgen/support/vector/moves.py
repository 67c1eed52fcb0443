"""Where each element comes from, for the `vector` ops that only move elements.

Folding and lowering both work from this, so each op's meaning is stated once.
"""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any

from xdsl.ir import SSAValue

from tdgen.runtime import mlir
from tdgen.support.vector.dims import integers, is_vector

# An operand, and a row-major place in it. None stands for poison.
Pick = tuple[SSAValue, int] | None
# The pick for a place in the op's results, which are counted one after another.
Origins = Callable[[int], Pick]
# The same, for a place in one vector or box, and one in another.
_Places = Callable[[int], int]

INSERTS = ("vector.insert", "vector.insert_strided_slice")


def shape_of(value: SSAValue) -> tuple[int, ...]:
    """A scalar has the shape of a 0-D vector."""
    type_: Any = value.type
    return type_.get_shape() if is_vector(type_) else ()


def size_of(value: SSAValue) -> int:
    return prod(shape_of(value))


def origins_of(op: Any) -> Origins | None:
    """None if they are not fixed. Asking for one place costs the same at any size."""
    find = _ORIGINS.get(op.name)
    ends = (op.operands[0], op.results[0])
    if find is None or any(mlir.is_scalable_vector(value.type) for value in ends):
        return None
    return find(op)


def picks_of(op: Any) -> list[Pick] | None:
    """The origin of each element of the results, in order."""
    origins = origins_of(op)
    return origins and [*map(origins, range(sum(map(size_of, op.results))))]


def written_by(op: Any) -> _Places:
    """For one of `INSERTS`, where each element of the stored value goes."""
    return _box(shape_of(op.dest), *_written_box(op))


def _strides(shape: Sequence[int]) -> list[int]:
    return [prod(shape[dim + 1 :]) for dim in range(len(shape))]


def _strided(shape: Sequence[int], strides: Sequence[int], start: int = 0) -> _Places:
    steps = [*zip(shape, strides, strict=True)][::-1]

    def moved(place: int) -> int:
        found = start
        for size, stride in steps:
            place, index = divmod(place, size)
            found += index * stride
        return found

    return moved


def _box(shape: Sequence[int], offsets: Sequence[int], sizes: Sequence[int]) -> _Places:
    """The places in a box. It takes the whole of the dimensions that are not listed."""
    strides = _strides(shape)
    start = sum(at * stride for at, stride in zip(offsets, strides, strict=False))
    return _strided((*sizes, *shape[len(sizes) :]), strides, start)


def _from(value: SSAValue, places: _Places) -> Origins:
    return lambda place: (value, places(place))


def _extract(op: Any) -> Origins | None:
    position = mlir.elements(op.static_position)
    if op.dynamic_position:
        return None
    if -1 in position:
        return lambda place: None
    return _from(op.source, _box(shape_of(op.source), position, [1] * len(position)))


def _extract_slice(op: Any) -> Origins:
    places = _box(shape_of(op.source), integers(op.offsets), integers(op.sizes))
    return _from(op.source, places)


def _written_box(op: Any) -> tuple[Sequence[int], Sequence[int]]:
    """Its offsets and sizes, in each dimension."""
    rank, part = len(shape_of(op.dest)), shape_of(op.value_to_store)
    is_slice = op.name == "vector.insert_strided_slice"
    offsets = integers(op.offsets) if is_slice else mlir.elements(op.static_position)
    return (*offsets, *[0] * (rank - len(offsets))), (1,) * (rank - len(part)) + part


def _insert_slice(op: Any) -> Origins:
    dest, stored, (offsets, sizes) = op.dest, op.value_to_store, _written_box(op)
    steps = [*zip(shape_of(dest), offsets, sizes, strict=True)][::-1]

    def origin(place: int) -> Pick:
        rest, found, stride = place, 0, 1
        for whole, offset, size in steps:
            rest, index = divmod(rest, whole)
            if not 0 <= index - offset < size:
                return dest, place
            found, stride = found + (index - offset) * stride, stride * size
        return stored, found

    return origin


def _insert(op: Any) -> Origins | None:
    position = mlir.elements(op.static_position)
    if op.dynamic_position:
        return None
    if -1 in position:
        return lambda place: None
    # MLIR's verifier compares only the ranks.
    fits = shape_of(op.value_to_store) == shape_of(op.dest)[len(position) :]
    return _insert_slice(op) if fits else None


def _broadcast(op: Any) -> Origins:
    source, result = shape_of(op.source), shape_of(op.vector)
    strides = [s * (n > 1) for s, n in zip(_strides(source), source, strict=True)]
    strides = [0] * (len(result) - len(source)) + strides
    return _from(op.source, _strided(result, strides))


def _transpose(op: Any) -> Origins:
    strides = _strides(shape_of(op.vector))
    permuted = [strides[dim] for dim in mlir.elements(op.permutation)]
    return _from(op.vector, _strided(shape_of(op.result), permuted))


def _shuffle(op: Any) -> Origins:
    first, second, mask = op.v1, op.v2, mlir.elements(op.mask)
    count, step = size_of(first), prod(shape_of(first)[1:])

    def origin(place: int) -> Pick:
        if (row := mask[place // step]) < 0:
            return None
        place = row * step + place % step
        return (first, place) if place < count else (second, place - count)

    return origin


def _interleave(op: Any) -> Origins:
    return lambda place: (op.operands[place % 2], place // 2)


def _deinterleave(op: Any) -> Origins:
    source, half = op.source, size_of(op.results[0])
    return lambda place: (source, place % half * 2 + place // half)


def _in_order(op: Any) -> Origins:
    size = size_of(op.operands[0])
    return lambda place: (op.operands[place // size], place % size)


_ORIGINS: dict[str, Callable[[Any], Origins | None]] = {
    "vector.broadcast": _broadcast,
    "vector.deinterleave": _deinterleave,
    "vector.extract": _extract,
    "vector.extract_strided_slice": _extract_slice,
    "vector.from_elements": _in_order,
    "vector.insert": _insert,
    "vector.insert_strided_slice": _insert_slice,
    "vector.interleave": _interleave,
    "vector.shape_cast": _in_order,
    "vector.shuffle": _shuffle,
    "vector.to_elements": _in_order,
    "vector.transpose": _transpose,
}
MOVES = tuple(_ORIGINS)

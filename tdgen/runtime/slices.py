"""Offsets, sizes and strides, each a list of numbers and SSA values.

An op stores such a mixed list in two parts: `static_sizes` has the numbers, with a marker
in the place of each value, and the operand `sizes` has the values.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Operation, SSAValue

from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.strides import Strided, known, memref_type, plus, strided, times

Mixed = tuple[int | SSAValue, ...]
_PARTS = ("offsets", "sizes", "strides")


class Slice(NamedTuple):
    offsets: Mixed
    sizes: Mixed
    strides: Mixed


def mixed(static: Any, values: Iterable[SSAValue]) -> Mixed:
    """The two parts as one list."""
    rest = iter(values)
    return tuple(next(rest) if n == mlir.DYNAMIC else n for n in mlir.elements(static))


def split(items: Iterable[int | SSAValue | Operation]) -> tuple[list[int], list[Any]]:
    """A mixed list as its two parts."""
    static, values = [], []
    for item in items:
        if isinstance(item, SSAValue | Operation):
            values.append(SSAValue.get(item))
            static.append(mlir.DYNAMIC)
        else:
            static.append(item)
    return static, values


def slice_of(op: Any) -> Slice:
    """The three lists of an op that has `OffsetSizeAndStrideOpInterface`."""
    return Slice(*(mixed(op.field("static_" + p), op.field(p)) for p in _PARTS))


def numbers(items: Mixed) -> tuple[int, ...]:
    """A mixed list as a shape, with `?` for each value."""
    return tuple(n if isinstance(n, int) else mlir.DYNAMIC for n in items)


def verify(op: Any, rank: int, offsets: int | None = None) -> None:
    """`OffsetSizeAndStrideOpInterface`. Each list is `rank` long, unless `offsets` says."""
    static = {part: mlir.elements(op.field("static_" + part)) for part in _PARTS}
    for part in ("sizes", "strides", "offsets"):
        values, markers = len(op.field(part)), static[part].count(mlir.DYNAMIC)
        if values != markers:
            raise PlainError(
                op,
                f"expected the number of '{part}' to match the number of dynamic "
                f"entries in 'static_{part}' ({values} vs {markers})",
            )
    lengths = dict.fromkeys(_PARTS, rank)
    if offsets is not None:
        lengths["offsets"] = offsets
    has_one_offset = len(static["offsets"]) == lengths["offsets"] == 1
    for one, other in (("offsets", "sizes"), ("sizes", "strides"))[has_one_offset:]:
        if len(static[one]) != len(static[other]):
            raise PlainError(
                op,
                f"expected mixed {one} rank to match mixed {other} rank "
                f"({len(static[one])} vs {len(static[other])}) so the rank of the "
                "result type is well-formed.",
            )
    for part, length in lengths.items():
        if len(static[part]) != length:
            raise PlainError(
                op, f"expected {length} {part[:-1]} values, got {len(static[part])}"
            )
    for part in ("offsets", "sizes"):
        for number in static[part]:
            if mlir.DYNAMIC != number < 0:
                raise PlainError(
                    op, f"expected {part} to be non-negative, but got {number}"
                )


def overrun(shape: Sequence[int], slice: Slice) -> str | None:
    """MLIR's complaint, if the slice is known to leave `shape`."""
    for dim, (bound, offset, size, step) in enumerate(zip(shape, *slice, strict=True)):
        if bound == mlir.DYNAMIC or not isinstance(offset, int):
            continue
        if offset >= bound:
            return f"offset {dim} is out-of-bounds: {offset} >= {bound}"
        if not (isinstance(size, int) and isinstance(step, int)):
            continue
        if (last := offset + (size - 1) * step) >= bound:
            return f"slice along dimension {dim} runs out-of-bounds: {last} >= {bound}"
    return None


def unit_dims(full: Sequence[int], reduced: Sequence[int]) -> set[int] | None:
    """The dimensions of size 1 that `full` loses to become `reduced`, if it can."""
    dropped, rest = set(), list(reduced)
    for dim, size in enumerate(full):
        if rest and rest[0] == size:
            del rest[0]
        elif size == 1:
            dropped.add(dim)
        else:
            return None
    return None if rest else dropped


def view_type(source: Any, slice: Slice) -> builtin.MemRefType:
    """The type of a slice of a strided memref, with no dimension dropped."""
    layout = strided(source)
    if layout is None:
        raise ValueError(f"'{source}' is not strided")
    offset, steps = layout.offset, map(known, numbers(slice.strides))
    for start, stride in zip(numbers(slice.offsets), layout.strides, strict=True):
        offset = plus(offset, times(known(start), stride))
    strides = tuple(map(times, layout.strides, steps))
    return memref_type(
        numbers(slice.sizes),
        source.element_type,
        Strided(offset, strides),
        source.memory_space,
    )


def dropped_from_view(full: Any, reduced: Any) -> set[int] | None:
    """As `unit_dims`, for memref types: strides tell which of several were dropped."""
    lost = full.get_num_dims() - reduced.get_num_dims()
    units = [dim for dim, size in enumerate(full.get_shape()) if size == 1]
    if lost in (0, len(units)):
        return set(units[:lost])
    before, after = strided(full), strided(reduced)
    if before is None or after is None:
        return None
    surplus, dropped = Counter(before.strides), set()
    surplus.subtract(after.strides)
    for dim in units:
        stride = before.strides[dim]
        if surplus[stride] < 0:
            return None
        if surplus[stride]:
            surplus[stride] -= 1
            dropped.add(dim)
    return dropped if len(dropped) == lost else None


def dropped_dims(op: Any) -> set[int]:
    """The dimensions of a valid slicing op's lists that its smaller type leaves out."""
    slice, source = slice_of(op), op.source.type
    small = source if "dest" in op.layout.fields else op.results[0].type
    if mlir.is_memref(source):
        dropped = dropped_from_view(view_type(source, slice), small)
    else:
        dropped = unit_dims(numbers(slice.sizes), small.get_shape())
    if dropped is None:
        raise op.op_error("has sizes that do not match its types")
    return dropped

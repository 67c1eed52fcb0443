"""Folding the `vector` ops that only move elements, by tracing each to its origin."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, OpResult, SSAValue

from tdgen.hooks import Hooks
from tdgen.runtime import mlir, slices
from tdgen.runtime.attributes import dense
from tdgen.runtime.folding import constant_of, defined_by
from tdgen.runtime.ops.shaped_folds import with_constants
from tdgen.support.vector import moves
from tdgen.support.vector.moves import MOVES, Origins, Pick, shape_of, size_of

hooks = Hooks()

# Folds look at each element of a result, and back through this many ops.
_MOST_ELEMENTS = 4096
_FARTHEST = 8
# A larger constant is not written out again with a few elements changed.
_LARGEST_CONSTANT = 256


@hooks.fold(*MOVES)
def fold_move(op: Any, constants: list[Attribute | None]) -> Any:
    if op.name in ("vector.extract", "vector.insert") and op.dynamic_position:
        return _fix_positions(op) or _fold_splat(op, constants)
    if op.name == "vector.shape_cast" and (inner := defined_by(op.source, op.name)):
        op.operands = [inner.source]
        return True
    tracer, first = _Tracer(), op.results[0]
    if size_of(first) > _MOST_ELEMENTS or tracer.origins(first) is None:
        is_idle = op.name in ("vector.broadcast", "vector.shape_cast")
        if is_idle and op.operand_types == op.result_types:
            return op.operands[0]
        return _fold_splat(op, constants)
    # Most ops do not fold, and these places are the quickest to show it.
    telling = [0, size_of(first) - 1]
    if op.name in moves.INSERTS and tracer.step((first, 0)) is not None:
        written = moves.written_by(op)
        places = map(written, range(size_of(op.value_to_store)))
        if all(
            tracer.element(first, at) == tracer.element(op.dest, at) for at in places
        ):
            return op.dest
        telling.insert(0, written(0))
    folded = []
    for result in op.results:
        if (same := tracer.same_as(result, telling)) is None:
            return None
        folded.append(same)
    return folded


def _fold_splat(op: Any, constants: list[Attribute | None]) -> Any:
    """Wherever the elements of a splat go, they make a splat."""
    moved = constants[: 1 if op.name == "vector.extract" else None]
    first, *others = map(dense.items_of, moved)
    if first is None or len(first) > 1 or any(other != first for other in others):
        return None
    found = [dense.constant_of_items(type_, first) for type_ in op.result_types]
    return None if any(item is None for item in found) else found


def _fix_positions(op: Any) -> bool:
    shape = shape_of(op.source if op.name == "vector.extract" else op.dest)
    given = slices.mixed(op.static_position, op.dynamic_position)
    position = [
        number if isinstance(number, int) and 0 <= number < size else item
        for item, number, size in zip(given, with_constants(given), shape, strict=False)
    ]
    static, values = slices.split(position)
    if len(values) == len(op.dynamic_position):
        return False
    op.operands = [*op.operands[: -len(op.dynamic_position)], *values]
    op.properties["static_position"] = mlir.dense_array(builtin.i64, static)
    return True


class _Tracer:
    def __init__(self) -> None:
        self._origins: dict[SSAValue, Origins | None] = {}
        self._trails: dict[Pick, list[Pick]] = {}

    def origins(self, value: SSAValue) -> Origins | None:
        if value not in self._origins:
            op = defined_by(value, *MOVES)
            self._origins[value] = op and moves.origins_of(op)
        return self._origins[value]

    def step(self, pick: Pick) -> Pick:
        """Where the element was one op earlier, if that op only moved it."""
        if pick is None or (origins := self.origins(value := pick[0])) is None:
            return pick
        assert isinstance(value, OpResult)
        return origins((value.index and value.index * size_of(value)) + pick[1])

    def traced(self, value: SSAValue, place: int, steps: int) -> Pick:
        trail = self._trails.setdefault((value, place), [(value, place)])
        while len(trail) <= steps:
            trail.append(self.step(trail[-1]))
        return trail[steps]

    def element(self, value: SSAValue, place: int) -> object:
        """Equal for elements that are known to be the same."""
        pick = self.traced(value, place, _FARTHEST)
        return _item(pick) or pick

    def same_as(self, result: SSAValue, telling: list[int]) -> Any:
        """An earlier value or a constant that has just the elements of `result`."""
        size = size_of(result)
        for steps in range(1, _FARTHEST + 1):
            pick = self.traced(result, telling[0], steps)
            if pick is None:
                return None
            places = chain(telling, range(size))
            if pick[0].type == result.type and all(
                self.traced(result, at, steps) == (pick[0], at) for at in places
            ):
                return pick[0]
            if (item := _item(pick)) is not None:
                picks = (self.traced(result, at, steps) for at in range(size))
                if (constant := _constant(result, item, picks)) is not None:
                    return constant
        return None


def _item(pick: Pick) -> bytes | None:
    """The element's bytes, if it is one of a constant."""
    items = pick and dense.items_of(constant_of(pick[0]))
    return items[pick[1] % len(items)] if pick and items else None


def _constant(result: SSAValue, one: bytes, picks: Iterable[Pick]) -> Attribute | None:
    """The constant of these elements, of which `one` is known."""
    items, must_be_splat = [], size_of(result) > _LARGEST_CONSTANT
    for item in map(_item, picks):
        if item is None or (must_be_splat and item != one):
            return None
        items.append(item)
    return dense.constant_of_items(result.type, [one] if {*items} == {one} else items)

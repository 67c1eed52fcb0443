"""A lowered vector as a flat list of lanes, and rows that are put together from lanes."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits, Integer
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir

_Rule = TypeVar("_Rule", bound=Callable[..., Any])

# A lowered row and a place in it, or a lowered scalar and 0. None is poison.
Lane = tuple[SSAValue, int] | None


def verify_vectors(b: Builder, op: Any) -> None:
    for value in (*op.operands, *op.results):
        if _is_row(value):
            b.lane_count(value.type)


class VectorRules(Rules):
    """Rules that refuse scalable and huge vectors before they start."""

    def of(self, *names: str) -> Callable[[_Rule], _Rule]:
        def register(rule: _Rule) -> _Rule:
            def checked(b: Builder, op: Any) -> Any:
                verify_vectors(b, op)
                return rule(b, op)

            self.update(dict.fromkeys(names, checked))
            return rule

        return register


def lanes_of(b: Builder, value: SSAValue) -> list[Lane]:
    """The elements of a value of the source, in row-major order."""
    places = range(types.length(value.type))
    return [(row, place) for row in b.rows(value) for place in places]


def assembled(b: Builder, type_: Attribute, lanes: Sequence[Lane]) -> list[SSAValue]:
    """The rows of a value of the source's type `type_` that has these elements."""
    element, length = b.element_type(type_), types.length(type_)
    if not isinstance(type_, builtin.VectorType):
        return [scalar(b, lanes[0]) if lanes[0] else b.poison(element)]
    runs = [tuple(lanes[at : at + length]) for at in range(0, len(lanes), length)]
    rows = {run: row_of(b, element, run) for run in dict.fromkeys(runs)}
    return [rows[run] for run in runs]


def scalar(b: Builder, lane: Any) -> SSAValue:
    value: SSAValue = lane[0]
    return b.element(value, lane[1]) if _is_row(value) else value


def row_of(b: Builder, element: Attribute, lanes: Sequence[Lane]) -> SSAValue:
    """One vector of these lanes, made with as few shuffles as their sources allow."""
    # For each source, the place in the result of each of its lanes that is wanted.
    wanted: dict[SSAValue, dict[int, int]] = {}
    for place, lane in enumerate(lanes):
        if lane is not None:
            wanted.setdefault(lane[0], {})[place] = lane[1]
    places, sources = range(len(lanes)), [*wanted]
    if len(sources) == 1 and not _is_row(sources[0]):
        return b.splat(sources[0], len(lanes))
    rows = sorted(filter(_is_row, sources), key=lambda row: -len(wanted[row]))
    if not rows:
        result, rest = b.poison(types.vector_type(len(lanes), element)), sources
    else:
        pair = rows[: 2 if rows[1:] and rows[0].type == rows[1].type else 1]
        result = _shuffled(b, pair, [wanted[row] for row in pair], places)
        rest = [source for source in sources if source not in pair]
    for source in rest:
        own = wanted[source]
        if _is_row(source) and len(own) > 1:
            spread = _shuffled(b, [source], [own], places)
            mask = [place + len(lanes) * (place in own) for place in places]
            result = b.shuffle(result, mask, spread)
        else:
            for place in own:
                result = b.with_element(result, place, scalar(b, lanes[place]))
    return result


def _is_row(value: SSAValue) -> bool:
    return isinstance(value.type, builtin.VectorType)


def _shuffled(
    b: Builder, rows: list[SSAValue], wanted: list[dict[int, int]], places: range
) -> SSAValue:
    length, mask = types.length(rows[0].type), [-1] * len(places)
    for index, own in enumerate(wanted):
        for place, lane in own.items():
            mask[place] = index * length + lane
    # The other lanes are poison or will be replaced, so a row that is in place serves.
    if length == len(mask) and all(m in (-1, at) for at, m in enumerate(mask)):
        return rows[0]
    return b.shuffle(rows[0], mask, *rows[1:])


def integers_row(b: Builder, element: Attribute, numbers: Sequence[int]) -> SSAValue:
    type_ = types.vector_type(len(numbers), element)
    return b.once(
        ("row", id(type_), *numbers),
        lambda: llvm.ConstantOp(mlir.dense_elements(type_, tuple(numbers)), type_),
    )


# Conditions and masks. None stands for one that always holds.


def both(b: Builder, one: SSAValue | None, other: SSAValue | None) -> SSAValue | None:
    if one is None or other is None:
        return one or other
    return (Bits(b, one) & Bits(b, other)).value


def is_below(b: Builder, number: Integer, bound: Integer) -> SSAValue | None:
    if isinstance(number, int) and isinstance(bound, int):
        return None if number < bound else b.constant(0, builtin.i1)
    return b.typed(number).compare("slt", bound)


def first_lanes(b: Builder, count: Integer, length: int) -> SSAValue | None:
    """The mask of a row whose first `count` lanes are set."""
    if isinstance(count, int):
        flags = [-(place < count) for place in range(length)]
        return None if count >= length else integers_row(b, builtin.i1, flags)
    bound = count.apply("smax", 0).apply("smin", length).resized(32)
    places = Bits(b, integers_row(b, builtin.i32, range(length)))
    return places.compare("slt", Bits(b, b.splat(bound.value, length)))


def mask_row(b: Builder, mask: SSAValue | None, length: int) -> SSAValue:
    return mask or integers_row(b, builtin.i1, [-1] * length)

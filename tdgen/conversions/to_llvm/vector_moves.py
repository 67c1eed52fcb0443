"""The rules for the `vector` ops that move elements about, or make masks."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.integers import Bits, Integer
from tdgen.conversions.to_llvm.vector_lanes import (
    Lane,
    VectorRules,
    assembled,
    both,
    first_lanes,
    integers_row,
    is_below,
    mask_row,
    row_of,
)
from tdgen.runtime import mlir, slices
from tdgen.support.vector.dims import integers
from tdgen.support.vector.moves import MOVES, picks_of, shape_of

RULES = VectorRules()


@RULES.of(*MOVES)
def _move(b: Builder, op: Any) -> tuple[Any, ...]:
    picks = picks_of(op) or []
    layouts = {id(v): (b.rows(v), types.length(v.type)) for v in op.operands}

    def lane(value: SSAValue, place: int) -> Lane:
        rows, length = layouts[id(value)]
        return rows[place // length], place % length

    lanes, step = [pick and lane(*pick) for pick in picks], len(picks) // len(
        op.results
    )
    return tuple(
        assembled(b, result.type, lanes[index * step : (index + 1) * step])
        for index, result in enumerate(op.results)
    )


@RULES.of("vector.insert_strided_slice")
def _insert_slice(b: Builder, op: Any) -> list[SSAValue]:
    """Only the rows that change are looked at."""
    *starts, first = integers(op.offsets)
    rows, shape = [*b.rows(op.dest)], types.leading_shape(op.dest.type)
    part = (1,) * len(shape) + types.leading_shape(op.value_to_store.type)
    sizes = part[len(part) - len(shape) :]
    box = [range(at, at + size) for at, size in zip(starts, sizes, strict=True)]
    length, element = types.length(op.dest.type), b.element_type(op.dest.type)
    for at, new in zip(product(*box), b.rows(op.value_to_store), strict=True):
        index, count = _row_number(shape, at), types.length(new.type)
        lanes: list[Lane] = [(rows[index], place) for place in range(length)]
        lanes[first : first + count] = [(new, place) for place in range(count)]
        rows[index] = row_of(b, element, lanes)
    return rows


def _row_number(shape: Sequence[int], at: Sequence[int]) -> int:
    number = 0
    for size, index in zip(shape, at, strict=False):
        number = number * size + index
    return number


# At one position. If only the running program knows it, rows are chosen by `select`.


def _position(b: Builder, op: Any, whole: SSAValue) -> tuple[list[Integer], Any]:
    """The part that chooses rows, and the place in a row if there is one."""
    position = b.mixed(slices.mixed(op.static_position, op.dynamic_position))
    if len(position) < len(shape_of(whole)):
        return position, None
    return position[:-1], position[-1]


def _candidates(
    b: Builder, whole: SSAValue, position: list[Integer]
) -> list[tuple[SSAValue | None, range]]:
    """Each run of rows that `position` may name, with the condition that it does."""
    shape = types.leading_shape(whole.type)
    step, found = prod(shape[len(position) :]), []
    choices = (
        range(size) if isinstance(given, Bits) else [given] * (0 <= given < size)
        for given, size in zip(position, shape, strict=False)
    )
    for at in product(*choices):
        condition, number = None, _row_number(shape, at)
        for given, index in zip(position, at, strict=True):
            if isinstance(given, Bits):
                condition = both(b, condition, given.compare("eq", index))
        found.append((condition, range(number * step, (number + 1) * step)))
    return found


@RULES.of("vector.extract")
def _extract(b: Builder, op: Any) -> list[SSAValue]:
    (position, place), rows = _position(b, op, op.source), b.rows(op.source)
    count = prod(shape_of(op.result))
    chosen: list[SSAValue] = []
    for condition, run in [] if place == -1 else _candidates(b, op.source, position):
        own = [rows[index] for index in run]
        if chosen and condition is not None:
            own = [b.select(condition, *pair) for pair in zip(own, chosen, strict=True)]
        chosen = own
    lanes: list[Lane] = [None] * count
    if chosen and place is not None:
        lanes = [(b.element(chosen[0], place), 0)]
    elif chosen:
        lanes = [(row, at) for row in chosen for at in range(types.length(row.type))]
    return assembled(b, op.result.type, lanes)


@RULES.of("vector.insert")
def _insert(b: Builder, op: Any) -> list[SSAValue]:
    if shape_of(op.value_to_store) != shape_of(op.dest)[len(op.static_position) :]:
        raise op.op_error(
            "cannot be lowered, as its value does not fit at its position"
        )
    (position, place), rows = _position(b, op, op.dest), [*b.rows(op.dest)]
    if -1 in (*position, place):
        return [b.poison(b.result_type())] * len(rows)
    for condition, run in _candidates(b, op.dest, position):
        for index, new in zip(run, b.rows(op.value_to_store), strict=True):
            if place is not None:
                new = b.with_element(rows[index], place, new)
            rows[index] = b.select(condition, new, rows[index]) if condition else new
    return rows


@RULES.of("vector.bitcast")
def _bitcast(b: Builder, op: Any) -> list[SSAValue]:
    return b.by_rows(lambda row: b.bitcast(row, b.result_type()))


@RULES.of("vector.step")
def _step(b: Builder, op: Any) -> SSAValue:
    return integers_row(b, types.INDEX, range(types.length(op.result.type)))


@RULES.of("vector.constant_mask", "vector.create_mask")
def _mask(b: Builder, op: Any) -> list[SSAValue]:
    is_constant = op.name == "vector.constant_mask"
    *outer, count = (
        mlir.elements(op.mask_dim_sizes) if is_constant else b.integers(op.operands)
    )
    type_ = op.results[0].type
    length, rows = types.length(type_), []
    row = mask_row(b, first_lanes(b, count, length), length)
    for at in product(*map(range, types.leading_shape(type_))):
        condition = None
        for index, bound in zip(at, outer, strict=True):
            condition = both(b, condition, is_below(b, index, bound))
        unset = b.constant(0, types.vector_type(length, builtin.i1))
        rows.append(b.select(condition, row, unset) if condition else row)
    return rows

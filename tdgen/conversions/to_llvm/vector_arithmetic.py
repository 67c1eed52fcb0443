"""The rules for the `vector` ops that multiply and reduce."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import product
from math import prod
from typing import Any

from xdsl.ir import Attribute, SSAValue

from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.integers import Bits
from tdgen.conversions.to_llvm.float_casts import converted
from tdgen.conversions.to_llvm.one_to_one import computed, in_native_floats
from tdgen.conversions.to_llvm.small_floats import is_small
from tdgen.conversions.to_llvm.vector_lanes import (
    Lane,
    VectorRules,
    assembled,
    lanes_of,
    row_of,
)
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir
from tdgen.runtime.numbers import width_of
from tdgen.runtime.ops.shaped import dims_of
from tdgen.support.vector.arithmetic import kind_of, loop_extents
from tdgen.support.vector.moves import shape_of
from tdgen.transforms import arithmetic

RULES = VectorRules()

_MOST_PRODUCTS = 1 << 20

# LLVM names a reduction for the operation that it repeats, but for these.
_REDUCTIONS = {
    "minnum": "fmin",
    "maxnum": "fmax",
    "minimum": "fminimum",
    "maximum": "fmaximum",
}


class _Combiner:
    """Combines lowered values in the way that an op's `kind` names."""

    def __init__(self, b: Builder, op: Any, mask: SSAValue | None = None) -> None:
        source = mlir.element_type_or_self(op.results[0].type)
        if is_small(source):
            raise op.op_error(f"cannot be lowered with elements of '{source}'")
        self.b, self.element = b, b.llvm_type(source)
        self.suffix = "f" if mlir.is_float(source) else "i"
        kind = kind_of(op)
        is_plain = kind in ("add", "mul")
        self.name = arithmetic.op_of_kind(kind, mlir.is_float(source))
        self.flags: dict[str, Any] = {}
        if self.suffix == "f" and (stated := op.properties.get("fastmath")):
            # Lanes that are masked off hold a NaN or an infinity here, so what is
            # promised of the others does not hold for the whole row.
            if mask and not is_plain:
                flags = type(stated.value)
                stated = type(stated)(stated.value & ~(flags.nnan | flags.ninf))
            self.flags["fastmath"] = stated

    def __call__(self, one: SSAValue, other: SSAValue) -> SSAValue:
        return computed(self.b, self.name, [one, other], None, self.flags)

    def times(self, one: SSAValue, other: SSAValue) -> SSAValue:
        return computed(
            self.b, "arith.mul" + self.suffix, [one, other], None, self.flags
        )

    def neutral(self) -> SSAValue:
        return self.b.neutral(self.name, self.element)

    def row(self, lanes: Sequence[Lane], mask: Sequence[Lane] = ()) -> SSAValue:
        return self.masked(row_of(self.b, self.element, lanes), mask)

    def masked(self, row: SSAValue, mask: Sequence[Lane]) -> SSAValue:
        """`row`, with the neutral number in the lanes that `mask` leaves out."""
        if not mask:
            return row
        flags = row_of(self.b, mlir.integer_type(1), mask)
        return self.b.select(flags, row, self.b.splat(self.neutral(), len(mask)))

    def across(self, row: SSAValue, start: SSAValue | None) -> SSAValue:
        """The lanes of `row` as one number. Floats are added and multiplied in order."""
        step = arithmetic.meanings()[self.name].llvm
        reduction = self.b.op_class(
            f"llvm.intr.vector.reduce.{_REDUCTIONS.get(step, step)}"
        )
        stated = self.flags.get("fastmath")
        flags = {} if stated is None else {"fastmath_flags": _llvm_flags(stated)}
        if step in ("fadd", "fmul"):
            first = start or self.neutral()
            return self.b.value(reduction(first, row, self.element, **flags))
        result = self.b.value(reduction(row, self.element, **flags))
        return self(start, result) if start else result


def _llvm_flags(fastmath: Any) -> Attribute:
    names = (flag.name for flag in fastmath.value)
    flags = reduce(lambda a, n: a | llvm.FastmathFlags[n], names, llvm.FastmathFlags(0))
    return llvm.FastmathFlagsAttr(flags)


def _place(
    sizes: Mapping[int, int], loops: Sequence[int], at: Mapping[int, int]
) -> int:
    """The row-major place of a point, in a vector whose dimensions follow `loops`."""
    return reduce(lambda place, loop: place * sizes[loop] + at[loop], loops, 0)


def _points(sizes: Mapping[int, int], loops: Sequence[int]) -> Iterator[dict[int, int]]:
    ranges = (range(sizes[loop]) for loop in loops)
    return (dict(zip(loops, at, strict=True)) for at in product(*ranges))


def _runs(items: Sequence[Any], length: int) -> list[Sequence[Any]]:
    return [items[at : at + length] for at in range(0, len(items), length)]


def _lanes(rows: Sequence[SSAValue]) -> list[Lane]:
    return [(row, at) for row in rows for at in range(types.length(row.type))]


@RULES.of("vector.fma")
def _fma(b: Builder, op: Any) -> list[SSAValue]:
    return in_native_floats(b, lambda _, *rows: b.value(llvm.FMAOp(*rows)))


@RULES.of("vector.reduction")
def _reduction(b: Builder, op: Any, mask: SSAValue | None = None) -> SSAValue:
    combine = _Combiner(b, op, mask)
    row = combine.masked(b.lowered(op.vector), lanes_of(b, mask) if mask else ())
    return combine.across(row, op.acc and b.lowered(op.acc))


@RULES.of("vector.multi_reduction")
def _multi_reduction(b: Builder, op: Any, mask: SSAValue | None = None) -> Any:
    combine, sizes = _Combiner(b, op, mask), dict(enumerate(shape_of(op.source)))
    reduced = [dim for dim in sizes if dim in mlir.elements(op.reduction_dims)]
    kept = [dim for dim in sizes if dim not in reduced]
    lanes, flags = lanes_of(b, op.source), lanes_of(b, mask) if mask else []

    def row(points: Sequence[dict[int, int]]) -> SSAValue:
        places = [_place(sizes, [*sizes], point) for point in points]
        return combine.row(
            [lanes[p] for p in places], flags and [flags[p] for p in places]
        )

    inner, outer = [*_points(sizes, reduced)], [*_points(sizes, kept)]
    if kept and kept[-1] == len(sizes) - 1:
        runs = _runs(outer, sizes[kept[-1]])
        return [
            reduce(combine, (row([at | step for at in run]) for step in inner), start)
            for run, start in zip(runs, b.rows(op.acc), strict=True)
        ]
    starts = (
        b.element(*lane) if kept else lane[0] for lane in lanes_of(b, op.acc) if lane
    )
    results = [
        combine.across(row([at | step for step in inner]), start)
        for at, start in zip(outer, starts, strict=True)
    ]
    return assembled(b, op.dest.type, _lanes(results))


@RULES.of("vector.scan")
def _scan(b: Builder, op: Any) -> tuple[Any, ...]:
    """As in MLIR, only an exclusive scan uses the initial value."""
    combine, sizes = _Combiner(b, op), dict(enumerate(shape_of(op.source)))
    along, lanes = op.reduction_dim.value.data, lanes_of(b, op.source)
    others = [*_points(sizes, [dim for dim in sizes if dim != along])]
    places = [
        [_place(sizes, [*sizes], at | {along: step}) for at in others]
        for step in range(sizes[along])
    ]
    terms = [combine.row([lanes[place] for place in run]) for run in places]
    if not op.inclusive.value.data:
        terms = [combine.row(lanes_of(b, op.initial_value)), *terms[:-1]]
    sums = terms[:1]
    for term in terms[1:]:
        sums.append(combine(sums[-1], term))
    found = dict(zip((p for run in places for p in run), _lanes(sums), strict=True))
    return (
        assembled(b, op.dest.type, [found[place] for place in sorted(found)]),
        assembled(b, op.accumulated_value.type, _lanes(sums[-1:])),
    )


@RULES.of("vector.outerproduct")
def _outer_product(b: Builder, op: Any, mask: SSAValue | None = None) -> Any:
    combine, type_ = _Combiner(b, op), op.results[0].type
    left, right = lanes_of(b, op.lhs), lanes_of(b, op.rhs)
    factors = (
        assembled(b, type_, side) for side in zip(*product(left, right), strict=True)
    )
    if op.acc is None:
        return [*map(combine.times, *factors)]

    def step(one: SSAValue, other: SSAValue, start: SSAValue) -> SSAValue:
        if combine.name == "arith.addf":
            return b.value(llvm.FMulAddOp(one, other, start))
        return combine(combine.times(one, other), start)

    rows = [*map(step, *factors, b.rows(op.acc))]
    return [*map(b.select, b.rows(mask), rows, b.rows(op.acc))] if mask else rows


def _promoted(b: Builder, op: Any, value: SSAValue) -> list[Lane]:
    """An operand of a contraction, in the element type of the result."""
    source, target = map(mlir.element_type_or_self, (value.type, op.results[0].type))
    if mlir.is_float(source) != mlir.is_float(target):
        raise op.op_error(f"cannot be lowered, as it mixes '{source}' and '{target}'")
    if mlir.is_float(source):
        return _lanes([converted(b, row, source, target) for row in b.rows(value)])
    rows = (Bits(b, row) for row in b.rows(value))
    return _lanes([row.resized(width_of(target), signed=True).value for row in rows])


@RULES.of("vector.contract")
def _contract(b: Builder, op: Any, mask: SSAValue | None = None) -> Any:
    """A row of the result at a time: its products are combined, and then `acc`."""
    combine = _Combiner(b, op, mask)
    sizes = {loop: dim.size for loop, dim in enumerate(loop_extents(op))}
    if prod(sizes.values()) > _MOST_PRODUCTS:
        raise op.op_error(
            f"cannot be lowered: it has {prod(sizes.values()):,} products, "
            f"and is unrolled only up to {_MOST_PRODUCTS:,}"
        )
    *given, kept = (dims_of(map.data) or [] for map in op.indexing_maps)
    sides = [_promoted(b, op, value) for value in (op.lhs, op.rhs)]
    flags = lanes_of(b, mask) if mask else []
    inner = [*_points(sizes, [loop for loop in sizes if loop not in kept])]

    def products(points: Sequence[dict[int, int]]) -> SSAValue:
        one, other = (
            combine.row([lanes[_place(sizes, loops, at)] for at in points])
            for lanes, loops in zip(sides, given, strict=True)
        )
        wanted = flags and [flags[_place(sizes, [*sizes], at)] for at in points]
        return combine.masked(combine.times(one, other), wanted)

    if not kept:
        return combine.across(products(inner), b.lowered(op.acc))
    runs = _runs([*_points(sizes, kept)], prod(shape_of(op.acc)[-1:]))
    sums = (
        reduce(combine, (products([at | step for at in run]) for step in inner))
        for run in runs
    )
    return [*map(combine, sums, b.rows(op.acc))]


# The rules that also take the mask of a `vector.mask` around their op.
MASKABLE: dict[str, Any] = {
    "vector.contract": _contract,
    "vector.multi_reduction": _multi_reduction,
    "vector.outerproduct": _outer_product,
    "vector.reduction": _reduction,
}

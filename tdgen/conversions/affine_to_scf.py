"""The rules that turn `affine` loops, conditions and accesses into `scf` and `memref`."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Block, Region, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import affine_values
from tdgen.conversions.affine_values import applied, evaluated
from tdgen.conversions.arith_builder import ArithBuilder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits, difference, greatest, least
from tdgen.ir import bundled
from tdgen.ir.bundled import memref, scf
from tdgen.support.affine.loops import parallel_bounds, reduction_kinds
from tdgen.support.affine.memory import dma_parts
from tdgen.transforms import arithmetic

RULES = Rules(affine_values.RULES)


def _in_place_of(b: ArithBuilder, op: rt.Op, new: rt.Op) -> tuple[SSAValue, ...]:
    """Emit `new` with the attributes and the regions' blocks of `op`."""
    new.attributes.update(op.attributes)
    new.layout.prepare(new)
    b.emit(new)
    for old_region, region in zip(op.regions, new.regions, strict=True):
        old_region.move_blocks(region)
        b.convert_region(region)
    return tuple(new.results)


def _indices(
    b: ArithBuilder, map_: Any, operands: Sequence[SSAValue]
) -> list[SSAValue]:
    return [b.index(result) for result in applied(b, map_, operands)]


# ---- Loops and conditions


@RULES.of("affine.for")
def _for(b: ArithBuilder, op: rt.Op) -> tuple[SSAValue, ...]:
    start, stop = (
        b.index(
            reduce(pick, applied(b, op.field(f"{end}Map"), op.field(f"{end}Operands")))
        )
        for pick, end in ((greatest, "lowerBound"), (least, "upperBound"))
    )
    step, inits = b.index(op.field("step").value.data), b.parts(op.field("inits"))
    new = scf.ForOp(start, stop, step, inits, results_types=op.result_types)
    return _in_place_of(b, op, new)


@RULES.of("affine.parallel")
def _parallel(b: ArithBuilder, op: rt.Op) -> tuple[SSAValue, ...]:
    bounds = []
    for pick, side in ((greatest, "lower"), (least, "upper")):
        groups, dims, symbols = parallel_bounds(op, side)
        inputs = b.integers([*dims, *symbols])
        values = ([evaluated(b, e, inputs, len(dims)) for e in g] for g in groups)
        bounds.append([b.index(reduce(pick, group)) for group in values])
    steps = [b.index(step.value.data) for step in op.field("steps")]
    inits = [
        b.neutral(name, type_)
        for name, type_ in zip(_reductions(op), op.result_types, strict=True)
    ]
    lower, upper = bounds
    if not steps:
        # `scf.parallel` needs a loop, so it gets one of a single round.
        lower, upper, steps = [b.index(0)], [b.index(1)], [b.index(1)]
        op.regions[0].block.insert_arg(b.index_type, 0)
    new = scf.ParallelOp(lower, upper, steps, inits, results_types=op.result_types)
    return _in_place_of(b, op, new)


def _reductions(op: Any) -> list[str]:
    """Each as the name of the `arith` op that combines two values."""
    if "assign" in (kinds := reduction_kinds(op)):
        raise op.op_error("cannot be lowered with the reduction 'assign'")
    return [arithmetic.op_of_kind(kind, is_float=False) for kind in kinds]


@RULES.of("affine.yield")
def _yield(b: ArithBuilder, op: rt.Op) -> None:
    values, loop = b.parts(op.operands), b.enclosing[-1]
    if loop.name != "affine.parallel":
        b.emit(scf.YieldOp(values))
        return
    regions = []
    for name, value in zip(_reductions(loop), values, strict=True):
        block = Block(arg_types=[value.type] * 2)
        combined = b.op_class(name)(*block.args)
        for new in (combined, scf.ReduceReturnOp(combined)):
            new.location = op.location
            block.add_op(new)
        regions.append(Region(block))
    b.emit(scf.ReduceOp(values, regions))


@RULES.of("affine.if")
def _if(b: ArithBuilder, op: rt.Op) -> tuple[SSAValue, ...]:
    set_, inputs, tests = op.field("condition").data, b.integers(op.operands), []
    for constraint in set_.constraints:
        sides = (constraint.lhs, constraint.rhs)
        excess = difference(*(evaluated(b, e, inputs, set_.num_dims) for e in sides))
        predicate = {"eq": "eq", "ge": "sge", "le": "sle"}[constraint.kind.name]
        tests.append(Bits(b, b.typed(excess).compare(predicate, 0)))
    holds = reduce(Bits.__and__, tests) if tests else b.typed(1, builtin.i1)
    return _in_place_of(b, op, scf.IfOp(holds.value, results_types=op.result_types))


# ---- Memory


@RULES.of("affine.load", "affine.store", "affine.vector_load", "affine.vector_store")
@RULES.of("affine.prefetch")
def _access(b: ArithBuilder, op: rt.Op) -> tuple[SSAValue, ...]:
    base, first = b.lowered(op.field("memref")), b.lowered(op.operands[0])
    indices = _indices(b, op.field("map"), op.field("indices"))
    new: rt.Op
    match op.name.removeprefix("affine."):
        case "load":
            new = memref.LoadOp(base, indices)
        case "store":
            new = memref.StoreOp(first, base, indices)
        case "vector_load":
            new = bundled.vector.LoadOp(base, op.results[0].type, indices)
        case "vector_store":
            new = bundled.vector.StoreOp(first, base, indices)
        case _:
            writes, locality, is_data = map(
                op.field, ("isWrite", "localityHint", "isDataCache")
            )
            new = memref.PrefetchOp(base, writes, locality, is_data, indices)
    return _in_place_of(b, op, new)


@RULES.of("affine.dma_start", "affine.dma_wait")
def _dma(b: ArithBuilder, op: rt.Op) -> None:
    places, counts = dma_parts(op)
    count, *stride = b.parts(counts)
    *ends, (tag, *indices) = (
        [b.lowered(base), *_indices(b, builtin.AffineMapAttr(map_), inputs)]
        for base, map_, inputs in places
    )
    if op.name == "affine.dma_wait":
        b.emit(memref.DmaWaitOp(tag, count, indices))
    else:
        b.emit(memref.DmaStartOp([*ends[0], *ends[1], count, tag, *indices, *stride]))

"""The rules that turn `scf` into blocks and branches, of either `cf` or `llvm`."""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue

from tdgen import runtime as rt
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits, Integer, IntegerBuilder
from tdgen.runtime import slices

RULES = Rules()

Values = Sequence[SSAValue]
# Where a counter starts, where it stops, and its step.
Range = tuple[Integer, Integer, Integer]


def loop(
    b: IntegerBuilder,
    bounds: Range,
    carried: Values,
    body: Callable[[Bits, Values], Values],
    *,
    predicate: str = "slt",
    source: Operation | None = None,
) -> Values:
    """`body` gives what the next round carries. `source` lends its attributes."""
    first = b.typed(bounds[0]).value
    header = Block(arg_types=[value.type for value in (first, *carried)])
    inside, after = Block(), Block()
    b.jump(header, [first, *carried])
    counter, *carried = b.enter(header)
    b.fork(Bits(b, counter).compare(predicate, bounds[1]), inside, after)
    b.enter(inside)
    following = body(Bits(b, counter), carried)
    latch = b.jump(header, [(Bits(b, counter) + bounds[2]).value, *following])
    b.annotate(latch, source.attributes if source else {})
    b.enter(after)
    return carried


def loop_nest(
    b: IntegerBuilder,
    bounds: Sequence[Range],
    carried: Values,
    body: Callable[[Sequence[Bits], Values], Values],
    source: Operation | None = None,
) -> Values:
    """`source` lends its attributes to the innermost loop."""

    def nested(counters: Sequence[Bits], carried: Values) -> Values:
        if len(counters) == len(bounds):
            return body(counters, carried)
        own = bounds[len(counters)]
        return loop(
            b,
            own,
            carried,
            lambda i, inner: nested([*counters, i], inner),
            source=source if len(counters) == len(bounds) - 1 else None,
        )

    return nested((), carried)


def _yielded(
    b: IntegerBuilder, region: Region, arguments: Sequence[Any] = ()
) -> Values:
    return b.parts(b.inline(region.block, arguments).operands)


def _after(b: IntegerBuilder, op: rt.Op) -> Block:
    return Block(arg_types=b.part_types(op.result_types))


@RULES.of("scf.for")
def _for(b: IntegerBuilder, op: rt.Op) -> tuple[Any, ...]:
    start, stop, step, *inits = op.operands
    types_ = op.result_types

    def body(counter: Bits, carried: Values) -> Values:
        return _yielded(b, op.regions[0], [counter, *b.joined(types_, carried)])

    bounds = (Bits(b, b.lowered(start)), b.integer(stop), b.integer(step))
    predicate = "slt" if op.field("unsignedCmp") is None else "ult"
    results = loop(b, bounds, b.parts(inits), body, predicate=predicate, source=op)
    return b.joined(types_, results)


@RULES.of("scf.while")
def _while(b: IntegerBuilder, op: rt.Op) -> tuple[Any, ...]:
    before, repeated = op.regions
    header = Block(arg_types=b.part_types(op.operand_types))
    inside, after = Block(), Block()
    b.jump(header, b.parts(op.operands))
    carried = b.joined(op.operand_types, b.enter(header))
    condition, *passed = b.inline(before.block, carried).operands
    results = b.joined(op.result_types, b.parts(passed))
    b.fork(b.lowered(condition), inside, after)
    b.enter(inside)
    b.annotate(b.jump(header, _yielded(b, repeated, results)), op.attributes)
    b.enter(after)
    return results


def _alternatives(
    b: IntegerBuilder, op: rt.Op, starts: Sequence[Block], after: Block
) -> tuple[Any, ...]:
    for start, region in zip(starts, op.regions, strict=True):
        if start is not after:
            b.enter(start)
            b.jump(after, _yielded(b, region))
    return b.joined(op.result_types, b.enter(after))


@RULES.of("scf.if")
def _if(b: IntegerBuilder, op: rt.Op) -> tuple[Any, ...]:
    after = _after(b, op)
    yes, no = (Block() if region.first_block else after for region in op.regions)
    b.fork(b.lowered(op.operands[0]), yes, no)
    return _alternatives(b, op, (yes, no), after)


@RULES.of("scf.index_switch")
def _switch(b: IntegerBuilder, op: rt.Op) -> tuple[Any, ...]:
    starts = [Block() for _ in op.regions]
    cases = zip(rt.mlir.elements(op.field("cases")), starts[1:], strict=True)
    b.switch(b.lowered(op.operands[0]), starts[0], list(cases))
    return _alternatives(b, op, starts, _after(b, op))


@RULES.of("scf.execute_region")
def _execute(b: IntegerBuilder, op: rt.Op) -> tuple[Any, ...]:
    region, after = op.regions[0], _after(b, op)
    assert region.first_block is not None
    b.exits.update((block.last_op, after) for block in region.blocks)
    b.jump(region.first_block)
    b.splice(region)
    return b.joined(op.result_types, b.enter(after))


@RULES.of("scf.yield")
def _leave(b: IntegerBuilder, op: rt.Op) -> None:
    """The other rules take their own terminators, so this one ends a spliced block."""
    b.jump(b.exits[op], b.parts(op.operands))


def _is_sequential(entry: Attribute) -> bool:
    is_map = rt.mlir.is_a(entry, "#gpu.loop_dim_map")
    return is_map and str(rt.mlir.parameter(entry, "processor")) == "sequential"


@RULES.of("scf.parallel")
def _parallel(b: IntegerBuilder, op: rt.Op) -> tuple[Any, ...]:
    mapping = op.attributes.get("mapping")
    if isinstance(mapping, builtin.ArrayAttr) and all(map(_is_sequential, mapping)):
        del op.attributes["mapping"]

    def body(counters: Sequence[Bits], carried: Values) -> Values:
        reduce = b.inline(op.regions[0].block, counters)
        totals = b.joined(op.result_types, carried)
        following: list[SSAValue] = []
        for region, total, new in zip(
            reduce.regions, totals, reduce.operands, strict=True
        ):
            following += _yielded(
                b, region, [total, *b.joined([new.type], b.parts([new]))]
            )
        return following

    ends = (b.integers(op.field(name)) for name in ("lowerBound", "upperBound", "step"))
    bounds: list[Any] = list(zip(*ends, strict=True))
    results = loop_nest(b, bounds, b.parts(op.field("initVals")), body, op)
    return b.joined(op.result_types, results)


@RULES.of("scf.forall")
def _forall(b: IntegerBuilder, op: rt.Op) -> None:
    if op.results:
        raise op.op_error(
            "cannot be lowered while it shares tensors: bufferize it first"
        )
    if op.field("mapping"):
        raise op.op_error(
            "cannot be lowered with a 'mapping', as it would run serially"
        )

    def body(counters: Sequence[Bits], _: Values) -> Values:
        b.inline(op.regions[0].block, counters)
        return ()

    ends = (
        b.mixed(slices.mixed(op.field(f"static{name}"), op.field(f"dynamic{name}")))
        for name in ("LowerBound", "UpperBound", "Step")
    )
    bounds: list[Any] = list(zip(*ends, strict=True))
    loop_nest(b, bounds, (), body, op)

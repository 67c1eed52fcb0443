"""Simplifying the conditionals and loops of the scf dialect."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Block, Region, SSAValue
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.bodies import replace_by_block
from tdgen.runtime.folding import Constants, constant_of, defined_by
from tdgen.runtime.numbers import constant_integer, uniform_number, unsigned, width_of
from tdgen.runtime.ops.base import Op
from tdgen.runtime.siblings import make_op
from tdgen.support.scf.parallel import mixed_bounds
from tdgen.support.scf.verifiers import terminator

hooks = Hooks()


def _is_bare(region: Region) -> bool:
    """Whether the region's one block has nothing but its terminator."""
    return region.block.first_op is region.block.last_op


def _keep_results(op: Op, kept: Sequence[int], rewriter: PatternRewriter) -> None:
    """Replace `op`, whose other results have no uses, by one with only these."""
    new = type(op).create(
        operands=op.operands,
        result_types=[op.results[index].type for index in kept],
        properties=op.properties,
        attributes=op.attributes,
        regions=[*map(rewriter.move_region_contents_to_new_regions, op.regions)],
    )
    for last in (terminator(region) for region in new.regions if region.first_block):
        last.operands = [last.operands[index] for index in kept]
    results = dict(zip(kept, new.results, strict=True))
    rewriter.replace(op, new, [results.get(i) for i in range(len(op.results))])


def _drop_unused_results(op: Op, rewriter: PatternRewriter) -> None:
    kept = [result.index for result in op.results if result.first_use]
    if len(kept) < len(op.results):
        _keep_results(op, kept, rewriter)


def _forward(old: SSAValue, new: SSAValue, rewriter: PatternRewriter) -> None:
    if old.first_use is not None:
        rewriter.replace_all_uses_with(old, new)


# ---- Regions that run at most once


@hooks.canonicalizer("scf.execute_region")
def inline_region(op: Op, rewriter: PatternRewriter) -> None:
    region = op.regions[0]
    may_inline = op.field("no_inline") is None and len(region.blocks) == 1
    if may_inline and terminator(region).name == "scf.yield":
        replace_by_block(op, region.block, rewriter)


def take_branch(op: Op, holds: bool, rewriter: PatternRewriter) -> None:
    """Replace an `if` whose condition is known."""
    if block := op.regions[0 if holds else 1].first_block:
        replace_by_block(op, block, rewriter)
    else:
        rewriter.erase(op)


@hooks.fold("scf.if")
def swap_negated_branches(op: Op, constants: Constants) -> bool:
    negation, (then, otherwise) = defined_by(op.operands[0], "arith.xori"), op.regions
    if not (negation and otherwise.first_block):
        return False
    if not uniform_number(constant_of(negation.operands[1])):
        return False
    op.operands = negation.operands[:1]
    first, second = then.detach_block(0), otherwise.detach_block(0)
    then.add_block(second)
    otherwise.add_block(first)
    return True


@hooks.canonicalizer("scf.if")
def simplify_if(op: Op, rewriter: PatternRewriter) -> None:
    otherwise = op.regions[1]
    if (known := constant_integer(op.operands[0])) is not None:
        take_branch(op, bool(known), rewriter)
    elif not op.results and otherwise.first_block and _is_bare(otherwise):
        otherwise.erase_block(0)
        rewriter.notify_op_modified(op)
    elif op.results:
        _select_outer_values(op, rewriter)
        _drop_unused_results(op, rewriter)


def _select_outer_values(op: Op, rewriter: PatternRewriter) -> None:
    """A result for which neither branch computes anything is an `arith.select`."""
    yielded = (terminator(region).operands for region in op.regions)
    for result, yes, no in zip(op.results, *yielded, strict=True):
        if result.first_use and not any(op.is_ancestor(v.owner) for v in (yes, no)):
            operands = [op.operands[0], yes, no]
            select = make_op(op, "arith.select", operands, [result.type])
            rewriter.insert(select, InsertPoint.after(op))
            _forward(result, select.results[0], rewriter)


@hooks.canonicalizer("scf.index_switch")
def simplify_switch(op: Op, rewriter: PatternRewriter) -> None:
    if (known := constant_integer(op.operands[0])) is None:
        _drop_unused_results(op, rewriter)
        return
    cases = mlir.elements(op.field("cases"))
    chosen = op.regions[cases.index(known) + 1 if known in cases else 0]
    replace_by_block(op, chosen.block, rewriter)


# ---- Loops


def _rounds(bounds: Sequence[Any], is_unsigned: bool = False) -> int | None:
    """How often a loop runs, from its start, stop and step as values or numbers."""
    if bounds[0] is bounds[1]:
        return 0
    start, stop, step = (
        b if isinstance(b, int) else constant_integer(b) for b in bounds
    )
    if start is None or stop is None:
        return None
    if is_unsigned:
        width = width_of(bounds[0].type)
        start, stop = unsigned(start, width), unsigned(stop, width)
        step = step and unsigned(step, width)
    if start >= stop:
        return 0
    return -((start - stop) // step) if step is not None and step > 0 else None


def forward_unchanged(
    op: Op, inits: Sequence[SSAValue], body: Block, rewriter: PatternRewriter
) -> None:
    """A value that no round changes is its initial value, inside the loop and after."""
    assert body.last_op is not None
    for init, argument, yielded, result in zip(
        inits, body.args[1:], tuple(body.last_op.operands), op.results, strict=True
    ):
        if yielded in (argument, init):
            _forward(argument, init, rewriter)
            _forward(result, init, rewriter)


@hooks.canonicalizer("scf.for")
def simplify_for(op: Op, rewriter: PatternRewriter) -> None:
    body, inits = op.regions[0].block, tuple(op.field("initArgs"))
    rounds = _rounds(op.operands[:3], op.field("unsignedCmp") is not None)
    if rounds == 0:
        rewriter.replace(op, (), inits)
    elif rounds == 1:
        replace_by_block(op, body, rewriter, [op.operands[0], *inits])
    else:
        forward_unchanged(op, inits, body, rewriter)
        if rounds and _is_bare(op.regions[0]):
            yielded = terminator(op.regions[0]).operands
            for result, value in zip(op.results, yielded, strict=True):
                if value.owner is not body:
                    _forward(result, value, rewriter)
        _drop_unused_carried(op, rewriter)


def _drop_unused_carried(op: Op, rewriter: PatternRewriter) -> None:
    body, inits = op.regions[0].block, op.field("initArgs")
    carried = body.args[1:]
    kept = [i for i, a in enumerate(carried) if a.first_use or op.results[i].first_use]
    if len(kept) == len(carried):
        return
    op.operands = [*op.operands[:3], *(inits[index] for index in kept)]
    for index, argument in enumerate(carried):
        if index not in kept:
            body.erase_arg(argument)
    _keep_results(op, kept, rewriter)


@hooks.canonicalizer("scf.while")
def simplify_while(op: Op, rewriter: PatternRewriter) -> None:
    test = terminator(op.regions[0])
    if constant_integer(test.operands[0]) == 0:
        test.operands = test.operands[1:]
        replace_by_block(op, op.regions[0].block, rewriter, tuple(op.operands))


@hooks.canonicalizer("scf.parallel")
def drop_empty_parallel(op: Op, rewriter: PatternRewriter) -> None:
    ends = map(op.field, ("lowerBound", "upperBound", "step"))
    if 0 in map(_rounds, zip(*ends, strict=False)):
        rewriter.replace(op, (), tuple(op.field("initVals")))


@hooks.canonicalizer("scf.forall")
def drop_empty_forall(op: Op, rewriter: PatternRewriter) -> None:
    ends = (mixed_bounds(op, which) for which in ("LowerBound", "UpperBound", "Step"))
    if 0 in map(_rounds, zip(*ends, strict=True)):
        rewriter.replace(op, (), tuple(op.field("outputs")))

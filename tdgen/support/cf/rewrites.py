"""Simplifying the branches of the cf dialect."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Block, SSAValue
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.numbers import constant_integer
from tdgen.runtime.ops.base import Op
from tdgen.runtime.siblings import make_op
from tdgen.support.cf.syntax import case_values, passed_values

hooks = Hooks()

# A block, and the values passed to it.
Target = tuple[Block, tuple[SSAValue, ...]]


def _targets(op: Any) -> list[Target]:
    return [*zip(op.successors, map(tuple, passed_values(op)), strict=False)]


def _jump(op: Op, target: Target, rewriter: PatternRewriter) -> None:
    rewriter.replace(op, make_op(op, "cf.br", target[1], successors=[target[0]]))


def _onward(block: Block) -> Any:
    """The `cf.br` that is all of `block`, if nothing else needs the block's arguments."""
    jump = block.first_op
    if jump is None or jump.name != "cf.br" or jump.attributes:
        return None
    uses = (use.operation for argument in block.args for use in argument.uses)
    return jump if all(user is jump for user in uses) else None


def _skipping_jumps(target: Target) -> Target:
    """Where `target` leads, past blocks that only jump on. A cycle of those stays."""
    (block, values), seen = target, set()
    while jump := _onward(block):
        if block in seen:
            return target
        seen.add(block)
        given = dict(zip(block.args, values, strict=True))
        block, values = jump.successors[0], tuple(
            given.get(v, v) for v in jump.operands
        )
    return block, values


@hooks.canonicalizer("cf.assert")
def drop_true_assertion(op: Op, rewriter: PatternRewriter) -> None:
    if constant_integer(op.operands[0]):
        rewriter.erase(op)


@hooks.canonicalizer("cf.br")
def simplify_jump(op: Op, rewriter: PatternRewriter) -> None:
    [target], home = _targets(op), op.parent
    block, values = target
    assert home is not None
    is_only_way = block is not home and len(block.predecessors()) == 1
    if is_only_way and not any(value.owner is block for value in values):
        rewriter.erase(op)
        rewriter.inline_block(block, InsertPoint.at_end(home), values)
    elif not op.attributes and (shorter := _skipping_jumps(target)) != target:
        _jump(op, shorter, rewriter)


@hooks.canonicalizer("cf.cond_br")
def simplify_fork(op: Op, rewriter: PatternRewriter) -> None:
    condition, (yes, no) = op.operands[0], _targets(op)
    if (known := constant_integer(condition)) is not None or yes == no:
        _jump(op, yes if known else no, rewriter)
    elif (shorter := [*map(_skipping_jumps, (yes, no))]) != [yes, no]:
        _redirect(op, shorter)
        rewriter.notify_op_modified(op)


def _redirect(op: Op, targets: Sequence[Target]) -> None:
    op.operands = [op.operands[0], *(v for _, values in targets for v in values)]
    op.successors = [block for block, _ in targets]
    sizes = (1, *(len(values) for _, values in targets))
    op.properties["operandSegmentSizes"] = mlir.dense_array(builtin.i32, sizes)


@hooks.canonicalizer("cf.switch")
def simplify_switch(op: Op, rewriter: PatternRewriter) -> None:
    (default, *cases), numbers = _targets(op), case_values(op)
    if (known := constant_integer(op.operands[0])) is not None:
        _jump(
            op, cases[numbers.index(known)] if known in numbers else default, rewriter
        )
    elif all(case == default for case in cases):
        _jump(op, default, rewriter)

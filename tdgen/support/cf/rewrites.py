"""Simplifying the branches of the cf dialect."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Block, SSAValue
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.known_fields import unknown_field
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
    jump = make_op(op, "cf.br", target[1], successors=[target[0]])
    jump.attributes.update(op.attributes)
    rewriter.replace(op, jump)


def _onward(block: Block) -> Any:
    """The `cf.br` that is all of `block`, if nothing else needs the block's arguments."""
    jump = block.first_op
    if jump is None or jump.name != "cf.br" or jump.attributes or unknown_field(jump):
        return None
    uses = (use.operation for argument in block.args for use in argument.uses)
    return jump if all(user is jump for user in uses) else None


def _skipping_jumps(target: Target, rewriter: PatternRewriter) -> Target:
    """Where `target` leads, past blocks that only jump on. A cycle of those stays."""
    jumps: dict[Block, Any] = {}
    block = target[0]
    while jump := _onward(block):
        if block in jumps:
            return target
        jumps[block], block = jump, jump.successors[0]
    # The jumps on the way are shortened too, so that none is followed twice.
    for jump in reversed([*jumps.values()][:-1]):
        _jump(jump, _past_jump(_targets(jump)[0]), rewriter)
    return _past_jump(target) if jumps else target


def _past_jump(target: Target) -> Target:
    block, values = target
    given: dict[SSAValue, SSAValue] = dict(zip(block.args, values, strict=True))
    [(onward, passed)] = _targets(block.first_op)
    return onward, tuple(given.get(value, value) for value in passed)


def _join(home: Block, block: Block, values: Any, rewriter: PatternRewriter) -> None:
    """Make one block of two. Only the shorter one's ops move, or a chain is slow."""
    region, ours, theirs = home.parent, home.first_op, block.first_op
    while ours is not None and theirs is not None:
        ours, theirs = ours.next_op, theirs.next_op
    assert region is not None
    if theirs is None or home is region.first_block:
        rewriter.inline_block(block, InsertPoint.at_end(home), values)
        return
    for argument, value in zip(block.args, values, strict=True):
        rewriter.replace_all_uses_with(argument, value)
        block.erase_arg(argument)
    arguments = [block.insert_arg(old.type, old.index) for old in home.args]
    for old, new in zip(home.args, arguments, strict=True):
        new.location, new.name_hint = old.location, old.name_hint
    for use in [*home.uses]:
        use.operation.successors[use.index] = block
    region.insert_block_after(region.detach_block(block), home)
    rewriter.inline_block(home, InsertPoint.at_start(block), arguments)


@hooks.canonicalizer("cf.assert")
def drop_true_assertion(op: Op, rewriter: PatternRewriter) -> None:
    if constant_integer(op.operands[0]):
        rewriter.erase(op)


@hooks.canonicalizer("cf.br")
def simplify_jump(op: Op, rewriter: PatternRewriter) -> None:
    [target], home = _targets(op), op.parent
    block, values = target
    assert home is not None
    is_only_way = block is not home and all(use.operation is op for use in block.uses)
    if is_only_way and not any(value.owner is block for value in values):
        rewriter.erase(op)
        _join(home, block, values, rewriter)
    elif not op.attributes and (shorter := _skipping_jumps(target, rewriter)) != target:
        _jump(op, shorter, rewriter)


@hooks.canonicalizer("cf.cond_br")
def simplify_fork(op: Op, rewriter: PatternRewriter) -> None:
    condition, (yes, no) = op.operands[0], _targets(op)
    if (known := constant_integer(condition)) is not None or yes == no:
        _jump(op, yes if known else no, rewriter)
    elif (shorter := [_skipping_jumps(t, rewriter) for t in (yes, no)]) != [yes, no]:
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

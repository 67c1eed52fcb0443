"""Regions whose arguments and terminator the op implies: their text, and inlining."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.parser import Parser
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.printer import Printer
from xdsl.rewriter import InsertPoint
from xdsl.traits import IsTerminator

from tdgen.runtime.ops.hook_parser import OpParser


def parse_body(
    p: OpParser[Any],
    name: str,
    arguments: Sequence[Parser.Argument] | None = None,
    terminator: str = "",
) -> None:
    """Fill the region field `name`. It ends in the op `terminator` unless it has one."""
    region = p.parser.parse_region(arguments or None)
    if terminator:
        terminate(region, p.parser.ctx.get_op(terminator))
    p.set(name, region)


def terminate(region: Region, terminator: type[Operation]) -> None:
    """Add an op of this class, without operands, unless `region` is terminated."""
    if region.last_block is None:
        region.add_block(Block())
    block = region.blocks[-1]
    last = block.last_op
    if last is None or not last.has_trait(IsTerminator, value_if_unregistered=False):
        members = terminator.layout.groups["region"].members  # type: ignore[attr-defined]
        regions = [Region(Block()) for m in members if m.arity == "single"]
        block.add_op(terminator.create(regions=regions))


def typed_arguments(
    p: OpParser[Any],
    names: Sequence[Parser.UnresolvedArgument],
    types: Sequence[Attribute],
    mismatch: str = "mismatch in number of loop-carried values and defined values",
) -> list[Parser.Argument]:
    """Give each name its type. `mismatch` is the error if their numbers differ."""
    if len(names) != len(types):
        p.fail(mismatch)
    return [name.resolve(type_) for name, type_ in zip(names, types, strict=True)]


def print_body(printer: Printer, region: Region, terminator: bool = True) -> None:
    """`{ ... }` after a space, without the entry block's arguments.

    With `terminator` false, one that has no operands or attributes is left out.
    """
    last = region.first_block and region.first_block.last_op
    printer.print_string(" ")
    printer.print_region(
        region,
        print_entry_block_args=False,
        print_empty_block=False,
        print_block_terminators=terminator or bool(last and last.operands),
    )


def replace_by_block(
    op: Operation,
    block: Block,
    rewriter: PatternRewriter,
    arguments: Sequence[SSAValue] = (),
) -> None:
    """Run one of the op's blocks in its place. What the block yields is its results."""
    terminator = block.last_op
    assert terminator is not None
    rewriter.inline_block(block, InsertPoint.before(op), arguments)
    results = tuple(terminator.operands)
    rewriter.erase(terminator)
    rewriter.replace(op, (), results)

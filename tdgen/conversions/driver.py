"""One walk over the IR that replaces each op for which there is a rule.

A rule emits new ops and returns what stands for the old op's results. The old ops stay
where they are until the walk is over, so rules can still look at the source.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar

from xdsl.context import Context
from xdsl.dialects.builtin import UNKNOWN_LOC
from xdsl.ir import Attribute, Block, BlockArgument, Operation, Region, SSAValue
from xdsl.rewriter import Rewriter
from xdsl.traits import is_side_effect_free

from tdgen import runtime as rt
from tdgen.conversions.extra_attributes import ExtraAttributes
from tdgen.conversions.refitting import refit
from tdgen.ir.context import layered
from tdgen.runtime import mlir
from tdgen.runtime.known_fields import require_known_fields
from tdgen.runtime.siblings import op_class
from tdgen.runtime.xdsl_private import set_arguments
from tdgen.transforms.orders import definitions_first

_Op = TypeVar("_Op", bound=Operation)
_Rule = TypeVar("_Rule", bound=Callable[..., Any])

CAST = "builtin.unrealized_conversion_cast"


class Rules(dict[str, Callable[[Any, rt.Op], Any]]):
    """The rule for each op's name."""

    def of(self, *names: str) -> Callable[[_Rule], _Rule]:
        def register(rule: _Rule) -> _Rule:
            self.update(dict.fromkeys(names, rule))
            return rule

        return register


class Driver:
    """Serves one run of a pass. As it is, it leaves every type alone."""

    # The op that is being converted, and the block that new ops go into.
    op: rt.Op
    block: Block

    def __init__(
        self,
        rules: Mapping[str, Callable[[Any, rt.Op], Any]],
        context: Context | None = None,
    ) -> None:
        self.rules = rules
        self.context = layered(context)
        self.extra_attributes = ExtraAttributes(self.context)
        # What stands for each value of the source that has been replaced.
        self.values: dict[SSAValue, Any] = {}
        # Values that the current block has computed, so that it computes them once.
        self.known: dict[Hashable, SSAValue] = {}
        # The ops of the source around `op`, outermost first.
        self.enclosing: list[Any] = []
        # Where each terminator of a spliced region goes on.
        self.exits: dict[Operation | None, Block] = {}
        # New ops go before this op of the source, until a rule enters another block.
        self._anchor: Operation | None = None
        self._emitted: list[Operation] = []
        # Those of them that the current rule has made itself.
        self._made: list[Operation] = []
        self._replaced: list[Operation] = []
        # How many of each block's first arguments have been replaced.
        self._replaced_arguments: dict[Block, int] = {}
        # Results that the source did not use either. Their ops are no leftovers.
        self._unused: list[SSAValue] = []

    def run(self, root: Operation) -> None:
        self.op = root  # type: ignore[assignment]
        for region in root.regions:
            self.convert_region(region)
        self._erase_source()
        self.tidy()
        refit(root, self.context)

    # ---- What a conversion decides

    def rule_for(self, op: Operation) -> Callable[[Self, rt.Op], Any] | None:
        """None keeps the op."""
        return self.rules.get(op.name)

    def part_types(self, types_: Iterable[Attribute]) -> list[Attribute]:
        """The types of the block arguments that carry values of these source types."""
        return list(types_)

    def parts(self, values: Iterable[SSAValue]) -> list[SSAValue]:
        """What a branch passes for these values of the source."""
        return [self.lowered(value) for value in values]

    def joined(
        self, types_: Iterable[Attribute], parts: Iterable[SSAValue]
    ) -> tuple[Any, ...]:
        """The inverse of `parts`."""
        return tuple(parts)

    def lowered(self, value: SSAValue) -> SSAValue:
        """The one value that stands for a value of the source."""
        found: SSAValue = self.values.get(value, value)
        return found

    def restored(self, value: SSAValue) -> SSAValue:
        """The same, for an op that is kept and so needs the source's type."""
        return self.lowered(value)

    def define(self, value: SSAValue, replacement: Any) -> None:
        is_op = isinstance(replacement, Operation)
        self.values[value] = replacement.results[0] if is_op else replacement

    # ---- The walk

    def convert_region(
        self, region: Region, on_entry: Callable[[Block], None] | None = None
    ) -> None:
        """Convert blocks where they are. `on_entry` does the first one's arguments."""
        outer = vars(self).get("block"), self._anchor, self.known
        for block in definitions_first(region):
            self.start(block)
            if on_entry and block is region.first_block:
                on_entry(block)
            else:
                self.convert_arguments(block)
            self.convert_ops(block)
        self.block, self._anchor, self.known = outer  # type: ignore[assignment]

    def splice(self, region: Region) -> None:
        """Move a region's blocks after the current one, and convert them there."""
        anchor, ordered = self._anchor, definitions_first(region)
        for block in ordered:
            self.enter(region.detach_block(block))
        for block in ordered:
            self.start(block)
            self.convert_arguments(block)
            self.convert_ops(block)
        self._anchor = anchor

    def start(self, block: Block) -> None:
        """Emit at the start of a block of the source."""
        self.block, self._anchor, self.known = block, block.first_op, {}

    def convert_arguments(self, block: Block) -> None:
        """A conversion of types overrides this, and calls `replace_arguments`."""

    def replace_arguments(
        self, block: Block, types: Iterable[Attribute]
    ) -> list[BlockArgument]:
        """New arguments for a block. The caller defines the old ones from them."""
        self._replaced_arguments[block] = len(block.args)
        numbered = enumerate(types, len(block.args))
        new = [BlockArgument(t, block, at, UNKNOWN_LOC) for at, t in numbered]
        # xDSL's own methods copy all the arguments for each one.
        set_arguments(block, [*block.args, *new])
        return new

    def convert_ops(self, block: Block) -> None:
        op = self._anchor
        while op is not None:
            self._anchor, following = op, op.next_op
            self.convert(op)
            op = following

    def convert(self, op: Operation, rule: Callable[..., Any] | None = None) -> None:
        """By `rule`, or else by the op's own."""
        self.enclosing.append(self.op)
        self.op = op  # type: ignore[assignment]
        if (rule := rule or self.rule_for(op)) is None:
            self.keep(op)
        elif not isinstance(op, rt.Op) and op.name != CAST:
            raise rt.OpError(
                op, "cannot be lowered, as its class is not a generated one"
            )
        else:
            self._replaced.append(op)
            require_known_fields(op)
            outer, self._made = self._made, []
            given = rule(self, self.op)
            # The rules for functions account for their attributes.
            if op.attributes and not mlir.implements(op, "FunctionOpInterface"):
                self.extra_attributes.hand_on(op, self._made)
            self._made = outer
            if not isinstance(given, tuple):
                given = () if given is None else (given,)
            for result, replacement in zip(op.results, given, strict=True):
                self.define(result, replacement)
                if result.first_use is None:
                    self._unused.append(result)
        self.op = self.enclosing.pop()

    def keep(self, op: Operation) -> None:
        operands = list(op.operands)
        if not self.values.keys().isdisjoint(operands):
            op.operands = [
                self.restored(value) if value in self.values else value
                for value in operands
            ]
        if op.parent is not self.block:
            op.detach()  # type: ignore[no-untyped-call]
            self._insert(op)
        for region in op.regions:
            self.convert_region(region)

    def inline(self, block: Block, arguments: Sequence[Any] = ()) -> Any:
        """Convert a nested block's ops into the current one, and give its terminator."""
        for argument, replacement in zip(block.args, arguments, strict=True):
            self.define(argument, replacement)
        *ops, terminator = block.ops
        for op in ops:
            self.convert(op)
        require_known_fields(terminator)
        self.extra_attributes.hand_on(terminator, ())
        return terminator

    # ---- Emitting

    def op_class(self, name: str) -> Any:
        """The bundled class, for whose fields rules are written; or else a loaded one."""
        try:
            return op_class(None, name)
        except StopIteration:
            if found := self.context.get_optional_op(name):
                return found
        raise self.op.op_error(f"cannot become '{name}' unless that is loaded")

    def emit(self, op: _Op) -> _Op:
        op.location = self.op.location
        self._insert(op)
        self._emitted.append(op)
        self._made.append(op)
        return op

    def value(self, op: Operation) -> SSAValue:
        return self.emit(op).results[0]

    def once(self, key: Hashable, make: Callable[[], Operation]) -> SSAValue:
        """The result of a pure op, which the block may already have."""
        if (found := self.known.get(key)) is None:
            found = self.known[key] = self.value(make())
        return found

    def enter(self, block: Block) -> tuple[BlockArgument, ...]:
        """Go on in a new block, after the current one. Gives its arguments."""
        assert self.block.parent is not None
        self.block.parent.insert_block_after(block, self.block)
        self.block, self.known = block, {}
        return block.args

    def _insert(self, op: Operation) -> None:
        if self._anchor is not None and self._anchor.parent is self.block:
            self.block.insert_op_before(op, self._anchor)
        else:
            self.block.add_op(op)

    # ---- Afterwards

    def _erase_source(self) -> None:
        # Inner ops come first, as an op drops the references of all that it holds.
        for op in reversed(self._replaced):
            op.detach()  # type: ignore[no-untyped-call]
            op.drop_all_references()
        for op in self._replaced:
            if any(result.first_use for result in op.results):
                raise rt.OpError(op, "cannot be lowered, as it comes after a use of it")
        for block, count in self._replaced_arguments.items():
            for argument in block.args[:count]:
                argument.erase()
            set_arguments(block, block.args[count:])
            for argument in block.args:
                argument.index -= count

    def tidy(self) -> None:
        """Drop the new casts between equal types, and the new ops that nothing uses."""
        stand_ins = (self.values[result] for result in self._unused)
        wanted = {v.owner for v in stand_ins if isinstance(v, SSAValue)}
        for op in reversed(self._emitted):
            if op.parent is None or not op.results:
                continue
            if op.name == CAST and op.operand_types == op.result_types:
                Rewriter.replace_op(op, (), op.operands)
                continue
            is_used = op in wanted or any(r.first_use for r in op.results)
            if not is_used and is_side_effect_free(op):
                Rewriter.erase_op(op)

"""Rewriting until nothing changes: dead ops go, ops fold, and patterns apply."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from xdsl.dialects.builtin import UnknownLoc
from xdsl.ir import Block, Operation, OpResult, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.rewriter import InsertPoint

from tdgen.diagnostics import TdgenError, note
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import blamed, error_at
from tdgen.ir.walks import ops_in
from tdgen.runtime.analyses import remembering
from tdgen.runtime.folding import is_constant
from tdgen.runtime.lanes import mask_of
from tdgen.runtime.ops.base import Op
from tdgen.runtime.xdsl_private import operands_of, ops_of, successors_of
from tdgen.transforms.effects import is_dead
from tdgen.transforms.folder import Folder
from tdgen.transforms.reachability import Reachability

Rules = Callable[[type[Operation]], Sequence[RewritePattern]]

# A set of rules that settles needs far fewer rewrites than this.
_REWRITES_PER_OP = 100
_LEAST_REWRITES = 5000
# An op that is rewritten more often may be climbing a chain, link by link. Its operands
# then go first, or each user of the chain would climb all of it again.
_LONGEST_CLIMB = 8


class Settings(NamedTuple):
    top_down: bool = True
    # How often to go over all ops at most, and how often to apply a rule in each round.
    # A negative number sets no limit.
    rounds: int = -1
    rewrites: int = -1


def rewrite_greedily(
    root: Operation, context: LayeredContext, rules: Rules, settings: Settings
) -> bool:
    """Rewrite the ops inside `root`. `rules` gives the patterns to try on a class.

    Returns whether the last round found nothing to do.
    """
    return _Driver(root, context, cache(rules), settings).run()


class _Rewriter(PatternRewriter):
    """Its `context` lets a pattern find the class of an op by name."""

    def __init__(self, context: LayeredContext) -> None:
        super().__init__(InsertPoint(Block()))
        self.context = context

    def inline_block(
        self,
        block: Block,
        insertion_point: InsertPoint,
        arg_values: Sequence[SSAValue] = (),
    ) -> None:
        # xDSL would replace the arguments without a word to their users.
        for argument, value in zip(block.args, arg_values, strict=bool(arg_values)):
            self.replace_all_uses_with(argument, value)
        super().inline_block(block, insertion_point)


class _Driver:
    def __init__(
        self, root: Operation, context: LayeredContext, rules: Rules, settings: Settings
    ) -> None:
        self._root = root
        self._rules = rules
        self._settings = settings
        self._folder = Folder(context, root)
        # The last entry is next. A dictionary, since ops also leave from the middle.
        self._pending: dict[Operation, None] = {}
        # These wait until nothing else does, as a switch has many successors to hear of.
        self._branches: dict[Operation, None] = {}
        self._reachability = Reachability()
        # The blocks that may have lost a branch to them.
        self._doubtful: list[Block] = []
        # How many ops each new one has been before.
        self._ancestors: dict[Operation, int] = {}
        self._current = root
        self._budget = _LEAST_REWRITES + _REWRITES_PER_OP * len(ops_in(root))
        self._allowed = settings.rewrites
        self._recent: deque[str] = deque(maxlen=1000)
        self._rewriter = _Rewriter(context)
        self._rewriter.operation_insertion_handler.append(self._inserted)
        self._rewriter.operation_modification_handler.append(self._modified)
        self._rewriter.operation_removal_handler.append(self._removed)

    def run(self) -> bool:
        changed, rounds = True, self._settings.rounds
        while changed and rounds:
            rounds -= 1
            with remembering():
                changed = self._round()
        return not changed

    def _round(self) -> bool:
        changed = self._erase_unreachable()
        self._gather()
        self._allowed = self._settings.rewrites
        while (queue := self._pending or self._branches) and self._allowed:
            changed |= self._visit(queue.popitem()[0])
            # Values may use themselves in such blocks, and then no rule would settle.
            while self._doubtful:
                block = self._doubtful.pop()
                self._erase(self._reachability.lost_with(block))
                if len([*islice(block.uses, 2)]) == 1:
                    self._revisit_branches_to(block)
        return changed

    def _erase_unreachable(self) -> bool:
        owners = [op for op in ops_in(self._root, inner_first=True) if op.regions]
        regions = [region for op in (*owners, self._root) for region in op.regions]
        lost = [b for region in regions for b in self._reachability.lost_in(region)]
        self._erase(lost)
        self._doubtful.clear()
        return bool(lost)

    def _erase(self, blocks: list[Block]) -> None:
        for block in blocks:
            for op in ops_of(block):
                self._removed(op)
        # They may use each other's values, so no block can be erased by itself.
        for block in blocks:
            if block.parent is not None:
                block.parent.detach_block(block)
            block.drop_all_references()

    def _gather(self) -> None:
        self._folder.forget_all()
        for op in ops_in(self._root):
            if is_constant(op):
                self._folder.share(op, self._rewriter)
        top_down = self._settings.top_down
        ops = ops_in(self._root, inner_first=not top_down)
        self._pending = dict.fromkeys(reversed(ops) if top_down else ops)

    def _visit(self, op: Operation) -> bool:
        if op.parent is None or op.parent.parent is None or op is self._root:
            return False
        self._current, rewriter = op, self._rewriter
        rewriter.has_done_action, successors = False, successors_of(op)
        try:
            rule = self._rewrite(op, rewriter)
        except Exception as problem:
            raise blamed(op, problem) from problem
        if rule:
            self._doubtful += successors
            self._recent.append(rule)
            self._allowed -= 1
            self._budget -= 1
            if self._budget < 0:
                raise self._endless(op)
        return rewriter.has_done_action

    def _rewrite(self, op: Operation, rewriter: PatternRewriter) -> str | None:
        """The name of the rule that changed `op`, if one did."""
        if is_dead(op):
            rewriter.erase(op)
            return None
        if mask_of(op) is not None:
            return None
        rewriter.insertion_point = InsertPoint.before(op)
        if not is_constant(op):
            self._folder.fold(op, rewriter)
            if rewriter.has_done_action:
                return f"the fold of '{op.name}'"
        for pattern in self._rules(type(op)):
            pattern.match_and_rewrite(op, rewriter)
            if rewriter.has_done_action:
                return _name_of(pattern, op)
        return None

    def _inserted(self, op: Operation) -> None:
        for new in (op, *ops_in(op)) if op.regions else (op,):
            if isinstance(new.location, UnknownLoc):
                new.location = self._current.location
            self._adopt(new)
            self._pending[new] = None
        self._ancestors[op] = self._ancestors.get(self._current, 0) + 1
        if self._ancestors[op] > _LONGEST_CLIMB:
            for value in operands_of(op):
                if isinstance(value, OpResult) and value.op in self._pending:
                    self._pending[value.op] = self._pending.pop(value.op)

    def _adopt(self, op: Operation) -> None:
        """A default hook may make a bundled op, where the IR has a loaded class for it."""
        if type(op).__module__.startswith("tdgen.dialects."):
            found = self._rewriter.context.find_op(op.name, custom=False)
            if found and found[0] is not type(op) and issubclass(found[0], Op):
                op.__class__ = found[0]
                found[0].layout.prepare(op)

    def _modified(self, op: Operation) -> None:
        self._folder.forget(op)
        self._pending[op] = None

    def _removed(self, op: Operation) -> None:
        self._doubtful += successors_of(op)
        # A block that is left with only its terminator may be passed over.
        if (
            (block := op.parent)
            and block.first_use
            and len([*islice(block.ops, 3)]) == 2
        ):
            self._revisit_branches_to(block)
        for old in (op, *ops_in(op)) if op.regions else (op,):
            for value in operands_of(old):
                if isinstance(value, OpResult) and value.op.parent is not None:
                    self._pending[value.op] = None
        for old in (op, *ops_in(op)) if op.regions else (op,):
            self._folder.forget(old)
            self._pending.pop(old, None)

    def _revisit_branches_to(self, block: Block) -> None:
        self._branches.update((use.operation, None) for use in block.uses)

    def _endless(self, op: Operation) -> TdgenError:
        names = ", ".join(sorted(set(self._recent)))
        hint = note("each rewrite must bring the IR closer to a final form")
        return error_at(op, f"the rewrites never settle: {names}", hint)


def _name_of(pattern: RewritePattern, op: Operation) -> str:
    name = getattr(pattern, "name", type(pattern).__name__)
    return f"the canonicalizer of '{op.name}'" if name.startswith("_") else str(name)

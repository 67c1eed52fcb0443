"""Folding ops, and keeping each constant once, at the start of its function."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any

from xdsl.ir import Attribute, Block, Operation, OpResult, SSAValue
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint
from xdsl.traits import Commutative

from tdgen.ir.context import LayeredContext
from tdgen.ir.kinds import kind_of
from tdgen.runtime.folding import constant_of, is_constant
from tdgen.runtime.known_fields import unknown_field
from tdgen.runtime.lanes import depends_on_active_lanes
from tdgen.runtime.xdsl_private import operands_of

_Folded = Sequence[Attribute | SSAValue]


class Folder:
    def __init__(self, context: LayeredContext, root: Operation) -> None:
        self._context = context
        self._root = root
        self._known: dict[Hashable, Operation] = {}
        self._keys: dict[Operation, Hashable] = {}

    def share(self, op: Operation, rewriter: PatternRewriter) -> None:
        """Move a constant up to the others, or replace it by an equal one there."""
        if op in self._keys or len(op.results) != 1 or op.operands:
            return
        home = self._home(op)
        named = (*sorted(op.properties.items()), *sorted(op.attributes.items()))
        key = (home, op.name, op.results[0].type, named)
        first = self._known.get(key)
        if first is not None and first.parent is home:
            rewriter.replace(op, (), first.results)
            return
        self._known[key], self._keys[op] = op, key
        before = op.prev_op
        if op.parent is not home or not (before is None or before in self._keys):
            op.detach()  # type: ignore[no-untyped-call]
            _prepend(home, op)

    def forget(self, op: Operation) -> None:
        key = self._keys.pop(op, None)
        if self._known.get(key) is op:
            del self._known[key]

    def forget_all(self) -> None:
        self._known.clear()
        self._keys.clear()

    def fold(self, op: Operation, rewriter: PatternRewriter) -> None:
        operands = operands_of(op)
        # In a graph, an op may use its own result, and no fold expects that.
        if op.results and op.results[0] in operands:
            return
        constants = [*map(constant_of, operands)]
        fold: Any = "fold" in kind_of(type(op)).methods and op.fold  # type: ignore[attr-defined]
        folded = fold(constants) if fold else None
        if folded is None or folded is False:
            folded = None if unknown_field(op) else _fold_by_traits(op, constants)
        if folded is None:
            return
        if isinstance(folded, Attribute | SSAValue):
            folded = (folded,)
        if folded is True or not folded or folded[0] is op.results[0]:
            rewriter.notify_op_modified(op)
        else:
            self._replace(op, folded, rewriter)

    def _replace(
        self, op: Operation, folded: _Folded, rewriter: PatternRewriter
    ) -> None:
        made, values = [], []
        for result, item in zip(op.results, folded, strict=True):
            if isinstance(item, Attribute):
                constant = self._materialize(op, item, result.type)
                if constant is None:
                    return
                made.append(constant)
                item = constant.results[0]
            if item.type != result.type:
                raise ValueError(f"folds to a '{item.type}', but gives '{result.type}'")
            values.append(item)
        rewriter.insert(made, InsertPoint.before(op))
        rewriter.replace(op, (), values)

    def _materialize(
        self, op: Operation, value: Attribute, type: Attribute
    ) -> Operation | None:
        sources = [v.op for v in operands_of(op) if isinstance(v, OpResult)]
        names = [o.name for o in (op, *filter(is_constant, sources))]
        for name in (*names, value.name, "arith"):
            for package in self._context.packages(name.partition(".")[0]):
                make = getattr(package, "materialize_constant", None)
                made: Operation | None = make(value, type) if make else None
                if made is not None:
                    return made
        return None

    def _home(self, op: Operation) -> Block:
        """The entry block of the nearest region that a constant cannot leave."""
        while True:
            region, owner = op.parent_region(), op.parent_op()
            assert region is not None and region.first_block and owner is not None
            if owner is self._root or _keeps_constants(type(owner)):
                return region.first_block
            op = owner


@cache
def _keeps_constants(cls: type[Operation]) -> bool:
    kind = kind_of(cls)
    # The body of a launch becomes a function of its own.
    is_unknown = cls.name == "builtin.unregistered"
    return kind.is_isolated or kind.is_foreign or is_unknown or cls.name == "gpu.launch"


def _prepend(block: Block, op: Operation) -> None:
    if block.first_op is None:
        block.add_op(op)
    else:
        block.insert_op_before(op, block.first_op)


def _fold_by_traits(op: Operation, constants: list[Attribute | None]) -> Any:
    operands, traits = operands_of(op), kind_of(type(op)).interfaces
    if _commutes(type(op)):
        is_fixed = [constant is not None for constant in constants]
        if is_fixed != sorted(is_fixed):
            order = sorted(range(len(operands)), key=is_fixed.__getitem__)
            op.operands = [operands[index] for index in order]
            return True
    is_cast = "CastOpInterface" in traits or op.name == _UNREALIZED
    if is_cast and operands and op.operand_types == op.result_types:
        return operands
    inner = operands[0].owner if operands else None
    is_repeat = isinstance(inner, Operation) and inner.name == op.name
    if op.name == _UNREALIZED and is_repeat:
        assert isinstance(inner, Operation)
        if tuple(inner.results) == operands and inner.operand_types == op.result_types:
            return operands_of(inner)
    if "IsIdempotent" in traits and len(operands) == 2 and operands[0] is operands[1]:
        return operands[0]
    if is_repeat and len(operands) == 1:
        assert isinstance(inner, Operation)
        if inner.properties != op.properties or len(inner.operands) != 1:
            return None
        if inner.parent is not op.parent and depends_on_active_lanes(op):
            return None
        if "IsIdempotent" in traits:
            return operands[0]
        if "IsInvolution" in traits:
            return operands_of(inner)[0]
    return None


_UNREALIZED = "builtin.unrealized_conversion_cast"


@cache
def _commutes(cls: type[Operation]) -> bool:
    return cls.has_trait(Commutative, value_if_unregistered=False)

"""Verification in MLIR's order: an op's own invariants, what it holds, then dominance."""

from functools import cache
from typing import NamedTuple

from xdsl import traits
from xdsl.dialects.builtin import StringAttr, UnregisteredOp
from xdsl.ir import Block, Operation, Region
from xdsl.irdl import IRDLOperation

from tdgen.diagnostics import TdgenError, error, note
from tdgen.ir import hosts
from tdgen.ir.context import LayeredContext
from tdgen.ir.dominance import verify_uses
from tdgen.ir.places import blamed, op_error, op_name, span_of
from tdgen.runtime.symbol_tables import SymbolTables


class _Kind(NamedTuple):
    is_terminator: bool
    needs_terminators: bool
    is_symbol_table: bool
    is_checked_last: bool


@cache
def _kind(op: type[Operation]) -> _Kind:
    def has(trait: type[traits.OpTrait]) -> bool:
        return op.has_trait(trait, value_if_unregistered=False)

    # xDSL's own verifiers check isolation and symbols too, but blame the outer op.
    checks_inside = has(traits.IsolatedFromAbove) or has(traits.SymbolTable)
    repair = hosts.repair_for(op)
    is_stock = issubclass(op, IRDLOperation) and not repair.verify
    return _Kind(
        is_terminator=has(traits.IsTerminator),
        needs_terminators=not op.has_trait(traits.NoTerminator),
        is_symbol_table=has(traits.SymbolTable),
        is_checked_last=is_stock and checks_inside,
    )


def verify_module(root: Operation, context: LayeredContext) -> None:
    """Raises `TdgenError` at the first fault."""
    verifier = _Verifier(context)
    try:
        verifier.verify(root)
        verify_uses(root)
    except TdgenError:
        raise
    except Exception as problem:
        raise blamed(root, problem) from problem
    for op in verifier.postponed:
        verifier.verify_invariants(op)


class _Verifier:
    def __init__(self, context: LayeredContext) -> None:
        self._attribute_verifier = cache(context.attribute_verifier)
        self.postponed: list[Operation] = []

    def verify(self, op: Operation) -> None:
        kind = _kind(type(op))
        if op.attributes:
            self._verify_discardable(op)
        if kind.is_checked_last:
            self.postponed.append(op)
        else:
            self.verify_invariants(op)
        if kind.is_terminator and op.next_op is not None:
            raise op_error(op, "must be the last operation in the parent block")
        if op.regions:
            self._verify_regions(op, kind)

    def verify_invariants(self, op: Operation) -> None:
        try:
            hosts.verify_invariants(op)
        except Exception as problem:
            raise blamed(op, problem) from problem

    def _verify_discardable(self, op: Operation) -> None:
        for name, value in sorted(op.attributes.items()):
            dialect, dot, _ = name.partition(".")
            if dot and (check := self._attribute_verifier(dialect)):
                try:
                    check(op, name, value)
                except Exception as problem:
                    raise blamed(op, problem) from problem

    def _verify_regions(self, op: Operation, kind: _Kind) -> None:
        for region in op.regions:
            entry = region.first_block
            if entry is not None and entry.first_use is not None:
                message = "entry block of region may not have predecessors"
                raise error(message, span_of(op))
            needs_terminator = kind.needs_terminators or entry is not region.last_block
            for block in region.blocks:
                for nested in block.ops:
                    self.verify(nested)
                    if nested.successor_uses:
                        _verify_branch(nested, region)
                if needs_terminator:
                    _verify_terminated(block, op)
        if kind.is_symbol_table:
            _verify_symbols(op)
        if verify_regions := getattr(op, "verify_regions", None):
            try:
                verify_regions()
            except Exception as problem:
                raise blamed(op, problem) from problem


def _verify_branch(op: Operation, region: Region) -> None:
    if op.next_op is not None:
        message = "operation with block successors must terminate its parent block"
        raise error(message, span_of(op))
    if any(successor.parent is not region for successor in op.successors):
        raise op_error(op, "branching to block of a different region")


def _verify_terminated(block: Block, owner: Operation) -> None:
    last = block.last_op
    if last is None:
        raise error("empty block: expect at least a terminator", span_of(owner))
    if not (_kind(type(last)).is_terminator or isinstance(last, UnregisteredOp)):
        raise error(f"block with no terminator, has '{op_name(last)}'", span_of(last))


def _verify_symbols(table: Operation) -> None:
    if len(table.regions) != 1 or len(table.regions[0].blocks) != 1:
        message = (
            "Operations with a 'SymbolTable' must have exactly one region of one block"
        )
        raise op_error(table, message)
    symbols: dict[str, Operation] = {}
    for op in table.regions[0].block.ops:
        name = op.get_attr_or_prop("sym_name")
        if isinstance(name, StringAttr) and symbols.setdefault(name.data, op) is not op:
            first = note(
                "see existing symbol definition here", span_of(symbols[name.data])
            )
            raise error(
                f"redefinition of symbol named '{name.data}'", span_of(op), first
            )
    _verify_symbol_uses(table, symbols, SymbolTables())


def _verify_symbol_uses(
    outer: Operation, symbols: dict[str, Operation], tables: SymbolTables
) -> None:
    for block in (block for region in outer.regions for block in region.blocks):
        for op in block.ops:
            kind: type[Operation] = type(op)
            if verify := hosts.repair_for(kind).verify_symbol_uses:
                verify(op, symbols)
            elif verify_uses := getattr(op, "verify_symbol_uses", None):
                try:
                    verify_uses(tables)
                except Exception as problem:
                    raise blamed(op, problem) from problem
            if op.regions and not _kind(kind).is_symbol_table:
                _verify_symbol_uses(op, symbols, tables)

"""Verification in MLIR's order: an op's own invariants, what it holds, then dominance."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Block, Operation, Region

from tdgen.diagnostics import TdgenError, note
from tdgen.ir import builtin_ops
from tdgen.ir.context import LayeredContext
from tdgen.ir.dominance import verify_uses
from tdgen.ir.kinds import Kind, kind_of
from tdgen.ir.places import blamed, error_at, op_error, span_of
from tdgen.ir.walks import blocks_of, children
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.errors import op_name
from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.traits import UnknownRegions
from tdgen.runtime.symbol_tables import SymbolRef, SymbolTables, path_of, symbol_name
from tdgen.runtime.xdsl_private import operands_of, ops_of, successors_of, type_of

_SYMBOL_USER = "SymbolUserAttrInterface"


def verify_foreign(ops: Sequence[Operation]) -> None:
    """Run the verifiers of ops that were written by hand on xDSL."""
    for op in ops:
        try:
            op.verify_()
        except Exception as problem:
            raise blamed(op, problem) from problem


def verify_module(
    root: Operation,
    context: LayeredContext,
    foreign: Callable[[Sequence[Operation]], None] = verify_foreign,
) -> None:
    """Raises `TdgenError` at the first fault.

    Foreign ops go to `foreign`, last: their verifiers look at the ops inside them too,
    and would take the blame for those.
    """
    if root.parent is None:
        context.memo.symbols.clear()
    verifier = _Verifier(context, _Tables(root, context.memo.symbols))
    try:
        verifier.verify(root)
        verifier.verify_symbol_uses()
        verify_uses(root)
    except TdgenError:
        raise
    except Exception as problem:
        raise blamed(root, problem) from problem
    if verifier.foreign_ops:
        foreign(verifier.foreign_ops)


class _Tables(SymbolTables):
    """Remembers the tables around `root`, as a pipeline verifies each function apart."""

    def __init__(self, root: Operation, around: dict[Operation, SymbolTables]) -> None:
        super().__init__()
        self._root, self._around = root, around

    def lookup_in(self, table: Operation, ref: SymbolRef) -> Operation | None:
        if self._root.parent is None or self._root.is_ancestor(table):
            return super().lookup_in(table, ref)
        found = self._around.setdefault(table, SymbolTables()).lookup_in(table, ref)
        if found is None or not _is_at(found, path_of(ref), table):
            self._around[table] = SymbolTables()
            return self._around[table].lookup_in(table, ref)
        return found


def _is_at(symbol: Operation | None, path: Sequence[str], table: Operation) -> bool:
    for name in reversed(path):
        if symbol is None or symbol_name(symbol) != name:
            return False
        symbol = symbol.parent_op()
    return symbol is table


class _Verifier:
    def __init__(self, context: LayeredContext, symbols: SymbolTables) -> None:
        self._attribute_verifier = cache(context.attribute_verifier)
        self._argument_verifier = cache(context.argument_verifier)
        self._newer_hint = context.newer_hint
        context.memo.trim()
        self._verified = context.memo.verified
        self._symbols = symbols
        self._later: list[tuple[Operation, Callable[[], None]]] = []
        self.foreign_ops: list[Operation] = []

    def verify(self, op: Any) -> None:
        cls: type[Operation] = type(op)
        kind = kind_of(cls)
        try:
            if op.attributes:
                self._verify_discardable(op)
            elif kind.is_self_contained and not (op.regions or successors_of(op)):
                self._verify_once(op)
                return
            if kind.is_foreign:
                self.foreign_ops.append(op)
            elif kind.dialect == "builtin" and cls in builtin_ops.VERIFIERS:
                builtin_ops.VERIFIERS[cls](op)
            else:
                op.verify_()
            if kind.is_terminator and op.next_op is not None:
                raise op_error(op, "must be the last operation in the parent block")
            if "verify_symbol_uses" in kind.methods:
                self._later.append((op, partial(op.verify_symbol_uses, self._symbols)))
            if op.regions:
                if "FunctionOpInterface" in kind.interfaces:
                    self._verify_signature_attributes(op)
                self._verify_regions(op, kind)
            if "verify_regions" in kind.methods:
                op.verify_regions()
        except TdgenError:
            raise
        except Exception as problem:
            is_odd = (
                isinstance(op, Op) and op.properties.keys() - op.layout.property_names
            )
            hints = self._newer_hint(kind.dialect) if is_odd else ()
            raise blamed(op, problem, *hints) from problem

    def _verify_once(self, op: Operation) -> None:
        """Unrolled code has many ops that differ only in which values they use."""
        properties, operands = op.properties, operands_of(op)
        parts = (*map(type_of, operands + op.results), *properties.values())
        key = (type(op), len(operands), *properties, *map(id, parts))
        if key not in self._verified:
            op.verify_()
            self._verified[key] = parts

    def verify_symbol_uses(self) -> None:
        """After all ops, so that whatever a reference leads to is known to be sound."""
        for op, check in self._later:
            try:
                check()
            except Exception as problem:
                raise blamed(op, problem) from problem

    def _verify_discardable(self, op: Operation) -> None:
        for name, value in sorted(op.attributes.items()):
            dialect, dot, _ = name.partition(".")
            if dot and (check := self._attribute_verifier(dialect)):
                check(op, name, value)
            if isinstance(value, Definition) and _SYMBOL_USER in value.interfaces:
                self._later.append((op, partial(value.verify_use, op)))

    def _verify_signature_attributes(self, op: Any) -> None:
        for role, field in (("argument", "arg_attrs"), ("result", "res_attrs")):
            for index, entry in enumerate(op.get_attr_or_prop(field) or ()):
                for name, value in entry.data.items():
                    if check := self._argument_verifier(name.partition(".")[0]):
                        check(op, role, index, name, value)

    def _verify_regions(self, op: Operation, kind: Kind) -> None:
        is_graph = kind.has_graph_regions and not (
            isinstance(op, UnregisteredOp) or op.has_trait(UnknownRegions)
        )
        for index, region in enumerate(op.regions):
            blocks = blocks_of(region)
            if is_graph and len(blocks) > 1:
                message = f"expects graph region #{index} to have 0 or 1 blocks"
                raise op_error(op, message)
            if blocks and blocks[0].first_use is not None:
                raise error_at(op, "entry block of region may not have predecessors")
            for block in blocks:
                for nested in ops_of(block):
                    self.verify(nested)
                    if successors_of(nested):
                        _verify_branch(nested, region)
                if kind.needs_terminators or len(blocks) > 1:
                    _verify_terminated(block, op)
        if kind.is_symbol_table:
            self._verify_symbol_table(op)

    def _verify_symbol_table(self, table: Operation) -> None:
        for what, count in (
            ("region", len(table.regions)),
            ("block", len(table.regions[0].blocks)),
        ):
            if count != 1:
                message = "Operations with a 'SymbolTable' must have exactly one"
                raise op_error(table, f"{message} {what}")
        symbols = self._symbols.symbols(table)
        for op in children(table):
            name = symbol_name(op)
            if name is not None and symbols[name] is not op:
                first = span_of(symbols[name])
                raise error_at(
                    op,
                    f"redefinition of symbol named '{name}'",
                    note("see existing symbol definition here", first),
                )


def _verify_branch(op: Operation, region: Region) -> None:
    if op.next_op is not None:
        message = "operation with block successors must terminate its parent block"
        raise error_at(op, message)
    if any(successor.parent is not region for successor in successors_of(op)):
        raise op_error(op, "branching to block of a different region")


def _verify_terminated(block: Block, owner: Operation) -> None:
    last = block.last_op
    if last is None:
        raise error_at(owner, "empty block: expect at least a terminator")
    if not (kind_of(type(last)).is_terminator or isinstance(last, UnregisteredOp)):
        raise error_at(last, f"block with no terminator, has '{op_name(last)}'")

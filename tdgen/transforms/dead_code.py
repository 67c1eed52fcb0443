"""Removing blocks that are never reached, and symbols that are never named."""

import re
from collections.abc import Iterator

from xdsl.dialects import builtin
from xdsl.ir import Operation, ParametrizedAttribute, Region
from xdsl.rewriter import Rewriter

from tdgen.ir.dominators import depth_first
from tdgen.ir.kinds import kind_of
from tdgen.ir.places import op_error
from tdgen.ir.walks import blocks_of, children, ops_in
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.symbol_tables import (
    SymbolTables,
    nearest_table,
    path_of,
    symbol_name,
)


def simplify_regions(root: Operation) -> bool:
    """Erase the unreachable blocks in `root`. Returns whether there were any."""
    owners = [op for op in (*ops_in(root, inner_first=True), root) if op.regions]
    return bool(sum(_erase_unreachable(r) for op in owners for r in op.regions))


def _erase_unreachable(region: Region) -> bool:
    entry = region.first_block
    if entry is None or entry.next_block is None:
        return False
    reached = depth_first(entry)
    lost = [block for block in blocks_of(region) if block not in reached]
    # They may use each other's values, so all uses go before any block does.
    for block in lost:
        region.detach_block(block)
        block.drop_all_references()
    return bool(lost)


def erase_unused_symbols(table: Operation) -> None:
    """Erase the symbols in `table` that nothing outside can see or reach."""
    if not kind_of(type(table)).is_symbol_table:
        message = (
            "was scheduled to run under SymbolDCE, but does not define a symbol table"
        )
        raise op_error(table, message)
    live = _Liveness()
    live.enter(table, is_hidden=table.parent is None or _visibility(table) == "private")
    for op in ops_in(table, inner_first=True):
        owner = op.parent_op()
        in_table = owner is not None and kind_of(type(owner)).is_symbol_table
        if in_table and op not in live.ops and owner in live.tables:
            Rewriter.erase_op(op)


class _Liveness:
    def __init__(self) -> None:
        self.ops: set[Operation] = set()
        self.tables: set[Operation] = set()
        self._symbols = SymbolTables()

    def enter(self, root: Operation, is_hidden: bool) -> None:
        pending = [*self._roots(root, is_hidden)]
        while pending:
            op = pending.pop()
            if op in self.ops:
                continue
            self.ops.add(op)
            pending += self._named_by(op)
            if kind_of(type(op)).is_symbol_table:
                hidden = is_hidden or _visibility(op) == "private"
                pending += self._roots(op, hidden or symbol_name(op) is None)
            else:
                pending += children(op)

    def _roots(self, table: Operation, is_hidden: bool) -> Iterator[Operation]:
        self.tables.add(table)
        yield from self._named_by(table, table)
        for op in children(table):
            visibility = _visibility(op)
            is_private = visibility == "private" or (
                is_hidden and visibility == "nested"
            )
            is_used = any(result.first_use for result in op.results)
            if symbol_name(op) is None or not is_private or is_used:
                yield op

    def _named_by(
        self, op: Operation, table: Operation | None = None
    ) -> Iterator[Operation]:
        table = table or nearest_table(op.parent_op())
        for value in (*op.properties.values(), *op.attributes.values()):
            for reference in _references(value):
                found = table
                for name in path_of(reference):
                    found = found and self._symbols.lookup_in(found, name)
                    if found:
                        yield found


def _visibility(op: Operation) -> str:
    stated = op.get_attr_or_prop("sym_visibility")
    return stated.data if isinstance(stated, builtin.StringAttr) else "public"


def _references(value: object) -> Iterator[builtin.SymbolRefAttr]:
    parts: object = ()
    match value:
        case builtin.SymbolRefAttr():
            yield value
        case builtin.UnregisteredAttr():
            names = _SYMBOL.findall(value.value.data)
            yield from (builtin.SymbolRefAttr(name.strip('"')) for name in names)
        case builtin.ArrayAttr() | list() | tuple():
            parts = value
        case builtin.DictionaryAttr():
            parts = value.data.values()
        case Definition():
            parts = value.values.values()
        case ParametrizedAttribute():
            parts = value.parameters
    for part in parts:  # type: ignore[attr-defined]
        yield from _references(part)


# An attribute that is kept as text may name symbols too.
_SYMBOL = re.compile(r'@([\w$.]+|"[^"]*")')

"""Removing the symbols that are never named."""

import re
from collections.abc import Iterator

from xdsl.dialects import builtin
from xdsl.ir import Operation, ParametrizedAttribute
from xdsl.rewriter import Rewriter
from xdsl.traits import SymbolOpInterface
from xdsl.utils.lexer import Input
from xdsl.utils.mlir_lexer import StringLiteral

from tdgen.ir.kinds import kind_of
from tdgen.ir.places import op_error
from tdgen.ir.walks import children, ops_in
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.symbol_tables import (
    SymbolTables,
    nearest_table,
    path_of,
    symbol_name,
)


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
            if is_used or not (is_private and _is_discardable(op)):
                yield op

    def _named_by(
        self, op: Operation, table: Operation | None = None
    ) -> Iterator[Operation]:
        table = table or nearest_table(op.parent_op())
        named = (*op.properties.values(), *op.attributes.values())
        for value in (*named, *{*op.result_types}):
            for reference in _references(value):
                found = table
                for name in path_of(reference):
                    found = found and self._symbols.lookup_in(found, name)
                    if found:
                        yield found


def _is_discardable(op: Operation) -> bool:
    """An op that merely has a `sym_name` may do anything when it runs."""
    is_symbol = op.has_trait(SymbolOpInterface, value_if_unregistered=False)
    return is_symbol and symbol_name(op) is not None


def _visibility(op: Operation) -> str:
    stated = op.get_attr_or_prop("sym_visibility")
    return stated.data if isinstance(stated, builtin.StringAttr) else "public"


def _references(value: object) -> Iterator[builtin.SymbolRefAttr]:
    parts: object = ()
    match value:
        case builtin.SymbolRefAttr():
            yield value
        case builtin.UnregisteredAttr():
            for path in _PATH.findall(value.value.data):
                root, *nested = map(_name, re.findall(_SYMBOL, path))
                yield builtin.SymbolRefAttr(root, nested)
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


def _name(symbol: str) -> str:
    if not symbol.startswith('@"'):
        return symbol[1:]
    return str(StringLiteral(1, len(symbol), Input(symbol, "")).string_contents)


# An attribute that is kept as text may name symbols too.
_SYMBOL = r'@(?:[\w$.]+|"(?:[^"\\]|\\.)*")'
_PATH = re.compile(rf"{_SYMBOL}(?:\s*::\s*{_SYMBOL})*")

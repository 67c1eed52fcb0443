"""Finding the op that a symbol reference names."""

from xdsl.dialects.builtin import StringAttr, SymbolRefAttr
from xdsl.ir import Operation
from xdsl.traits import SymbolTable

SymbolRef = SymbolRefAttr | StringAttr | str


def is_symbol_table(op: Operation) -> bool:
    return op.has_trait(SymbolTable, value_if_unregistered=False)


def symbol_name(op: Operation) -> str | None:
    """The name that `op` defines, if any."""
    name = op.get_attr_or_prop("sym_name")
    return name.data if isinstance(name, StringAttr) else None


def nearest_table(op: Operation | None) -> Operation | None:
    """`op` if it is a symbol table, or else the nearest one around it."""
    while op is not None and not is_symbol_table(op):
        op = op.parent_op()
    return op


def path_of(ref: SymbolRef) -> tuple[str, ...]:
    """The names in `@a::@b`, outermost first."""
    if isinstance(ref, SymbolRefAttr):
        return (ref.root_reference.data, *(n.data for n in ref.nested_references.data))
    return (ref if isinstance(ref, str) else ref.data,)


class SymbolTables:
    """Indexes each table on first use, so make a new one after changing symbols."""

    def __init__(self) -> None:
        self._tables: dict[Operation, dict[str, Operation]] = {}

    def lookup(self, op: Operation, ref: SymbolRef) -> Operation | None:
        """What `ref` names in the nearest table: `op` itself, or one around it."""
        table = nearest_table(op)
        return None if table is None else self.lookup_in(table, ref)

    def lookup_in(self, table: Operation, ref: SymbolRef) -> Operation | None:
        """What `ref` names in `table`."""
        found: Operation | None = table
        for name in path_of(ref):
            if found is None or not is_symbol_table(found):
                return None
            found = self.symbols(found).get(name)
        return found

    def symbols(self, table: Operation) -> dict[str, Operation]:
        """The symbols directly in `table`. Of two with one name, the first counts."""
        if table not in self._tables:
            symbols = self._tables[table] = {}
            for block in (b for region in table.regions for b in region.blocks):
                for op in block.ops:
                    if (name := symbol_name(op)) is not None:
                        symbols.setdefault(name, op)
        return self._tables[table]

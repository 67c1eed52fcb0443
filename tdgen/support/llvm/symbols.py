"""Finding the function or global that an op names."""

from weakref import WeakKeyDictionary, ref

from xdsl.ir import Block, Operation
from xdsl.traits import SymbolTable

# Every call looks its callee up, so a table is not scanned while its index holds true.
_INDEXES: "WeakKeyDictionary[Block, dict[str, ref[Operation]]]" = WeakKeyDictionary()


def symbol_name(op: Operation) -> str:
    return str(getattr(op.get_attr_or_prop("sym_name"), "data", ""))


def enclosing_table(op: Operation) -> Block | None:
    """The block of the nearest symbol table around `op`."""
    while (parent := op.parent_op()) is not None:
        if parent.has_trait(SymbolTable, value_if_unregistered=False):
            return op.parent
        op = parent
    return None


def look_up(table: Block, name: str) -> Operation | None:
    known = _INDEXES.get(table, {}).get(name)
    found = known() if known else None
    if found is None or found.parent is not table or symbol_name(found) != name:
        index = _INDEXES[table] = {symbol_name(op): ref(op) for op in table.ops}
        found = index[name]() if name in index else None
    return found

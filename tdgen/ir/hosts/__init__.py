"""Repairs to xDSL's own ops, where they would read, check or print unlike MLIR's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from xdsl.ir import Operation
from xdsl.irdl import IRDLOperation
from xdsl.parser import Parser
from xdsl.printer import Printer

_REPAIRED_DIALECTS = ("affine", "arith", "builtin", "func", "memref", "scf", "vector")
_DEFAULT_DIALECTS = {"builtin.module": "builtin", "func.func": "func"}


@dataclass(frozen=True)
class Repair:
    """Each function that is given replaces the op's own."""

    parse: Callable[[Parser], Operation] | None = None
    print: Callable[[Any, Printer], None] | None = None
    verify: Callable[[Any], None] | None = None
    verify_symbol_uses: Callable[[Any, Mapping[str, Operation]], None] | None = None
    # False for an op whose custom form would lose something; it prints generically.
    is_printable: Callable[[Any], bool] = lambda op: True
    # Properties in MLIR that xDSL's class would refuse; it holds them as attributes.
    extra_properties: tuple[str, ...] = ()


_NO_REPAIR = Repair()


@cache
def repair_for(kind: type[Operation]) -> Repair:
    dialect = kind.name.partition(".")[0]
    if dialect not in _REPAIRED_DIALECTS or not is_stock(kind):
        return _NO_REPAIR
    repair: Repair = import_module(f"{__name__}.{dialect}").REPAIRS.get(
        kind, _NO_REPAIR
    )
    return repair


@cache
def has_syntax(kind: type[Operation]) -> bool:
    """Whether the op has a custom form."""
    is_written = kind.print is not Operation.print or repair_for(kind).print
    return bool(getattr(kind, "has_syntax", is_written))


def verify_invariants(op: Operation) -> None:
    if verify := repair_for(type(op)).verify:
        verify(op)
    else:
        op.verify_()


def is_valid(op: Operation) -> bool:
    try:
        verify_invariants(op)
    except Exception:
        return False
    return True


def prints_all_properties(kind: type[Operation]) -> bool:
    """Only the printers that xDSL has written by hand may not."""
    is_declared = getattr(kind, "assembly_format", None) or repair_for(kind).print
    return bool(is_declared) or not is_stock(kind)


@cache
def default_dialect(kind: type[Operation]) -> str:
    """The dialect of an op that is written without one inside `kind`."""
    own = kind.name.partition(".")[0]
    return own if is_stock(kind) else printed_default_dialect(kind)


@cache
def properties_of(kind: type[Operation]) -> tuple[str, ...]:
    """The properties that one of xDSL's classes declares."""
    if issubclass(kind, IRDLOperation):
        return tuple(kind.get_irdl_definition().properties)
    return ()


def printed_default_dialect(kind: type[Operation]) -> str:
    return getattr(kind, "default_dialect", "") or _DEFAULT_DIALECTS.get(kind.name, "")


@cache
def is_stock(kind: type[Operation]) -> bool:
    return kind.__module__.startswith("xdsl.")

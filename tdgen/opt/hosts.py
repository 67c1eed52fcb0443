"""Repairs to xDSL's own ops, where they would read, check or print unlike MLIR's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

_REPAIRED_DIALECTS = ("builtin", "func")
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


@cache
def repair_for(kind: type[Operation]) -> Repair | None:
    dialect = kind.name.partition(".")[0]
    if dialect not in _REPAIRED_DIALECTS or not _is_stock(kind):
        return None
    repairs: dict[type[Operation], Repair]
    repairs = import_module(f"tdgen.opt.host_{dialect}").REPAIRS
    return repairs.get(kind)


@cache
def default_dialect(kind: type[Operation]) -> str:
    """The dialect of an op that is written without one inside `kind`."""
    own = kind.name.partition(".")[0]
    return own if _is_stock(kind) else printed_default_dialect(kind)


def printed_default_dialect(kind: type[Operation]) -> str:
    return getattr(kind, "default_dialect", "") or _DEFAULT_DIALECTS.get(kind.name, "")


def _is_stock(kind: type[Operation]) -> bool:
    return kind.__module__.startswith("xdsl.")

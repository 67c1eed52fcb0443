"""Types and attributes known by their MLIR names, such as `!llvm.ptr`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from xdsl.context import Context
from xdsl.dialects import builtin, get_all_dialects
from xdsl.ir import Attribute, TypeAttribute
from xdsl.parser import Parser

from tdgen.runtime.errors import Undefined
from tdgen.runtime.llvm.llvm_classes import CONSTRUCTORS

_BUNDLED = "tdgen.dialects"
# The generated classes imported so far. Several packages may define one name.
DEFINED: dict[str, list[Any]] = {}


def symbol_of(attribute: object) -> str:
    """The name with its sigil; empty for whatever is no type or attribute."""
    symbol = _class_symbol(type(attribute))  # type: ignore[arg-type]
    if symbol is not None:
        return symbol
    assert isinstance(attribute, builtin.UnregisteredAttr)
    return "#!"[attribute.is_type.data] + attribute.attr_name.data


@cache
def _class_symbol(cls: type) -> str | None:
    if issubclass(cls, builtin.UnregisteredAttr):
        return None
    return (
        "#!"[issubclass(cls, TypeAttribute)] + cls.name
        if issubclass(cls, Attribute)
        else ""
    )


def make(
    symbol: str, *values: Any, spelling: str = "", package: str | None = None
) -> Any:
    """`Class::get(values)` for the class that MLIR calls `symbol`.

    `spelling` is the whole text, with `{0}` for the first value. It serves when no
    generated package defines the class. Where several do, a neighbour of `package`
    goes first, then the bundled one, and then the one that was imported first.
    """
    if symbol in CONSTRUCTORS:
        return CONSTRUCTORS[symbol](*values)
    if cls := _class_of(symbol, len(values), package):
        return cls(*values)
    if values and not spelling:
        raise Undefined(f"cannot build '{symbol}' unless its dialect is loaded")
    return _parse(spelling.format(*values) or symbol)


def _class_of(symbol: str, count: int, package: str | None) -> Any:
    def within(folder: str) -> Any:
        classes = DEFINED.get(symbol, ())
        return next((c for c in classes if _folder(c.__module__, 2) == folder), None)

    if package and (neighbour := within(_folder(package, 1))):
        return neighbour
    _module(f"{_BUNDLED}.{symbol[1:].partition('.')[0]}")
    ranked = sorted(DEFINED.get(symbol, ()), key=lambda cls: len(cls.fields) < count)
    return within(_BUNDLED) or next(iter(ranked), None)


def _folder(module: str, levels: int) -> str:
    return ".".join(module.split(".")[:-levels])


@cache
def _module(name: str) -> ModuleType | None:
    return import_module(name) if find_spec(name) else None


@cache
def _parse(text: str) -> Attribute:
    context = Context(allow_unregistered=True)
    for name, load in get_all_dialects().items():
        context.register_dialect(name, load)
    return Parser(context, text).parse_attribute()

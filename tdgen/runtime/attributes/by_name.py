"""Types and attributes known by their MLIR names, such as `!llvm.ptr`."""

from functools import cache
from typing import Any

from xdsl.context import Context
from xdsl.dialects import builtin, get_all_dialects
from xdsl.ir import Attribute, TypeAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import Parser

from tdgen.runtime.errors import Undefined
from tdgen.runtime.llvm.llvm_classes import CONSTRUCTORS
from tdgen.runtime.siblings import packages_of

# The generated classes imported so far. Several packages may define one name.
DEFINED: dict[str, list[Any]] = {}


@irdl_attr_definition(init=False)
class OpaqueAttr(builtin.UnregisteredAttr):
    """An attribute of a dialect that is not loaded."""


@irdl_attr_definition(init=False)
class OpaqueType(builtin.UnregisteredAttr, TypeAttribute):
    """A type of a dialect that is not loaded."""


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
    goes first, then the bundled one, and then the imported one whose name sorts first.
    """
    if symbol in CONSTRUCTORS:
        return CONSTRUCTORS[symbol](*values)
    if cls := _class_of(symbol, len(values), package):
        return cls(*values)
    if values and not spelling:
        raise Undefined(f"cannot build '{symbol}' unless its dialect is loaded")
    return _parse(spelling.format(*values) or symbol)


def _class_of(symbol: str, count: int, package: str | None) -> Any:
    return _known_class(symbol, package) or min(
        DEFINED.get(symbol, ()),
        key=lambda cls: (len(cls.fields) < count, cls.__module__),
        default=None,
    )


@cache
def _known_class(symbol: str, package: str | None) -> Any:
    for found in packages_of(symbol[1:].partition(".")[0], package):
        for cls in DEFINED.get(symbol, ()):
            if cls.__module__.rpartition(".")[0] == found.__name__:
                return cls
    return None


class _Context(Context):
    """What xDSL lacks gets the class that tdgen's reader gives it, so the two are equal."""

    def get_optional_type(self, name: str) -> type[TypeAttribute]:
        return super().get_optional_type(name) or OpaqueType

    def get_optional_attr(self, name: str) -> type[Attribute]:
        return super().get_optional_attr(name) or OpaqueAttr


@cache
def _parse(text: str) -> Attribute:
    context = _Context()
    for name, load in get_all_dialects().items():
        context.register_dialect(name, load)
    return Parser(context, text).parse_attribute()

"""The runtime codec and the Python annotation for each shape of C++ value."""

from typing import NamedTuple

from tdgen.backends.meanings.package_symbols import PackageSymbols
from tdgen.cpp import api
from tdgen.cpp.python import quote, tuple_of
from tdgen.cpp.syntax import Path
from tdgen.cpp.translate import short_path
from tdgen.ods.format_tree import Group, Literal, Variable, first_parsed
from tdgen.ods.model import Definition, Enum, Parameter, Storage

_PLAIN = {
    "float": ("rt.codecs.Float()", "float", "0.0"),
    "bool": ("rt.codecs.Boolean()", "bool", "False"),
    "unit": ("rt.codecs.Unit()", "bool", "False"),
    "string": ("rt.codecs.String()", "str", '""'),
}
# The first characters of the builtin attributes that may open an optional group.
_OPENERS = {
    "StringAttr": '"',
    "ArrayAttr": "[",
    "DictionaryAttr": "{",
    "SymbolRefAttr": "@",
    "FlatSymbolRefAttr": "@",
}
_ANNOTATIONS = {
    **api.CLASSES,
    "BoolAttr": "builtin.IntegerAttr",
    "FlatSymbolRefAttr": "builtin.SymbolRefAttr",
    **dict.fromkeys(api.DENSE_ARRAYS, "builtin.DenseArrayBase"),
}


class Shape(NamedTuple):
    # None when only C++ knows how the value is spelled.
    codec: str | None
    annotation: str
    # What C++ gets from `{}`.
    empty: str = "None"

    @property
    def argument(self) -> str:
        """The annotation of a constructor's argument."""
        return self.annotation.replace("tuple[", "Sequence[").replace(", ...]", "]")


def shape_of(storage: Storage, symbols: PackageSymbols, in_op: bool = False) -> Shape:
    if storage.kind == "float" and storage.width == 32:
        return Shape("rt.codecs.Float(builtin.f32)", "float", "0.0")
    if storage.kind in _PLAIN:
        return Shape(*_PLAIN[storage.kind])
    if storage.kind == "int":
        size = f"{storage.width}, signed={not storage.unsigned}" * bool(storage.width)
        return Shape(f"rt.codecs.Integer({size})", "int", "0")
    if storage.element:
        return _container(storage, shape_of(storage.element, symbols, in_op), in_op)
    if enum := storage.enum or symbols.enum(storage.path):
        return enum_shape(enum, symbols, storage, _is_quoted(enum, storage))
    return class_shape(storage.path, symbols)


def parameter_shape(parameter: Parameter, symbols: PackageSymbols) -> Shape:
    shape = shape_of(parameter.storage, symbols)
    if not parameter.hook:
        return shape
    return shape._replace(codec=f"rt.ByHooks(HOOKS, {quote(parameter.hook)})")


def _is_quoted(enum: Enum, storage: Storage) -> bool:
    return not (storage.bare or storage.keyword) and (
        not enum.separator or enum.quotes_combinations
    )


def _container(storage: Storage, element: Shape, in_op: bool) -> Shape:
    assert storage.element
    if storage.kind == "optional":
        options = ", bare=True" if storage.bare or not in_op else ""
        codec = element.codec and f"rt.codecs.Maybe({element.codec}{options})"
        return Shape(codec, f"{element.annotation} | None")
    options = ", bracketed=True" if in_op else ""
    if storage.bare:
        options += f", dense=mlir.integer_type({storage.element.width})"
    codec = element.codec and f"rt.codecs.Array({element.codec}{options})"
    return Shape(codec, f"tuple[{element.annotation}, ...]", "()")


def enum_shape(
    enum: Enum, symbols: PackageSymbols, storage: Storage, quoted: bool
) -> Shape:
    name = symbols.enum_class(enum)
    options = f", {enum.width}" * (enum.width != 32) + ", quoted=True" * quoted
    options += f", keyword={quote(storage.keyword)}" if storage.keyword else ""
    if wrapper := symbols.construct(storage.attribute_form, ["case"]):
        options += f", wrap=lambda case: {wrapper}"
    return Shape(f"rt.codecs.Case({name}{options})", name, "0")


def class_shape(path: Path, symbols: PackageSymbols) -> Shape:
    """A type or attribute as a format spells it when it is not `qualified`."""
    definition, symbol = symbols.definition(path), symbols.symbol(path)
    if symbol and symbol[0] in "!#":
        base = "rt.TypeAttribute" if symbol[0] == "!" else "rt.Attribute"
        openers = _openers(definition, symbols) if definition else ("<",)
        listed = "" if openers == ("<",) else ", " + tuple_of(map(quote, openers))
        own = definition and symbols.own_class(definition)
        return Shape(f"rt.Stripped({quote(symbol)}{listed})", own or base)
    name = "::".join(short_path(path))
    annotation = _ANNOTATIONS.get(name)
    if name in api.DENSE_ARRAYS:
        return Shape(
            f"rt.DenseArray({api.DENSE_ARRAYS[name]})", "builtin.DenseArrayBase"
        )
    if name.endswith(("Type", "TypeInterface")) or name == "TypeAttr":
        return Shape("rt.WholeType()", annotation or "rt.TypeAttribute")
    if name.endswith(("Attr", "Attribute", "AttrInterface", "Loc")):
        opener = quote(_OPENERS[name]) if name in _OPENERS else ""
        codec = "WithType" if name == "StringAttr" else "WholeAttribute"
        return Shape(f"rt.{codec}({opener})", annotation or "rt.Attribute")
    return Shape(None, "Any")


def _openers(definition: Definition, symbols: PackageSymbols) -> tuple[str, ...]:
    first = first_parsed(definition.format)
    if isinstance(first, Group):
        first = first_parsed(first.then)
    if first is None or isinstance(first, Literal):
        return (first.text if first else "<",)
    if isinstance(first, Variable):
        storage = next(p.storage for p in definition.parameters if p.name == first.name)
        if enum := storage.enum or symbols.enum(storage.path):
            return tuple(case.text for case in enum.cases)
    return ()

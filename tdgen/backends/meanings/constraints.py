"""The package's `constraints` module: each distinct constraint once, under a name."""

import re
from typing import NamedTuple

from tdgen.backends.meanings.codecs import Shape, class_shape, enum_shape, shape_of
from tdgen.backends.meanings.constraint_names import ConstraintNames
from tdgen.backends.meanings.package_symbols import PackageSymbols
from tdgen.backends.shared.imports import Code
from tdgen.cpp.numbers import Integer
from tdgen.cpp.operators import truth
from tdgen.cpp.python import TRUE, Expression
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.translate import Translator
from tdgen.ods.constraints import storage_of
from tdgen.ods.fields import cpp_path
from tdgen.ods.model import AttrConstraint, Attribute, Constraint, Storage

_EMPTY = {
    "int": "0",
    "enums": "0",
    "float": "0.0",
    "bool": "False",
    "str": '""',
}
_MAY_BE_TYPED = re.compile(r"(::)?(mlir::)?(Attribute|TypedAttr)")
_PLAIN_ELEMENTS = (
    (r"get(I\d+|Index)ArrayAttr", "int"),
    (r"getF\d+ArrayAttr", "float"),
    (r"getBoolArrayAttr", "bool"),
    (r"getStrArrayAttr", "str"),
    (r"get(Type)?ArrayAttr", "rt.Attribute"),
)


class NamedConstraint(NamedTuple):
    name: str
    summary: str
    # Over `x`. None when everything passes.
    test: Code | None


class NamedAttributeKind(NamedTuple):
    name: str
    summary: str
    test: Code | None
    # The annotation of the attribute.
    stored: Code
    codec: Code
    # Makes the attribute from a plain `value`.
    build: Code | None
    is_property: bool
    # For an array that takes plain items, their kind.
    element: Code | None


class Check(NamedTuple):
    # None when everything passes.
    code: str | None
    # The function hooks without which it lets too much through.
    missing: tuple[str, ...]


class Kind(NamedTuple):
    """What an op needs to know of its attribute's `rt.AttrKind`."""

    code: str
    missing: tuple[str, ...]
    stored: str
    # The annotation of the plain values that a constructor also takes, if any.
    plain: str
    # What C++ gets from `{}`.
    empty: str
    # The function hooks that its syntax lacks; None stands for syntax written in C++.
    unspelled: tuple[str, ...] | None
    unbuilt: tuple[str, ...]


def translate_test(
    constraint: Constraint, symbols: PackageSymbols
) -> tuple[Expression, tuple[str, ...]]:
    """A predicate over `x`, and the hooks that it lacks."""
    translator = Translator(symbols)
    subject = Expression("x", cpp_class=cpp_path(constraint.cpp_type))
    test = translator.predicate(constraint.predicate, Variables({"_self": subject}))
    return test, tuple(dict.fromkeys(translator.missing))


def getter_value(
    attribute: Attribute, stored: Expression, table: "ConstraintTable"
) -> Expression:
    """What the op's C++ getter returns for the attribute that is `stored`."""
    constraint = attribute.constraint
    if attribute.is_unit:
        return truth(stored)
    if storage := constraint.storage:
        is_sized = storage.kind == "int" and storage.width
        return Expression(
            f"{table.kind(constraint).code}.plain({stored.code})",
            integer=Integer(storage.width, not storage.unsigned) if is_sized else None,
        )
    if constraint.return_type.endswith(("Attr", "Attribute", "Type", "Interface")):
        return stored
    returned = storage_of(constraint.return_type)
    value = f"mlir.value_of({stored.code})"
    if returned.kind != "int":
        return Expression(value)
    if not returned.width:
        return Expression(value, cpp_class=("APInt",))
    type_ = Integer(returned.width, not returned.unsigned)
    return Expression(f"{type_.conversion}({value})", integer=type_)


def default_storage(attribute: Attribute) -> Storage:
    """What the default must fit. A signless attribute takes either sign as it is."""
    constraint = attribute.constraint
    if constraint.storage:
        return constraint.storage
    is_signless = constraint.summary.partition(" ")[2].startswith("signless")
    is_integer = constraint.cpp_type.endswith("IntegerAttr") and not is_signless
    return storage_of(constraint.return_type) if is_integer else Storage("class")


def as_stored(code: str, storage: Storage) -> str:
    """A default, after C++ has converted it to the integer type that holds it."""
    if storage.kind != "int" or not storage.width or not re.fullmatch(r"-?\d+", code):
        return code
    return str(Integer(storage.width, not storage.unsigned).wrap(int(code)))


def _test_code(test: Expression) -> Code | None:
    return None if test == TRUE else Code(test.code)


def _builds_items(array: AttrConstraint) -> bool:
    """Whether the array's own builder takes plain items."""
    return "ArrayAttr" in array.builder and "getArrayAttr" not in array.builder


class ConstraintTable:
    def __init__(self, symbols: PackageSymbols) -> None:
        self.symbols = symbols
        self.views: list[NamedConstraint | NamedAttributeKind] = []
        self._namer = ConstraintNames(symbols.dialect)
        self._names: dict[NamedConstraint | NamedAttributeKind, str] = {}
        # By identity, since hashing a predicate tree is slow. The model keeps them alive.
        self._checks: dict[int, Check] = {}
        self._kinds: dict[int, Kind] = {}

    def check(self, constraint: Constraint) -> Check:
        if id(constraint) not in self._checks:
            test, missing = translate_test(constraint, self.symbols)
            view = NamedConstraint("", constraint.summary, _test_code(test))
            name = self._define(constraint, view) if view.test else None
            self._checks[id(constraint)] = Check(name, missing)
        return self._checks[id(constraint)]

    def kind(self, constraint: AttrConstraint) -> Kind:
        if id(constraint) not in self._kinds:
            self._kinds[id(constraint)] = self._kind(constraint)
        return self._kinds[id(constraint)]

    def _kind(self, constraint: AttrConstraint) -> Kind:
        test, missing = translate_test(constraint, self.symbols)
        stored = class_shape(cpp_path(constraint.cpp_type), self.symbols)
        shape, unspelled = self._syntax(constraint, stored)
        plain = shape.argument
        unbuilt: tuple[str, ...] = ()
        build = ""
        is_built = (
            shape is stored or not constraint.storage and shape.annotation != "bool"
        )
        if is_built and not constraint.is_property:
            build, unbuilt = self._builder(constraint)
            plain = self._plain(constraint) if build else ""
        annotation = stored.annotation if stored.codec else "rt.Attribute"
        if annotation == "rt.TypeAttribute":
            held = class_shape(
                cpp_path(constraint.return_type), self.symbols
            ).annotation
            annotation = held if held.startswith("builtin.") else annotation
        item = None
        if constraint.element and not _builds_items(constraint):
            item = self.kind(constraint.element)
            items = dict.fromkeys(filter(None, (item.plain, item.stored)))
            plain = f"Sequence[{'Any' if 'Any' in items else ' | '.join(items)}]"
        if constraint.storage and not constraint.is_property:
            annotation = "builtin.IntegerAttr"
        view = NamedAttributeKind(
            "",
            constraint.summary,
            _test_code(test),
            Code(annotation),
            Code(shape.codec or "rt.WholeAttribute()"),
            Code(build) if build else None,
            constraint.is_property,
            Code(item.code.removeprefix("constraints.")) if item else None,
        )
        name = self._define(constraint, view)
        return Kind(
            name,
            missing,
            annotation,
            plain,
            _EMPTY.get(
                plain.partition(".")[0],
                "()" if plain and "None" not in plain else "None",
            ),
            unspelled,
            unbuilt,
        )

    def _syntax(
        self, constraint: AttrConstraint, stored: Shape
    ) -> tuple[Shape, tuple[str, ...] | None]:
        storage = constraint.storage
        if storage and constraint.is_property:
            shape = shape_of(storage, self.symbols, in_op=True)
            if constraint.has_custom_syntax:
                return Shape(None, "Any"), None
            return shape, () if shape.codec else None
        if storage and storage.enum:
            return enum_shape(storage.enum, self.symbols, storage, quoted=True), ()
        if constraint.is_symbol_name:
            return stored._replace(codec="rt.codecs.SymbolName()"), ()
        if stored.annotation == "builtin.UnitAttr":
            return Shape("rt.codecs.Unit()", "bool"), ()
        if constraint.type_builder and "NoneType" not in constraint.type_builder:
            try:
                type_ = Translator(self.symbols).expression(
                    constraint.type_builder, Variables()
                )
            except Untranslatable as failure:
                return stored, (failure.name,)
            return stored._replace(codec=f"rt.WithoutType(lambda: {type_.code})"), ()
        if constraint.type_builder and stored.codec:
            codec = stored.codec.replace("WithType", "WholeAttribute")
            return stored._replace(codec=codec), ()
        if _MAY_BE_TYPED.fullmatch(constraint.cpp_type):
            return stored._replace(codec="rt.WithType()"), ()
        return stored, ()

    def _builder(self, constraint: AttrConstraint) -> tuple[str, tuple[str, ...]]:
        if not constraint.builder:
            return "", ()
        try:
            variables = Variables({"0": Expression("value")})
            build = (
                Translator(self.symbols).expression(constraint.builder, variables).code
            )
        except Untranslatable as failure:
            return "", (failure.name,)
        return "" if build == "value" else build, ()

    def _plain(self, constraint: AttrConstraint) -> str:
        for pattern, element in _PLAIN_ELEMENTS:
            if re.search(pattern, constraint.builder):
                return f"Sequence[{element}]"
        if "SymbolRefAttr" in constraint.builder:
            return "str"
        shape = shape_of(storage_of(constraint.return_type), self.symbols)
        return (
            shape.argument
            if shape.codec and shape.annotation != "rt.Attribute"
            else "Any"
        )

    def _define(
        self, constraint: Constraint, unnamed: NamedConstraint | NamedAttributeKind
    ) -> str:
        if unnamed not in self._names:
            self._names[unnamed] = self._namer.add(constraint)
            self.views.append(unnamed._replace(name=self._names[unnamed]))
        return "constraints." + self._names[unnamed]

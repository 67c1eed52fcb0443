"""The package's `constraints` module: each distinct constraint once, under a name."""

import re
from typing import NamedTuple

from tdgen.backends.python import code, names
from tdgen.backends.python.codecs import Shape, class_shape, enum_shape, shape_of
from tdgen.backends.python.package_symbols import PackageSymbols
from tdgen.cpp.numbers import Integer
from tdgen.cpp.operators import truth
from tdgen.cpp.python import TRUE, Expression, quote
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.translate import Translator
from tdgen.ods.constraints import storage_of
from tdgen.ods.fields import cpp_path
from tdgen.ods.model import AttrConstraint, Attribute, Constraint

_NAME_WORDS = 5
_EMPTY = {
    "int": "0",
    "enums": "0",
    "float": "0.0",
    "bool": "False",
    "str": '""',
}
_PLAIN_ELEMENTS = (
    (r"get(I\d+|Index)ArrayAttr", "int"),
    (r"getF\d+ArrayAttr", "float"),
    (r"getBoolArrayAttr", "bool"),
    (r"getStrArrayAttr", "str"),
    (r"get(Type)?ArrayAttr", "rt.Attribute"),
)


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


def constraint_arguments(constraint: Constraint, test: Expression) -> list[str]:
    return [quote(constraint.summary), *[f"lambda x: {test.code}"] * (test != TRUE)]


class ConstraintTable:
    def __init__(self, symbols: PackageSymbols) -> None:
        self.symbols = symbols
        self.statements: list[list[str]] = []
        self._namespace = names.Namespace(names.MODULE_NAMES)
        self._names: dict[tuple[str, ...], str] = {}
        # By identity, since hashing a predicate tree is slow. The model keeps them alive.
        self._checks: dict[int, Check] = {}
        self._kinds: dict[int, Kind] = {}

    def check(self, constraint: Constraint) -> Check:
        if id(constraint) not in self._checks:
            test, missing = translate_test(constraint, self.symbols)
            arguments = constraint_arguments(constraint, test)
            name = (
                self._define(constraint, "", "rt.Constraint", arguments)
                if test != TRUE
                else None
            )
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
        arguments = [
            f"rt.Constraint({', '.join(constraint_arguments(constraint, test))})",
            shape.codec or "rt.WholeAttribute()",
        ]
        plain = shape.argument
        unbuilt: tuple[str, ...] = ()
        if constraint.is_property:
            arguments.append("is_property=True")
        elif shape is stored or not constraint.storage and shape.annotation != "bool":
            build, unbuilt = self._builder(constraint)
            plain = self._plain(constraint) if build else ""
            arguments += [f"lambda value: {build}"] if build else []
        annotation = stored.annotation if stored.codec else "rt.Attribute"
        if constraint.storage and not constraint.is_property:
            annotation = "builtin.IntegerAttr"
        name = self._define(
            constraint, f": rt.AttrKind[{annotation}]", "rt.AttrKind", arguments
        )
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
        self,
        constraint: Constraint,
        annotation: str,
        function: str,
        arguments: list[str],
    ) -> str:
        key = (annotation, *arguments)
        if key not in self._names:
            words = "_".join(re.findall(r"[^\W_]+", constraint.summary)[:_NAME_WORDS])
            stem = name = names.constant_case(
                constraint.record_name or words or "constraint"
            )
            number = 1
            while not self._namespace.is_free(name):
                number += 1
                name = f"{stem}_{number}"
            self._names[key] = self._namespace.add(name)
            self.statements.append(
                code.call(f"{name}{annotation} = {function}", arguments, 0)
            )
        return "constraints." + self._names[key]

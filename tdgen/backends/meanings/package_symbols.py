"""What the C++ names of a dialect's enums, types and attributes are in its package."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tdgen.backends.shared import names
from tdgen.backends.shared.imports import Code
from tdgen.cpp import api
from tdgen.cpp.numbers import Integer
from tdgen.cpp.python import Expression, quote
from tdgen.cpp.scope import Variables
from tdgen.cpp.syntax import Path
from tdgen.cpp.translate import short_path
from tdgen.hooks import HookIndex, HookKind
from tdgen.hosted_types import HOSTED_TYPES
from tdgen.ods import fields
from tdgen.ods.format_tree import Custom, Literal, Variable, walk
from tdgen.ods.model import Definition, Dialect, Enum, NativeTrait, Parameter

if TYPE_CHECKING:
    from tdgen.backends.shared.gaps import GapList
    from tdgen.backends.translation.dialects import Translation

_Found = TypeVar("_Found")

_OWN_PREFIX = re.compile(
    r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?<![\w.])attributes\."""
)
_MLIR_FILE = re.compile(r"(^|[/\\])mlir[/\\](IR|Interfaces|Dialect)[/\\]")


class EnumNames(NamedTuple):
    class_name: str
    # By C++ symbol.
    cases: dict[str, str]


class PackageSymbols:
    def __init__(
        self,
        dialect: Dialect,
        hooks: HookIndex,
        translation: "Translation | None" = None,
    ) -> None:
        self.translation = translation
        self.dialect = dialect
        self.hooks = hooks
        self._around = dialect.surroundings
        self.module = names.Namespace(names.MODULE_NAMES)
        wanted = [op.class_name for op in dialect.ops]
        wanted += [item.path[-1] for item in dialect.definitions]
        wanted += [item.path[-1] for item in dialect.enums]
        given = iter(self.module.add_all((n, names.identifier(n, "N")) for n in wanted))
        # By MLIR name, with its sigil.
        self.classes = {op.name: next(given) for op in dialect.ops}
        self.classes |= {item.name: next(given) for item in dialect.definitions}
        self.enums = {enum: _enum_names(enum, next(given)) for enum in dialect.enums}
        self._resolved: dict[tuple[int, Path], object] = {}

    def has_hook(self, kind: HookKind, name: str) -> bool:
        key = kind, name
        return (
            key in self.hooks.keys
            or self.translation is not None
            and key in self.translation.keys
        )

    def explain(self, gaps: "GapList") -> None:
        """Add what reading the project's C++ has shown."""
        if self.translation:
            self.translation.explain(gaps)

    def is_defined_by_project(self, function: str) -> bool:
        return bool(self.translation and self.translation.view.defining(function))

    def translated(self, code: str, variables: Variables, is_test: bool) -> str | None:
        """Code for a snippet that needs the project's C++. Raises Untranslatable."""
        if not self.translation:
            return None
        words = {*re.findall(r"\$?\w+", code)}
        given = {f"${name}": value for name, value in variables.placeholders.items()}
        given = {} if variables.owner else given
        given = {
            n: v
            for n, v in (given | {**variables.locals}).items()
            if n in words and n != "this"
        }
        types = {name: cpp_type(value) for name, value in given.items()}
        name = self.translation.snippet(code, types, variables.owner, is_test)
        arguments = ["self"] * bool(variables.owner) + [
            value.code for value in given.values()
        ]
        return f'{self.hook_of("function", name)}({", ".join(arguments)})'

    def hook_of(self, kind: HookKind, name: str) -> str | None:
        """Code for the hook, if there is one."""
        if not self.has_hook(kind, name):
            return None
        return f'HOOKS("{kind}", {quote(self.hooks.name_of(kind, name))})'

    def hook(self, name: str) -> str | None:
        return self.hook_of("function", name)

    def enum(self, path: Path) -> Enum | None:
        """An unqualified name may have come from an inner namespace, through `using`."""
        enums, namespace = self._around.enums, self._around.namespace
        inner = (
            e
            for p, e in enums.items()
            if p[-1:] == path[-1:] and p[: len(namespace)] == namespace
        )
        return self._resolve(enums, path) or next(inner, None)

    def enum_class(self, enum: Enum) -> str:
        """Another dialect's enum gets a private copy, so that packages stand alone."""
        if enum not in self.enums:
            name = self.module.add("_" + names.identifier(enum.path[-1], "N"))
            self.enums[enum] = _enum_names(enum, name)
        return "enums." + self.enums[enum].class_name

    def definition(self, path: Path) -> Definition | None:
        found = self._resolve(self._around.definitions, path)
        return None if found and found.name[1:].startswith("builtin.") else found

    def own_class(self, definition: Definition) -> str | None:
        name = (
            None
            if definition.name in HOSTED_TYPES
            else self.classes.get(definition.name)
        )
        return name and f"attributes.{name}"

    def symbol(self, path: Path) -> str | None:
        """MLIR's name for a C++ class of a type, attribute or op."""
        if definition := self.definition(path):
            return definition.name
        known = api.KNOWN_SYMBOLS.get(short_path(path))
        if not known and len(path) == 1:
            known = api.KNOWN_SYMBOLS.get((*short_path(self._around.namespace), *path))
        return self._resolve(self._around.ops, path) or known

    def class_test(self, path: Path, subject: str) -> str | None:
        if symbol := self.symbol(path):
            definition = self.definition(path)
            is_nameless = (
                definition
                and not fields.text(definition.record, "mnemonic")
                and symbol not in HOSTED_TYPES
                and not symbol[1:].startswith("builtin.")
            )
            test = "may_be" if is_nameless else "is_a"
            return f"mlir.{test}({subject}, {quote(symbol)})"
        if enum := self._resolve(self._around.enum_attributes, path):
            return (
                f"mlir.is_enum_attr({subject}, {self.enum_class(enum)}, {enum.width})"
            )
        name = short_path(path)
        if len(name) == 1 and (name[0] in api.CLASSES or name[0] in api.CLASS_TESTS):
            return None
        # A base class tests for itself in C++.
        if self.translation and not self._resolve(self._around.interfaces, path):
            return None
        implementers = [
            definition
            for definition in self._around.definitions.values()
            for trait in definition.traits
            if isinstance(trait, NativeTrait) and trait.name == path[-1]
        ]
        if self.is_attachable(path):
            homes = dict.fromkeys(d.name[1:].partition(".")[0] for d in implementers)
            listed = ", ".join(map(quote, [path[-1], *homes]))
            return f"mlir.may_implement({subject}, {listed})"
        # C++ may derive one base class from another, which only a hook can know.
        if not implementers or self.has_hook("function", f"isa<{path[-1]}>"):
            return None
        foreign = [d.name for d in implementers if not self.own_class(d)]
        return (
            f"mlir.implements({subject}, {', '.join(map(quote, [path[-1], *foreign]))})"
        )

    def is_attachable(self, path: Path) -> bool:
        """Where MLIR attaches its own interfaces is known; see `api.CLASS_TESTS`."""
        interface = self._resolve(self._around.interfaces, path)
        if interface is None or interface.kind == "op":
            return False
        if self.translation:
            return bool(self.translation.view.attached_to(path[-1]))
        return not _MLIR_FILE.search(interface.span.source.path)

    def construct(self, path: Path, arguments: Sequence[str]) -> str | None:
        if enum := self._resolve(self._around.enum_attributes, path):
            codec = f"rt.codecs.Case({self.enum_class(enum)}, {enum.width})"
            return (
                f"{codec}.to_attribute({arguments[0]})" if len(arguments) == 1 else None
            )
        symbol, definition = self.symbol(path), self.definition(path)
        if not symbol or symbol[0] not in "!#":
            return None
        if definition and symbol not in HOSTED_TYPES:
            # Other argument lists belong to builders that only C++ has.
            required = [p for p in definition.parameters if not p.default]
            if not len(required) <= len(arguments) <= len(definition.parameters):
                return None
            arguments = [
                *arguments,
                *["None"] * (len(definition.parameters) - len(arguments)),
            ]
            if arguments and self.is_text(path):
                return None
            if own := self.own_class(definition):
                return f"{own}({', '.join(_in_order(definition, arguments))})"
            if spelling := _spelling(definition):
                arguments = [*arguments, f"spelling={quote(spelling)}"]
        if symbol not in HOSTED_TYPES:
            arguments = [*arguments, "package=__package__"]
        return f"rt.make({', '.join([quote(symbol), *arguments])})"

    def accessor(self, path: Path, method: str, subject: str) -> Expression | None:
        definition = self.definition(path)
        for parameter in definition.parameters if definition else ():
            if method == getter_name(parameter.name):
                code = f"mlir.parameter({subject}, {quote(parameter.name)})"
                return parameter_value(code, parameter)
        return None

    def declarations(self, path: Path) -> str | None:
        definition = self.definition(path)
        if definition and not definition.name[1:].startswith("builtin."):
            return definition.declarations
        return None

    def is_text(self, path: Path) -> bool:
        definition, symbol = self.definition(path), self.symbol(path) or ""
        if symbol in HOSTED_TYPES or self.has_hook("parser", symbol):
            return False
        if definition is None:
            return symbol.startswith(("!", "#"))
        directives = (e.name for e in walk(definition.format) if isinstance(e, Custom))
        return (
            definition.has_custom_syntax
            or any(parameter.has_custom_syntax for parameter in definition.parameters)
            or not all(self.has_hook("directive_parser", name) for name in directives)
        )

    def constant(self, path: Path) -> str | None:
        enum = self.enum(path[:-1])
        if not enum or all(case.symbol != path[-1] for case in enum.cases):
            return None
        return f"{self.enum_class(enum)}.{self.enums[enum].cases[path[-1]]}"

    def _resolve(self, table: Mapping[Path, _Found], path: Path) -> _Found | None:
        key = id(table), path
        if key not in self._resolved:
            self._resolved[key] = _look_up(table, path, self._around.namespace)
        return self._resolved[key]  # type: ignore[return-value]


def cpp_type(value: Expression) -> str:
    if value.integer:
        return f"{'' if value.integer.signed else 'u'}int{value.integer.width}_t"
    return "::".join(value.cpp_class) or "ods::Anything"


def python_parameters(definition: Definition) -> list[str]:
    wanted = ((p.name, names.snake_case(p.name)) for p in definition.parameters)
    return names.Namespace(names.DEFINITION_MEMBERS).add_all(wanted)


def _in_order(definition: Definition, arguments: Sequence[str]) -> list[str]:
    """As the constructor takes them: those that have a default come last."""
    pairs = zip(definition.parameters, arguments, strict=True)
    return [code for _, code in sorted(pairs, key=lambda pair: bool(pair[0].default))]


def in_attributes_module(code: str) -> Code:
    """The code for a place where the package's own classes need no prefix."""
    return Code(_OWN_PREFIX.sub(lambda found: found[1] or "", code))


def parameter_value(code: str, parameter: Parameter) -> Expression:
    """`code`, with what the translator should know of the parameter's C++ type."""
    storage = parameter.storage
    if storage.kind == "int" and storage.width:
        return Expression(code, integer=Integer(storage.width, not storage.unsigned))
    return Expression(
        code, cpp_class=("APInt",) if storage.kind == "int" else storage.path
    )


@cache
def getter_name(field: str) -> str:
    return "get" + re.sub("(?:^|_)([a-z])", lambda found: found[1].upper(), field)


def _look_up(
    table: Mapping[Path, _Found], path: Path, namespace: Path
) -> _Found | None:
    """As C++ does, from the innermost namespace outward; then by a qualified suffix."""
    if not path:
        return None
    for length in range(len(namespace), -1, -1):
        if found := table.get((*namespace[:length], *path)):
            return found
    if found := table.get(("mlir", *path)) or table.get(short_path(path)):
        return found
    matches = (item for key, item in table.items() if key[-len(path) :] == path)
    return next(matches, None) if len(path) > 1 else None


def _enum_names(enum: Enum, class_name: str) -> EnumNames:
    symbols = [case.symbol for case in enum.cases]
    wanted = ((symbol, names.identifier(symbol)) for symbol in symbols)
    cases = names.Namespace(names.ENUM_MEMBERS).add_all(wanted)
    return EnumNames(class_name, dict(zip(symbols, cases, strict=True)))


def _spelling(definition: Definition) -> str:
    """A template for the text of an attribute that wraps one value, like an enum's."""
    if len(definition.parameters) != 1:
        return ""
    match definition.format:
        case (Literal("<"), Variable(), Literal(">")):
            return definition.name + "<{0}>"
        case (Variable(),):
            return definition.name.replace(".", "<", 1) + " {0}>"
    return ""

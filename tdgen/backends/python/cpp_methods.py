"""The methods of a package's classes that call what is translated from a project's C++."""

import re
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tdgen.backends.meanings.package_symbols import PackageSymbols
from tdgen.backends.python.ops.op_views import InterfaceMethod, Parameter
from tdgen.backends.shared import names
from tdgen.backends.shared.gaps import Gap
from tdgen.backends.shared.imports import Code
from tdgen.cpp.bodies import Statement
from tdgen.cpp.methods import method_names
from tdgen.cpp.python import quote
from tdgen.cpp.source.nodes import Path
from tdgen.diagnostics import Span
from tdgen.ods.model import Definition, Interface, Method, Op

if TYPE_CHECKING:
    from tdgen.backends.translation.dialects import Translation
    from tdgen.backends.translation.hooks import Site
    from tdgen.backends.translation.lowering.frames import Blocker
    from tdgen.backends.translation.methods import CppMethod

# A method's C++ name, and how many arguments it takes.
_Key = tuple[str, int]
_BUILDER = re.compile("Builder|Rewriter")
# The class has these by other means.
_ACCOUNTED_FOR = {
    *("build", "get", "getChecked", "classof", "parse", "print", "verify", "fold"),
    *("verifyRegions", "verifySymbolUses", "inferReturnTypes", "getEffects"),
    *("getDefaultDialect", "getAsmResultNames", "getAsmBlockArgumentNames"),
}


class Lacking(NamedTuple):
    """A method that nothing supplies."""

    name: str
    why: str
    # The interface, if its hook would serve the class.
    home: str = ""

    def gap(self, owner: str, span: Span) -> Gap:
        hook = f"@hooks.method({quote(f'{self.home or owner}::{self.name}')})"
        return Gap("method", owner, f"`{self.name}` {self.why}", hook, span)


def _why(blocker: "Blocker") -> str:
    return (
        f"needs {blocker.what} ({blocker.place})" if blocker.what else "is only in C++"
    )


class CppMethods:
    def __init__(self, symbols: PackageSymbols, translation: "Translation") -> None:
        from tdgen.backends.translation.methods import Methods

        self._symbols = symbols
        self._translation = translation
        self._methods = Methods(translation, self._class_of)
        self._is_in_interface = False

    def _class_of(self, path: Path) -> str | None:
        """The module of the interfaces comes before that of the types and attributes."""
        symbols = self._symbols
        if enum := symbols.dialect.surroundings.enums.get(path):
            return symbols.enum_class(enum)
        definition = symbols.dialect.surroundings.definitions.get(path)
        is_in_sight = definition and not self._is_in_interface
        return symbols.own_class(definition) if definition and is_in_sight else None

    def effects(self) -> Iterator[Gap]:
        """Translate each op's `getEffects`."""
        for op in self._symbols.dialect.ops:
            is_open = op.effects is None and op.trait("MemoryEffectOpInterface")
            if not is_open or self._symbols.has_hook("effects", op.name):
                continue
            if blocker := self._methods.effects(self._site(op), op):
                what = f"`getEffects` {_why(blocker)}"
                hook = f"@hooks.effects({quote(op.name)})"
                yield Gap("method", op.name, what, hook, op.span)

    def _site(self, owner: Op | Definition) -> "Site":
        return self._translation.sites[owner.name]

    def implemented(self, owner: Op | Definition, method: Method) -> str:
        """Translate an interface's method for the class. Gives why not, if not."""
        count = len(method.arguments)
        if any(_BUILDER.search(cpp_type) for _, cpp_type in method.arguments):
            return "needs a builder from its caller"
        blocker = self._methods.implemented(self._site(owner), method.name, count)
        return _why(blocker) if blocker else ""

    def of_class(
        self,
        owner: Op | Definition,
        known: Container[_Key],
        inherited: dict[_Key, str],
        reserved: set[str],
        lacking: list[Lacking],
    ) -> list[InterfaceMethod]:
        """Those of `extraClassDeclaration` that are not `known` from an interface."""
        site, code = self._site(owner), owner.declarations
        return [*self._declared(site, code, known, inherited, reserved, lacking)]

    def of_interface(
        self,
        interface: Interface,
        known: Container[_Key],
        inherited: dict[_Key, str],
        reserved: set[str],
        gaps: list[Gap],
    ) -> list[InterfaceMethod]:
        name, code, lacking = (
            interface.path[-1],
            interface.declarations,
            list[Lacking](),
        )
        site = self._translation.site(name, interface.path, interface.span)
        self._is_in_interface = True
        found = [*self._declared(site, code, known, inherited, reserved, lacking)]
        self._is_in_interface = False
        gaps += (each.gap(name, interface.span) for each in lacking)
        return found

    def _declared(
        self,
        site: "Site",
        code: str,
        known: Container[_Key],
        python_names: dict[_Key, str],
        reserved: set[str],
        lacking: list[Lacking],
    ) -> Iterator[InterfaceMethod]:
        """One that `python_names` has keeps that name, and the others are added to it."""
        taken = names.Namespace(reserved, python_names.values())
        wanted = (name for name in method_names(code) if name not in _ACCOUNTED_FOR)
        for method in self._methods.declared(site, wanted, known):
            key, whole = (
                method.name,
                len(method.arguments),
            ), f"{site.name}::{method.name}"
            if key not in python_names:
                python_names[key] = taken.add(names.snake_case(method.name))
            if method.blocker and not self._symbols.has_hook("method", whole):
                lacking.append(Lacking(method.name, _why(method.blocker)))
            called = whole if self._is_in_interface else method.name
            yield _view(method, python_names[key], called)


def _view(method: "CppMethod", name: str, called: str) -> InterfaceMethod:
    taken, parameters = names.Namespace(names.MODULE_NAMES), []
    given = ["cls" if method.is_static else "self", "HOOKS", quote(called)]
    for argument in method.arguments:
        given.append(taken.add(names.snake_case(argument.name)) if argument else "None")
        if argument:
            default = Code(argument.default) if argument.default else None
            parameters.append(Parameter(given[-1], Code(argument.annotation), default))
    call = f"rt.call_own({', '.join(given)})"
    return InterfaceMethod(
        name,
        parameters,
        Code(method.returns),
        method.is_static,
        f"`{method.name}`" + f", {method.place}" * bool(method.place),
        [Statement("return", Code(f"{method.enum}({call})" if method.enum else call))],
    )

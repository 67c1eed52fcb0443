"""The classes of interfaces, and what an op, type or attribute adds to those it has."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from tdgen.backends.meanings.package_symbols import (
    PackageSymbols,
    getter_name,
    in_attributes_module,
    parameter_value,
)
from tdgen.backends.python.attributes.definition_views import DefinitionView
from tdgen.backends.python.cpp_methods import CppMethods, Lacking
from tdgen.backends.python.interface_types import annotation
from tdgen.backends.python.ops.op_views import InterfaceMethod, OwnMethod, Parameter
from tdgen.backends.shared import names
from tdgen.backends.shared.gaps import Gap
from tdgen.backends.shared.imports import Code
from tdgen.cpp import numbers
from tdgen.cpp.bodies import BodyTranslator, Receiver, Signature, Statement, type_node
from tdgen.cpp.methods import method_texts
from tdgen.cpp.python import quote
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.syntax import CppSyntaxError, Path, parameter_names
from tdgen.ods.model import Definition, Interface, Method, NativeTrait, Op

_BASES = {"op": "rt.OpInterface", "type": "rt.TypeInterface"}
_MEMBERS = names.OP_MEMBERS | names.DEFINITION_MEMBERS | names.OPTIONAL_OP_MEMBERS
# A package has traits and hooks in place of the methods of these interfaces.
_ACCOUNTED_FOR = re.compile(
    "MemoryEffect|ConditionallySpeculatable|Infer(Shaped)?TypeOp|OpAsm|Bytecode|SymbolUser"
)
_VARIABLES = names.MODULE_NAMES | {"len"}


class InterfaceView(NamedTuple):
    class_name: str
    # With its C++ namespace.
    name: str
    description: str
    bases: Sequence[Code]
    methods: Sequence[InterfaceMethod]
    # False for a copy of another dialect's, or of MLIR's own.
    is_public: bool


class OwnMethods(NamedTuple):
    # Those that are better than what the class inherits.
    methods: list[InterfaceMethod | OwnMethod]
    is_loosely_typed: bool
    lacking: list[Lacking]


class InterfaceTable:
    """The dialect's own interfaces, and a copy of each other one that it implements."""

    def __init__(self, symbols: PackageSymbols) -> None:
        self._symbols = symbols
        self._known = symbols.dialect.surroundings.interfaces
        self.views: dict[Path, InterfaceView] = {}
        # Each interface's methods and those of its bases, by C++ name and length.
        self._methods: dict[Path, dict[tuple[str, int], tuple[Method, str]]] = {}
        # The modules whose classes have translated methods of their own.
        self.translated: set[str] = set()
        self._cpp = symbols.translation and CppMethods(symbols, symbols.translation)
        # The methods that nothing supplies.
        self.gaps: list[Gap] = [*self._cpp.effects()] if self._cpp else []
        # What each interface's shared method leaves to the class: itself, or getters.
        self._needs: dict[Method, set[str]] = {}
        # The interface that declares each method.
        self._homes: dict[Method, str] = {}
        # The Python names of the methods that an interface adds in its own C++.
        self._helpers: dict[Path, dict[tuple[str, int], str]] = {}
        self._own = {interface.path for interface in symbols.dialect.interfaces}
        for interface in symbols.dialect.interfaces:
            self._add(interface)

    def bases(self, owner: Op | Definition) -> list[Code]:
        """Those without methods need not be inherited, as `isinstance` goes by name."""
        paths = [
            path
            for path in self._implemented(owner)
            if self._methods[path] or self._helpers[path]
        ]
        return [Code(f"interfaces.{name}") for name in self._class_names(paths)]

    def implementing(self, owner: Definition, view: DefinitionView) -> DefinitionView:
        """The view of a type or attribute, with what its interfaces give it."""
        if not (bases := self.bases(owner)) and not self._cpp:
            return view
        fields = {field.name: field.python_name for field in view.members}
        getters = {
            getter_name(p.name): parameter_value(f"self.{fields[p.name]}", p)
            for p in owner.parameters
            if p.name in fields
        }
        variables = Variables(getters=getters, declarations=owner.declarations)
        methods, is_loose, lacking = self.own_methods(owner, variables, fields.values())
        self.report(owner, lacking)
        if is_loose:
            self.translated.add("attributes")
        return view._replace(bases=[*bases, *view.bases], methods=methods)

    def own_methods(
        self, owner: Op | Definition, variables: Variables, fields: Collection[str]
    ) -> OwnMethods:
        paths = self._implemented(owner)
        methods = {key: m for path in paths for key, m in self._methods[path].items()}
        own: list[InterfaceMethod | OwnMethod] = []
        lacking: list[Lacking] = []
        is_op, is_loose = isinstance(owner, Op), False
        for method, name in methods.values():
            if name in fields:
                # The field keeps its name, and hides the method.
                is_loose = True
                continue
            home = self._homes[method]
            is_hooked = self._symbols.has_hook("method", f"{owner.name}::{method.name}")
            is_shared = self._symbols.has_hook("method", f"{home}::{method.name}")
            is_getter = method.name in variables.getters and not method.arguments
            is_declared = not method.body and owner.declares(method.name)
            if is_declared and not is_hooked and not self._cpp:
                scope = _Scope(self._symbols, is_op, methods, variables, set())
                if inline := scope.inline(owner, method, name):
                    is_loose = True
                    own.append(inline)
                    if not all(
                        self._supplies(owner, variables, n) for n in scope.needs
                    ):
                        lacking.append(Lacking(method.name, "is only in C++"))
                    continue
            is_its_own = is_hooked or is_declared or (is_getter and not method.body)
            has_other = is_shared if self._cpp else method.body or method.default
            if is_its_own and has_other:
                own.append(OwnMethod(name, method.name))
            if is_hooked or _ACCOUNTED_FOR.match(home):
                continue
            if is_shared and not (is_its_own and has_other):
                continue
            needs = {method.name} if is_its_own else self._needs[method]
            why = "is only in C++"
            if self._cpp and not (why := self._cpp.implemented(owner, method)):
                continue
            if not all(self._supplies(owner, variables, need) for need in needs):
                lacking.append(Lacking(method.name, why, "" if is_its_own else home))
        if self._cpp:
            inherited = {k: n for p in paths for k, n in self._helpers[p].items()}
            taken = {*_MEMBERS, *fields, *(name for _, name in methods.values())}
            declared = self._cpp.of_class(owner, methods, inherited, taken, lacking)
            own += declared
            is_loose |= bool(declared)
        if not is_op:
            own = [*map(_in_attributes_module, own)]
        return OwnMethods(own, is_loose, lacking)

    def _supplies(
        self, owner: Op | Definition, variables: Variables, name: str
    ) -> bool:
        is_of_result = name in ("getResult", "getType") and isinstance(owner, Op)
        is_hooked = self._symbols.has_hook("method", f"{owner.name}::{name}")
        return is_of_result or is_hooked or name in variables.getters

    def report(self, owner: Op | Definition, lacking: Sequence[Lacking]) -> None:
        self.gaps += (each.gap(owner.name, owner.span) for each in lacking)

    def _implemented(self, owner: Op | Definition) -> list[Path]:
        traits = (t for t in owner.traits if isinstance(t, NativeTrait))
        found = (self._known.get(t.path) for t in traits if t.is_interface)
        return list(dict.fromkeys(self._add(i) for i in found if i))

    def _ancestors(self, path: Path) -> Iterator[Path]:
        for base in self._known[path].bases:
            if base in self._known:
                yield base
                yield from self._ancestors(base)

    def _class_names(self, paths: Sequence[Path]) -> list[str]:
        """In one order for all classes, so that Python can always merge their bases."""
        inherited = {base for path in paths for base in self._ancestors(path)}
        leaves = set(paths) - inherited
        return [view.class_name for p, view in self.views.items() if p in leaves][::-1]

    def _add(self, interface: Interface) -> Path:
        path = interface.path
        if path in self.views:
            return path
        bases = [self._add(self._known[b]) for b in interface.bases if b in self._known]
        methods = {key: m for base in bases for key, m in self._methods[base].items()}
        taken = names.Namespace(_MEMBERS | {name for _, name in methods.values()})
        own: list[tuple[Method, str]] = []
        for method in interface.methods:
            key = method.name, len(method.arguments)
            name = methods[key][1] if key in methods else ""
            # Of overloads with as many arguments, a call can only mean one.
            if all((m.name, len(m.arguments)) != key for m, _ in own):
                own.append((method, name or taken.add(names.snake_case(method.name))))
                methods[key] = own[-1]
        self._methods[path] = methods
        variables = Variables(declarations=interface.declarations)
        shared = []
        for method, name in own:
            self._homes[method] = path[-1]
            needs = self._needs[method] = set()
            is_op = interface.kind == "op"
            scope = _Scope(self._symbols, is_op, methods, variables, needs)
            shared.append(scope.shared(path[-1], method, name))
        helpers = {k: n for base in bases for k, n in self._helpers[base].items()}
        self._helpers[path] = helpers
        if self._cpp and not _ACCOUNTED_FOR.match(path[-1]):
            reserved = _MEMBERS | {name for _, name in methods.values()}
            shared += self._cpp.of_interface(
                interface, methods, helpers, reserved, self.gaps
            )
        self.views[path] = InterfaceView(
            self._symbols.module.add(names.identifier(path[-1], "N")),
            "::".join(path),
            interface.description,
            [*map(Code, self._class_names(bases))]
            or [Code(_BASES.get(interface.kind, "rt.AttrInterface"))],
            shared,
            path in self._own,
        )
        return path


class _Scope(NamedTuple):
    """What the C++ of a method may mention."""

    symbols: PackageSymbols
    is_op: bool
    methods: Mapping[tuple[str, int], tuple[Method, str]]
    variables: Variables
    # Gathers the methods that the translation leaves to the class.
    needs: set[str]

    def shared(self, interface: str, method: Method, name: str) -> InterfaceMethod:
        """The method as every implementer inherits it."""
        this = "cls" if method.is_static else "self"
        parameters = _parameters(method, names.Namespace(_VARIABLES))
        arguments = "".join(f", {parameter.name}" for parameter in parameters)
        # With the project's C++ at hand, it is translated for each class.
        code = "" if self.symbols.translation else method.body or method.default
        if hook := self.symbols.hook_of("method", f"{interface}::{method.name}"):
            call = f"{hook}({this}{arguments})"
        elif found := self._translated(method, name, code):
            return found
        else:
            self.needs.clear()
            self.needs.add(method.name)
            call = f"rt.call_own({this}, HOOKS, {quote(method.name)}{arguments})"
        returned = type_node(method.return_type).text
        if integer := numbers.INTEGERS.get(returned):
            call = f"{integer.conversion}({call})"
        statement = Statement("do" if _is_void(method) else "return", call)
        return _view(method, name, parameters, [statement])

    def inline(
        self, owner: Op | Definition, method: Method, name: str
    ) -> InterfaceMethod | None:
        """The method as the class's own C++ defines it, if that can be translated."""
        for text in method_texts(owner.declarations + owner.definitions, method.name):
            try:
                named = parameter_names(text.parameters)
            except CppSyntaxError:
                continue
            if text.body and len(named) == len(method.arguments):
                arguments = [
                    (n, a[1]) for n, a in zip(named, method.arguments, strict=True)
                ]
                return self._translated(method, name, text.body, arguments)
        return None

    def _translated(
        self,
        method: Method,
        name: str,
        code: str,
        arguments: Sequence[tuple[str, str]] | None = None,
    ) -> InterfaceMethod | None:
        if not code.strip() and not (code and _is_void(method)):
            return None
        this, taken = "cls" if method.is_static else "self", names.Namespace(_VARIABLES)
        parameters = _parameters(method, taken)
        callable_ = {
            key: Signature(python_name, other.return_type)
            for key, (other, python_name) in self.methods.items()
            # In its `body`, a method's own name means the implementer's method.
            if not (other is method and code is method.body)
        }

        def own_getter(getter: str) -> str:
            self.needs.add(getter)
            return f"rt.call_own({this}, HOOKS, {quote(getter)})"

        receiver = Receiver(this, self.is_op, callable_, own_getter)
        translator = BodyTranslator(
            self.symbols, receiver, lambda local: taken.add(names.snake_case(local))
        )
        pairs = zip(arguments or method.arguments, parameters, strict=True)
        named = [(*argument, parameter.name) for argument, parameter in pairs]
        variables = Variables() if method.is_static else self.variables
        try:
            body = translator.body(code, method.return_type, named, variables)
        except Untranslatable:
            return None
        return _view(method, name, parameters, body)


def _in_attributes_module(
    method: InterfaceMethod | OwnMethod,
) -> InterfaceMethod | OwnMethod:
    if isinstance(method, OwnMethod):
        return method
    return method._replace(
        parameters=[
            p._replace(annotation=in_attributes_module(p.annotation))
            for p in method.parameters
        ],
        returns=in_attributes_module(method.returns),
        body=_marked(method.body, in_attributes_module),
    )


def _is_void(method: Method) -> bool:
    return method.return_type.strip() == "void"


def _parameters(method: Method, taken: names.Namespace) -> list[Parameter]:
    return [
        Parameter(taken.add(names.snake_case(name)), Code(annotation(cpp_type)))
        for name, cpp_type in method.arguments
    ]


def _view(
    method: Method, name: str, parameters: list[Parameter], body: Sequence[Statement]
) -> InterfaceMethod:
    returns = Code(annotation(method.return_type, may_be_null=True))
    description = method.description.strip() or f"`{method.name}`"
    return InterfaceMethod(
        name, parameters, returns, method.is_static, description, _marked(body)
    )


def _marked(
    body: Sequence[Statement], mark: Callable[[str], Code] = Code
) -> list[Statement]:
    """With the expressions as `Code`, from which the imports follow."""
    return [
        s._replace(
            code=mark(s.code),
            annotation=Code(s.annotation),
            then=_marked(s.then, mark),
            otherwise=_marked(s.otherwise, mark),
        )
        for s in body
    ]

"""The C++ methods that Python may call, and `getEffects`.

Each becomes a `method` hook with its number of arguments, as in `kiln.fire::getPeak(0)`.
"""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tdgen.backends.translation.dialects import Translation
from tdgen.backends.translation.hooks import Site, Wanted
from tdgen.backends.translation.lowering.frames import Blocker, Unit
from tdgen.backends.translation.lowering.values import Blocked, CppType
from tdgen.backends.translation.module import reached
from tdgen.cpp.source.declarations import Function, read_members
from tdgen.cpp.source.nodes import Node, Path
from tdgen.ods.model import Op

_PLAIN = {
    **dict.fromkeys(("bool", "result"), "bool"),
    **dict.fromkeys(("int", "enum"), "int"),
    **{"char": "str", "float": "float", "void": "None"},
}
_VALUES = {"StringRef": "str", "APInt": "int", "APFloat": "float"}
# C++ has a null of each of these.
_HANDLES = {
    **dict.fromkeys(("Type", "Attribute"), "rt.Attribute"),
    **dict.fromkeys(("OpState", "Operation"), "rt.Operation"),
    **{"Value": "rt.SSAValue", "Region": "rt.Body", "Block": "rt.Block"},
}
# Python has none of these to pass.
_NOT_AT_HAND = ("OpBuilder", "AsmParser", "AsmPrinter", "OperationState")
_DEFAULTS = {"true": "True", "false": "False", "nullptr": "None", "nullopt": "None"}


class Argument(NamedTuple):
    name: str
    annotation: str
    default: str = ""


class CppMethod(NamedTuple):
    name: str
    # None stands for an MLIRContext, which Python does not pass.
    arguments: list[Argument | None]
    returns: str
    is_static: bool
    place: str
    # The package's own class of the enum that it gives.
    enum: str
    # Why it is not translated.
    blocker: Blocker | None


class Methods:
    """`class_of` gives the package's own name for an enum, a type or an attribute."""

    def __init__(
        self, translation: Translation, class_of: Callable[[Path], str | None]
    ) -> None:
        self._translation = translation
        self._program = translation.program
        self._class_of = class_of

    def effects(self, site: Site, op: Op) -> Blocker | None:
        """Installed even in part, since what it cannot decide is any effect."""
        code = (
            f"static void effects({op.class_name} op, "
            "SmallVectorImpl<MemoryEffects::EffectInstance> &found) "
            "{ op.getEffects(found); }"
        )
        unit = self._translation.function(site, code)
        if unit.name and self._translation.defines(site, "getEffects"):
            self._translation.install(Wanted("effects", op.name, unit, "effects"))
        return self._blocker(site, unit)

    def implemented(self, site: Site, name: str, count: int) -> Blocker | None:
        """Install an interface's method as the class has it, or say why not."""
        unit = self._translation.methods_of[site.name].get(f"{name}_{count}")
        if unit is None:
            return Blocker("", "", "")
        return self._install(site, f"{name}({count})", unit, False)

    def declared(
        self, site: Site, names: Iterable[str], known: Container[tuple[str, int]]
    ) -> Iterator[CppMethod]:
        """Of overloads with as many arguments, a call can only mean one: the first."""
        for name in names if site.type else ():
            assert site.type
            by_count: dict[int, Function] = {}
            for member in site.type.entity.named(name):
                if (
                    isinstance(member, Function)
                    and (name, len(member.parameters)) not in known
                ):
                    by_count.setdefault(len(member.parameters), member)
            yield from (self._method(site, site.type, f) for f in by_count.values())

    def _method(self, site: Site, owner: CppType, function: Function) -> CppMethod:
        program, listed = self._program, function.parameters
        scope = program.scope_of(function, owner)
        try:
            if function.templates:
                raise Blocked("template arguments")
            types = program.types(function.types, scope)
            for name in _NOT_AT_HAND:
                if any(program.derives(type_, name) for type_ in types):
                    raise Blocked(f"an `{name}` from its caller")
            returns = program.resolve(function.returns, scope)
        except Blocked as failure:
            unit = Unit("", "", blockers=[Blocker(failure.what, "", function.place)])
            types, returns = (CppType("any"),) * len(listed), CppType("any")
        else:
            unit = self._translation.method(site, _with_body(function), owner)
        key = f"{function.name}({len(listed)})"
        blocker = self._install(site, key, unit, function.is_static)
        gives = [returns] if blocker or not unit.gives else unit.gives
        spelled = [self._annotation(type_, True) for type_ in gives]
        result = spelled[0] if len(gives) == 1 else f"tuple[{', '.join(spelled)}]"
        may_fail = returns.kind == "result" and gives != [returns]
        is_enum = gives == [returns] and returns.kind == "enum"
        return CppMethod(
            function.name,
            self._arguments(listed, types),
            _or_none(result) if may_fail else result,
            function.is_static,
            unit.place,
            is_enum and self._class_of(returns.entity.path) or "",
            blocker,
        )

    def _arguments(
        self, listed: tuple[Node, ...], types: tuple[CppType, ...]
    ) -> list[Argument | None]:
        """Only the last ones keep their defaults, as far as those are literals."""
        found: list[Argument | None] = []
        has_default = True
        for parameter, type_ in reversed([*zip(listed, types, strict=False)]):
            if self._program.derives(type_, "MLIRContext"):
                found.append(None)
                continue
            value, annotation = parameter.children[1], self._annotation(type_)
            default = _DEFAULTS.get(value.last, "") * (value.kind == "name")
            if value.kind == "number" and value.text.isdigit():
                default = str(int(value.text, 8 if value.text[0] == "0" else 10))
            if annotation.startswith("Sequence"):
                default = "()" * (default == "None" or value == Node("list"))
            has_default = has_default and bool(default)
            annotation = _or_none(annotation) if default == "None" else annotation
            name = parameter.text or "argument"
            found.append(Argument(name, annotation, default * has_default))
        return found[::-1]

    def _blocker(self, site: Site, unit: Unit) -> Blocker | None:
        units = reached([unit], self._translation.methods_of.get(site.name, {}))
        return next((blocker for each in units for blocker in each.blockers), None)

    def _install(
        self, site: Site, key: str, unit: Unit, is_static: bool
    ) -> Blocker | None:
        if blocker := self._blocker(site, unit):
            return blocker
        lists = tuple(
            at
            for at, (_, type_) in enumerate(unit.parameters)
            if self._program.derives(type_, "SmallVector")
            and (type_.is_const or not (type_.is_reference or type_.is_pointer))
        )
        may_fail = bool(unit.returns and unit.returns.kind == "result")
        given = {
            "is_static": is_static,
            "may_fail": may_fail and bool(unit.gives),
            "lists": lists,
        }
        options = ", ".join(f"{k}={value}" for k, value in given.items() if value)
        adapter = "verdict" if may_fail and not unit.gives else "public"
        name = f"{site.name}::{key}"
        self._translation.install(Wanted("method", name, unit, adapter, options))
        return None

    def _annotation(self, type_: CppType, may_be_null: bool = False) -> str:
        """`Any` for a type that has no counterpart."""
        if type_.kind != "class":
            own = type_.kind == "enum" and self._class_of(type_.entity.path)
            return own or _PLAIN.get(type_.kind, "Any")
        for base in self._program.bases(type_):
            name = base.name.removeprefix("mlir::")
            if name in _HANDLES:
                handle = self._class_of(type_.entity.path) or _HANDLES[name]
                is_nullable = may_be_null and not type_.is_reference
                return _or_none(handle) if is_nullable else handle
            if name in ("optional", "ArrayRef", "SmallVector", "tuple") and base.args:
                inner = [*map(self._annotation, base.args)]
                if name == "tuple":
                    return f"tuple[{', '.join(inner)}]"
                if name == "optional":
                    return _or_none(inner[0])
                is_changed = name == "SmallVector" and type_.is_reference
                is_list = is_changed and not (type_.is_const or may_be_null)
                return f"{'list' if is_list else 'Sequence'}[{inner[0]}]"
            if name in _VALUES:
                return _VALUES[name]
        return "Any"


def _or_none(annotation: str) -> str:
    is_open = annotation in ("Any", "None") or annotation.endswith(" | None")
    return annotation if is_open else f"{annotation} | None"


def _with_body(function: Function) -> Function:
    """A function of the model that has only a meaning gets a body that calls it."""
    if function.meaning is None:
        return function
    named = tuple(p._replace(text=f"a{at}") for at, p in enumerate(function.parameters))
    given = ", ".join(parameter.text for parameter in named)
    [call] = read_members(f"auto call() {{ return {function.name}({given}); }}")
    assert isinstance(call, Function)
    return replace(
        function, raw=call.raw, code=call.code, meaning=None, parameters=named
    )

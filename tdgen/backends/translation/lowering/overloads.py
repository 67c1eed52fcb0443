"""Choosing among overloads, and deducing template arguments."""

from collections.abc import Hashable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from tdgen.backends.translation.lowering.conversions import Conversion, Conversions
from tdgen.backends.translation.lowering.lookup import Lookup
from tdgen.backends.translation.lowering.values import CppType, Found, Scope, Value
from tdgen.cpp.source.declarations import Function
from tdgen.cpp.source.nodes import NOTHING, Node, bare

_EXACTLY = attrgetter("exactly")
_Deduced = dict[str, CppType]


class Choice(NamedTuple):
    cost: float
    function: Function
    # With the template's arguments.
    scope: Scope
    # Of the parameters, with a pack spelled out.
    types: tuple[CppType, ...]
    # For the arguments that are given. The rest have defaults.
    conversions: Sequence[Conversion]


class Overloads(Conversions):
    def __init__(self, lookup: Lookup) -> None:
        super().__init__(lookup)
        self._chosen: dict[Hashable, Choice | None] = {}

    def declared_parameters(self, callable_: Value) -> Sequence[CppType] | None:
        """None unless a lambda or function says what it takes."""
        raise NotImplementedError

    def result_of(self, callable_: Value, parameters: Sequence[CppType]) -> CppType:
        raise NotImplementedError

    def of_two(self, first: Choice, other: Choice) -> Choice:
        """They fit equally well, as far as we know the types."""
        raise NotImplementedError

    def choose(
        self,
        candidates: Iterable[Found],
        given: Sequence[CppType],
        arguments: Sequence[Value],
        is_nested: bool = False,
    ) -> Choice | None:
        count, fitting, marks = len(arguments), [], list[Hashable]()
        for found in candidates:
            function, owner, distance = found
            if isinstance(function, Function) and count in function.counts:
                fitting.append(found)
                marks += function, owner and owner.exactly, distance
        if not fitting:
            return None
        for argument in arguments:
            if argument.items or argument.type.kind in ("list", "callable"):
                return self._best(fitting, given, arguments, is_nested)
            marks.append(argument.type.exactly)
        # For other arguments only their types decide, and most calls are like an earlier one.
        key = *marks, is_nested, *map(_EXACTLY, given)
        if key not in self._chosen:
            doubts, best = self.doubts, self._best(fitting, given, arguments, is_nested)
            if doubts == self.doubts:
                self._chosen[key] = best and best._replace(conversions=())
            return best
        if not ((known := self._chosen[key]) and arguments):
            return known
        conversions = self._conversions(arguments, known.types, is_nested)
        return None if conversions is None else Choice(*known[:-1], conversions)

    def _conversions(
        self, arguments: Sequence[Value], types: Sequence[CppType], is_nested: bool
    ) -> list[Conversion] | None:
        found = []
        for argument, type_ in zip(arguments, types, strict=False):
            if not (one := self.conversion(argument, type_, is_nested=is_nested)):
                return None
            found.append(one)
        return found if len(found) == len(arguments) else None

    def _best(
        self,
        candidates: Sequence[Found],
        given: Sequence[CppType],
        arguments: Sequence[Value],
        is_nested: bool,
    ) -> Choice | None:
        best = None
        for found in candidates:
            if isinstance(found.entity, Function) and not (
                best and best.cost < found.distance
            ):
                choice = self._fit(found.entity, found, given, arguments, is_nested)
                if choice and (best is None or choice.cost < best.cost):
                    best = choice
                elif choice and best and choice.cost == best.cost:
                    best = self.of_two(best, choice)
        return best

    def _fit(
        self,
        function: Function,
        found: Found,
        given: Sequence[CppType],
        arguments: Sequence[Value],
        is_nested: bool,
    ) -> Choice | None:
        nodes, cost = function.types, found.distance
        scope = self.scope_of(function, found.owner)
        cost += (function.counts.stop > len(nodes) + 1) / 4
        if names := {parameter.name for parameter in function.templates}:
            # Of two templates, the one that says more about its parameters is meant.
            cost += 0.5 + sum([bare(node).last in names for node in nodes]) / 5
        if function.special:
            special = self.arguments(function.special, scope)
            if given and special[: len(given)] == tuple(given):
                cost -= 1
            elif not given and self._is_deduced(special, function, scope, arguments):
                cost += 0.25
            else:
                return None
        elif function.templates:
            bindings = self._deduce(function, nodes, given, arguments, scope)
            if bindings is None:
                return None
            scope = scope.binding(bindings)
            if any(
                self.resolve(n, scope).kind == "disabled" for n in _guards(function)
            ):
                return None
        elif given:
            return None
        types = self.types(nodes, scope)
        if (conversions := self._conversions(arguments, types, is_nested)) is None:
            return None
        for conversion, type_ in zip(conversions, types, strict=False):
            # Only a variable of its own type can be changed through a reference.
            cost += conversion.cost * (10 if self.is_out(type_) else 1)
        return Choice(cost, function, scope, types, conversions)

    def _is_deduced(
        self,
        special: Sequence[CppType],
        function: Function,
        scope: Scope,
        arguments: Sequence[Value],
    ) -> bool:
        """Whether the arguments lead to a specialization for one of their own types."""
        types = self.types(function.types, scope)
        pairs = zip(types, arguments, strict=False)
        exact = {type_ for type_, value in pairs if self.decayed(value) == type_}
        return exact.issuperset(special)

    def _deduce(
        self,
        function: Function,
        nodes: Sequence[Node],
        given: Sequence[CppType],
        arguments: Sequence[Value],
        scope: Scope,
    ) -> _Deduced | None:
        templates = function.templates
        if len(given) > len(templates) and not any(t.is_pack for t in templates):
            return None
        known: _Deduced = {}
        for index, parameter in enumerate(templates[: len(given)]):
            known[parameter.name] = (
                CppType("pack", "", tuple(given[index:]))
                if parameter.is_pack
                else given[index]
            )
            if parameter.is_pack:
                break
        open_ = {t.name: CppType("parameter", t.name) for t in templates}
        pending = scope.binding(open_ | known)
        pairs = []
        for index, node in enumerate(nodes):
            pattern = self.resolve(node, pending)
            if node.kind == "expand":
                self._deduce_pack(pattern, arguments[index:], known)
            elif index < len(arguments):
                pairs.append((pattern, arguments[index]))
        # What a lambda gives may depend on what the other arguments say that it takes.
        for pattern, argument in sorted(
            pairs, key=lambda pair: pair[0].kind == "function"
        ):
            self._deduce_from(pattern, argument, known)
        bindings = {**scope.bindings, **known}
        for parameter in templates:
            if parameter.name in known:
                continue
            if parameter.is_pack:
                bindings[parameter.name] = CppType("pack")
            elif parameter.default is not NOTHING:
                default = self.argument(parameter.default, scope.binding(bindings))
                if default.kind == "disabled":
                    return None
                bindings[parameter.name] = default
            else:
                return None
        return bindings

    def _deduce_pack(
        self, pattern: CppType, arguments: Sequence[Value], known: _Deduced
    ) -> None:
        rows: list[_Deduced] = [{} for _ in arguments]
        for argument, row in zip(arguments, rows, strict=True):
            self._deduce_from(pattern, argument, row)
        for name in rows[0] if rows else ():
            known.setdefault(
                name,
                CppType("pack", "", tuple(row[name] for row in rows if name in row)),
            )

    def _deduce_from(self, pattern: CppType, argument: Value, known: _Deduced) -> None:
        type_ = self.decayed(argument)
        if type_.kind != "callable":
            self.unify(pattern, type_, known)
            return
        declared = self.declared_parameters(argument)
        if pattern.kind == "parameter":
            self.unify(
                pattern,
                type_ if declared is None else self.own_signature(argument),
                known,
            )
        elif pattern.kind == "function":
            result, *parameters = pattern.args
            for parameter, actual in zip(parameters, declared or (), strict=False):
                self.unify(parameter, actual.plain, known)
            parameters = [_substituted(parameter, known) for parameter in parameters]
            is_open = _is_open(_substituted(result, known))
            fits = declared is None or len(declared) == len(parameters)
            if is_open and fits and not any(map(_is_open, parameters)):
                self.unify(result, self.result_of(argument, parameters), known)

    def unify(self, pattern: CppType, actual: CppType, known: _Deduced) -> None:
        """Deduce what can be. Whether the argument then fits is for the conversion to say."""
        if pattern.kind == "parameter":
            known.setdefault(
                pattern.name,
                actual.marked(is_pointer=False) if pattern.is_pointer else actual,
            )
            return
        if not _is_open(pattern):
            return
        if pattern.kind == "box" and actual.kind != "box":
            self.unify(pattern.args[0].marked(is_pointer=True), actual, known)
            return
        matching = (
            self.seen_as(actual, pattern.name) if pattern.kind == "class" else actual
        )
        if matching is None or matching.kind != pattern.kind:
            return
        for index, (inner, given) in enumerate(
            zip(pattern.args, matching.args, strict=False)
        ):
            is_pack = pattern.kind == "class" and pattern.entity.templates[-1].is_pack
            if is_pack and len(pattern.args) == index + 1 and inner.name.endswith("s"):
                given = CppType("pack", "", matching.args[index:])
            self.unify(
                inner, given if pattern.kind == "function" else given.plain, known
            )

    def seen_as(self, type_: CppType, name: str) -> CppType | None:
        """The base class of that name, or what a conversion operator gives."""
        for base in self.bases(type_):
            if base.name == name:
                return base
        for entity, owner, _ in self.members(type_, "operator"):
            if isinstance(entity, Function):
                given = self.resolve(entity.returns, self.scope_of(entity, owner))
                if found := next(
                    (b for b in self.bases(given) if b.name == name), None
                ):
                    return found
        return self.range_of(type_) if name == "mlir::ArrayRef" else None

    def range_of(self, type_: CppType) -> CppType | None:
        """For a class of the project's that has `begin` and `end`."""
        for entity, _, _ in self.members(type_, "begin")[:1]:
            if isinstance(entity, Function) and entity.file.origin != "model":
                with self.captured():
                    start = self.method(Value("x", type_), "begin")
                if start and start.type.name == "mlir::iterator":
                    return self.model("ArrayRef", *start.type.args)
        return None


def _guards(template: Function) -> list[Node]:
    """The types in its head that may turn it off."""
    types = (template.returns, *(parameter.type for parameter in template.templates))
    return [n for n in map(bare, types) if {"enable_if", "enable_if_t"} & {*n.path}]


def _is_open(type_: CppType) -> bool:
    return type_.kind == "parameter" or any(map(_is_open, type_.args))


def _substituted(type_: CppType, known: _Deduced) -> CppType:
    if type_.kind == "parameter" and type_.name in known:
        return known[type_.name].marked(
            is_reference=type_.is_reference, is_const=type_.is_const
        )
    return type_.of(tuple(_substituted(arg, known) for arg in type_.args))

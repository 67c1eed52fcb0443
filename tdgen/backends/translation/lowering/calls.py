"""Calling a function once it is chosen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.lowering.meanings import Meanings
from tdgen.backends.translation.lowering.overloads import Choice
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    CppType,
    Found,
    Scope,
    Value,
)
from tdgen.cpp.python import quote
from tdgen.cpp.source.declarations import Body, Function
from tdgen.cpp.source.nodes import NOTHING, Node, bare

_MAX_INLINING = 24
# How a method takes its object.
_UNCOPIED = CppType("class").marked(is_const=True)
_NO_OBJECT = Value("None", values.NULL)


class Calls(Meanings):
    _inlining = 0

    def unit_of(self, choice: Choice, definition: Function) -> Unit:
        """The Python function for a C++ one."""
        raise NotImplementedError

    def hook(self, name: str) -> str | None:
        """Code for the user's stand-in for a function."""
        raise NotImplementedError

    def method(self, receiver: Value, name: str, *arguments: Value) -> Value | None:
        choice = self.choose(self.members(receiver.type, name), (), arguments)
        return choice and self.invoke(choice, receiver)

    def definition(self, choice: Choice) -> Function | None:
        """The same function where it has a body."""
        function, owner = choice.function, choice.scope.owner
        if function.raw or function.meaning is not None:
            return function

        def fitting() -> Function | None:
            if owner:
                others = self.defined_outside(owner, function.name)
            else:
                outside = self.lookup.outside(function.name)
                others = [*self.lookup.at(function.path)]
                others += (
                    f
                    for f in outside
                    if function.around
                    in self.lookup.namespaces(f.qualifier.path, Scope(f.file, f.around))
                )
            count = len(function.parameters)
            bodies = [
                f
                for f in others
                if isinstance(f, Function)
                and f.raw
                and len(f.parameters) == count
                and (owner or bool(f.templates) == bool(function.templates))
            ]
            bodies.sort(key=lambda body: body.qualifiers != function.qualifiers)
            for body in bodies:
                if self.types(body.types, self.scope_in(body, choice)) == choice.types:
                    return body
            return (
                bodies[0]
                if len(bodies) == 1 and (owner or function.file is bodies[0].file)
                else None
            )

        names = [function.name]
        if not function.name.isidentifier():
            # Very many files define some operator.
            names = [
                f"{function.name}({bare(type_).last})" for type_ in function.types[-1:]
            ]
        return fitting() or (fitting() if any(map(self.lookup.widen, names)) else None)

    def of_two(self, first: Choice, other: Choice) -> Choice:
        """We follow neither `const` nor every condition of a template, so both must agree."""
        one, two = first.function, other.function
        marks = (
            *(n.text for n in one.types + two.types),
            *one.qualifiers,
            *two.qualifiers,
        )
        is_moving = "&&" in marks
        is_own = one.file is two.file and one.file.origin != "model"
        if not is_own or is_moving or first.types != other.types:
            return first
        bodies = [self.definition(choice) for choice in (first, other)]
        if len({_steps(body.body).shape() for body in bodies if body}) > 1 and (
            one.file.origin == "project" or one.qualifiers != two.qualifiers
        ):
            raise Blocked(f"the choice among the overloads of `{one.name}`", one.name)
        return first

    def choose_defined(
        self,
        candidates: Sequence[Found],
        given: Sequence[CppType],
        arguments: Sequence[Value],
    ) -> Choice | None:
        """We declare more for a record than mlir-tblgen would, so what has a body goes first."""
        best = self.choose(candidates, given, arguments)
        if best and best.function.file.origin == "ods" and not self.definition(best):
            others = [
                found for found in candidates if found.entity is not best.function
            ]
            is_maker = best.function.name == "getChecked"
            return is_maker and self.choose_defined(others, given, arguments) or best
        return best

    def scope_in(self, definition: Function, choice: Choice) -> Scope:
        """The scope of the body, which may have other names for the template's parameters."""
        if definition is choice.function:
            return choice.scope
        scope = self.scope_of(definition, choice.scope.owner)
        pairs = zip(definition.templates, choice.function.templates, strict=False)
        renamed = {own.name: choice.scope.bindings[other.name] for own, other in pairs}
        namespace = choice.scope.namespace
        if namespace == scope.namespace and not renamed:
            return scope
        return Scope(scope.file, namespace, scope.owner, {**scope.bindings, **renamed})

    def as_declared(self, function: Function, owner: CppType | None) -> Choice:
        """The function with its parameters' types, apart from any call."""
        scope = self.scope_of(function, owner)
        return Choice(0, function, scope, self.types(function.types, scope), ())

    def signature(self, method: Function, owner: CppType | None) -> str:
        """By which a virtual method is known in the table of its struct."""
        types = self.as_declared(method, owner).types
        return f"{method.name}({', '.join(map(str, types))})"

    def _is_virtual(self, method: Function, owner: CppType) -> bool:
        return self.is_struct(owner) and any(
            isinstance(other, Function)
            and other.is_virtual
            and self.signature(other, home) == self.signature(method, owner)
            for other, home, _ in self.members(owner, method.name)
        )

    def invoke(
        self, choice: Choice, receiver: Value | None = None, is_direct: bool = False
    ) -> Value:
        function = choice.function
        arguments = [
            (
                conversion.address
                if conversion.address and _takes_in_place(function, index)
                else conversion.apply()
            )
            for index, conversion in enumerate(choice.conversions)
        ]
        given = len(arguments)
        for parameter, type_ in zip(
            function.parameters[given:], choice.types[given:], strict=False
        ):
            with self.within(choice.scope, {}):
                arguments.append(self.convert(self.lower(parameter.children[1]), type_))
        owner = choice.scope.owner
        makes = owner is not None and function.name == owner.short
        this = (
            (receiver or _NO_OBJECT).typed(owner)
            if owner and not (function.is_static or makes)
            else None
        )
        returns = (
            owner if owner and makes else self.resolve(function.returns, choice.scope)
        )
        listed = [this, *arguments] if this else arguments
        types = (_UNCOPIED, *choice.types) if this else choice.types
        if function.file.origin != "model" and (hook := self.hook(function.name)):
            return self.call(
                hook, values.ANY if returns.kind == "auto" else returns, types, listed
            )
        if this and owner and self._is_virtual(function, owner) and not is_direct:
            this = self.held(this)
            callee = f"{this.atom}.virtuals[{quote(self.signature(function, owner))}]"
            return self.call(callee, returns, types, [this, *arguments])
        definition = self.definition(choice)
        if definition is None:
            raise Blocked.by(function.name)
        if definition.meaning is not None:
            if definition.name == "method" and definition.around == ("mlir", "ods"):
                self.frame.unit.dispatches.add(arguments[1].code.strip('"'))
            return self.apply_meaning(
                choice, self.named(definition.parameters, this, arguments), returns
            )
        if (
            not makes
            and self._inlining < _MAX_INLINING
            and (only := _sole_expression(definition, self.is_out(returns)))
        ):
            return self._inline(
                only,
                self.scope_in(definition, choice),
                self.named(definition.parameters, this, arguments),
                returns,
            )
        unit = self.unit_of(choice, definition)
        self.frame.unit.calls[unit] = None
        if unit.returns is None:
            raise Blocked(f"the result of `{function.name}`", function.name)
        return self.call(unit.name, unit.returns, types, listed)

    def named(
        self, listed: Sequence[Node], this: Value | None, arguments: Sequence[Value]
    ) -> dict[str, Value]:
        found = {"this": this} if this else {}
        for index, parameter in enumerate(listed):
            is_pack = parameter.children[0].kind == "expand"
            found[parameter.text] = (
                Value("", CppType("pack"), items=arguments[index:])
                if is_pack
                else arguments[index]
            )
        return found

    def _inline(
        self, sole: "_Sole", scope: Scope, given: dict[str, Value], returns: CppType
    ) -> Value:
        body, words, calls = sole
        for name, value in given.items():
            if not value.type.is_reference and name != "this":
                if self.is_copied(value.type):
                    value = self.copied(value, value.type)
                value = value._replace(place=None)
            is_reused = (
                calls > 2 and not value.code.isidentifier()
                if name == "this"
                else words.count(name) > 1
            )
            given[name] = (
                self.held(self.settled(value))
                if is_reused and value.type.kind not in ("callable", "box")
                else value
            )
        self._inlining += 1
        try:
            with self.within(scope, given):
                value = self.lower(body)
                if returns == VOID:
                    self.discard(value)
                    return Value("", VOID)
                if returns.kind == "auto":
                    return self.convert(value, self.decayed(value))
                return (
                    self.convert(value, returns)
                    if returns.is_reference
                    else self.copied(value, returns)._replace(place=None)
                )
        finally:
            self._inlining -= 1

    def call(
        self,
        callee: str,
        returns: CppType,
        types: Sequence[CppType],
        arguments: Sequence[Value],
    ) -> Value:
        """A function gives its result, unless that is raised, and then its references."""
        codes, outs = [], []
        for argument, type_ in zip(arguments, types, strict=True):
            argument = (
                self.settled(argument)
                if type_.kind != "callable"
                else self.handed_on(argument)
            )
            if self.is_out(type_):
                outs.append(argument)
            elif type_.kind == "class" and not type_.is_const:
                argument = self.copied(argument, type_)
            codes.append(argument.code)
        shared = [c for c, t in zip(codes, types, strict=True) if t.is_reference]
        if any(out.place and shared.count(out.code) > 1 for out in outs):
            raise Blocked("two references to one variable")
        code = f"{callee}({', '.join(codes)})"
        if returns.kind == "result":
            if callee.startswith("cpp.stand_in("):
                code = f"cpp.unless_false({code})"
            with self.captured() as steps:
                self.store_all(outs, code)
            return Value("", returns, steps=steps)
        if not outs and returns != VOID:
            return Value(code, returns)
        result = [] if returns == VOID else [self.variable("result", returns)]
        self.store_all([*result, *outs], code)
        return result[0]._replace(place=None) if result else Value("", VOID)

    def handed_on(self, callable_: Value) -> Value:
        raise NotImplementedError


def _takes_in_place(function: Function, index: int) -> bool:
    """A meaning reads and writes through a `T *` in place, so needs no box."""
    kinds = [node.kind for node in function.types[index : index + 1]]
    return function.meaning is not None and kinds == ["pointer"]


class _Sole(NamedTuple):
    expression: Node
    words: list[str]
    calls: int


def _sole_expression(function: Function, is_place: bool) -> _Sole | None:
    """What a getter returns. The project's own stay functions, unless they are assigned to."""
    origin = function.file.origin
    if origin == "project" and not is_place:
        return None
    return _only_return(function.code, origin != "ods")


@lru_cache(maxsize=4096)
def _only_return(body: Body, may_have_lambda: bool) -> _Sole | None:
    match _steps(body.node).children:
        case [Node("return", _, [expression, *_])]:
            inner = [*expression.walk()]
            kinds = [node.kind for node in inner]
            words = [node.text for node in inner if node.kind == "part"]
            if may_have_lambda or "lambda" not in kinds:
                return _Sole(expression, words, kinds.count("call"))
    return None


def _steps(body: Node) -> Node:
    """Without its assertions."""
    return Node("block", "", tuple(s for s in body.children if not _is_assertion(s)))


def _is_assertion(statement: Node) -> bool:
    call = statement.children[0] if statement.children else NOTHING
    return call.kind == "call" and call.children[0].last == "assert"

"""Calling a function once it is chosen, and making objects."""

from collections.abc import Sequence
from functools import lru_cache
from operator import eq
from typing import NamedTuple

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.conversions import (
    BY_FUNCTION,
    LENIENT,
    Conversion,
)
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.lowering.meanings import Meanings
from tdgen.backends.translation.lowering.overloads import Choice
from tdgen.backends.translation.lowering.typing import is_constructor
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    CppType,
    Found,
    Scope,
    Value,
)
from tdgen.cpp.python import quote, tuple_of
from tdgen.cpp.source.declarations import Alias, Body, Function, Variable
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

    def struct_name(self, type_: CppType) -> str:
        raise NotImplementedError

    def own_equality(self, struct: CppType) -> str:
        """The function for its `operator==`, if it has one."""
        raise NotImplementedError

    def field_name(self, field: Variable) -> str:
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
            bodies.sort(key=lambda body: body.is_const != function.is_const)
            for body in bodies:
                if self.types(body.types, self.scope_in(body, choice)) == choice.types:
                    return body
            return (
                bodies[0]
                if len(bodies) == 1 and (owner or function.file is bodies[0].file)
                else None
            )

        return fitting() or (fitting() if self.lookup.widen(function.name) else None)

    def of_two(self, first: Choice, other: Choice) -> Choice:
        """We do not follow what is `const`, so overloads on that must do the same."""
        one, two = first.function, other.function
        marks = (
            [f.is_const, *(t.is_const and t.is_reference for t in c.types)]
            for f, c in ((one, first), (two, other))
        )
        is_moving = any(n.text == "&&" for n in (*one.types, *two.types))
        if (
            one.file.origin == "model"
            or first.types != other.types
            or is_moving
            or eq(*marks)
        ):
            return first
        bodies = [self.definition(choice) for choice in (first, other)]
        if len({_steps(body.body).shape() for body in bodies if body}) > 1:
            raise Blocked(f"the choice of `{one.name}` by `const`", one.name)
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

    def _is_virtual(self, function: Function, owner: CppType) -> bool:
        return self.is_struct(owner) and any(
            getattr(found.entity, "is_virtual", False)
            for found in self.members(owner, function.name)
        )

    def virtuals(self, type_: CppType) -> list[str]:
        """A struct that has virtual methods carries a table of its own."""
        members = (
            m
            for base in self.bases(type_)
            for found in base.entity.members.values()
            for m in found
        )
        names = [
            m.name
            for m in members
            if isinstance(m, Function) and m.is_virtual and m.name[0] != "~"
        ]
        entries = []
        for name in dict.fromkeys(names):
            function, owner, _ = self.members(type_, name)[0]
            assert isinstance(function, Function)
            scope = self.scope_of(function, owner)
            types = self.types(function.types, scope)
            choice = Choice(0, function, scope, types, ())
            if definition := self.definition(choice):
                self.frame.unit.calls[unit := self.unit_of(choice, definition)] = None
                entries.append(f"{quote(name)}: {unit.name}")
        return [f"virtuals={{{', '.join(entries)}}}"] * bool(names)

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
            callee = f"{this.atom}.virtuals[{quote(function.name)}]"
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

    # Making objects

    def constructors(self, type_: CppType) -> list[Found]:
        found = [
            f
            for f in self.members(type_, type_.short)
            if is_constructor(f) and f.owner == type_
        ]
        for base, steps in self.bases(type_).items():
            named = (
                *type_.entity.members.get(base.short, ()),
                *type_.entity.members.get("Base", ()),
            )
            if steps == 1 and any(isinstance(entity, Alias) for entity in named):
                found += self.constructors(base)
        return found

    def by_function(
        self, value: Value, target: CppType, is_explicit: bool
    ) -> Conversion | None:
        found = []
        if target.kind == "class" and not target.is_pointer:
            allowed = (
                f
                for f in self.constructors(target)
                if is_explicit or not getattr(f.entity, "is_explicit", False)
            )
            if made := self.choose(allowed, (), [value], is_nested=True):
                found.append(
                    Conversion(
                        BY_FUNCTION + made.cost, lambda: self.invoke(made).typed(target)
                    )
                )
        for operator in self.members(value.type, "operator"):
            function = operator.entity
            if isinstance(function, Function) and (
                is_explicit or not function.is_explicit
            ):
                found += filter(
                    None, [self._by_operator(value, function, operator, target)]
                )
        if target.name == "mlir::optional" and target.args and not found:
            is_plain = not self.derives(value.type, "optional")
            if inner := is_plain and self.conversion(value, target.args[0]):
                cost = BY_FUNCTION + inner.cost
                return Conversion(cost, lambda: inner.apply().typed(target))
        if (
            target.name == "mlir::ArrayRef"
            and all(conversion.cost >= LENIENT for conversion in found)
            and (own := self.range_of(value.type))
        ):
            fits = self.conversion(Value("", own), target, is_nested=True)
            return fits and Conversion(
                BY_FUNCTION, lambda: self._between_ends(value, target)
            )
        return min(found, key=lambda conversion: conversion.cost, default=None)

    def _between_ends(self, whole: Value, target: CppType) -> Value:
        whole = self.held(whole)
        ends = (self.method(whole, name) for name in ("begin", "end"))
        return Value(
            f"cpp.between({', '.join(end.code for end in ends if end)})", target
        )

    def _by_operator(
        self, value: Value, function: Function, found: Found, target: CppType
    ) -> Conversion | None:
        scope = self.scope_of(function, found.owner)
        if function.templates:
            open_ = {t.name: CppType("parameter", t.name) for t in function.templates}
            pending = scope.binding(open_)
            known: dict[str, CppType] = {}
            self.unify(self.resolve(function.returns, pending), target.plain, known)
            if known.keys() != open_.keys():
                return None
            scope = scope.binding(known)
        given = self.resolve(function.returns, scope)
        rest = self.conversion(Value("", given), target, is_nested=True)
        if rest is None or given.kind == "bool" and target.kind != "bool":
            return None
        choice = Choice(0, function, scope, (), ())
        cost = BY_FUNCTION + rest.cost + found.distance / 1e6
        return Conversion(
            cost, lambda: self.convert(self.invoke(choice, value), target)
        )

    def from_braces(self, items: Sequence[Value], target: CppType) -> Conversion | None:
        if not items:
            return Conversion(1, lambda: self.construct(target, ()))
        only = self.conversion(items[0], target) if len(items) == 1 else None
        if (
            only
            and items[0].type.kind != "list"
            and (only.cost < BY_FUNCTION or target.kind != "class")
        ):
            return only
        sequence, row = self.base(target, "ArrayRef"), self.base(target, "tuple")
        if sequence or row and len(row.args) == len(items):
            types = sequence.args * len(items) if sequence else row.args if row else ()
            each = [
                self.conversion(item, t) for item, t in zip(items, types, strict=True)
            ]
            worst = max(c.cost if c else LENIENT * 2 for c in each)
            if all(each) and not (only and only.cost < worst):
                return Conversion(worst, lambda: self._listed(items, types, target))
        if target.kind != "class":
            return None
        if optional := self.base(target, "optional"):
            inner = self.from_braces(items, optional.args[0])
            return (
                Conversion(inner.cost + 1, lambda: inner.apply().typed(target))
                if inner
                else only
            )
        whole = Value("", CppType("list"), items=items)
        is_table = self.derives(target, "Container") and not sequence
        if made := self.choose(
            self.constructors(target),
            (),
            [whole] if is_table else items,
            is_nested=is_table,
        ):
            return Conversion(
                BY_FUNCTION + made.cost / 10, lambda: self.invoke(made).typed(target)
            )
        if self.is_struct(target) and not self.constructors(target) and not only:
            return Conversion(BY_FUNCTION, lambda: self.aggregate(target, items))
        return only

    def _listed(
        self, items: Sequence[Value], types: Sequence[CppType], target: CppType
    ) -> Value:
        codes = [
            self.settled(self.kept(self.copied(item, t))).code
            for item, t in zip(items, types, strict=True)
        ]
        return Value(
            f"[{', '.join(codes)}]" if self.has_identity(target) else tuple_of(codes),
            target.plain,
        )

    def construct(self, type_: CppType, arguments: Sequence[Value]) -> Value:
        type_ = type_.plain
        if not arguments and (empty := self._empty(type_)):
            return empty
        if type_.name == "mlir::ArrayRef" and len(arguments) == 2:
            first, count = arguments
            if first.type.kind == "box" and first.items and count.constant == 1:
                arguments = first.items
        one = (
            self.conversion(arguments[0], type_, True) if len(arguments) == 1 else None
        )
        if one and (one.cost < BY_FUNCTION or type_.kind != "class"):
            is_copy = arguments[0].type.kind == type_.kind == "class"
            return self.copied(arguments[0] if is_copy else one.apply(), type_)
        if not arguments and (row := self.base(type_, "tuple")):
            return Value(tuple_of(self.construct(t, ()).code for t in row.args), type_)
        if type_.kind == "class":
            if choice := self.choose(self.constructors(type_), (), arguments):
                return self.invoke(choice).typed(type_)
            if not arguments and self.derives(type_, "Handle"):
                return Value("None", type_)
            if not (arguments or self.is_struct(type_) or self.constructors(type_)):
                for base in [*self.bases(type_)][1:2]:
                    return self.construct(base, ()).typed(type_)
            if not one and self.is_struct(type_) and not self.constructors(type_):
                return self.aggregate(type_, arguments)
            if self.is_struct(type_) and (
                not arguments or self.derives(type_, "DialectInterface")
            ):
                return self.aggregate(type_, ())
        if one:
            return one.apply()
        if type_.kind == "unknown":
            raise Blocked(f"the type `{type_}`")
        raise Blocked(f"`{type_}({', '.join(str(a.type) for a in arguments)})`")

    def _empty(self, type_: CppType) -> Value | None:
        if type_.is_pointer or type_.kind in ("box", "function", "null", "any"):
            return Value("None", type_)
        if type_.kind == "result":
            return values.boolean(True).typed(type_)
        if type_.kind == "bool":
            return values.boolean(False)
        return self.as_number(values.number(0), type_) if type_.is_number else None

    def fields(self, type_: CppType) -> list[tuple[Variable, CppType]]:
        """With those of its bases first."""
        owners = [base for base in self.bases(type_) if self.is_struct(base)][::-1]
        return [(field, owner) for owner in owners for field in owner.entity.fields]

    def aggregate(self, type_: CppType, items: Sequence[Value]) -> Value:
        """A struct with these values for its fields, and defaults for the rest."""
        given = {item.label: item for item in items if item.label}
        rest, inherited = [item for item in items if not item.label], []
        bases = [
            base
            for base, steps in self.bases(type_).items()
            if steps == 1 and self.is_struct(base)
        ]
        fields = self.fields(type_)
        if rest and bases:
            whole = self.held(self.convert(rest.pop(0), bases[0]))
            inherited = [f"**vars({whole.code})"]
            fields = fields[len(self.fields(bases[0])) :]
        if len(rest) > len(fields):
            raise Blocked(f"`{type_}` with {len(rest)} values")
        codes = []
        for field, owner in fields:
            scope = self.inside(owner)
            wanted = self.resolve(field.type, scope)
            value = rest.pop(0) if rest else given.get(field.name)
            if value is None:
                value = self.default_of(field, wanted, scope, {})
            codes.append(
                f"{self.field_name(field)}={self.settled(self.copied(value, wanted)).code}"
            )
        return self.struct(type_, inherited + codes)

    def struct(self, type_: CppType, fields: Sequence[str]) -> Value:
        for end in type_.entity.members.get(f"~{type_.short}", ()):
            if isinstance(end, Function) and end.raw and end.body.children:
                raise Blocked(f"the destructor of `{type_}`")
        members = type_.entity.members
        for own in (*members.get(type_.short, ()), *members.get("operator=", ())):
            given = own.parameters if isinstance(own, Function) and own.raw else ()
            if [bare(p.children[0]).last for p in given] == [type_.short]:
                raise Blocked(f"the way that `{type_}` is copied")
        listed = ", ".join([*fields, *self.virtuals(type_)])
        code, type_ = f"{self.struct_name(type_)}({listed})", type_.marked(
            is_pointer=False
        )
        if equals := self.own_equality(type_):
            code = f"cpp.compared_by({code}, {equals})"
        return Value(code, type_)

    def default_of(
        self, field: Variable, type_: CppType, scope: Scope, names: dict[str, Value]
    ) -> Value:
        if field.value is not NOTHING:
            with self.within(scope, names):
                return self.lower(field.value)
        # A constructor gives these their values.
        is_unset = type_.is_reference or type_.kind == "unknown"
        is_unset |= (
            type_.kind == "class"
            and not self.derives(type_, "tuple")
            and bool(found := self.constructors(type_))
            and not self.choose(found, (), ())
        )
        return Value("None", type_) if is_unset else self.construct(type_, ())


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

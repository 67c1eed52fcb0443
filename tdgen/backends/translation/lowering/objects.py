"""Making objects: constructors, braces, conversion operators and structs."""

from collections.abc import Sequence

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.calls import Calls
from tdgen.backends.translation.lowering.conversions import (
    BY_FUNCTION,
    LENIENT,
    Conversion,
)
from tdgen.backends.translation.lowering.overloads import Choice
from tdgen.backends.translation.lowering.typing import is_constructor
from tdgen.backends.translation.lowering.values import (
    Blocked,
    CppType,
    Found,
    Scope,
    Value,
)
from tdgen.cpp.python import quote, tuple_of
from tdgen.cpp.source.declarations import Alias, Function, Variable
from tdgen.cpp.source.nodes import NOTHING, bare


class Objects(Calls):
    def struct_name(self, type_: CppType) -> str:
        raise NotImplementedError

    def own_equality(self, struct: CppType) -> str:
        """The function for its `operator==`, if it has one."""
        raise NotImplementedError

    def field_name(self, field: Variable, owner: CppType) -> str:
        raise NotImplementedError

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
                return Conversion(cost, lambda: self._filled_optional(inner, target))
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

    def _filled_optional(self, inner: Conversion, target: CppType) -> Value:
        value = inner.apply()
        made = self.choose(self.constructors(target), (), [value], is_nested=True)
        return (self.invoke(made) if made else value).typed(target)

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
        if target == self.string and all(item.type.is_number for item in items):
            letters = (self.as_number(item, values.CHAR).code for item in items)
            return Conversion(
                BY_FUNCTION, lambda: Value(f'"".join({tuple_of(letters)})', target)
            )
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
                Conversion(inner.cost + 1, lambda: self._filled_optional(inner, target))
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
            code = self.fitted(
                field, owner, self.settled(self.copied(value, wanted)).code
            )
            codes.append(f"{self.field_name(field, owner)}={code}")
        return self.struct(type_, inherited + codes)

    def fitted(self, field: Variable, owner: CppType, code: str) -> str:
        """What a field keeps of a value, which for a bit field is only the low bits."""
        if field.bits is NOTHING:
            return code
        scope = self.inside(owner)
        if (type_ := self.resolve(field.type, scope)).kind != "int":
            return code
        if (width := self.constant_of(field.bits, scope)) is None:
            raise Blocked(f"the width of `{field.name}`")
        extension = "sign" if self.integer(type_).signed else "zero"
        return f"mlir.{extension}_extended(cpp.apint({code}, {width}))"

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

    def virtuals(self, type_: CppType) -> list[str]:
        """A struct that has virtual methods carries a table of its own."""
        methods = [
            (method, base)
            for base in self.bases(type_)
            for group in base.entity.members.values()
            for method in group
            if isinstance(method, Function) and method.name[0] != "~"
        ]
        names = {method.name for method, _ in methods if method.is_virtual}
        nearest: dict[str, tuple[Function, CppType]] = {}
        virtual: dict[str, None] = {}
        for method, base in (pair for pair in methods if pair[0].name in names):
            nearest.setdefault(key := self.signature(method, base), (method, base))
            virtual |= {key: None} if method.is_virtual else {}
        entries = []
        for key in virtual:
            choice = self.as_declared(*nearest[key])
            if definition := self.definition(choice):
                self.frame.unit.calls[unit := self.unit_of(choice, definition)] = None
                entries.append(f"{quote(key)}: {unit.name}")
        return [f"virtuals={{{', '.join(entries)}}}"] * bool(virtual)

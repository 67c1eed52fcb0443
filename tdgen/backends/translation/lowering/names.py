"""What a name means as a value, and the value that a declaration gives."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.callables import FunctionName
from tdgen.backends.translation.lowering.operators import Operators
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    CppType,
    Value,
)
from tdgen.cpp.python import quote
from tdgen.cpp.source import nodes
from tdgen.cpp.source.declarations import (
    Case,
    Enum,
    Function,
    Variable,
)
from tdgen.cpp.source.nodes import NOTHING, Node

_CONSTANTS = {
    "true": values.boolean(True),
    "false": values.boolean(False),
    "nullptr": Value("None", values.NULL),
}


class Names(Operators):
    def enum_case(self, enum: CppType, name: str) -> Value:
        raise NotImplementedError

    def expanded(self, node: Node) -> Iterator[None]:
        """Runs once for each element of the packs in `node`, with their names meaning that."""
        frame = self.frame
        words = {part.text for part in node.walk()}
        packs = {
            n: v.items
            for n, v in frame.variables.items()
            if v.type.kind == "pack" and n in words
        }
        scopes = [*self.expansions(node, frame.scope)]
        count = min(map(len, packs.values()), default=len(scopes))
        for index in range(count):
            own = {name: items[index] for name, items in packs.items()}
            with self.within(scopes[index % len(scopes)], {**frame.variables, **own}):
                yield

    def lower_all(self, listed: Sequence[Node]) -> list[Value]:
        found: list[Value] = []
        for node in listed:
            if node.kind == "expand":
                found += [self.lower(node.children[0]) for _ in self.expanded(node)]
            elif node.path == ("this",):
                found.append(self.unary("&", self.lower(node)))
            else:
                found.append(self.lower(node))
        return found

    def deduced(self, type_: CppType, arguments: Sequence[Node]) -> CppType:
        """`SmallVector{a, b}` and `std::pair(a, b)` name no types."""
        if (
            type_.kind != "class"
            or type_.args not in ((), (VOID,))
            or not type_.entity.templates
            or not arguments
        ):
            return type_
        with self.captured():
            given = [self.decayed(value) for value in self.lower_all(arguments)]
        if type_.args and not self.derives(type_, "ArrayRef"):
            return type_
        if self.derives(type_, "tuple"):
            return type_.of(tuple(given))
        if given[0].name == "mlir::iterator":
            return type_.of(given[0].args)
        sequence = (
            self.seen_as(given[0], "mlir::ArrayRef")
            if self.derives(type_, "ArrayRef") and given[0] != self.string
            else None
        )
        return type_.of(sequence.args if sequence and len(given) == 1 else (given[0],))

    def named_value(self, name: Node) -> Value:
        scope, last = self.frame.scope, name.children[-1]
        if len(name.children) == 1:
            if found := self.frame.variables.get(last.text) or _CONSTANTS.get(
                last.text
            ):
                if last.kind == "template":
                    raise Blocked("this comparison, which reads as a template")
                return found
            if (bound := scope.bindings.get(last.text)) and bound.kind == "constant":
                if bound.entity:
                    return self.enum_case(*bound.entity)
                return values.number(int(bound.name))
        asked = (
            name.children[-2]
            if last.text == "value" and len(name.children) > 1
            else last
        )
        if (
            asked.children
            and (
                holds := self._type_trait(
                    asked.text.removesuffix("_v"), self.arguments(asked.children, scope)
                )
            )
            is not None
        ):
            is_test = isinstance(holds, bool)
            return values.boolean(bool(holds)) if is_test else values.number(holds)
        candidates = self.find(name, scope)
        if (
            not candidates
            and scope.file.origin == "ods"
            and self.lookup.widen(last.text)
        ):
            candidates = self.find(name, scope)
        given = self.arguments(last.children, scope)
        if not candidates or isinstance(candidates[0].entity, Function):
            field = name._replace(
                children=(*name.children[:-1], Node("part", "field_" + last.text))
            )
            if choice := self.choose(self.find(field, scope), given, ()):
                return self.invoke(choice, self.frame.variables.get("this"))
        if not candidates and name.path[-2:-1] == ("Intrinsic",):
            code = self.hook(f"Intrinsic::{last.text}") or ""
            return Value(code, self.model("Intrinsic::ID"))
        if not candidates:
            return (
                Value(f"{hook}()", values.ANY)
                if (hook := self.hook(last.text))
                else blocked("", last.text)
            )
        entity, owner, _ = candidates[0]
        if isinstance(entity, Variable):
            return self._variable(entity, owner, self.frame.variables.get("this"))
        if (
            isinstance(entity, Enum | Case)
            and (enum := entity.enum if isinstance(entity, Case) else entity)
            and last.text in enum.cases
        ):
            return self.enum_case(self.enum_type(enum, owner), last.text)
        if not any(isinstance(found.entity, Function) for found in candidates):
            raise Blocked(f"`{last.text}` as a value")
        return self.callable(FunctionName(candidates, given, last.text))

    def _type_trait(self, name: str, types: Sequence[CppType]) -> int | None:
        first, *rest = types
        match name:
            case "is_same" | "is_one_of":
                return first in rest
            case "is_base_of":
                return first.name in (base.name for base in self.bases(rest[0]))
            case "is_convertible":
                return self.conversion(Value("x", first), rest[0]) is not None
            case "is_invocable":
                return self._takes(first, rest)
            case "alternative":
                fits = (self.conversion(Value("x", first), type_) for type_ in rest)
                costs = [found.cost if found else math.inf for found in fits]
                return costs.index(min(costs))
            case "has_own_syntax":
                return self.has_own_syntax(first)
            case "is_pointer":
                return first.is_pointer or first.kind == "box"
            case "has_match":
                return bool(self.members(first, "match"))
            case "is_constant":
                return first.kind == "constant"
            case "is_void":
                return first == VOID
            case "is_unsigned":
                return first.kind == "int" and not self.integer(first).signed
            case "is_arithmetic":
                return first.is_number and first.kind != "enum"
            case "is_nullable":
                is_handle = self.derives(first, "Handle") and first.short != "Location"
                return is_handle or first.is_pointer or self.derives(first, "optional")
            case "is_signed":
                return (
                    first.kind == "float"
                    or first.kind == "int"
                    and self.integer(first).signed
                )
        kinds = {
            "is_enum": ("enum",),
            "is_integral": ("int", "bool", "char"),
            "is_floating_point": ("float",),
        }
        return first.kind in kinds[name] if name in kinds else None

    def _takes(self, function: CppType, arguments: Sequence[CppType]) -> bool:
        if function.kind == "function":
            return len(function.args) == len(arguments) + 1
        wanted = CppType("function", "", (VOID, *arguments))
        return self.conversion(Value("x", function), wanted) is not None

    def has_own_syntax(self, type_: CppType) -> bool:
        """Whether a class of types or attributes has a `parse` that no record gives it."""
        found = self.members(type_, "parse")
        if not found or found[0].entity.file.origin == "model":
            return False
        owner = found[0].owner or type_
        is_record = self.derives(owner, "ods::Definition") and not self.derives(
            owner, "ods::Native"
        )
        return not is_record and bool(self.members(type_, "print"))

    def _variable(
        self, variable: Variable, owner: CppType | None, this: Value | None
    ) -> Value:
        scope = self.scope_of(variable, owner)
        type_ = self.resolve(variable.type, scope)
        if owner and self.derives(owner, "Dialect") and not variable.is_static:
            return self._of_dialect(variable, owner, type_)
        if owner and this and not variable.is_static:
            if not self.is_struct(owner):
                raise Blocked(f"the field `{variable.name}`")
            code = f"{this.atom}.{self.field_name(variable, owner)}"
            field = Value(code, type_, place=code)
            if variable.bits is not NOTHING:
                fitted = partial(self.fitted, variable, owner)
                return Value(
                    code, type_, place=lambda new: self.store(field, fitted(new))
                )
            # A reference to a number is held as its value.
            return field.read_only() if self.is_out(type_) else field
        defined = [
            variable,
            *(
                self.defined_outside(owner, variable.name)
                if owner and not variable.raw
                else ()
            ),
        ]
        value = next(
            (v.value for v in defined if isinstance(v, Variable) and v.raw), NOTHING
        )
        is_constant = any(
            node.kind == "const" for node in variable.type.walk()
        ) or variable.type == nodes.name("auto")
        if value is NOTHING or not is_constant:
            return (
                Value(f"{hook}()", type_)
                if (hook := self.hook(variable.name))
                else blocked("", variable.name)
            )
        with self.within(scope, {}):
            return self.initial(type_, value)._replace(place=None)

    def _is_filled_by_methods(self, field: Variable, owner: CppType) -> bool:
        """A method that gives nothing can only be there to change the dialect."""
        declared = [
            entity for found in owner.entity.members.values() for entity in found
        ]
        return any(
            isinstance(method, Function)
            and method.returns == nodes.name("void")
            and method.name != "initialize"
            and not method.name.startswith("print")
            and any(node.last == field.name for node in method.body.walk())
            for entity in declared
            for method in (entity, *self.defined_outside(owner, entity.name))
        )

    def _of_dialect(self, field: Variable, owner: CppType, type_: CppType) -> Value:
        """A dialect's field is made on first use, by the statements that set it up."""
        scope = self.scope_of(field, owner)
        if not type_.is_number and self._is_filled_by_methods(field, owner):
            raise Blocked(f"what the dialect registers in `{field.name}`")
        steps = [Node("declare", field.name, (field.type, field.value))]
        for name in (owner.short, "initialize"):
            for setup in self.defined_outside(owner, name):
                listed = setup.body.children if isinstance(setup, Function) else ()
                own = _steps_for(field.name, listed)
                steps += own
                scope = self.scope_of(setup, owner) if own else scope
        steps.append(Node("return", "", (nodes.name(field.name),)))
        body = Node("block", "", tuple(steps))
        maker = Node("lambda", "", (nodes.name("auto"), Node("list"), body))
        with self.within(scope, {"this": Value(self.class_code(owner), owner)}):
            made = self.convert(self.closure(maker), CppType("function", "", (type_,)))
        key = quote(f"{owner.name}::{field.name}")
        return Value(f"cpp.kept({key}, {made.code})", type_)

    def initial(self, type_: CppType, node: Node) -> Value:
        """The value that a declaration gives a variable."""
        if node is NOTHING:
            return self.construct(type_, ())
        given = self.lower_all(node.children if node.kind == "arguments" else [node])
        is_pointer = type_.is_pointer or type_.kind == "box"
        if is_pointer and given and given[0].type.name == "mlir::iterator":
            return given[0]
        if type_.kind == "auto":
            is_box = given[0].type.kind == "box"
            found = self.decayed(given[0])
            type_ = (
                found
                if is_box
                else found.marked(
                    is_reference=type_.is_reference, is_const=type_.is_const
                )
            )
            if type_.kind == "callable" or is_box:
                return given[0]
        type_ = self.deduced(
            type_, node.children if node.kind in ("list", "arguments") else [node]
        )
        if node.kind == "arguments" and not type_.is_reference:
            return self.construct(type_, given)
        return self.copied(given[0], type_)

    def receiver(self, member: Node) -> Value:
        value = self.lower(member.children[0])
        if member.text == "->" and not value.type.is_pointer:
            if value.type.kind == "box":
                return self.pointee(value)
            if member.children[0].path != ("this",):
                return self.method(value, "operator->") or value
        return value

    def field_of(self, owner: Value, name: str) -> Value:
        for entity, holder, _ in self.members(owner.type, name)[:1]:
            if isinstance(entity, Variable):
                return self._variable(entity, holder, owner)
            if isinstance(entity, Case) and entity.enum:
                return self.enum_case(self.enum_type(entity.enum, holder), name)
        value = self.method(owner, "field_" + name) or blocked(
            f"the field `{name}` of `{owner.type}`"
        )
        if not self.members(owner.type, "set_" + name) or not (
            owner.place or self.has_identity(owner.type)
        ):
            return value
        return value._replace(
            place=lambda code: self.discard(
                self.method(owner, "set_" + name, Value(code, value.type)) or value
            )
        )


def blocked(what: str, name: str = "") -> Value:
    raise Blocked.by(name) if name else Blocked(what)


def _steps_for(name: str, statements: Sequence[Node]) -> list[Node]:
    """Those that mention `name`, after the constants that they need."""
    found: list[Node] = []
    needed: set[str] = set()
    for statement in reversed(statements):
        words = {node.last for node in statement.walk()}
        declared = {
            node.text
            for node in statement.children
            if node.kind == "declare" and node.children[0].kind == "const"
        }
        if name in words or declared & needed:
            found.append(statement)
            needed |= words
    return found[::-1]

"""Each kind of expression, and what the names in it mean."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.callables import FunctionName
from tdgen.backends.translation.lowering.operators import WORDS, Operators
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    CppType,
    Found,
    Value,
    flat,
)
from tdgen.cpp import literals
from tdgen.cpp.python import Binding, quote
from tdgen.cpp.source import macros, nodes
from tdgen.cpp.source.declarations import (
    Case,
    Enum,
    File,
    Function,
    Variable,
    read_file,
)
from tdgen.cpp.source.nodes import NOTHING, Node

_CONSTANTS = {
    "true": values.boolean(True),
    "false": values.boolean(False),
    "nullptr": Value("None", values.NULL),
}
_LIBRARY_WORDS = {"mlir", "llvm", "std", "LogicalResult", "ParseResult"}
_REORDERING = ("reverse", "transform", "replace", "sort", "fill", "rotate")
_CASTS = ("static_cast", "const_cast", "reinterpret_cast")
# mlir-tblgen gives an op these by the number of its fields.
_COUNTING_TRAIT = re.compile(r"(Zero|One|N)(Operand|Result|Region|Successor)s?")
# As in a release build.
_IGNORED = ("assert", "LLVM_DEBUG", "DEBUG_WITH_TYPE", "static_assert")


class Expressions(Operators):
    def enum_case(self, enum: CppType, name: str) -> Value:
        raise NotImplementedError

    def refuse(self, test: Node) -> None:
        """Fail if the test holds."""
        raise NotImplementedError

    def lower(self, node: Node) -> Value:
        kind, children = node.kind, node.children
        operator = WORDS.get(node.text, node.text)
        match kind:
            case "name":
                return self._name(node)
            case "call" if node.text and (expansion := self._expansion(node.text)):
                return self.lower(expansion)
            case "call":
                return self._call(children[0], children[1:])
            case "member":
                return self._field(self.receiver(node), children[1].text)
            case "number":
                return self._number(node.text)
            case "string":
                return Value(quote(node.text), self.string)
            case "char":
                return Value(quote(node.text), values.CHAR)
            case "binary" if operator in ("&&", "||"):
                return self.logical(operator, self.lower(children[0]), children[1])
            case "binary":
                return self.binary(operator, *self._in_order(*children))
            case "unary" | "postfix" if operator in ("++", "--"):
                target = self.lower(children[0])
                if target.place is None and kind == "unary":
                    return self.binary(operator[0], target, values.number(1))
                before = self.variable("before", target.type.plain)
                if kind == "postfix":
                    self.emit("assign", target.code, before.code)
                after = self.updated(operator[0], target, values.number(1))
                return before if kind == "postfix" else after
            case "unary" if operator == "*" and children[0].path == ("this",):
                return self.lower(children[0])
            case "unary":
                return self.unary(operator, self.lower(children[0]))
            case "new":
                made = self.lower(children[0])
                if self.is_struct(made.type):
                    made = Value(f"cpp.allocated({made.code})", made.type)
                return self.unary("&", made)
            case "assignment":
                value, target = self.lower(children[1]), self.lower(children[0])
                return (
                    self.assign(target, value)
                    if operator == "="
                    else self.updated(operator[:-1], target, value)
                )
            case "index":
                sequence, index = map(self.lower, children)
                return self.method(sequence, "operator[]", index) or _blocked(
                    f"`[]` on `{sequence.type}`"
                )
            case "conditional":
                return self.conditional(self.lower(children[0]), *children[1:])
            case "comma":
                self.discard(self.lower(children[0]))
                return self.lower(children[1])
            case "list":
                return Value("", CppType("list"), items=self._in_braces(children))
            case "designated":
                return self.lower(children[0])._replace(label=node.text)
            case "cast":
                return self._c_cast(*children)
            case "lambda":
                return self.closure(node)
            case "captures":
                return self._capturing(children[0], children[1:])
            case "count":
                return values.number(len([*self._expanded(children[0])]), values.SIZE)
            case "sizeof":
                type_ = self.resolve(children[0], self.frame.scope)
                type_ = (
                    self.type_of_expression(children[0], self.frame.scope)
                    if type_.kind == "unknown"
                    else type_
                )
                if type_.is_array:
                    return _with_last_zero(self.lower(children[0]))
                if type_.kind == "int":
                    return values.number(self.integer(type_).width // 8, values.SIZE)
            case "fold":
                return self._fold(operator, *children)
        raise Blocked(f"this {node.text or kind}")

    def _expansion(self, call: str) -> Node | None:
        """Of a header's macro, if it is one operand wherever it stands."""
        text = macros.expanded(call.encode(), self.lookup.macros)
        if text == call.encode():
            return None
        for function in read_file(
            File(""), b"void f() { return !%s; }" % text
        ).entities:
            match function.body.children if isinstance(function, Function) else ():
                case [Node("return", _, [Node("unary", "!", [operand])])]:
                    return operand
        return None

    def _capturing(self, lambda_: Node, copies: Sequence[Node]) -> Value:
        variables = dict(self.frame.variables)
        for copy in copies:
            type_, given = copy.children
            value = variables.get(copy.text) if given is NOTHING else self.lower(given)
            if value is None or given is NOTHING and not value.place:
                continue
            if (
                type_.kind != "reference"
                and value.code
                and value.type.kind != "callable"
            ):
                value = self.settled(self.copied(value, self.decayed(value)))
                name = self.new_name(copy.text, is_lasting=True)
                self.emit("assign", value.code, name)
                value = Value(name, value.type.plain, place=name)
            variables[copy.text] = value
        with self.within(self.frame.scope, variables):
            return self.closure(lambda_)

    def _in_braces(self, listed: Sequence[Node]) -> list[Value]:
        """Unlike arguments, these are taken in order."""
        found: list[Value] = []
        for node in listed:
            with self.captured() as steps:
                items = self.lower_all([node])
            changed = {name for step in flat(steps) for name in step.target.split(", ")}
            for index, item in enumerate(found):
                if item.code and item.code in changed:
                    found[index] = self.variable("before", item.type.plain)
                    self.emit("assign", item.code, found[index].code)
            self.out += steps
            found += items
        return found

    def _number(self, text: str) -> Value:
        found = literals.number(text)
        if not found.integer:
            return Value(found.code, values.DOUBLE)
        return values.number(int(found.code), values.integer_type(found.integer))

    def _in_order(self, left: Node, right: Node) -> tuple[Value, Value]:
        """What the right one does comes after what the left one does."""
        first = self.lower(left)
        first = self.settled(first) if first.steps is not None else first
        with self.captured() as steps:
            second = self.lower(right)
        if any(flat(steps)) and "(" in first.code:
            first = self.held(first, "stream" if first.label else "left")
        self.out += steps
        return first, second

    def _expanded(self, node: Node) -> Iterator[None]:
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
                found += [self.lower(node.children[0]) for _ in self._expanded(node)]
            elif node.path == ("this",):
                found.append(self.unary("&", self.lower(node)))
            else:
                found.append(self.lower(node))
        return found

    def _fold(self, operator: str, pattern: Node, first: Node) -> Value:
        is_logical = operator in ("&&", "||")
        result = values.boolean(operator == "&&") if is_logical else Value("", VOID)
        result = result if first is NOTHING else self.lower(first)
        for _ in self._expanded(pattern):
            if is_logical:
                result = self.logical(operator, result, pattern.children[0])
            elif operator == "," or result.type == VOID:
                self.discard(result)
                result = self.lower(pattern.children[0])
            else:
                result = self.binary(operator, result, self.lower(pattern.children[0]))
        return result

    def _c_cast(self, type_: Node, operand: Node) -> Value:
        target = self.resolve(type_, self.frame.scope)
        # What is left of `(A) - b`, which reads as a cast.
        if target.kind in ("function", "unknown") and operand.kind == "unary":
            raise Blocked("this syntax")
        return self.cast(self.lower(operand), self._deduced(target, operand.children))

    def _deduced(self, type_: CppType, arguments: Sequence[Node]) -> CppType:
        """`SmallVector{a, b}` and `std::pair(a, b)` name no types."""
        if (
            type_.kind != "class"
            or type_.args
            or not type_.entity.templates
            or not arguments
        ):
            return type_
        with self.captured():
            given = [self.decayed(value) for value in self.lower_all(arguments)]
        if self.derives(type_, "tuple"):
            return replace(type_, args=tuple(given))
        if given[0].name == "mlir::iterator":
            return replace(type_, args=given[0].args)
        sequence = (
            self.seen_as(given[0], "mlir::ArrayRef")
            if self.derives(type_, "ArrayRef") and given[0] != self.string
            else None
        )
        return replace(
            type_, args=sequence.args if sequence and len(given) == 1 else (given[0],)
        )

    def cast(self, value: Value, target: CppType) -> Value:
        if target == VOID:
            self.discard(value)
            return Value("", VOID)
        if target.kind == "box" and value.type.kind == "class":
            return Value("", target, items=[value.typed(target.args[0])])
        is_related = (
            value.type in self.bases(target)
            or self.family(target)
            and value.type.entity
            and self.family(value.type) == self.family(target)
        )
        if is_related:
            return value.typed(target)
        return self.convert(value, target, is_explicit=True)

    # Names

    def _name(self, name: Node) -> Value:
        scope, last = self.frame.scope, name.children[-1]
        if len(name.children) == 1:
            if found := self.frame.variables.get(last.text) or _CONSTANTS.get(
                last.text
            ):
                if last.kind == "template":
                    raise Blocked("this comparison, which reads as a template")
                return found
            if (bound := scope.bindings.get(last.text)) and bound.kind == "constant":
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
                else _blocked("", last.text)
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
            case "is_constant":
                return first.kind == "constant"
            case "is_void":
                return first == VOID
            case "is_unsigned":
                return first.kind == "int" and not self.integer(first).signed
            case "is_arithmetic":
                return first.is_number and first.kind != "enum"
            case "is_nullable":
                return self.derives(first, "Handle") or self.derives(first, "optional")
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
        """Whether a class of types or attributes that has no record can `parse`."""
        found = self.members(type_, "parse")
        return (
            bool(found and found[0].entity.file.origin != "model")
            and not self.derives(type_, "ods::Definition")
            and bool(self.members(type_, "print"))
        )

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
            code = f"{this.atom}.{self.field_name(variable)}"
            return Value(code, type_, place=code)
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
                else _blocked("", variable.name)
            )
        with self.within(scope, {}):
            return self.initial(type_, value)._replace(place=None)

    def _of_dialect(self, field: Variable, owner: CppType, type_: CppType) -> Value:
        """A dialect's field is made on first use, by the statements that set it up."""
        scope = self.scope_of(field, owner)
        steps = [Node("declare", field.name, (field.type, field.value))]
        for name in (owner.short, "initialize"):
            for setup in self.defined_outside(owner, name):
                listed = setup.body.children if isinstance(setup, Function) else ()
                own = [s for s in listed if any(n.last == field.name for n in s.walk())]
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
                else replace(
                    found, is_reference=type_.is_reference, is_const=type_.is_const
                )
            )
            if type_.kind == "callable" or is_box:
                return given[0]
        type_ = self._deduced(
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

    def _field(self, owner: Value, name: str) -> Value:
        for entity, holder, _ in self.members(owner.type, name)[:1]:
            if isinstance(entity, Variable):
                return self._variable(entity, holder, owner)
            if isinstance(entity, Case) and entity.enum:
                return self.enum_case(self.enum_type(entity.enum, holder), name)
        value = self.method(owner, "field_" + name) or _blocked(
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

    # Calls

    def _call(self, callee: Node, listed: Sequence[Node]) -> Value:
        scope = self.frame.scope
        if callee.kind == "member":
            return self._method_call(self.receiver(callee), callee.children[1], listed)
        if (
            callee.kind != "name"
            or len(callee.children) == 1
            and callee.last in self.frame.variables
        ):
            return self.call_value(self.lower(callee), self.lower_all(listed))
        if found := self._intrinsic(callee, listed):
            return found
        if callee.last in _REORDERING and (text := self._text_in(listed)):
            return self._on_characters(text, callee, listed)
        if callee.last == "hasTrait" and len(callee.children) > 1:
            owner = callee._replace(children=callee.children[:-1])
            cls = f"cpp.class_of({self.class_code(self.resolve(owner, scope))})"
            return self._has_trait(Value(cls, VOID), callee.children[-1].children[0])
        part, this = callee.children[-1], self.frame.variables.get("this")
        arguments = self.lower_all(listed)
        also = self.associated(arguments) if len(callee.children) == 1 else ()
        given = self.arguments(part.children, scope)
        for is_last in (False, True):
            candidates = self.find(callee, scope, also)
            candidates += (
                found
                for argument in arguments * bool(also)
                for found in self.members(argument.type, part.text)
                if found.owner is None
            )
            if scope.file.origin == "model" and also:
                candidates += self.lookup.declared(
                    callee.path, scope._replace(file=self.anywhere), also
                )
            if choice := self.choose_defined(candidates, given, arguments):
                return self.invoke(choice, this, is_direct=len(callee.children) > 1)
            if type_ := self.named_type(callee, scope):
                return self.construct(self._deduced(type_, listed), arguments)
            if any(isinstance(f.entity, Variable) for f in candidates[:1]):
                return self.call_value(self.lower(callee), arguments)
            if (
                is_last
                or scope.file.origin != "ods"
                or not self.lookup.widen(part.text)
            ):
                break
        return self._unknown(
            part.text, candidates, arguments, ("::".join(callee.path[-2:]))
        )

    def _text_in(self, listed: Sequence[Node]) -> str:
        """The name of a string whose `begin` is among the arguments."""
        for node in (node for argument in listed for node in argument.walk()):
            name = node.children[0].last if node.kind == "member" else ""
            found = self.frame.variables.get(name)
            if node.last == "begin" and found and found.type == self.string:
                return name if found.place else ""
        return ""

    def _on_characters(self, name: str, callee: Node, listed: Sequence[Node]) -> Value:
        """Python cannot change a string, so the call works on a list."""
        text = self.frame.variables[name]
        items = self.variable("characters", self.model("SmallVector", values.CHAR))
        self.emit("assign", f"list(cpp.raw({text.code}))", items.code)
        with self.within(self.frame.scope, {**self.frame.variables, name: items}):
            self.discard(self._call(callee, listed))
        self.store(text, f'cpp.whole("".join({items.code}))')
        return Value("", VOID)

    def _unknown(
        self,
        name: str,
        candidates: Sequence[Found],
        arguments: Sequence[Value],
        shown: str,
    ) -> Value:
        if hook := self.hook(name):
            return self.call_value(Value(hook, values.ANY), arguments)
        if unknown := next(
            (a.type for a in arguments if a.type.kind == "unknown"), None
        ):
            raise Blocked(f"`{shown}` with the type `{unknown}`", name)
        types = f"({', '.join(str(a.type) for a in arguments)})" * bool(candidates)
        raise Blocked(f"`{shown}{types}`", name)

    def _method_call(
        self, receiver: Value, part: Node, listed: Sequence[Node]
    ) -> Value:
        name, type_ = part.text, receiver.type
        if type_.kind == "result" and name in ("failed", "succeeded"):
            return receiver.typed(
                values.FAILED if name == "failed" else values.SUCCEEDED
            )
        arguments = self.lower_all(listed)
        if name in ("hasTrait", "mightHaveTrait") and part.children:
            return self._has_trait(receiver, part.children[0])
        given = self.arguments(part.children, self.frame.scope)
        candidates = self.members(type_, name)
        if choice := self.choose(candidates, given, arguments):
            return self.invoke(choice, receiver)
        if any(isinstance(f.entity, Variable) for f in candidates[:1]):
            return self.call_value(self._field(receiver, name), arguments)
        if type_.is_pointer and name in ("get", "release") and not arguments:
            return receiver
        if self.hook(name):
            arguments = [receiver, *arguments]
        return self._unknown(
            name, candidates, arguments, f"{type_.short or type_.kind}::{name}"
        )

    def _has_trait(self, subject: Value, name: Node) -> Value:
        trait = [p for p in name.children if p.text not in ("Impl", "Trait")][-1]
        if subject.type.name == "mlir::OperationName":
            subject = Value(f"cpp.class_of({subject.code})", subject.type)
        if not (counted := _COUNTING_TRAIT.fullmatch(trait.text)):
            return Value(
                f"cpp.has_trait({subject.code}, {quote(trait.text)})", values.BOOL
            )
        given = self.arguments(trait.children, self.frame.scope)
        count = given[0].name if given else int(counted[1] == "One")
        group = f"{subject.atom}.layout.{counted[2].lower()}s"
        return Value(f"{group}.fixed_count == {count}", values.BOOL, Binding.COMPARISON)

    def _intrinsic(self, callee: Node, listed: Sequence[Node]) -> Value | None:
        """The calls that no declaration in the model could describe."""
        name, scope = callee.last, self.frame.scope
        if name in _IGNORED:
            return Value("", VOID)
        if callee.path[-2:-1] == ("numeric_limits",):
            return self._limit(
                self.resolve(callee.children[-2].children[0], scope), name
            )
        if name in _CASTS:
            return self.cast(
                self.lower(listed[0]),
                self.resolve(callee.children[-1].children[0], scope),
            )
        if not _LIBRARY_WORDS.issuperset(callee.path[:-1]):
            return None
        if name == "tie":
            return Value("", CppType("list"), items=self.lower_all(listed))
        if name in ("success", "failure") and not listed:
            return values.boolean(name == "success").typed(values.RESULT)
        if len(listed) != 1:
            return None
        if name == "failure":
            with self.captured() as steps:
                self.refuse(listed[0])
            return Value("", values.RESULT, steps=steps)
        if name == "success":
            return self.truth(self.lower(listed[0])).typed(values.RESULT)
        text = self.frame.variables.get(listed[0].last)
        if name == "size" and text and text.type.is_array:
            return _with_last_zero(text)
        if name in ("move", "forward", "as_const", "LLVM_LIKELY", "LLVM_UNLIKELY"):
            return self.lower(listed[0])
        if name not in ("failed", "succeeded"):
            return None
        result = self.convert(self.lower(listed[0]), values.RESULT)
        return result.typed(values.FAILED if name == "failed" else values.SUCCEEDED)

    def _limit(self, type_: CppType, member: str) -> Value:
        found = literals.limit(type_.name, member)
        if found is None:
            raise Blocked(f"`numeric_limits<{type_}>::{member}`")
        return Value(
            found.code,
            type_,
            found.binding,
            constant=int(found.code) if found.integer else None,
        )


def _with_last_zero(text: Value) -> Value:
    """The size of an array of characters."""
    return Value(f"len({text.code}) + 1", values.SIZE, Binding.SUM)


def _blocked(what: str, name: str = "") -> Value:
    raise Blocked.by(name) if name else Blocked(what)

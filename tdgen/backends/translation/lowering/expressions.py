"""Each kind of expression."""

import math
from collections.abc import Sequence
from functools import lru_cache

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.changes import may_change
from tdgen.backends.translation.lowering.named_calls import NamedCalls, with_last_zero
from tdgen.backends.translation.lowering.names import blocked
from tdgen.backends.translation.lowering.operators import WORDS
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    CppType,
    Value,
    flat,
)
from tdgen.cpp import literals
from tdgen.cpp.python import quote
from tdgen.cpp.source import macros, nodes
from tdgen.cpp.source.declarations import (
    File,
    Function,
    read_file,
)
from tdgen.cpp.source.nodes import NOTHING, Node

_SUBJECT = "visited"


class Expressions(NamedCalls):
    def lower(self, node: Node) -> Value:
        kind, children = node.kind, node.children
        operator = WORDS.get(node.text, node.text)
        match kind:
            case "name":
                return self.named_value(node)
            case "call" if node.text and (expansion := self._expansion(node.text)):
                return self.lower(expansion)
            case "call":
                return self.call_of(children[0], children[1:])
            case "member":
                return self.field_of(self.receiver(node), children[1].text)
            case "base":
                return self._as_named_base(children[0], self.lower(children[1]))
            case "number":
                return _number(node.text)
            case "string" if "\0" in node.text:
                raise Blocked("a NUL inside a string")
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
                if kind == "postfix" and (own := self.own_postfix(operator, target)):
                    return own
                if target.place is None and kind == "unary":
                    return self.binary(operator[0], target, values.number(1))
                before = self.variable("before", target.type.plain)
                if kind == "postfix":
                    old = self.copied(target, target.type.plain)
                    self.emit("assign", old.code, before.code)
                after = self.stepped(operator, target)
                return before if kind == "postfix" else after
            case "unary" if operator == "*" and children[0].path == ("this",):
                return self.lower(children[0])
            case "unary":
                return self.unary(operator, self.lower(children[0]))
            case "new":
                made = self.lower(children[0])
                if self.is_struct(made.type):
                    made = Value(f"cpp.allocated({made.code})", made.type)
                elif not self.has_identity(made.type):
                    box = CppType("box", "", (made.type,))
                    return Value(f"cpp.Item([{self.settled(made).code}], 0)", box)
                return self.unary("&", made)
            case "assignment":
                value, target = self._in_order(children[1], children[0])
                return (
                    self.assign(target, value)
                    if operator == "="
                    else self.updated(operator[:-1], target, value)
                )
            case "index":
                sequence, index = map(self.lower, children)
                return self.method(sequence, "operator[]", index) or blocked(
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
            case "cast" if _are_lambdas(children[1]):
                return self.closure(_choosing_among(children[1].children))
            case "overloads":
                return self._best_call([*map(self.lower, children)])
            case "statements" if children and children[-1].kind == "expression":
                name = self.new_name("value")
                with self.block():
                    self.statement(Node("group", "", children[:-1]))
                    last = self.settled(self.lower(children[-1].children[0]))
                    self.emit("assign", last.code, name)
                return Value(name, last.type.plain)
            case "cast":
                return self._c_cast(*children)
            case "lambda":
                return self.closure(node)
            case "captures":
                return self._capturing(children[0], children[1:])
            case "count":
                return values.number(len([*self.expanded(children[0])]), values.SIZE)
            case "sizeof":
                type_ = self.resolve(children[0], self.frame.scope)
                type_ = (
                    self.type_of_expression(children[0], self.frame.scope)
                    if type_.kind == "unknown"
                    else type_
                )
                if type_.is_array:
                    return with_last_zero(self.lower(children[0]))
                if type_.kind == "int":
                    return values.number(self.integer(type_).width // 8, values.SIZE)
            case "fold":
                return self._fold(operator, *children)
        raise Blocked(f"this {node.text or kind}")

    def _as_named_base(self, name: Node, whole: Value) -> Value:
        """The `x` of `x.Base::method()`."""
        meant = self.resolve(name, self.frame.scope)
        for base in self.bases(whole.type):
            if base == meant or base.short == name.last:
                return whole._replace(type=base.pointed, label="base")
        raise Blocked(f"a member of `{name.last}` in `{whole.type}`")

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

    def _best_call(self, lambdas: Sequence[Value]) -> Value:
        subject = self.frame.variables[_SUBJECT]

        def cost(lambda_: Value) -> float:
            declared = self.declared_parameters(lambda_)
            found = declared and self.conversion(subject, declared[0])
            return 0.05 if declared is None else found.cost if found else math.inf

        return self.call_value(min(lambdas, key=cost), [subject])

    def _capturing(self, lambda_: Node, copies: Sequence[Node]) -> Value:
        variables, names = dict(self.frame.variables), []
        is_repeated = bool(self.frame.loops)
        for copy in copies:
            type_, given = copy.children
            value = variables.get(copy.text) if given is NOTHING else self.lower(given)
            if value is None:
                continue
            may_differ = value.place or is_repeated and value.code.isidentifier()
            if given is NOTHING and not may_differ:
                continue
            if (
                type_.kind != "reference"
                and value.code
                and value.type.kind != "callable"
            ):
                value = self.settled(self.copied(value, self.decayed(value)))
                names.append(name := self.new_name(copy.text, is_lasting=True))
                self.emit("assign", value.code, name)
                value = Value(name, value.type.plain, place=name)
            variables[copy.text] = value
        with self.within(self.frame.scope, variables):
            made = self.closure(lambda_)
        made.type.entity.of_this_round = names * is_repeated
        own = {
            copy.text for copy in copies if variables.get(copy.text, made).code in names
        }
        made.type.entity.is_mutable = may_change(lambda_, own, by_methods=False)
        return made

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

    def _fold(self, operator: str, pattern: Node, first: Node) -> Value:
        is_logical = operator in ("&&", "||")
        result = values.boolean(operator == "&&") if is_logical else Value("", VOID)
        result = result if first is NOTHING else self.lower(first)
        for _ in self.expanded(pattern):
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
        return self.cast(self.lower(operand), self.deduced(target, operand.children))


@lru_cache(maxsize=1024)
def _number(text: str) -> Value:
    found = literals.number(text)
    if not found.integer and text[-1] in "fF":
        return Value(f"mlir.float32({found.code})", values.FLOAT)
    if not found.integer:
        return Value(found.code, values.DOUBLE)
    return values.number(int(found.code), values.integer_type(found.integer))


def _are_lambdas(listed: Node) -> bool:
    """As in `overloaded{…}`, which is there to be called with one argument."""
    kinds = {item.kind for item in listed.children}
    return len(listed.children) > 1 and kinds <= {"lambda", "captures"}


def _choosing_among(lambdas: tuple[Node, ...]) -> Node:
    auto = nodes.name("auto")
    taken = Node("list", "", (Node("parameter", _SUBJECT, (auto, NOTHING)),))
    body = Node("block", "", (Node("return", "", (Node("overloads", "", lambdas),)),))
    return Node("lambda", "", (auto, taken, body))

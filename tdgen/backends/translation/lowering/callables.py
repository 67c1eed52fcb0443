"""Lambdas and functions as values. Each is written once for the types that it is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.changes import may_change
from tdgen.backends.translation.lowering.conversions import CONVERSION, Conversion
from tdgen.backends.translation.lowering.frames import Frame, assigned
from tdgen.backends.translation.lowering.objects import Objects
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    CppType,
    Found,
    Scope,
    Statement,
    Value,
    flat,
)
from tdgen.cpp.python import Binding
from tdgen.cpp.source.declarations import Function
from tdgen.cpp.source.nodes import Node


@dataclass(eq=False)
class Closure:
    node: Node
    frame: Frame
    scope: Scope
    variables: dict[str, Value]
    # Where its definitions go.
    slot: list[Statement]
    name: str = ""
    # By the parameters' types and the result's: its value, and its definition until used.
    instances: dict[tuple[CppType | None, ...], tuple[Value, list[Statement]]] = field(
        default_factory=dict
    )
    # A generic one that is handed to another function goes as a table of its instances.
    table: str = ""
    # The copies that it took, if the next round of a loop overwrites them.
    of_this_round: Sequence[str] = ()
    # Whether it changes its copies, so that a copy of it would need its own.
    is_mutable: bool = False

    def refuse_copy(self) -> None:
        if self.is_mutable and self.name:
            raise Blocked("a copy of a `mutable` lambda")

    def parameters(self, count: int) -> Sequence[Node]:
        """Those that `count` arguments meet: a pack stands once for each of its own."""
        listed = self.node.children[1].children
        if listed and listed[-1].children[0].kind == "expand":
            return listed[:-1] + listed[-1:] * (count - len(listed) + 1)
        return listed


@dataclass(eq=False)
class FunctionName:
    candidates: Sequence[Found]
    given: Sequence[CppType]
    name: str


class Callables(Objects):
    _count = 0

    def write_body(self, write: Callable[[], None]) -> list[Statement]:
        """The statements of the function in `frame`."""
        raise NotImplementedError

    def statement(self, node: Node) -> None:
        raise NotImplementedError

    def give(self, value: Value | None) -> None:
        """Return from the function in `frame`."""
        raise NotImplementedError

    def callable(self, entity: Closure | FunctionName) -> Value:
        self._count += 1
        return Value("", CppType("callable", f"lambda {self._count}", entity=entity))

    def closure(self, node: Node) -> Value:
        frame, slot = self.frame, list[Statement]()
        self.emit("group", body=slot)
        return self.callable(
            Closure(node, frame, frame.scope, dict(frame.variables), slot)
        )

    def declared_parameters(self, callable_: Value) -> Sequence[CppType] | None:
        entity = callable_.type.entity
        if isinstance(entity, Closure):
            listed, scope = entity.node.children[1].children, entity.scope
        else:
            function, owner, _ = entity.candidates[0]
            functions = [
                f.entity for f in entity.candidates if isinstance(f.entity, Function)
            ]
            if (
                function.templates
                or len({len(f.parameters) for f in functions}) > 1
                or len(functions) > 2
            ):
                return None
            listed, scope = function.parameters, self.scope_of(function, owner)
        types = self.arguments([parameter.children[0] for parameter in listed], scope)
        return None if any(type_.kind == "auto" for type_ in types) else types

    def own_signature(self, callable_: Value) -> CppType:
        parameters = self.declared_parameters(callable_)
        if parameters is None:
            raise Blocked("a generic lambda or an overloaded function as a value")
        return CppType(
            "function", "", (self.result_of(callable_, parameters), *parameters)
        )

    def result_of(self, callable_: Value, parameters: Sequence[CppType]) -> CppType:
        if isinstance(callable_.type.entity, Closure):
            return self._instance(callable_, parameters, None)[0].type.args[0]
        with self.captured():
            return self.decayed(
                self.call_value(callable_, [Value("x", t) for t in parameters])
            )

    def as_function(self, value: Value, target: CppType) -> Conversion | None:
        if target.kind != "function":
            return None
        if value.type.kind == "function":
            declared: Sequence[CppType] | None = value.type.args[1:]
        elif value.type.kind == "class":
            declared = None
        else:
            declared = self.declared_parameters(value)
        wanted = target.args[1:]
        closure = value.type.entity
        if isinstance(closure, Closure) and len(closure.parameters(len(wanted))) != len(
            wanted
        ):
            return None
        if declared is not None and len(declared) < len(wanted):
            return None
        each = [
            self.conversion(Value("x", a), b)
            for a, b in zip(wanted, declared or (), strict=False)
        ]
        if not all(each):
            return None
        cost = (
            CONVERSION * (value.type != target) + sum(c.cost for c in each if c) / 100
        )
        return Conversion(cost, lambda: self._adapted(value, target))

    def _adapted(self, value: Value, target: CppType) -> Value:
        returns, *wanted = target.args
        changes_items, bound = True, list[str]()
        if isinstance(closure := value.type.entity, Closure):
            closure.refuse_copy()
            _, listed, code = closure.node.children
            changes_items = may_change(code, {p.text for p in listed.children})
            value = self._placed(value, wanted, returns)
            if bound := [*closure.of_this_round]:
                bound += [value.code] * value.code.isidentifier()
        value = self.held(value, "function") if value.binding == Binding.ATOM else value
        frame = Frame(
            self.frame.unit,
            self.frame.scope,
            self.frame.variables,
            returns,
            line=self.frame.line,
        )
        with self.entered(frame), self.block():
            parameters = [self.variable("item", type_) for type_ in wanted]
            frame.outs = [p for p in parameters if self.is_out(p.type)]
            given = [
                (
                    p._replace(
                        type=p.type.plain, place=None, is_read_only=changes_items
                    )
                    if self.has_identity(p.type)
                    else p
                )
                for p in parameters
            ]
            taken = value.type.args[1:] if value.type.kind == "function" else ()
            for argument, type_ in zip(given, taken, strict=False):
                if changes_items and self.is_out(type_) and argument not in frame.outs:
                    raise Blocked("a lambda that changes the items of a range")
            body = self.write_body(lambda: self.give(self.call_value(value, given)))
        codes = [parameter.code for parameter in parameters]
        if callee := forwarded(body, codes):
            return (
                value.typed(target) if callee == value.atom else Value(callee, target)
            )
        made, definition = self._nested(
            "adapted", _binding(codes, bound, body), body, frame, target, is_named=False
        )
        self.out += definition
        return made

    def _nested(
        self,
        wanted: str,
        parameters: list[str],
        body: list[Statement],
        frame: Frame,
        type_: CppType,
        is_named: bool,
    ) -> tuple[Value, list[Statement]]:
        statements = [*flat(body)]
        if (
            not is_named
            and len(statements) == 1
            and statements[0].kind in ("return", "do")
            and " = " not in statements[0].code
        ):
            head = " ".join(["lambda", ", ".join(parameters)]).rstrip()
            if len(frame.outs) + (type_.args[0].kind not in ("void", "result")) < 2:
                return (
                    Value(
                        f"{head}: {statements[0].code or 'None'}",
                        type_,
                        Binding.CONDITIONAL,
                    ),
                    [],
                )
        name = self.new_name(wanted, is_lasting=True)
        return Value(name, type_), [self.define(name, parameters, body, frame.own)]

    def _instance(
        self, value: Value, given: Sequence[CppType], returns: CppType | None
    ) -> tuple[Value, list[Statement]]:
        closure: Closure = value.type.entity
        stated, _, body = closure.node.children
        listed = closure.parameters(len(given))
        types = []
        for parameter, actual in zip(listed, given, strict=False):
            type_ = self.resolve(parameter.children[0], closure.scope)
            is_object = (
                self.has_identity(actual)
                and not actual.is_pointer
                and (type_.is_reference or not self.is_copied(actual))
            )
            is_written = parameter.children[0].kind == "reference" and may_change(
                body, {parameter.text}, by_methods=False
            )
            is_kept = (
                is_object or is_written or self.is_out(actual) and type_.is_reference
            )
            types.append(
                actual.marked(is_reference=is_kept, is_const=False)
                if type_.kind == "auto"
                else type_
            )
        if (declared := self.resolve(stated, closure.scope)).kind != "auto":
            returns = declared
        for key, known in closure.instances.items():
            if key[1:] == (*types,) and returns in (None, known[0].type.args[0]):
                return known
        frame = Frame(
            closure.frame.unit,
            closure.scope,
            closure.variables,
            returns,
            line=closure.frame.line,
            code=body,
        )
        blockers, name = len(frame.unit.blockers), ""
        if returns and any(type_.entity is closure for type_ in types):
            # It is handed itself, and so calls what is being written.
            with self.entered(closure.frame):
                name = self.new_name(closure.name, is_lasting=True)
            itself = Value(name, CppType("function", "", (returns, *types)))
            closure.instances[(returns, *types)] = itself, []
        with self.entered(frame), self.block():
            parameters = [
                self.variable(p.text, t) for p, t in zip(listed, types, strict=True)
            ]
            frame.variables.update(
                self.named(closure.node.children[1].children, None, parameters)
            )
            frame.variables.update(
                (p.text, value._replace(code=""))
                for p, type_ in zip(listed, types, strict=True)
                if type_.entity is closure
            )
            frame.outs = [p for p in parameters if self.is_out(p.type)]
            statements = self.write_body(lambda: self.statement(body))
        # The `return` that would have told may be the statement that has no translation.
        unstated = VOID if len(frame.unit.blockers) == blockers else values.ANY
        signature = CppType("function", "", (frame.returns or unstated, *types))
        with self.entered(closure.frame):
            codes = [parameter.code for parameter in parameters]
            codes = _binding(codes, closure.of_this_round, statements)
            if name:
                found = itself, [self.define(name, codes, statements, frame.own)]
            else:
                wanted, is_named = closure.name or "step", bool(closure.name)
                found = self._nested(
                    wanted, codes, statements, frame, signature, is_named
                )
        closure.instances[(returns, *types)] = found
        return found

    def _placed(
        self, value: Value, given: Sequence[CppType], returns: CppType | None
    ) -> Value:
        closure: Closure = value.type.entity
        made, definition = self._instance(value, given, returns)
        closure.slot += definition
        definition.clear()
        if not value.code:
            return made
        self.handed_on(value._replace(code=""))
        index = [found[0] for found in closure.instances.values()].index(made)
        closure.slot.append(Statement("assign", made.code, f"{closure.table}[{index}]"))
        return Value(f"{value.code}[{index}]", made.type)

    def handed_on(self, callable_: Value) -> Value:
        closure = callable_.type.entity
        if callable_.code or not isinstance(closure, Closure):
            return callable_._replace(code=callable_.code or "None")
        if not closure.table:
            with self.entered(closure.frame):
                closure.table = self.new_name("instances", is_lasting=True)
        if not any(statement.target == closure.table for statement in closure.slot):
            closure.slot.insert(0, Statement("assign", "{}", closure.table))
        return callable_._replace(code=closure.table)

    def call_value(self, callee: Value, arguments: Sequence[Value]) -> Value:
        entity = callee.type.entity
        if isinstance(entity, FunctionName):
            if choice := self.choose(entity.candidates, entity.given, arguments):
                return self.invoke(choice, self.frame.variables.get("this"))
            raise Blocked.by(entity.name)
        if isinstance(entity, Closure):
            defaults = [
                p.children[1]
                for p in entity.parameters(len(arguments))[len(arguments) :]
            ]
            arguments = [*arguments, *map(self.lower, defaults)]
            given = [
                self.decayed(a).marked(is_reference=bool(a.place)) for a in arguments
            ]
            callee = self._placed(callee, given, None)
        if (
            callee.type.kind == "function"
            and len(arguments) == len(callee.type.args) - 1
        ):
            returns, *types = callee.type.args
            return self.call(
                callee.atom, returns, types, [*map(self.convert, arguments, types)]
            )
        if callee.type.kind == "any":
            return self.call(
                callee.atom, values.ANY, [self.decayed(a) for a in arguments], arguments
            )
        if found := self.method(callee, "operator()", *arguments):
            return found
        raise Blocked(f"a call of `{callee.type}`")


def _binding(
    parameters: list[str], names: Sequence[str], body: Sequence[Statement]
) -> list[str]:
    """The parameters, and more that keep what the names mean now."""
    if names and not {*names}.isdisjoint(assigned(body)):
        raise Blocked("a lambda in a loop that changes its copies")
    return [*parameters, *["*"] * bool(names), *(f"{name}={name}" for name in names)]


def forwarded(body: Sequence[Statement], parameters: Sequence[str]) -> str:
    """The function to which a body only hands its parameters."""
    statements = [*flat(body)]
    if len(statements) == 2 and statements[0].target == statements[1].code != "":
        statements.pop()
    if len(statements) != 1 or statements[0].kind not in ("return", "do", "assign"):
        return ""
    callee = statements[0].code.removesuffix(f"({', '.join(parameters)})")
    is_plain = (
        callee.isidentifier() or callee.startswith("(lambda") and callee.endswith(")")
    )
    return (
        callee
        if callee != statements[0].code and is_plain and callee not in parameters
        else ""
    )

"""Builds one class or record: template arguments, parents, lets and body."""

from typing import NamedTuple

from tdgen.tablegen import dag_folds, folds, limits
from tdgen.tablegen.binder import Binder, Scope
from tdgen.tablegen.conversions import stored
from tdgen.tablegen.definitions import (
    Check,
    Class,
    Definition,
    Field,
    Template,
    stored_or_fail,
)
from tdgen.tablegen.expressions import (
    Bindings,
    Call,
    Variable,
)
from tdgen.tablegen.operators import bang
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import describe
from tdgen.tablegen.record_folds import repr_
from tdgen.tablegen.syntax import Node
from tdgen.tablegen.types import STRING, BitsType, ListType, bits_type
from tdgen.tablegen.values import MISSING, Bits, List, Value
from tdgen.tablegen.world import World

# llvm-tblgen ignores a default that holds `?` or that waits on one of the first
# kind of operator, and it looks for those only inside the second kind.
_NEVER_COMPLETE = ("exists", "foldl", "instances", "isa")
_LOOKED_INTO = (
    *("cond", "dag", "filter", "find", "foreach", "if"),
    *("range", "setdagarg", "setdagname", "sort", "subst", "substr", "switch"),
)
_JOINS = {"list": folds.listconcat, "string": folds.strconcat, "dag": dag_folds.con}


class Let(NamedTuple):
    mode: str
    name: str
    bits: tuple[int, ...]
    value: Value
    at: int


class BodyBinder(Binder):
    def __init__(self, world: World) -> None:
        super().__init__(world, bang)
        self.lets: list[Let] = []

    def undefined(self, name: str) -> Failure:
        for let in self.lets:
            if let.name == name:
                return Failure(f"'{name}' is not defined").note(
                    _use_defvar(name), let.at
                )
        return super().undefined(name)

    def parameters(
        self, template: Template, nodes: tuple[Node, ...], mark: str
    ) -> None:
        """Open the scope of a class or a multiclass."""
        self.scope = Scope(self.scope)
        self.scope.names["NAME"] = template.name_variable
        for node in nodes:
            _, at, _, type_node, name, default = node
            if name in self.scope.names:
                why = "reserved" if name == "NAME" else "already a template argument"
                raise self.failure(f"'{name}' is {why}", node)
            type_ = self.type(type_node)
            variable = Variable(f"{template.name}{mark}{name}", type_, self.base + at)
            if default:
                value = self.value(default, type_)
                if (converted := stored(value, type_)) is MISSING:
                    message = (
                        f"'{name}' of type '{type_}' cannot take {describe(value)}"
                    )
                    raise self.failure(f"template argument {message}", default)
                if _is_complete(converted):
                    variable.default = converted
                else:
                    template.void_defaults.add(variable.name)
            self.scope.names[name] = variable
            template.add(name, variable)

    def define(
        self,
        record: Definition,
        name: Value,
        parents: tuple[Node, ...],
        body: tuple[Node, ...],
    ) -> None:
        outer, self.resolver.record = self.scope, record
        self.scope = Scope(outer, record)
        for parent in parents:
            cls = self.class_named(parent)
            bound = cls.template.bindings(*self.arguments(parent, cls.template))
            self.inherit(record, name, cls, bound, parent)
        self.apply_lets(record)
        for node in body:
            try:
                self.body_item(record, node)
            except Failure as failure:
                failure.place(self.base + node[1])
                raise
        self.scope, self.resolver.record = outer, None

    def inherit(
        self, record: Definition, name: Value, cls: Class, bound: Bindings, node: Node
    ) -> None:
        try:
            record.inherit(
                cls, {**bound, cls.template.name_variable.name: name}, self.world
            )
        except Failure as failure:
            at = self.base + node[1]
            if failure.place(at).at != at:
                failure.note(f"while instantiating class '{cls.name}'", at)
            raise

    def apply_lets(self, record: Definition) -> None:
        self.world.spend(limits.OPERATOR_COST * len(self.lets))
        for let in self.lets:
            try:
                self.apply_let(record, let)
            except Failure as failure:
                failure.place(let.at).note(
                    "the let applies to this definition", record.places[0]
                )
                if let.name not in record.fields:
                    failure.note(_use_defvar(let.name))
                raise

    def apply_let(self, record: Definition, let: Let) -> None:
        mode, name, bits, value, at = let
        if mode:
            type_ = record.field(name, at).type
            join = _JOINS.get("list" if isinstance(type_, ListType) else type_.name)
            if join is None or bits:
                raise Failure(
                    f"cannot {mode} to field '{name}' of type '{type_}': "
                    "it must be a list, a string or a dag"
                )
            if (old := record.values[name]) is not None:
                new = stored_or_fail(value, type_, name)
                parts = (old, new) if mode == "append" else (new, old)
                value = self.apply(Call(join.__name__, join, parts, type_, at))
        record.assign(name, bits, value, at)

    def body_item(self, record: Definition, node: Node) -> None:
        kind, at = node[0], self.base + node[1]
        if kind == "let":
            _, _, (mode, name, ranges), value = node
            type_, bits = record.field(name, at).type, self.numbers(ranges)[::-1]
            if bits and isinstance(type_, BitsType):
                type_ = bits_type(len(bits))
            self.apply_let(record, Let(mode, name, bits, self.value(value, type_), at))
        elif kind == "declare":
            _, _, may_stay_open, type_node, name, value = node
            if name == "NAME":
                raise Failure("'NAME' is reserved")
            if name in self.scope.names:
                raise Failure(f"there is already a local variable named '{name}'")
            type_ = self.type(type_node)
            record.declare(name, Field(type_, at, may_stay_open))
            if value:
                record.assign(name, (), self.value(value, type_), at)
        elif kind == "defvar":
            if node[2] in record.fields:
                raise Failure(f"there is already a field named '{node[2]}'")
            self.defvar(node)
        else:
            self.world.spend(len(record.checks))
            record.checks += (self.check(node),)

    def new_global(self, name: str) -> None:
        if name in self.world.globals or name in self.world.records:
            raise Failure(f"there is already a def or a global variable named '{name}'")

    def defvar(self, node: Node) -> None:
        _, _, name, value = node
        if self.scope.outer is None:
            self.new_global(name)
            self.world.globals[name] = self.value(value)
        elif name in self.scope.names:
            raise Failure(f"there is already a local variable named '{name}'")
        else:
            self.scope.names[name] = self.value(value)

    def check(self, node: Node) -> Check:
        at, first = self.base + node[1], self.value(node[2])
        if node[0] == "assert":
            return Check(at, first, self.value(node[3]))
        if isinstance(first, Definition):
            first = self.apply(Call("repr", repr_, (first,), STRING, at))
        return Check(at, MISSING, first)


def _is_complete(default: Value) -> bool:
    pending, seen = [default], set()
    while pending:
        value = pending.pop()
        name = value.name if isinstance(value, Call) else ""
        if value is None or name in _NEVER_COMPLETE:
            return False
        if isinstance(value, Call | List | Bits) and id(value) not in seen:
            seen.add(id(value))
            pending += value.operands() if name in ("", *_LOOKED_INTO) else ()
    return True


def _use_defvar(name: str) -> str:
    return f"'let' only sets fields; to name a value, write 'defvar {name} = ...;'"

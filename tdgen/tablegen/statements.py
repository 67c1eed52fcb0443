"""Runs the statements of a file."""

from collections.abc import Callable
from typing import NamedTuple

from tdgen.tablegen import folds, limits
from tdgen.tablegen.binder import Binder
from tdgen.tablegen.conversions import stored
from tdgen.tablegen.definitions import Check, Class, Definition, Field, Template
from tdgen.tablegen.expansion import Branch, Entry, Expansion, Loop, records_in
from tdgen.tablegen.expressions import (
    Bindings,
    Call,
    Concatenation,
    Variable,
    variables_in,
)
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import describe
from tdgen.tablegen.record_folds import repr_
from tdgen.tablegen.scope import Scope
from tdgen.tablegen.syntax import Node
from tdgen.tablegen.types import INT, STRING, BitsType, ListType, RecordType, bits_type
from tdgen.tablegen.values import MISSING, Value, is_complete, make_list, type_of
from tdgen.tablegen.world import World

_IN_A_MULTICLASS = (
    "assert",
    "def",
    "defm",
    "defvar",
    "dump",
    "foreach",
    "if",
    "let_in",
)


class _Multiclass(NamedTuple):
    template: Template
    entries: list[Entry]


class _Let(NamedTuple):
    name: str
    bits: tuple[int, ...]
    value: Value
    at: int


class Interpreter(Binder):
    """Inside a loop or a multiclass, a `def` is checked once and kept as a pattern."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.multiclasses: dict[str, _Multiclass] = {}
        self.multiclass: _Multiclass | None = None
        self.loops: list[Loop | Branch] = []
        self.lets: list[_Let] = []

    def run(self, statements: tuple[Node, ...]) -> None:
        for node in statements:
            try:
                _STATEMENTS[node[0]](self, node)
            except Failure as failure:
                failure.place(self.base + node[1])
                raise
            except RecursionError:
                what = "the depth of evaluation"
                at = self.base + node[1]
                raise limits.exceeded(what, limits.PYTHON_FRAMES, at) from None

    def block(self, node: Node) -> None:
        self.scoped(node[2])

    def scoped(self, statements: tuple[Node, ...], *variables: Variable) -> None:
        outer = self.scope
        self.scope = Scope(outer)
        self.scope.names.update({variable.name: variable for variable in variables})
        self.run(statements)
        self.scope = outer

    def add(self, entry: Entry) -> None:
        output = self.multiclass.entries if self.multiclass else None
        if self.loops:
            self.loops[-1].entries.append(entry)
        elif isinstance(entry, Definition | Check):
            Expansion(self.world, output is None, output).emit(entry)
        else:
            Expansion(self.world, output is None, output).expand([entry], {})

    def only_at_top(self, what: str) -> None:
        if self.multiclass or self.loops:
            where = "a multiclass" if self.multiclass else "a foreach or an if"
            raise Failure(f"a {what} is not allowed inside {where}")

    def class_(self, node: Node) -> None:
        _, at, name, parameters, parents, body = node
        self.only_at_top("class")
        at += self.base
        cls = self.world.classes.setdefault(name, Class(name, at))
        if cls.fields or cls.parents or cls.template.parameters:
            failure = Failure(f"class '{name}' is already defined")
            raise failure.note("the previous definition is here", cls.places[0])
        if name in self.world.type_aliases:
            raise Failure(f"there is already a type named '{name}'")
        cls.places, cls.template.at = (at,), at
        outer, self.resolver.record = self.scope, cls
        self.parameters(cls.template, parameters, ":")
        self.define(cls, cls.template.name_variable, parents, body)
        self.scope = outer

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
            self.scope.names[name] = template.parameters[name] = variable
            if default:
                value = self.value(default, type_)
                if (converted := stored(value, type_)) is MISSING:
                    message = (
                        f"'{name}' of type '{type_}' cannot take {describe(value)}"
                    )
                    raise self.failure(f"template argument {message}", default)
                variable.default = converted if is_complete(converted) else MISSING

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
            record.inherit(cls, {**bound, cls.template.name_variable: name}, self.world)
        except Failure as failure:
            at = self.base + node[1]
            if failure.place(at).at != at:
                failure.note(f"while instantiating class '{cls.name}'", at)
            raise

    def apply_lets(self, record: Definition) -> None:
        self.world.spend(limits.OPERATOR_COST * len(self.lets))
        for name, bits, value, at in self.lets:
            try:
                record.assign(name, bits, value, at)
            except Failure as failure:
                failure.place(at).note(
                    "the let applies to this definition", record.places[0]
                )
                if name not in record.fields:
                    failure.note(f"to name a value, write 'defvar {name} = ...;'")
                raise

    def body_item(self, record: Definition, node: Node) -> None:
        kind, at = node[0], self.base + node[1]
        if kind == "let":
            _, _, name, ranges, value = node
            type_, bits = record.field(name, at).type, self.numbers(ranges)[::-1]
            if bits and isinstance(type_, BitsType):
                type_ = bits_type(len(bits))
            record.assign(name, bits, self.value(value, type_), at)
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
        if kind in ("let", "declare") and isinstance(type_, BitsType):
            self.world.spend(limits.OPERATOR_COST * type_.width)

    def check(self, node: Node) -> Check:
        at, first = self.base + node[1], self.value(node[2])
        if node[0] == "assert":
            return Check(at, first, self.value(node[3]))
        if isinstance(first, Definition):
            first = self.apply(Call("repr", repr_, (first,), STRING, at))
        return Check(at, MISSING, first)

    def record_name(self, node: Node | None) -> Value:
        """The name of a `def` or `defm`; in a multiclass it always holds `NAME`."""
        name = self.name_part(node) if node else None
        if name is None:
            return None
        if type_of(name) is not STRING:
            raise Failure(f"a record's name must be a string, not {describe(name)}")
        return self.prefixed(name)

    def prefixed(self, name: Value) -> Value:
        if not self.multiclass:
            return name
        prefix = self.multiclass.template.name_variable
        if prefix in variables_in([name]):
            return name
        return Concatenation("strconcat", folds.strconcat, (prefix, name), STRING, None)

    def def_(self, node: Node) -> None:
        _, at, name_node, parents, body = node
        at += self.base
        name = self.record_name(name_node)
        if name is None:
            name = Variable(self.world.anonymous_name(), STRING, at)
            record = Definition(name, at, anonymous=True)
        else:
            record = Definition(name, at)
        self.define(record, name, parents, body)
        self.add(record)

    def multiclass_(self, node: Node) -> None:
        _, at, name, parameters, parents, body = node
        self.only_at_top("multiclass")
        if previous := self.multiclasses.get(name):
            failure = Failure(f"multiclass '{name}' is already defined")
            raise failure.note("the previous definition is here", previous.template.at)
        if not body and (body is not None or not parents):
            raise Failure("a multiclass needs a statement or a parent multiclass")
        for inner in body or ():
            if inner[0] not in _IN_A_MULTICLASS:
                raise self.failure(
                    f"a {inner[0]} is not allowed inside a multiclass", inner
                )
        template, outer = Template(name, self.base + at), self.scope
        template.name_variable.name = f"{name}::NAME"
        self.multiclass = self.multiclasses[name] = _Multiclass(template, [])
        self.in_multiclass = True
        self.parameters(template, parameters, "::")
        for parent in parents:
            inherited = self.expand(parent, template.name_variable, None)
            self.multiclass.entries.extend(inherited)
        self.run(body or ())
        self.scope, self.multiclass, self.in_multiclass = outer, None, False

    def expand(self, node: Node, name: Value, defm_at: int | None) -> list[Entry]:
        """The entries of the multiclass that `node` refers to, under `name`."""
        if node[2] not in self.multiclasses:
            failure = self.failure(f"unknown multiclass '{node[2]}'", node)
            if node[2] in self.world.classes:
                raise failure.note(f"'{node[2]}' is a class; use 'def' with it")
            raise failure.suggest(node[2], self.multiclasses)
        template, entries = self.multiclasses[node[2]]
        bound = template.bindings(*self.arguments(node, template))
        bound[template.name_variable] = name
        output: list[Entry] = []
        final = not self.multiclass and not self.loops
        try:
            Expansion(self.world, final, output, defm_at).expand(entries, bound)
        except Failure as failure:
            at = self.base + node[1]
            raise failure.place(at).note(
                "instantiated from this multiclass", at
            ) from None
        return output

    def defm(self, node: Node) -> None:
        name = self.record_name(node[2])
        if name is None:
            name = self.prefixed(self.world.anonymous_name())
        entries: list[Entry] = []
        in_classes = False
        for index, parent in enumerate(node[3]):
            in_classes = in_classes or (index > 0 and parent[2] in self.world.classes)
            if not in_classes:
                entries += self.expand(parent, name, self.base + parent[1])
                continue
            cls = self.class_named(parent)
            bound = cls.template.bindings(*self.arguments(parent, cls.template))
            for record in records_in(entries):
                self.inherit(record, record.name, cls, bound, parent)
        for record in records_in(entries):
            self.apply_lets(record)
        for entry in entries:
            try:
                self.add(entry)
            except Failure as failure:
                if not isinstance(entry, Definition):
                    failure.note("instantiated from this defm", self.base + node[1])
                raise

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

    def defset(self, node: Node) -> None:
        _, at, type_node, name, body = node
        if self.multiclass:
            self.only_at_top("defset")
        type_ = self.type(type_node)
        if not isinstance(type_, ListType):
            raise Failure(f"a defset needs a list type, not '{type_}'")
        self.new_global(name)
        self.world.open_sets.append((type_.element, [], self.base + at))
        self.run(body)
        members = self.world.open_sets.pop()[1]
        self.world.globals[name] = make_list(tuple(members), type_)

    def deftype(self, node: Node) -> None:
        _, _, name, type_node = node
        if name in self.world.type_aliases or name in self.world.classes:
            raise Failure(f"there is already a type named '{name}'")
        type_ = self.type(type_node)
        if isinstance(type_, RecordType):
            raise self.failure(f"deftype cannot rename the class '{type_}'", type_node)
        self.world.type_aliases[name] = type_

    def foreach(self, node: Node) -> None:
        _, at, name, ranges, is_braced, body = node
        first, last = ranges[0]
        values = (
            make_list(self.numbers(ranges), INT.list)
            if is_braced
            else self.value(first)
        )
        type_ = type_of(values)
        if type(values) is int:
            numbers = self.up_to(self.index(values, first), last)
            values, type_ = make_list(tuple(numbers), INT.list), INT.list
        elif last or not isinstance(type_, ListType):
            raise self.failure(
                f"expected a list or a range, got {describe(values)}", first
            )
        at += self.base
        variable = Variable(name, type_.element, at)
        self.nested(Loop(at, variable, values, []), body, variable)

    def if_(self, node: Node) -> None:
        _, at, test, then, otherwise = node
        condition = self.value(test)
        self.nested(Branch(self.base + at, condition, True, []), then)
        if otherwise:
            self.nested(Branch(self.base + at, condition, False, []), otherwise)

    def nested(self, loop: Loop | Branch, body: Node, *variables: Variable) -> None:
        self.loops.append(loop)
        self.scoped((body,), *variables)
        self.add(self.loops.pop())

    def let_in(self, node: Node) -> None:
        count = len(self.lets)
        for _, at, name, ranges, value in node[2]:
            bits = self.numbers(ranges)[::-1]
            self.lets.append(_Let(name, bits, self.value(value), self.base + at))
        self.run(node[3:])
        del self.lets[count:]


_STATEMENTS: dict[str, Callable[[Interpreter, Node], None]] = {
    "assert": lambda self, node: self.add(self.check(node)),
    "block": Interpreter.block,
    "class": Interpreter.class_,
    "def": Interpreter.def_,
    "defm": Interpreter.defm,
    "defset": Interpreter.defset,
    "deftype": Interpreter.deftype,
    "defvar": Interpreter.defvar,
    "dump": lambda self, node: self.add(self.check(node)),
    "foreach": Interpreter.foreach,
    "if": Interpreter.if_,
    "let_in": Interpreter.let_in,
    "multiclass": Interpreter.multiclass_,
}

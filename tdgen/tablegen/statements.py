"""Runs the statements of a file."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tdgen.tablegen import folds, limits
from tdgen.tablegen.binder import Scope
from tdgen.tablegen.bodies import BodyBinder, Let
from tdgen.tablegen.definitions import Check, Class, Definition, Template
from tdgen.tablegen.expansion import Branch, Entry, Expansion, Loop, records_in
from tdgen.tablegen.expressions import (
    Concatenation,
    Variable,
    variables_in,
)
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import describe
from tdgen.tablegen.syntax import Node
from tdgen.tablegen.types import INT, STRING, ListType, RecordType
from tdgen.tablegen.values import Value, make_list, type_of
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


class Interpreter(BodyBinder):
    """Inside a loop or a multiclass, a `def` is checked once and kept as a pattern."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.multiclasses: dict[str, _Multiclass] = {}
        self.multiclass: _Multiclass | None = None
        self.loops: list[Loop | Branch] = []

    @property
    def tables(self) -> tuple[dict[Any, Any], ...]:
        return *self.world.tables, self.multiclasses

    def run(self, statements: tuple[Node, ...]) -> None:
        for node in statements:
            self.world.begin_statement(self.base + node[1])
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
        if cls.places != (at,):
            self.world.on_redefinition(cls.places[0])
        cls.places, cls.template.at = (at,), at
        outer, self.resolver.record = self.scope, cls
        self.parameters(cls.template, parameters, ":")
        self.define(cls, cls.template.name_variable, parents, body)
        self.scope = outer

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
        self.scoped(body or ())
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
        bound[template.name_variable.name] = name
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
        _, at, name, (is_braced, ranges), body = node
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
        elif (last and not is_braced) or not isinstance(type_, ListType):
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
        for _, at, (mode, name, ranges), value in node[2]:
            bits = self.numbers(ranges)[::-1]
            self.lets.append(Let(mode, name, bits, self.value(value), self.base + at))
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

"""The functions, structs and enums of one module, each written once."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from tdgen.backends.shared import names
from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.callables import forwarded
from tdgen.backends.translation.lowering.frames import RESERVED, Frame, Unit
from tdgen.backends.translation.lowering.lookup import Lookup
from tdgen.backends.translation.lowering.loops import Loops
from tdgen.backends.translation.lowering.overloads import Choice
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    CppType,
    Scope,
    Statement,
    Value,
    flat,
)
from tdgen.cpp.python import quote
from tdgen.cpp.source import nodes
from tdgen.cpp.source.declarations import Class, Enum, Function, Variable
from tdgen.cpp.source.nodes import NOTHING, Node

MAX_INSTANCES = 1000
# Deeper calls wait their turn, so that Python's stack stays small.
_MAX_WRITING = 3
_OF_ANY_STRUCT = {
    "self",
    "virtuals",
    "_equals",
    "_is_allocated",
    "_is_pointed_to",
    "_key",
}
_PLAIN_CLASSES = {"bool": "bool", "float": "float", "char": "str"}


class Program(Loops):
    def __init__(
        self,
        lookup: Lookup,
        hook: Callable[[str], str | None],
        attached_to: Callable[[str], Sequence[str]],
    ) -> None:
        super().__init__(lookup)
        self._hook, self._attached_to = hook, attached_to
        self.frame = Frame(Unit("", ""), Scope(self.anywhere, ()), {})
        self.out = []
        self._names = names.Namespace(
            RESERVED | {"HOOKS", "Any", "Sequence", "Callable", "Hooks", "PACKAGE"}
        )
        self._field_names: dict[Variable, str] = {}
        self._repeats: Counter[str] = Counter()
        self._units: dict[Hashable, Unit] = {}
        self._instances: Counter[Function] = Counter()
        self._by_text: dict[Hashable, Unit] = {}
        self._waiting: deque[Callable[[], object]] = deque()
        self._writing: list[Unit] = []
        self._recursive: set[Unit] = set()
        # Each struct's class, and for each field whether it points to another.
        self.structs: dict[Class, tuple[str, dict[str, bool]]] = {}
        # Each enum's class, and the name and value of each case.
        self.enums: dict[Enum, tuple[str, dict[str, tuple[str, int]]]] = {}

    def hook(self, name: str) -> str | None:
        return self._hook(name)

    def _global(self, wanted: str) -> str:
        name = wanted
        while not self._names.is_free(name):
            self._repeats[wanted] += 1
            name = f"{wanted}_{self._repeats[wanted] + 1}"
        return self._names.add(name)

    def aside(self, node: Node, scope: Scope) -> Value:
        """An expression of which only the type or the constant value is wanted."""
        is_here = scope.file is self.frame.scope.file
        frame = Frame(Unit("", ""), scope, {**self.frame.variables} if is_here else {})
        with self.entered(frame), self.captured():
            return self.lower(node)

    def type_of_expression(self, node: Node, scope: Scope) -> CppType:
        here = self.frame.scope
        is_here = scope.file is here.file and scope.owner == here.owner
        is_local = node.kind != "name" or is_here and node.last in self.frame.variables
        for entity, owner, _ in () if is_local else self.find(node, scope)[:1]:
            if isinstance(entity, Variable) and entity.type.last != "auto":
                return self.resolve(entity.type, self.scope_of(entity, owner))
        try:
            return self.decayed(self.aside(node, scope))
        except Blocked:
            return CppType("unknown", "decltype")

    def constant_of(self, node: Node, scope: Scope) -> int | None:
        try:
            return self.aside(node, scope).constant
        except Blocked:
            return None

    # Classes

    def struct_name(self, type_: CppType) -> str:
        if type_.entity not in self.structs:
            fields = {
                self.field_name(field, owner): self._is_pointer(field, owner)
                for field, owner in self.fields(type_)
            }
            if len(fields) < len(self.fields(type_)):
                raise Blocked(f"the bases of `{type_}`, which have a field in common")
            self.structs[type_.entity] = self._global(_class_name(type_.short)), fields
        return self.structs[type_.entity][0]

    def _is_pointer(self, field: Variable, owner: CppType) -> bool:
        """One to an object. A template's parameter may be none for the next instance."""
        scope = self.inside(owner)
        type_ = self.resolve(field.type, scope)
        is_shared = type_.is_pointer or type_.is_reference
        return (
            is_shared
            and self.is_copied(type_)
            and field.type.last not in scope.bindings
        )

    def field_name(self, field: Variable, owner: CppType) -> str:
        """`owner` declares it. It may hide one of a base class, or have a twin in Python."""
        if field not in self._field_names:
            taken = names.Namespace(_OF_ANY_STRUCT)
            for each, _ in self.fields(owner):
                name = self._field_names.get(each) or names.snake_case(each.name)
                self._field_names.setdefault(each, taken.add(name))
        return self._field_names[field]

    def _enum(self, type_: CppType) -> tuple[str, dict[str, tuple[str, int]]]:
        enum: Enum = type_.entity
        if enum not in self.enums:
            cases: dict[str, tuple[str, int]] = {}
            taken, number = names.Namespace(names.ENUM_MEMBERS), -1
            for name, node in enum.cases.items():
                known = {
                    case: values.number(value) for case, (_, value) in cases.items()
                }
                # `Second = Kind::First` would ask for the enum that is being read.
                if node.path[-2:-1] == (enum.name,):
                    node = nodes.name(node.last)
                with (
                    self.within(self.scope_of(enum, type_.outer), known),
                    self.captured(),
                ):
                    given = number + 1 if node is NOTHING else self.lower(node).constant
                if given is None:
                    raise Blocked(f"the value of `{name}`")
                number = given
                cases[name] = taken.add(names.identifier(name)), number
            self.enums[enum] = self._global(_class_name(enum.name)), cases
        return self.enums[enum]

    def enum_case(self, enum: CppType, name: str) -> Value:
        class_, cases = self._enum(enum)
        return Value(f"{class_}.{cases[name][0]}", enum, constant=cases[name][1])

    def class_code(self, type_: CppType) -> str:
        if type_.kind == "constant":
            return type_.name
        if type_.kind == "enum":
            return self._enum(type_)[0]
        if type_.kind == "int":
            return self.integer(type_).conversion
        if type_.kind in _PLAIN_CLASSES:
            return _PLAIN_CLASSES[type_.kind]
        if hook := self.hook(f"isa<{type_.short}>"):
            return hook
        is_dialect = self.derives(type_, "Dialect")
        tests = self.members(type_, "getDialectNamespace" if is_dialect else "classof")
        nearest = [found for found in tests if found.distance == tests[0].distance]
        taken = (f.entity.parameters for f in nearest if isinstance(f.entity, Function))
        listed = next(filter(None, taken), ())
        scope = self.scope_of(*nearest[0][:2]) if listed else None
        subject = self.resolve(listed[0].children[0], scope) if scope else VOID
        if own := self.choose(nearest, (), [Value("x", subject)]):
            definition = self.definition(own)
            if definition:
                self.frame.unit.calls[unit := self.unit_of(own, definition)] = None
                return unit.name
        elif stated := self.choose(nearest, (), ()):
            code = self.invoke(stated).code
            others = code.startswith("cpp.Interface(") and self._attached_to(
                type_.short
            )
            return f"{code[:-1]}, {quote(' '.join(others))})" if others else code
        raise Blocked(f"the class `{type_}`", f"isa<{type_.short}>")

    # Functions

    def unit_of(self, choice: Choice, definition: Function) -> Unit:
        scope = self.scope_in(definition, choice)
        types = (*choice.types, *scope.bindings.values())
        key = (
            definition,
            scope.owner and scope.owner.key,
            *[t.as_argument for t in types],
        )
        if key in self._units:
            if self._units[key] in self._writing:
                self._recursive.add(self._units[key])
            return self._units[key]
        self._instances[definition] += 1
        if self._instances[definition] > MAX_INSTANCES:
            raise Blocked(
                f"more than {MAX_INSTANCES} instances of `{definition.name}`",
                definition.name,
            )
        owner = scope.owner
        makes = owner is not None and definition.name == owner.short
        words = (
            [owner.short] * bool(owner) + ["make" if makes else definition.name]
            if owner
            else [definition.name]
        )
        place = definition.place if definition.file.origin != "model" else ""
        unit = self._units[key] = Unit(
            self._global("_" + "_".join(map(_function_name, words))), place
        )
        caller = self.frame
        is_own = caller.scope.file.origin != "model" and caller.line
        unit.called_at = (
            caller.scope.file.place(caller.line)
            if is_own
            else caller.unit.place or caller.unit.called_at
        )
        returns = owner if owner and makes else self.resolve(definition.returns, scope)
        unit.returns = None if returns.kind == "auto" else returns
        unit.owner = None if choice.function.is_static else owner
        this = owner if owner and not (choice.function.is_static or makes) else None
        frame = Frame(unit, scope, {}, unit.returns, line=definition.line)
        frame.code, listed = definition.body, definition.body.children
        frame.labels = {
            s.text: listed[i:] for i, s in enumerate(listed) if s.kind == "labeled"
        }

        def write() -> None:
            self._write(frame, definition, this, choice.types, makes)

        if (
            unit.returns
            and len(self._writing) >= _MAX_WRITING
            and all(t.kind != "callable" for t in choice.types)
        ):
            self._waiting.append(write)
            return unit
        write()
        if unit not in self._recursive:
            text = (
                _text(unit.body),
                *(name for name, _ in unit.parameters),
                unit.returns,
                *unit.blockers,
            )
            self._units[key] = self._by_text.setdefault(text, unit)
        return self._units[key]

    def _write(
        self,
        frame: Frame,
        definition: Function,
        this: CppType | None,
        types: Sequence[CppType],
        makes: bool,
    ) -> None:
        unit = frame.unit
        self._writing.append(unit)
        inlining, self._inlining = self._inlining, 0
        try:
            with self.entered(frame):
                # A method changes its object in place, or not at all.
                own = None
                if this:
                    shared = this.marked(is_reference=self.has_identity(this))
                    own = self.variable("self", shared)._replace(place=None)
                listed = [p.text for p in definition.parameters]
                listed += listed[-1:] * len(types)
                arguments = [
                    self.variable(name, type_)
                    for name, type_ in zip(listed, types, strict=False)
                ]
                frame.variables.update(
                    self.named(definition.parameters, own, arguments)
                )
                frame.outs = [a for a in arguments if self.is_out(a.type)]
                unit.parameters = [
                    (v.code, v.type) for v in ([own] if own else []) + arguments
                ]
                gives = [out.type for out in frame.outs]
                unit.body = self.write_body(
                    lambda: (
                        self._constructor(definition)
                        if makes
                        else self.statement(definition.body)
                    )
                )
        finally:
            self._writing.pop()
            self._inlining = inlining
        unit.returns = frame.returns or (None if unit.blockers else VOID)
        unit.gives = [
            t for t in [unit.returns] if t and t.kind not in ("void", "result")
        ] + gives

    def _constructor(self, definition: Function) -> None:
        frame = self.frame
        type_ = frame.scope.owner
        assert type_
        given = {name.last: (name, node) for name, node in definition.initializers}
        if not self.is_struct(type_):
            if len(given) > 1 or definition.body.children:
                raise Blocked(f"the constructor of `{type_}`")
            base, listed = self._direct_bases(type_)[0], []
            for name, node in given.values():
                base, listed = self._initialized(name), self.lower_all(node.children)
            self.give(self.construct(base, listed).typed(type_))
            return
        made = self.variable("self", type_)
        self.emit("assign", self.struct(type_, ()).code, made.code)
        this = made._replace(type=type_.marked(is_reference=True), place=None)
        frame.variables["this"] = this
        fields = type_.entity.fields
        bases = {
            self._initialized(name): node
            for name, node in given.values()
            if all(field.name != name.last for field in fields)
        }
        # One that hands over to another constructor sets nothing itself.
        for base in [type_] if type_ in bases else self._direct_bases(type_):
            if self.is_struct(base):
                listed = self.lower_all(bases.get(base, NOTHING).children)
                whole = self.construct(base, listed).code
                self.emit("do", f"cpp.inherit({made.code}, {whole})")
        for field in () if type_ in bases else fields:
            value = self._field_value(field, this, given.get(field.name))
            target = f"{made.code}.{self.field_name(field, type_)}"
            self.emit(
                "assign", self.fitted(field, type_, self.settled(value).code), target
            )
        frame.returns, frame.outs = VOID, [made, *frame.outs]
        self.statement(definition.body)
        self.give(None)
        frame.returns = type_

    def _direct_bases(self, type_: CppType) -> list[CppType]:
        return [base for base, steps in self.bases(type_).items() if steps == 1]

    def _initialized(self, name: Node) -> CppType:
        """A base class may be named without its template arguments."""
        scope = self.frame.scope
        bases = self.bases(scope.owner) if scope.owner else {}
        named = (base for base in bases if base.short == name.last)
        return next(named, None) or self.resolve(name, scope)

    def _field_value(
        self, field: Variable, this: Value, given: tuple[Node, Node] | None
    ) -> Value:
        scope = self.inside(this.type.plain)
        wanted = self.resolve(field.type, scope)
        if given is None:
            default = self.default_of(field, wanted, scope, {"this": this})
            return self.copied(default, wanted)
        arguments = self.lower_all(given[1].children)
        if given[1].kind == "arguments" and not wanted.is_reference:
            return self.construct(wanted, arguments)
        return self.convert(Value("", CppType("list"), items=arguments), wanted)

    def entry(self, function: Function, owner: CppType | None) -> Unit:
        """A function and all that it calls. One that only calls another is that one."""
        choice = self.as_declared(function, owner)
        definition = self.definition(choice)
        if definition is None:
            raise Blocked.by(function.name)
        unit = self.unit_of(choice, definition)
        while self._waiting:
            self._waiting.popleft()()
        callee = forwarded(unit.body, [name for name, _ in unit.parameters])
        return next(
            (
                other
                for other in unit.calls
                if other.name == callee and len(other.gives) == len(unit.gives)
            ),
            unit,
        )


def _text(statements: Sequence[Statement]) -> Hashable:
    return tuple((*s[:3], _text(s.body), _text(s.otherwise)) for s in flat(statements))


def _class_name(name: str) -> str:
    return names.identifier(name[:1].upper() + name[1:], "N")


@lru_cache(maxsize=4096)
def _function_name(name: str) -> str:
    return names.snake_case(name if name.isidentifier() else "operator").strip("_")

"""From the syntax of a value to a typed value, computed as far as is possible yet."""

from collections.abc import Callable, Iterator

from tdgen.tablegen import folds, record_folds
from tdgen.tablegen.conversions import cast
from tdgen.tablegen.definitions import Class, ClassUse, Definition, Template
from tdgen.tablegen.expressions import (
    Call,
    Concatenation,
    FieldName,
    Resolver,
    Variable,
)
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import describe
from tdgen.tablegen.syntax import Node
from tdgen.tablegen.types import (
    BIT,
    DAG,
    INT,
    STRING,
    BitsType,
    ListType,
    RecordType,
    Type,
    bits_type,
    common_type,
    record_type,
)
from tdgen.tablegen.values import (
    MISSING,
    Bits,
    Code,
    Value,
    bit_of,
    make_bits,
    make_dag,
    make_list,
    type_of,
)
from tdgen.tablegen.world import World

_SIMPLE_TYPES = {"bit": BIT, "int": INT, "string": STRING, "code": STRING, "dag": DAG}


class Scope:
    """Local names, then the fields of `record`, then the scope around."""

    __slots__ = ("names", "outer", "record")

    def __init__(
        self, outer: "Scope | None" = None, record: Definition | None = None
    ) -> None:
        self.outer = outer
        self.record = record
        self.names: dict[str, Value] = {}


class Binder:
    """Offsets in nodes count from `base`, the place where their text starts."""

    def __init__(self, world: World, bang: "_Bind") -> None:
        self.world = world
        self._binders = {**_BINDERS, "bang": bang}
        self.base = 0
        self.scope = Scope()
        self.resolver = Resolver(world, {})
        self.in_multiclass = False
        self.iteration_names: list[str] = []
        # Inside an arm of !cond that is known not to be chosen.
        self.dormant = False

    def value(self, node: Node, expected: Type | None = None) -> Value:
        """`expected` gives `[]` its type; it is the caller who converts the result."""
        if node[0] == "literal":
            literal: Value = node[2]
            return literal
        try:
            return self._binders[node[0]](self, node, expected)
        except Failure as failure:
            failure.place(self.base + node[1])
            raise

    def typed(self, node: Node, expected: Type | None = None) -> tuple[Value, Type]:
        value = self.value(node, expected)
        if (type_ := type_of(value)) is None:
            raise self.failure("expected a value with a type, got '?'", node)
        return value, type_

    def failure(self, message: str, node: Node) -> Failure:
        return Failure(message, self.base + node[1])

    def apply(self, call: Call) -> Value:
        if not self.dormant:
            return call.apply(call.args, self.resolver)
        try:
            return call if call.name == "<>" else call.apply(call.args, self.resolver)
        except Failure:
            return call

    def type(self, node: Node) -> Type:
        _, at, name, detail = node
        try:
            if name == "bits":
                return bits_type(detail)
            if name == "list":
                return self.type(detail).list
        except Failure as failure:
            raise failure.place(self.base + at) from None
        known = _SIMPLE_TYPES.get(name) or self.world.type_aliases.get(name)
        return known or self.class_named(node).type

    def class_named(self, node: Node) -> Class:
        name, classes = node[2], self.world.classes
        if name in classes:
            return classes[name]
        failure = self.failure(f"unknown class '{name}'", node)
        if record := self.world.records.get(name):
            raise failure.note(f"'{name}' is a def, not a class", record.places[0])
        raise failure.suggest(name, [*classes, *_SIMPLE_TYPES])

    def name(self, node: Node, expected: Type | None, is_text: bool = False) -> Value:
        """With `is_text`, as in a record's name, only local names are looked up."""
        name: str = node[2]
        scope: Scope | None = self.scope
        while scope:
            if name in scope.names:
                return scope.names[name]
            if scope.record and name in scope.record.fields:
                return FieldName(name, scope.record.fields[name].type)
            scope = scope.outer
        if is_text:
            return name
        world, record = self.world, self.resolver.record
        if name in world.records:
            return world.records[name]
        if name in world.globals:
            return world.globals[name]
        is_def = record and not isinstance(record, Class) and not self.in_multiclass
        if record and is_def and record.name == name:
            type_, at = record_type(record.parents), self.base + node[1]
            return Call("cast", record_folds.cast, (name,), type_, at)
        raise self.undefined(name)

    def undefined(self, name: str) -> Failure:
        failure = Failure(f"'{name}' is not defined")
        if name in self.world.classes:
            return failure.note(f"'{name}' is a class; '{name}<>' makes a record of it")
        return failure.suggest(name, self._visible_names())

    def _visible_names(self) -> Iterator[str]:
        scope: Scope | None = self.scope
        while scope:
            yield from scope.names
            yield from scope.record.fields if scope.record else ()
            scope = scope.outer
        yield from self.world.records
        yield from self.world.globals

    def name_part(self, node: Node) -> Value:
        """A value in a record's name or right of `#`, where a global is plain text."""
        if node[0] == "name":
            return self.name(node, None, is_text=True)
        if node[0] == "paste":
            return self.paste(node, None, is_text=True)
        if node[0] in ("field", "list_slice"):
            root = node[2]
            while root[0] in ("field", "list_slice"):
                root = root[2]
            if root[0] == "name" and self.name_part(root) is root[2]:
                message = f"'{root[2]}' is plain text here, and has no fields or items"
                hint = "only local names are looked up in a def's name or after '#'"
                raise self.failure(message, root).note(hint)
        return self.value(node)

    def paste(self, node: Node, expected: Type | None, is_text: bool = False) -> Value:
        at = self.base + node[1]
        lists: list[tuple[Value, Type]] = []
        strings: list[Value] = []
        for part in node[2]:
            if part[0] == "nothing":
                strings += [""] if strings else []
                break
            as_text = strings or (is_text and not lists)
            value = self.name_part(part) if as_text else self.value(part, expected)
            type_ = type_of(value)
            if type_ is None:
                raise self.failure("cannot paste '?'", part)
            if isinstance(type_, ListType) and not strings:
                lists.append((value, type_))
            elif lists:
                raise self.failure(f"cannot paste {describe(value)} to a list", part)
            elif type_ is STRING:
                strings.append(value)
            else:
                strings.append(
                    self.apply(Call("cast", folds.to_string, (value,), STRING, at))
                )
        if strings:
            return self.apply(
                Concatenation("strconcat", folds.strconcat, tuple(strings), STRING, at)
            )
        result = lists.pop()[0]
        for value, type_ in reversed(lists):
            args = (value, result)
            result = self.apply(Call("listconcat", folds.listconcat, args, type_, at))
        return result

    def list_(self, node: Node, expected: Type | None) -> Value:
        if expected and not isinstance(expected, ListType):
            raise Failure(f"expected a value of type '{expected}', got a list")
        wanted = expected.element if isinstance(expected, ListType) else None
        items = tuple([self.value(item, wanted) for item in node[2]])
        element: Type | None = None
        for index, item in enumerate(items):
            own = type_of(item)
            if own is None or own is element:
                continue
            if (shared := common_type(element or own, own)) is None:
                message = f"a list of '{element}' cannot hold {describe(item)}"
                raise self.failure(message, node[2][index])
            element = shared
        if node[3]:
            written = self.type(node[3])
            self._require_items(node, items, element, written)
            element = written
        if wanted:
            self._require_items(node, items, element, wanted)
        if (element := element or wanted) is None:
            raise Failure("the type of this list is unknown; write it as in '[]<int>'")
        return make_list(items, element.list)

    def _require_items(
        self, node: Node, items: tuple[Value, ...], element: Type | None, wanted: Type
    ) -> None:
        if element is None or element.converts_to(wanted):
            return
        for item, place in zip(items, node[2], strict=True):
            if (own := type_of(item)) and not own.converts_to(wanted):
                message = f"a list of '{wanted}' cannot hold {describe(item)}"
                raise self.failure(message, place)
        raise Failure(f"expected a list of '{wanted}', got a list of '{element}'")

    def bits(self, node: Node, expected: Type | None) -> Value:
        bits: list[Value] = []
        for item in node[2]:
            value = self.value(item)
            is_spliced = isinstance(value, Bits | Variable | FieldName)
            if is_spliced and isinstance(type_ := type_of(value), BitsType):
                bits_type(len(bits) + type_.width)
                bits += [bit_of(value, i) for i in reversed(range(type_.width))]
            elif (bit := cast(value, BIT)) is not MISSING:
                bits.append(bit)
            else:
                raise self.failure(f"{describe(value)} is not a bit", item)
        return make_bits(tuple(bits[::-1]))

    def dag(self, node: Node, expected: Type | None) -> Value:
        _, _, operator, label, args, labels = node
        items = tuple([self.value(item) for item in (operator, *args)])
        return make_dag(items, (label, *labels))

    def instance(self, node: Node, expected: Type | None) -> Value:
        cls, at = self.class_named(node), self.base + node[1]
        given, args = self.arguments(node, cls.template)
        use = ClassUse(cls, given, [name for name, _ in node[3]].count(None))
        return self.apply(Call("<>", record_folds.instance, args, cls.type, at, use))

    def arguments(
        self, node: Node, template: Template
    ) -> tuple[tuple[str, ...], tuple[Value, ...]]:
        """The parameters that a reference fills, and the values that it gives them."""
        parameters = template.parameters
        in_order, any_named = iter(parameters.values()), False
        given: dict[str, Value] = {}
        for name, item in node[3]:
            if name is None and any_named:
                raise self.failure("a positional argument follows a named one", item)
            any_named = name is not None
            parameter = parameters.get(name) if any_named else next(in_order, None)
            if parameter is None:
                raise self._no_such_parameter(template, name, item)
            if parameter.name in given:
                raise self.failure(f"template argument '{name}' is given twice", item)
            value = self.value(item, parameter.type)
            if any_named and value is None:
                raise self.failure(f"named argument '{name}' cannot be '?'", item)
            if (converted := cast(value, parameter.type)) is MISSING:
                raise self.failure(
                    f"template argument '{parameter.name}' of type '{parameter.type}' "
                    f"cannot take {describe(value)}",
                    item,
                ).note("it is declared here", parameter.at)
            given[parameter.name] = converted
        for parameter in template.required:
            if parameter.name not in given:
                message = f"no value for template argument '{parameter.name}'"
                why = "it is declared here"
                if parameter.name in template.void_defaults:
                    why = "a default that holds '?', !exists, !foldl, !instances or !isa does not count"
                raise self.failure(message, node).note(why, parameter.at)
        return tuple(given), tuple(given.values())

    def _no_such_parameter(
        self, template: Template, name: str | None, item: Node
    ) -> Failure:
        if name is not None:
            message = f"'{template.name}' has no template argument '{name}'"
            return self.failure(message, item).suggest(name, template.parameters)
        count = len(template.parameters)
        message = f"too many template arguments: '{template.name}' takes {count}"
        return self.failure(message, item).note("it is declared here", template.at)

    def field_(self, node: Node, expected: Type | None) -> Value:
        _, at, subject, name = node
        value = self.value(subject, expected)
        type_ = type_of(value)
        owners = type_.classes if isinstance(type_, RecordType) else ()
        if isinstance(value, Definition):
            owners = (value,)
        for owner in owners:
            if name in owner.fields:
                type_, at = owner.fields[name].type, self.base + at
                return self.apply(
                    Call(".", record_folds.field, (value,), type_, at, name)
                )
        failure = Failure(f"{describe(value)} has no field '{name}'")
        raise failure.suggest(name, [key for owner in owners for key in owner.fields])

    def numbers(self, ranges: tuple[Node, ...]) -> tuple[int, ...]:
        """The numbers in ranges such as `7, 3-0`, whose ends must be known."""
        numbers: list[int] = []
        for first, last in ranges:
            start = self.index(self.value(first), first)
            numbers += self.up_to(start, last, len(numbers))
        return tuple(numbers)

    def up_to(self, start: int, last: Node | None, so_far: int = 0) -> range:
        end = self.index(self.value(last), last) if last else start
        folds.new_list(so_far + abs(end - start) + 1, self.resolver)
        step = 1 if start <= end else -1
        return range(start, end + step, step)

    def index(self, value: Value, node: Node) -> int:
        if type(value) is not int:
            raise self.failure(f"expected a known integer, got {describe(value)}", node)
        if value < 0:
            raise self.failure(f"a range cannot hold the negative number {value}", node)
        return value

    def bit_slice(self, node: Node, expected: Type | None) -> Value:
        value, indices = self.value(node[2], expected), self.numbers(node[3])
        type_ = bits_type(64) if type(value) is int else type_of(value)
        if not isinstance(type_, BitsType):
            raise Failure(f"cannot take bits of {describe(value)}")
        if max(indices) >= type_.width:
            raise Failure(f"{describe(value)} has no bit {max(indices)}")
        bits_type(len(indices))
        return make_bits(tuple([bit_of(value, index) for index in indices[::-1]]))

    def list_slice(self, node: Node, expected: Type | None) -> Value:
        _, at, subject, ranges, is_single = node
        at += self.base
        value, type_ = self.typed(subject, expected)
        if not isinstance(type_, ListType):
            raise Failure(f"cannot take items of {describe(value)}")
        parts = [self._selection(first, last) for first, last in ranges]
        if is_single and type_of(parts[0]) is INT:
            args = (value, parts[0])
            return self.apply(Call("[]", folds.subscript, args, type_.element, at))
        lists = [make_list((p,), INT.list) if type_of(p) is INT else p for p in parts]
        selection = lists[0]
        for more in lists[1:]:
            args = (selection, more)
            selection = self.apply(
                Call("listconcat", folds.listconcat, args, INT.list, at)
            )
        return self.apply(Call("[]", folds.subscript, (value, selection), type_, at))

    def _selection(self, first: Node, last: Node | None) -> Value:
        ends = []
        for node in (first, last) if last else (first,):
            value, type_ = self.typed(node)
            if type_ is not INT and (last or type_ is not INT.list):
                raise self.failure(f"expected an index, got {describe(value)}", node)
            ends.append(value)
        if last is None:
            return ends[0]
        at = self.base + first[1]
        return self.apply(Call("...", folds.inclusive_range, tuple(ends), INT.list, at))


_Bind = Callable[[Binder, Node, Type | None], Value]
_BINDERS: dict[str, _Bind] = {
    "binary": lambda _, node, __: make_bits(tuple([d == "1" for d in node[2][::-1]])),
    "bit_slice": Binder.bit_slice,
    "bits": Binder.bits,
    "code": lambda _, node, __: Code(node[2]),
    "dag": Binder.dag,
    "field": Binder.field_,
    "instance": Binder.instance,
    "list": Binder.list_,
    "list_slice": Binder.list_slice,
    "name": Binder.name,
    "paste": Binder.paste,
}

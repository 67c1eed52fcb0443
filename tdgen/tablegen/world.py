"""Everything defined so far, and the last steps that make a definition a record."""

from collections.abc import Callable
from typing import Any

from tdgen.tablegen import limits
from tdgen.tablegen.definitions import Check, Class, ClassUse, Definition
from tdgen.tablegen.expressions import (
    Bindings,
    FieldName,
    Resolver,
    Variable,
)
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import brief, describe
from tdgen.tablegen.types import STRING, Type, record_type
from tdgen.tablegen.unresolved import unresolved
from tdgen.tablegen.values import MISSING, BitOf, Bits, Expr, Value, as_int


class World:
    def __init__(self) -> None:
        self.classes: dict[str, Class] = {}
        self.type_aliases: dict[str, Type] = {}
        self.records: dict[str, Definition] = {}
        self.globals: dict[str, Value] = {}
        self.open_sets: list[tuple[Type, list[Value], int]] = []
        # An ordered set.
        self.dumps: dict[Failure, None] = {}
        # What is left for this statement, out of `_granted`.
        self.work = self._granted = 0
        self._spent = 0
        self._instances: dict[object, Definition] = {}
        self._anonymous = 0
        self._depth = 0
        # Hears where a class was declared, before it is given a body in place.
        self.on_redefinition: Callable[[int], None] = lambda place: None

    @property
    def tables(self) -> tuple[dict[Any, Any], ...]:
        """With `counters`, all that statements leave behind. They only grow."""
        named = self.classes, self.type_aliases, self.records, self.globals
        return *named, self._instances, self.dumps

    @property
    def counters(self) -> tuple[int, ...]:
        return self.work, self._granted, self._spent, self._anonymous

    @counters.setter
    def counters(self, values: tuple[int, ...]) -> None:
        self.work, self._granted, self._spent, self._anonymous = values

    def begin_statement(self, characters_read: int) -> None:
        self._spent += self._granted - self.work
        allowed = limits.WORK + limits.WORK_PER_CHARACTER * characters_read
        self.work = self._granted = min(allowed - self._spent, limits.STATEMENT_WORK)

    def spend(self, units: int) -> None:
        self.work -= units
        if self.work < 0:
            if self._granted < limits.STATEMENT_WORK:
                allowed = self._spent + self._granted
                raise limits.exceeded("the work of the whole file", allowed)
            raise limits.exceeded("the work of one statement", limits.STATEMENT_WORK)

    def anonymous_name(self) -> str:
        self._anonymous += 1
        return f"anonymous_{self._anonymous - 1}"

    def instance(self, use: ClassUse, args: tuple[Value, ...], at: int) -> Definition:
        """The anonymous record `Class<args>`; equal arguments give the same one."""
        # The kinds tell `"a"` from `[{a}]`, which print differently.
        key = (use, args, tuple(map(type, args)))
        if known := self._instances.get(key):
            return known
        cls, given, _ = use
        if self._depth >= limits.RECURSION:
            what = f"the depth of recursion in class '{cls.name}'"
            raise limits.exceeded(what, limits.RECURSION, at)
        record = Definition(self.anonymous_name(), at, anonymous=True)
        record.type = cls.type
        self._depth += 1
        try:
            bound = cls.template.bindings(given, args)
            if record.inherit(cls, bound, self) or record.checks:
                record.substitute(Resolver(self, {}, record, final=True))
            self._register(record)
            for check in record.checks:
                self.run(check)
        except Failure as failure:
            shown = ", ".join([brief(arg) for arg in args])
            raise failure.note(
                f"while instantiating '{cls.name}<{shown}>'", at
            ) from None
        finally:
            self._depth -= 1
        self._instances[key] = record
        return record

    def define(self, record: Definition) -> None:
        """Finish a `def`."""
        try:
            self._finish(record)
        except Failure as failure:
            at, *expansions = record.places
            if failure.place(at).at != at:
                failure.note(f"in the definition of '{name_of(record)}'", at)
            for place in expansions:
                failure.note("instantiated from this multiclass", place)
            raise

    def _finish(self, record: Definition) -> None:
        bound: Bindings = {}
        if record.anonymous and isinstance(record.name, Variable):
            # Each record that one nameless `def` yields needs a name of its own.
            name = record.name.name
            while name in self.records:
                name = self.anonymous_name()
            bound[record.name.name] = name
        resolver = Resolver(self, bound, record, final=True)
        record.type = record_type(record.parents)
        record.name = resolver.one(record.name)
        if not isinstance(record.name, str):
            raise unresolved("the record's name", record.name, record.places[0])
        for name in record.substitute(resolver):
            _require_known(record, name)
        for check in record.checks:
            self.run(check)
        for element, members, at in self.open_sets:
            if not record.type.is_a(element):
                message = f"cannot add {describe(record)} to a defset of '{element}'"
                raise Failure(message).note("the defset is here", at)
            members.append(record)
        self._register(record)

    def _register(self, record: Definition) -> None:
        name = record.name = str(record.name)
        if previous := self.records.get(name):
            failure = Failure(f"def '{name}' already exists", record.places[0])
            raise failure.note("the previous definition is here", previous.places[0])
        if len(self.records) >= limits.RECORDS:
            raise limits.exceeded("the number of records", limits.RECORDS)
        self.spend(limits.RECORD_COST)
        self.records[name] = record

    def run(self, check: Check) -> None:
        """Test an `assert`, or record what a `dump` says."""
        at, condition, message = check
        if condition is MISSING:
            if not isinstance(message, str):
                raise self.unusable("the message of a dump", STRING, message, at)
            self.spend(limits.RECORD_COST + len(message))
            self.dumps[Failure(message, at)] = None
        elif (holds := as_int(condition)) is None:
            raise self.unusable("the condition of an assert", "bit", condition, at)
        elif not holds:
            text = message if isinstance(message, str) else brief(message)
            raise Failure(f"assertion failed: {text}", at)

    def unusable(self, what: str, type_: object, value: Value, at: int) -> Failure:
        if not isinstance(value, Expr):
            return Failure(f"{what} must be a {type_}, not {describe(value)}", at)
        # A last pass names the cause when that is a record that does not exist.
        value.resolve(Resolver(self, {}, final=True))
        return unresolved(what, value, at)


def name_of(record: Definition) -> str:
    return record.name if isinstance(record.name, str) else brief(record.name)


def _require_known(record: Definition, name: str) -> None:
    field, value = record.fields[name], record.values[name]
    if field.may_stay_open:
        return
    if isinstance(value, Bits):
        # Bits may name the bits of an unset field, as instruction encodings do.
        wholes = [bit.whole if isinstance(bit, BitOf) else bit for bit in value.items]
        open_parts = [
            whole
            for whole in wholes
            if isinstance(whole, Expr) and not isinstance(whole, FieldName | Variable)
        ]
        if not open_parts:
            return
        value = open_parts[0]
    raise unresolved(f"field '{name}'", value, field.at, record)

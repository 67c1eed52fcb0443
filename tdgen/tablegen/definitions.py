"""Classes and records while they are built: fields, parents and template arguments."""

from typing import TYPE_CHECKING, NamedTuple

from tdgen.tablegen import limits
from tdgen.tablegen.conversions import cast, stored
from tdgen.tablegen.expressions import Bindings, FieldName, Resolver, Variable
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import describe
from tdgen.tablegen.types import (
    ANY_RECORD,
    STRING,
    BitsType,
    RecordType,
    Type,
    bits_type,
)
from tdgen.tablegen.values import (
    MISSING,
    SETTLED,
    Bits,
    Expr,
    Missing,
    Named,
    Typed,
    Value,
    bit_of,
    make_bits,
)

if TYPE_CHECKING:
    from tdgen.tablegen.world import World


class Field(NamedTuple):
    type: Type
    at: int  # Where it was last set.
    may_stay_open: bool  # Declared with the keyword `field`.


class Check(NamedTuple):
    """An `assert`, or a `dump`, which has no condition."""

    at: int
    condition: Value | Missing
    message: Value

    def resolved(self, resolver: Resolver) -> "Check":
        condition = self.condition
        if condition is not MISSING:
            condition = resolver.one(condition)
        return Check(self.at, condition, resolver.one(self.message))


class Template:
    """What a class or a multiclass takes between `<` and `>`."""

    def __init__(self, name: str, at: int) -> None:
        self.name = name
        self.at = at
        self.parameters: dict[str, Variable] = {}
        self.void_defaults: set[str] = set()
        self.name_variable = Variable(f"{name}:NAME", STRING, at)
        self.required: list[Variable] = []
        self._unbound: Bindings = {}

    def add(self, name: str, parameter: Variable) -> None:
        self.parameters[name] = parameter
        self._unbound[parameter.name] = MISSING
        if parameter.default is MISSING:
            self.required.append(parameter)

    def bindings(self, given: tuple[str, ...], args: tuple[Value, ...]) -> Bindings:
        bound = self._unbound.copy()
        bound.update(zip(given, args, strict=True))
        return bound


class Definition(Named):
    """A class, a record, or the pattern for records in a loop or a multiclass."""

    __slots__ = (
        "ancestors",
        "anonymous",
        "checks",
        "fields",
        "listed_places",
        "parents",
        "places",
        "values",
    )
    type: RecordType

    def __init__(self, name: Value, at: int, anonymous: bool = False) -> None:
        self.name = name
        self.type = ANY_RECORD
        self.anonymous = anonymous
        self.places: tuple[int, ...] = (at,)
        # `!locs` in the JSON has no defm for a def inside a `foreach` or an `if`.
        self.listed_places: tuple[int, ...] = (at,)
        self.fields: dict[str, Field] = {}
        self.values: dict[str, Value] = {}
        self.checks: tuple[Check, ...] = ()
        self.parents: tuple[Class, ...] = ()
        # Used as an ordered set, and shared between records: never changed in place.
        self.ancestors: dict[Definition, None] = {}

    def copy(self, world: "World") -> "Definition":
        world.spend(limits.ITERATION_COST + limits.FIELD_COST * len(self.values))
        twin = Definition(self.name, 0, self.anonymous)
        twin.places, twin.listed_places = self.places, self.listed_places
        twin.checks = self.checks
        twin.fields, twin.values = self.fields.copy(), self.values.copy()
        twin.parents, twin.ancestors = self.parents, self.ancestors
        return twin

    def declare(self, name: str, field: Field, value: Value = None) -> None:
        """Add a field. One that exists keeps its type and takes the new value."""
        old = self.fields.get(name, field)
        if old is field and value is None and not isinstance(field.type, BitsType):
            self.fields[name], self.values[name] = field, None
            return
        new = stored(stored_or_fail(value, field.type, name), old.type)
        if new is MISSING:
            raise Failure(
                f"new definition of '{name}' of type '{field.type}' is incompatible "
                f"with previous definition of type '{old.type}'"
            ).note("the previous definition is here", old.at)
        self.fields[name] = Field(old.type, field.at, old.may_stay_open)
        self.values[name] = new

    def assign(self, name: str, bits: tuple[int, ...], value: Value, at: int) -> None:
        """`let`. With `bits`, the least significant first, it sets only those."""
        field = self.field(name, at)
        if bits:
            value = self._with_bits(name, bits, value)
        elif isinstance(value, (FieldName, Variable)) and value.name == name:
            raise Failure(f"field '{name}' cannot be set to itself", at)
        self.values[name] = stored_or_fail(value, field.type, name)
        self.fields[name] = Field(field.type, at, field.may_stay_open)

    def field(self, name: str, at: int) -> Field:
        if name not in self.fields:
            failure = Failure(f"there is no field '{name}' to set", at)
            raise failure.suggest(name, self.fields)
        return self.fields[name]

    def _with_bits(self, name: str, indices: tuple[int, ...], value: Value) -> Bits:
        old = self.values[name]
        if not isinstance(old, Bits):
            raise Failure(f"field '{name}' is not of a bits type")
        part = cast(value, bits_type(len(indices)))
        if part is MISSING:
            raise Failure(f"{describe(value)} does not fit {len(indices)} bits")
        if max(indices) >= len(old.items):
            raise Failure(
                f"field '{name}' of type '{old.type}' has no bit {max(indices)}"
            )
        if len(set(indices)) < len(indices):
            raise Failure(f"a bit of '{name}' is set more than once")
        bits = list(old.items)
        for position, index in enumerate(indices):
            bits[index] = bit_of(part, position)
        return make_bits(tuple(bits))

    def inherit(self, cls: "Class", bound: Bindings, world: "World") -> list[str]:
        """Add a parent. Gives the fields that are still open."""
        if cls in self.ancestors:
            raise Failure(f"already a subclass of '{cls.name}'")
        if cls is self or self in cls.ancestors:
            raise Failure(f"class '{cls.name}' cannot derive from itself")
        world.spend(limits.FIELD_COST * len(cls.values) + len(cls.checks))
        if not self.fields or self.fields.keys().isdisjoint(cls.fields):
            self.fields.update(cls.fields)
            self.values.update(cls.values)
        else:
            for name, value in cls.values.items():
                self.declare(name, cls.fields[name], value)
        self.checks += cls.checks
        lineage = cls.lineage(world)
        if self.parents:
            world.spend(limits.FIELD_COST * (len(lineage) + len(self.ancestors)))
            lineage = self.ancestors | lineage
        self.ancestors = lineage
        self.parents += (cls,)
        return self.substitute(Resolver(world, bound, self))

    def substitute(self, resolver: Resolver) -> list[str]:
        """Resolve the fields and checks in place. Gives the fields still open."""
        values, still_open = self.values, []
        for name, value in values.items():
            if type(value) not in SETTLED and isinstance(value, Expr):
                values[name] = value = self._resolved(name, value, resolver)
                if type(value) not in SETTLED and isinstance(value, Expr):
                    still_open.append(name)
        if self.checks:
            self.checks = tuple([check.resolved(resolver) for check in self.checks])
        return still_open

    def settle(self, name: str, value: Expr, resolver: Resolver) -> Value | Missing:
        """A field's value for another field to use; MISSING if it waits on itself."""
        settled = resolver.settled
        if name not in settled:
            settled[name] = MISSING
            settled[name] = self._resolved(name, value, resolver)
        return settled[name]

    def _resolved(self, name: str, value: Expr, resolver: Resolver) -> Value:
        field = self.fields[name]
        try:
            new = value.resolve(resolver)
            if new is value or (field.type is STRING and isinstance(new, str)):
                return new
            return stored_or_fail(new, field.type, name)
        except Failure as failure:
            failure.place(field.at)
            raise


class Class(Definition):
    __slots__ = ("_lineage", "template")
    name: str

    def __init__(self, name: str, at: int) -> None:
        super().__init__(name, at)
        self.type = RecordType((self,))
        self.template = Template(name, at)
        self._lineage: dict[Definition, None] = {}

    def lineage(self, world: "World") -> dict[Definition, None]:
        """The ancestors of whatever derives from this class alone."""
        if len(self._lineage) != len(self.ancestors) + 1:
            world.spend(limits.OPERATOR_COST * len(self.ancestors))
            self._lineage = {**self.ancestors, self: None}
        return self._lineage


class ClassUse(NamedTuple):
    """`Class<...>` as a value: the parameters given, and how many by position."""

    cls: Class
    given: tuple[str, ...]
    positional: int


def stored_or_fail(value: Value, type_: Type, name: str) -> Value:
    if type_ is STRING and isinstance(value, str):
        return value
    if (
        isinstance(value, Typed)
        and type(type_) is not BitsType
        and value.type.is_a(type_)
    ):
        return value
    result = stored(value, type_)
    if result is MISSING:
        raise Failure(f"field '{name}' of type '{type_}' cannot hold {describe(value)}")
    return result


def superclass_names(record: Definition) -> list[str]:
    """Parents after their own parents, once for each path that leads to them."""
    names: list[str] = []
    pending = list(record.parents)
    while pending:
        cls = pending.pop()
        names.append(cls.name)
        pending += cls.parents
        if len(names) > limits.VALUE_SIZE:
            what = "the number of superclasses"
            raise limits.exceeded(what, limits.VALUE_SIZE, record.places[0])
    return names[::-1]

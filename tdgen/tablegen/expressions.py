"""Values that wait on variables, and the resolver that fills the variables in."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from tdgen.tablegen import limits
from tdgen.tablegen.places import Failure
from tdgen.tablegen.types import Type
from tdgen.tablegen.values import MISSING, SETTLED, Code, Expr, Missing, Value, as_int

if TYPE_CHECKING:
    from tdgen.tablegen.definitions import Definition
    from tdgen.tablegen.world import World

# By name, as in llvm-tblgen: a loop variable takes over a field of the same name.
# A template argument that maps to MISSING takes its default when first needed.
Bindings: TypeAlias = dict[str, Value | Missing]

_SHORT_STRING = 10_000
_STRINGS = {str, Code}


class Resolver:
    """One pass of substitution.

    Fields are read only in the `final` pass over a record, after every `let`.
    """

    __slots__ = ("bound", "final", "record", "settled", "world")

    def __init__(
        self,
        world: "World",
        bound: Bindings,
        record: "Definition | None" = None,
        final: bool = False,
    ) -> None:
        self.world = world
        self.bound = bound
        self.record = record
        self.final = final
        # The fields that this pass has resolved; MISSING while one is under way.
        self.settled: dict[str, Value | Missing] = {}

    def one(self, value: Value) -> Value:
        return value.resolve(self) if isinstance(value, Expr) else value

    def each(self, values: tuple[Value, ...]) -> tuple[Value, ...]:
        """`values` resolved: the same tuple if nothing changed."""
        world = self.world
        world.work -= limits.OPERATOR_COST + len(values)
        if world.work < 0:
            world.spend(0)
        resolved, index = None, 0
        for value in values:
            if type(value) not in SETTLED and isinstance(value, Expr):
                new = value.resolve(self)
                if new is not value:
                    resolved = resolved or list(values)
                    resolved[index] = new
            index += 1  # noqa: SIM113 - quicker than enumerate, on the hottest path
        return tuple(resolved) if resolved else values


class Variable(Expr):
    """A template argument, a loop variable or `NAME`."""

    __slots__ = ("at", "default", "name")

    def __init__(self, name: str, type_: Type, at: int) -> None:
        self.name = name
        self.type = type_
        self.at = at
        self.default: Value | Missing = MISSING

    def resolve(self, resolver: Resolver) -> Value:
        bound = resolver.bound
        value = bound.get(self.name, self)
        if value is MISSING:
            assert self.default is not MISSING
            value = bound[self.name] = resolver.one(self.default)
        return value


class FieldName(Expr):
    """A field of the record that is being defined."""

    __slots__ = ("name",)

    def __init__(self, name: str, type_: Type) -> None:
        self.name = name
        self.type = type_

    def resolve(self, resolver: Resolver) -> Value:
        record = resolver.record
        value = resolver.bound.get(self.name, MISSING)
        if value is not MISSING:
            return value
        if not resolver.final or record is None:
            return self
        value = record.values.get(self.name)
        if isinstance(value, Expr):
            value = record.settle(self.name, value, resolver)
        return self if value is None or value is MISSING else value


Fold: TypeAlias = Callable[["Call", tuple[Value, ...], Resolver], Value | Missing]


class Call(Expr):
    """An operator and its arguments.

    `fold` gives the result, or MISSING if it is too soon. `detail` is whatever else
    the operator was written with, such as the type in `!isa<T>`.
    """

    __slots__ = ("args", "at", "detail", "fold", "name")

    def __init__(
        self,
        name: str,
        fold: Fold,
        args: tuple[Value, ...],
        type_: Type,
        at: int | None,
        detail: object = None,
    ) -> None:
        self.name = name
        self.fold = fold
        self.args = args
        self.type = type_
        self.at = at
        self.detail = detail

    def operands(self) -> Sequence[Value]:
        return self.args

    def resolve(self, resolver: Resolver) -> Value:
        args = resolver.each(self.args)
        if args is self.args and not resolver.final:
            return self
        return self.apply(args, resolver)

    def rebuilt(self, args: tuple[Value, ...], resolver: Resolver) -> Value:
        return self if args == self.args else self.apply(args, resolver)

    def apply(self, args: tuple[Value, ...], resolver: Resolver) -> Value:
        try:
            result = self.fold(self, args, resolver)
        except Failure as failure:
            if failure.at is None:
                failure.at = self.at
            raise
        if result is not MISSING:
            return result
        return self if args is self.args else self.waiting(args)

    def waiting(self, args: tuple[Value, ...]) -> "Call":
        return type(self)(self.name, self.fold, args, self.type, self.at, self.detail)


class Concatenation(Call):
    """`#` and `!strconcat`. Half of all calls are these, so short strings go direct."""

    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        args = resolver.each(self.args)
        if args is self.args:
            return self
        kinds = set(map(type, args))
        if not kinds <= _STRINGS:
            return self.waiting(args)
        strings: Any = args
        if (length := sum(map(len, strings))) > _SHORT_STRING:
            return self.apply(args, resolver)
        resolver.world.work -= length >> 3
        return Code("".join(strings)) if Code in kinds else "".join(strings)


class If(Call):
    """Once the condition is known, the other arm is left alone."""

    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        condition = resolver.one(self.args[0])
        holds = condition if isinstance(condition, int) else as_int(condition)
        if holds is not None:
            return resolver.one(self.args[1 if holds else 2])
        return self.rebuilt((condition, *resolver.each(self.args[1:])), resolver)


class Logic(If):
    """`!and` and `!or`, which stop at a left side that settles every bit."""

    __slots__ = ()

    def operands(self) -> Sequence[Value]:
        return () if self._settles(self.args[0]) else self.args

    def resolve(self, resolver: Resolver) -> Value:
        left = resolver.one(self.args[0])
        if self._settles(left):
            return as_int(left)
        return self.rebuilt((left, *resolver.each(self.args[1:])), resolver)

    def _settles(self, left: Value) -> bool:
        return as_int(left) == (0 if self.name == "and" else -1)


class Cond(If):
    """`args` alternates conditions and arms. An arm that cannot be chosen is `?`."""

    __slots__ = ()

    def resolve(self, resolver: Resolver) -> Value:
        resolver.world.spend(limits.OPERATOR_COST * len(self.args))
        args: list[Value] = []
        for index in range(0, len(self.args), 2):
            condition = resolver.one(self.args[index])
            holds = as_int(condition)
            arm = None if holds == 0 else resolver.one(self.args[index + 1])
            args += (condition, arm)
            if holds:
                break
        return self.rebuilt(tuple(args), resolver)


class Iteration(Call):
    """`!foreach` and its like: `detail` has the variables of the last argument."""

    __slots__ = ()
    detail: tuple[Variable, ...]

    def resolve(self, resolver: Resolver) -> Value:
        head, bound = resolver.each(self.args[:-1]), resolver.bound
        # In the body, this call's variables hide all else of their names.
        hidden = {v.name: bound[v.name] for v in self.detail if v.name in bound}
        bound.update({variable.name: variable for variable in self.detail})
        body = resolver.one(self.args[-1])
        for variable in self.detail:
            bound.pop(variable.name, None)
        bound.update(hidden)
        return self.rebuilt((*head, body), resolver)


def variables_in(values: Sequence[Value], first_only: bool = False) -> list[Expr]:
    """The variables and field names that `values` wait on."""
    found: list[Expr] = []
    pending, seen = list(values), set()
    while pending:
        value = pending.pop()
        if isinstance(value, (Variable, FieldName)):
            found.append(value)
            if first_only:
                break
        elif isinstance(value, Expr) and id(value) not in seen:
            seen.add(id(value))
            pending += value.operands()
    return found

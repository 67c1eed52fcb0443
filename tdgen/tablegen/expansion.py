"""Unrolling loops and multiclasses into records."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from tdgen.tablegen import limits
from tdgen.tablegen.definitions import Check, Definition
from tdgen.tablegen.expressions import Bindings, Resolver, Variable
from tdgen.tablegen.places import Failure
from tdgen.tablegen.printing import brief
from tdgen.tablegen.values import Expr, List, Value, as_int
from tdgen.tablegen.world import World


class Loop(NamedTuple):
    at: int
    variable: Variable
    values: Value
    entries: list["Entry"]


class Branch(NamedTuple):
    """One arm of an `if`, taken when the truth of `condition` is `when`."""

    at: int
    condition: Value
    when: bool
    entries: list["Entry"]


Entry: TypeAlias = Definition | Check | Loop | Branch


class Expansion(NamedTuple):
    """Fills in entries. Results go to `output` or, without one, into the world.

    Unless `final`, a loop or a branch that cannot be decided yet is kept for later.
    """

    world: World
    final: bool
    output: list[Entry] | None
    defm_at: int | None = None
    in_loop: bool = False

    def expand(self, entries: list[Entry], bound: Bindings) -> None:
        for entry in entries:
            if isinstance(entry, Definition):
                self.emit(self._record(entry, bound))
            elif isinstance(entry, Check):
                self.world.spend(limits.ITERATION_COST)
                self.emit(entry.resolved(Resolver(self.world, bound)))
            elif isinstance(entry, Loop):
                self._loop(entry, bound)
            else:
                self._branch(entry, bound)

    def emit(self, entry: Definition | Check) -> None:
        if self.output is not None:
            if len(self.output) >= limits.RECORDS:
                raise limits.exceeded("the number of records", limits.RECORDS)
            self.output.append(entry)
        elif isinstance(entry, Check):
            self.world.run(entry)
        else:
            self.world.define(entry)

    def _record(self, pattern: Definition, bound: Bindings) -> Definition:
        try:
            record = pattern.copy(self.world)
            if self.defm_at is not None:
                record.places += (self.defm_at,)
                record.listed_places += () if self.in_loop else (self.defm_at,)
            resolver = Resolver(self.world, bound, record)
            record.name = resolver.one(record.name)
            record.substitute(resolver)
        except Failure as failure:
            at, *expansions = pattern.places
            if failure.place(at).at != at:
                failure.note("in this definition", at)
            for place in expansions:
                failure.note("instantiated from this multiclass", place)
            raise
        return record

    def _loop(self, loop: Loop, bound: Bindings) -> None:
        at, variable, values, entries = loop
        values = Resolver(self.world, bound).one(values)
        if not isinstance(values, List):
            if self.final:
                raise self.world.unusable(
                    "what a foreach runs over", "list", values, at
                )
            self._keep(Loop(at, variable, values, []), entries, bound)
            return
        count = len(values.items)
        self.world.spend(limits.ITERATION_COST * (count + 1))
        if count > 1 and count * _fewest_records(entries) > limits.RECORDS:
            raise limits.exceeded("the number of records", limits.RECORDS, at)
        inner = self._replace(in_loop=True)
        for item in values.items:
            try:
                inner.expand(entries, self._with(bound, variable.name, item))
            except Failure as failure:
                where = f"in the iteration where {variable.name} = {brief(item)}"
                raise failure.place(at).note(where, at) from None

    def _with(self, bound: Bindings, name: str, item: Value) -> Bindings:
        """As in llvm-tblgen, the new variable reaches into the arguments of a defm."""
        self.world.spend(len(bound))
        inner, resolver = dict(bound), Resolver(self.world, {name: item})
        for other, value in bound.items():
            if isinstance(value, Expr):
                inner[other] = value.resolve(resolver)
        inner[name] = item
        return inner

    def _branch(self, branch: Branch, bound: Bindings) -> None:
        at, condition, when, entries = branch
        self.world.spend(limits.ITERATION_COST)
        condition = Resolver(self.world, bound).one(condition)
        if self.final:
            condition = Resolver(self.world, {}, final=True).one(condition)
        holds = as_int(condition)
        if holds is None:
            if self.final:
                raise self.world.unusable(
                    "the condition of an if", "bit", condition, at
                )
            self._keep(Branch(at, condition, when, []), entries, bound)
        elif bool(holds) == when:
            self._replace(in_loop=True).expand(entries, bound)

    def _keep(self, kept: Loop | Branch, entries: list[Entry], bound: Bindings) -> None:
        assert self.output is not None
        self.output.append(kept)
        self._replace(output=kept.entries, in_loop=True).expand(entries, bound)


def _fewest_records(entries: list[Entry]) -> int:
    """Lets a runaway loop be refused before it starts."""
    count = 0
    for entry in entries:
        if isinstance(entry, Loop) and isinstance(entry.values, List):
            size = len(entry.values.items)
            count += size and size * _fewest_records(entry.entries)
        count += isinstance(entry, Definition)
    return count


def records_in(entries: list[Entry]) -> Iterator[Definition]:
    for entry in entries:
        if isinstance(entry, Definition):
            yield entry
        elif not isinstance(entry, Check):
            yield from records_in(entry.entries)

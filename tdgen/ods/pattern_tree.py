"""A rewrite rule, checked: what it matches, what else it asks, and what it makes."""

from dataclasses import dataclass
from typing import Literal

from tdgen.diagnostics import Span
from tdgen.ods.model import Constraint, Op


@dataclass(frozen=True)
class Cpp:
    """A `NativeCodeCall`, and the name of its record if it has one."""

    code: str
    record_name: str = ""


@dataclass(frozen=True)
class Bind:
    """A leaf of the source pattern. Either part may be absent."""

    name: str
    constraint: Constraint | None = None
    # A type constraint tests the type of a value, and any other the thing itself.
    tests_type: bool = False


@dataclass(frozen=True)
class MatchOp:
    op: Op
    name: str
    # One for each of the op's arguments, but that an `Either` stands for two.
    arguments: tuple["Match", ...]


@dataclass(frozen=True)
class Either:
    first: "Match"
    second: "Match"


@dataclass(frozen=True)
class MatchEach:
    """`(variadic ...)`: a variadic operand of exactly these values."""

    name: str
    items: tuple["Match", ...]


@dataclass(frozen=True)
class MatchCpp:
    """C++ that looks at the op behind an operand, and fills in `outputs`."""

    cpp: Cpp
    outputs: tuple[Bind, ...]


Match = Bind | MatchOp | Either | MatchEach | MatchCpp


@dataclass(frozen=True)
class Use:
    """`$name`, or `$name__index` for one result of several."""

    name: str
    index: int | None = None


@dataclass(frozen=True)
class Call:
    """C++ over `arguments`. A constant attribute is a call without any."""

    cpp: Cpp
    arguments: tuple["Result", ...] = ()
    returns: int = 1
    # What it is bound to, and what `$_self` stands for.
    bound: Use | None = None
    subject: Use | None = None
    location: tuple[Use | str, ...] = ()


@dataclass(frozen=True)
class Create:
    op: Op
    bound: Use | None
    arguments: tuple["Result", ...]
    # From `returnType`; a `Use` stands for the type of its value.
    types: tuple[Use | Call, ...] | None
    location: tuple[Use | str, ...]


@dataclass(frozen=True)
class Several:
    """`(variadic ...)`: the values of one variadic operand."""

    items: tuple["Result", ...]


Result = Use | Call | Create | Several


@dataclass(frozen=True)
class Condition:
    constraint: Constraint
    subject: Use | None
    arguments: tuple[Use, ...]
    tests_type: bool


@dataclass(frozen=True)
class Symbol:
    """What a name stands for, and how many values that is, a variadic counting one."""

    kind: Literal["operand", "attribute", "results", "native"]
    count: int = 1


@dataclass(frozen=True)
class Rule:
    name: str
    source: MatchOp
    conditions: tuple[Condition, ...]
    # Made first, and only for the rest to use.
    auxiliary: tuple[Result, ...]
    # Each with the index of the first of the root's results that it replaces.
    replacements: tuple[tuple[int, Result], ...]
    supplemental: tuple[Result, ...]
    benefit: int
    # The dags, as they would be written.
    text: str
    span: Span

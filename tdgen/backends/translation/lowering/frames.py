"""The function that is being written: its variables, and where statements go."""

import ast
import keyword
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from tdgen.backends.shared import names
from tdgen.backends.translation.lowering.typing import Typing
from tdgen.backends.translation.lowering.values import (
    Blocked,
    CppType,
    Scope,
    Statement,
    Value,
    flat,
)
from tdgen.cpp.python import Binding
from tdgen.cpp.source.nodes import NOTHING, Node

# What translated code mentions, beside its own functions and classes.
RESERVED = {
    *("builtin", "cpp", "mlir", "rt", "hooks"),
    *("abs", "all", "any", "bool", "chr", "dict", "enumerate", "filter", "float"),
    *("int", "isinstance", "len", "list", "map", "max", "min", "next", "ord", "range"),
    *("reversed", "sorted", "str", "sum", "tuple", "zip"),
}
_Given = TypeVar("_Given")
_SIMPLE = re.compile(r'[\w.]+|"[^"\\]*"|\(\)')
# A translated function or lambda may do anything.
_CALLED = re.compile(
    r'"(?:[^"\\]|\\.)*"|(?:(?<![\w.])([a-z_]\w*)|(\.pop|\.popitem|\]))\('
)


def has_effects(value: Value) -> bool:
    if "(" not in value.code or value.type.kind == "function":
        return False
    calls = _CALLED.findall(value.code)
    return any(other or name and name not in RESERVED for name, other in calls)


class Blocker(NamedTuple):
    what: str
    # The function hook that would remove it, if one can.
    name: str
    place: str


@dataclass(eq=False)
class Unit:
    """A function of the module, with the functions that are nested in it."""

    name: str
    place: str
    parameters: list[tuple[str, CppType]] = field(default_factory=list)
    # What Python gets back: the result, then the new value of each reference.
    gives: list[CppType] = field(default_factory=list)
    returns: CppType | None = None
    # The class of the object that it is called on.
    owner: CppType | None = None
    # For one of the model, which has no place of its own.
    called_at: str = ""
    body: list[Statement] = field(default_factory=list)
    calls: dict["Unit", None] = field(default_factory=dict)
    # The methods of interfaces that it calls, whoever implements them.
    dispatches: set[str] = field(default_factory=set)
    blockers: list[Blocker] = field(default_factory=list)
    # The Python names that are in use now, and all that ever were.
    live: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)


@dataclass
class Frame:
    """One C++ function or lambda."""

    unit: Unit
    scope: Scope
    variables: dict[str, Value]
    # None until a `return` settles an `auto`.
    returns: CppType | None = None
    outs: Sequence[Value] = ()
    # The Python names that it has made, the latest last; and all that it ever made.
    names: list[str] = field(default_factory=list)
    own: set[str] = field(default_factory=set)
    # What it returns when a step that it takes for granted fails.
    fallback: Statement | None = None
    # For each loop around the statement at hand, what writes its step to the next round.
    loops: list[Callable[[], None]] = field(default_factory=list)
    # For each label in the outermost block, the statements from there on.
    labels: dict[str, Sequence[Node]] = field(default_factory=dict)
    line: int = 0
    # Its body in C++.
    code: Node = NOTHING
    # The variables as they were outside the block at hand.
    enclosing: Mapping[str, Value] = field(default_factory=dict)


class _Until(Generic[_Given]):
    """A `with` that ends in a call. `contextmanager` would add a twentieth to a run."""

    __slots__ = ("_given", "_end")

    def __init__(self, given: _Given, end: Callable[[], None]) -> None:
        self._given, self._end = given, end

    def __enter__(self) -> _Given:
        return self._given

    def __exit__(self, *_: object) -> None:
        self._end()


class Frames(Typing):
    frame: Frame
    out: list[Statement]

    def lower(self, node: Node) -> Value:
        raise NotImplementedError

    def emit(
        self,
        kind: str,
        code: str = "",
        target: str = "",
        body: Sequence[Statement] = (),
        otherwise: Sequence[Statement] = (),
    ) -> None:
        self.out.append(Statement(kind, code, target, body, otherwise))

    def captured(self) -> _Until[list[Statement]]:
        """Statements go into a list of their own."""
        outer, self.out = self.out, []

        def end() -> None:
            self.out = outer

        return _Until(self.out, end)

    def entered(self, frame: Frame) -> _Until[None]:
        outer, self.frame = self.frame, frame

        def end() -> None:
            self.frame = outer

        return _Until(None, end)

    def within(self, scope: Scope, variables: dict[str, Value]) -> _Until[None]:
        """Names mean other things, but the function is the same."""
        frame = self.frame
        outer = frame.scope, frame.variables, frame.enclosing
        frame.scope, frame.variables, frame.enclosing = scope, variables, {}

        def end() -> None:
            frame.scope, frame.variables, frame.enclosing = outer

        return _Until(None, end)

    def block(self) -> _Until[None]:
        """C++ names go out of sight at its end, and their Python names become free."""
        frame, count = self.frame, len(self.frame.names)
        outer = frame.scope, frame.variables, frame.enclosing
        frame.enclosing, frame.variables = frame.variables, frame.variables.copy()

        def end() -> None:
            frame.scope, frame.variables, frame.enclosing = outer
            frame.unit.live.difference_update(frame.names[count:])
            del frame.names[count:]

        return _Until(None, end)

    def new_name(self, wanted: str, is_lasting: bool = False) -> str:
        """A lasting name is shared with no other variable of the function."""
        unit, stem = self.frame.unit, names.snake_case(wanted or "unused")
        if keyword.iskeyword(stem) or stem in RESERVED:
            stem += "_"
        name, count = stem, 1
        while name in (unit.used if is_lasting else unit.live):
            count += 1
            name = f"{stem.rstrip('_')}_{count}"
        unit.live.add(name)
        unit.used.add(name)
        self.frame.own.add(name)
        if not is_lasting:
            self.frame.names.append(name)
        return name

    def variable(self, wanted: str, type_: CppType) -> Value:
        name = self.new_name(wanted)
        return Value(name, type_, place=name)

    def held(self, value: Value, wanted: str = "value") -> Value:
        """The value in a form that may be mentioned twice."""
        if (
            _SIMPLE.fullmatch(value.code)
            or value.type.kind in ("list", "callable")
            or not value.code
        ):
            return value
        name = self.new_name(wanted)
        self.emit("assign", value.code, name)
        kept = value._replace(code=name, binding=Binding.ATOM, opposite="", label="")
        return self.written_through(kept, value) if value.place else kept

    def written_through(self, copy: Value, original: Value) -> Value:
        """A variable that stands for an lvalue."""

        def store(code: str) -> None:
            self.emit("assign", code, copy.code)
            self.store(original, copy.code)

        return copy._replace(place=store)

    def pinned(self, name: str, place: Value) -> Value:
        """The item that `place` means now, wherever its index moves later."""
        item = ast.parse(place.code, mode="eval").body
        if not isinstance(item, ast.Subscript):
            return place
        whole, index = self.new_name(f"{name}_in"), self.new_name(f"{name}_at")
        self.emit("assign", ast.unparse(item.value), whole)
        at = ast.unparse(item.slice)
        self.emit("assign", f"len({whole}) - 1" if at == "-1" else at, index)
        return place._replace(code=f"{whole}[{index}]", place=f"{whole}[{index}]")

    def store(self, target: Value, code: str) -> None:
        if target.place is None:
            raise Blocked("an assignment to this kind of reference")
        if isinstance(target.place, str):
            self.emit("assign", code, target.place)
        else:
            target.place(code)

    def store_all(self, targets: Sequence[Value], code: str) -> None:
        """Assign the items of a tuple, or the one value. What has no place is dropped."""
        if len(targets) == 1 and targets[0].place:
            self.store(targets[0], code)
            return
        places = [
            t.place if isinstance(t.place, str) else self.new_name("changed")
            for t in targets
        ]
        self.emit("assign" if targets else "do", code, ", ".join(places))
        for target, place in zip(targets, places, strict=True):
            if callable(target.place):
                target.place(place)
            elif target.is_read_only:
                self.emit("do", f"cpp.unchanged({target.code}, {place})")

    def define(
        self, name: str, parameters: Sequence[str], body: list[Statement], own: set[str]
    ) -> Statement:
        """A nested function, to which `own` are local."""
        outer = sorted({name for name in assigned(body) if name.isidentifier()} - own)
        declared = [Statement("nonlocal", ", ".join(outer))] * bool(outer)
        return Statement("def", ", ".join(parameters), name, [*declared, *body])


def assigned(statements: Sequence[Statement]) -> Iterator[str]:
    for statement in flat(statements):
        if statement.kind != "def":
            if statement.kind == "assign" and "(" not in statement.target:
                yield from statement.target.split(", ")
            yield from assigned([*statement.body, *statement.otherwise])

"""What lowering works with: C++ types, Python expressions and Python statements."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from tdgen.cpp import numbers
from tdgen.cpp.python import Binding
from tdgen.cpp.source.declarations import Entity, File
from tdgen.cpp.source.nodes import Node, Path


class Blocked(Exception):
    """There is no translation. `name` is the function hook that would give one, if any."""

    def __init__(self, what: str, name: str = "") -> None:
        super().__init__(what)
        self.what, self.name = what, name

    @classmethod
    def by(cls, name: str) -> "Blocked":
        return cls(f"`{name}`", name)


_MARKS = {
    marks: "".join(str(int(mark)) for mark in marks)
    for marks in product((False, True), repeat=4)
}


class CppType:
    """`kind` is one of these, and `args` has what it is made of.

    - "void", "bool", "char", "int", "float", "enum", "class" and "null".
    - "result": `LogicalResult` or `ParseResult`, or a test of one.
    - "box": a pointer to a value that Python cannot change in place.
    - "function": the result, then the parameters. "callable": a lambda or a function's name.
    - "list": what stands in braces. "any": what a hook gave. "unknown": a name without a meaning.
    - As template arguments: "constant", "pack", and "parameter" for one that is not deduced yet.
      The `entity` of a constant that is an enum's case has the enum and the case's name.

    `outer` is the class that it is a member of, and `is_array` marks a string that is an
    array of characters. None is ever changed. Equal ones may differ in their marks.
    """

    __slots__ = (
        *("kind", "name", "args", "outer", "entity", "short", "key", "exactly"),
        *("is_reference", "is_pointer", "is_const", "is_array"),
    )

    def __init__(
        self,
        kind: str,
        name: str = "",
        args: tuple["CppType", ...] = (),
        outer: "CppType | None" = None,
        entity: Any = None,
    ) -> None:
        self.kind, self.name, self.args = kind, name, args
        self.outer, self.entity = outer, entity
        self.short = name.partition("<")[0].rpartition("::")[2]
        self.is_reference = self.is_pointer = self.is_const = self.is_array = False
        # Texts are quick to hash: one for equality, and one that has all the marks too.
        key = exactly = f"{kind} {name} in {outer.key}" if outer else f"{kind} {name}"
        if args:
            key += f"<{','.join([arg.as_argument for arg in args])}>"
            exactly += f"<{','.join([arg.exactly for arg in args])}>"
        self.key: str = key
        self.exactly: str = exactly + "0000"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CppType) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def marked(
        self,
        is_reference: bool | None = None,
        is_pointer: bool | None = None,
        is_const: bool | None = None,
        is_array: bool | None = None,
    ) -> "CppType":
        """The same type with these marks changed."""
        marks = (
            self.is_reference if is_reference is None else is_reference,
            self.is_pointer if is_pointer is None else is_pointer,
            self.is_const if is_const is None else is_const,
            self.is_array if is_array is None else is_array,
        )
        new = CppType.__new__(CppType)
        new.kind, new.name, new.args = self.kind, self.name, self.args
        new.outer, new.entity = self.outer, self.entity
        new.short, new.key = self.short, self.key
        new.is_reference, new.is_pointer, new.is_const, new.is_array = marks
        new.exactly = self.exactly[:-4] + _MARKS[marks]
        return new

    def of(self, args: tuple["CppType", ...]) -> "CppType":
        """The same template with these arguments."""
        new = CppType(self.kind, self.name, args, self.outer, self.entity)
        if self.exactly.endswith("0000"):
            return new
        return new.marked(
            self.is_reference, self.is_pointer, self.is_const, self.is_array
        )

    @property
    def as_argument(self) -> str:
        """Its `key` as a template's argument. Ranges of ops and blocks lose their `*`."""
        if not (self.is_pointer and self.kind == "class"):
            return self.key
        return self.key + "*" * bool(self.args or self.entity.file.origin == "project")

    @property
    def plain(self) -> "CppType":
        if self.is_reference or self.is_const:
            return self.marked(is_reference=False, is_const=False)
        return self

    @property
    def pointed(self) -> "CppType":
        return self.marked(is_reference=False, is_const=False, is_pointer=True)

    @property
    def referred(self) -> "CppType":
        return self.marked(is_pointer=False, is_reference=True)

    @property
    def is_number(self) -> bool:
        return self.kind in ("int", "float", "bool", "char", "enum")

    @property
    def is_test(self) -> bool:
        """Whether it is `FAILED` or `SUCCEEDED`."""
        return self.name in ("failed", "succeeded") and self.kind == "result"

    def __str__(self) -> str:
        listed = f"<{', '.join(map(str, self.args))}>" if self.args else ""
        return (
            "lambda" if self.kind == "callable" else (self.short or self.kind) + listed
        )


@cache
def integer_type(type_: numbers.Integer) -> CppType:
    return CppType("int", f"{'' if type_.signed else 'u'}int{type_.width}_t")


VOID, BOOL, CHAR, NULL, ANY = map(CppType, ("void", "bool", "char", "null", "any"))
INT, SIZE = integer_type(numbers.INT), integer_type(numbers.SIZE)
# What `std::tie` gives, which may be assigned to.
TIED = CppType("list", "tie")
FLOAT = CppType("float", "float")
DOUBLE = CppType("float", "double")
RESULT, PARSE_RESULT = CppType("result", "LogicalResult"), CppType(
    "result", "ParseResult"
)
# What `failed(...)` and `succeeded(...)` give. Stored, they are a `bool`.
FAILED, SUCCEEDED = CppType("result", "failed"), CppType("result", "succeeded")


class Statement(NamedTuple):
    """`kind` is a Python keyword, "assign", "do", or "group" for those in `body`."""

    kind: str
    code: str = ""
    # What is assigned, or the name of a nested function.
    target: str = ""
    body: Sequence["Statement"] = ()
    otherwise: Sequence["Statement"] = ()


def flat(statements: Sequence[Statement]) -> Iterator[Statement]:
    for statement in statements:
        if statement.kind == "group":
            yield from flat(statement.body)
        else:
            yield statement


def leaves(statements: Sequence[Statement]) -> bool:
    """Whether nothing after them is reached."""
    for last in reversed(statements):
        if last.kind == "if":
            return leaves(last.body) and leaves(last.otherwise)
        if last.kind != "group":
            return last.kind in ("return", "raise", "break", "continue")
        if any(flat(last.body)):
            return leaves(last.body)
    return False


class Value(NamedTuple):
    """A result is true if it succeeded, unless it has `steps`: those raise if it failed."""

    code: str
    type: CppType
    binding: Binding = Binding.ATOM
    # For an lvalue, what to assign to, or what writes the statements that do.
    place: str | Callable[[str], None] | None = None
    steps: Sequence[Statement] | None = None
    # What stands in braces or in a pack, or what an address is of.
    items: Sequence["Value"] = ()
    # The field that it is for, in braces.
    label: str = ""
    # For a loop's reference to an item, what gives the code of a pointer to that item.
    address: Callable[[], str] | None = None
    # Its value, if that is known.
    constant: int | None = None
    # Whether every integer type holds it, as it does a count.
    is_small: bool = False
    # The code of its opposite, where that is better than `not`.
    opposite: str = ""
    # Whether it stands for a variable that a write would not reach.
    is_read_only: bool = False

    def at(self, binding: int) -> str:
        """The code, bracketed if it holds together less tightly than `binding`."""
        return self.code if self.binding >= binding else f"({self.code})"

    @property
    def atom(self) -> str:
        return self.at(Binding.ATOM)

    def read_only(self) -> "Value":
        return self._replace(place=None, is_read_only=True)

    def typed(self, type_: CppType) -> "Value":
        return self if type_ is self.type else Value(self.code, type_, *self[2:])


def boolean(value: bool) -> Value:
    return Value(str(value), BOOL, constant=int(value), is_small=True)


def number(value: int, type_: CppType = INT) -> Value:
    binding = Binding.UNARY if value < 0 else Binding.ATOM
    return Value(str(value), type_, binding, constant=value, is_small=0 <= value < 128)


def is_none(value: Value, is_it: bool = True) -> Value:
    tests = [f"{value.at(Binding.BIT_OR)} is {word}None" for word in ("", "not ")]
    return Value(tests[not is_it], BOOL, Binding.COMPARISON, opposite=tests[is_it])


def negation(test: Value) -> Value:
    if test.constant is not None:
        return boolean(not test.constant)
    if test.opposite:
        return Value(
            test.opposite,
            BOOL,
            Binding.COMPARISON,
            opposite=test.at(Binding.COMPARISON),
        )
    return Value(
        f"not {test.at(Binding.COMPARISON)}",
        BOOL,
        Binding.NOT,
        opposite=test.at(Binding.COMPARISON),
    )


class Scope:
    """Where names are looked up. `bindings` are the template arguments, by name."""

    __slots__ = ("file", "namespace", "owner", "bindings", "types")

    def __init__(
        self,
        file: File,
        namespace: Path,
        owner: CppType | None = None,
        bindings: Mapping[str, CppType] = {},
    ) -> None:
        self.file, self.namespace = file, namespace
        self.owner, self.bindings = owner, bindings
        # What has been worked out here, and cannot change.
        self.types: dict[Node, CppType] = {}

    def binding(self, bindings: Mapping[str, CppType]) -> "Scope":
        """With these as well."""
        every = {**self.bindings, **bindings}
        return Scope(self.file, self.namespace, self.owner, every)

    def seen_from(self, file: File) -> "Scope":
        if file is self.file:
            return self
        return Scope(file, self.namespace, self.owner, self.bindings)


class Found(NamedTuple):
    entity: Entity
    # The class that it was found in.
    owner: CppType | None = None
    # Of two that fit, the nearer one is meant.
    distance: float = 0

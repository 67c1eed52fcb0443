"""TableGen's types, and which converts to which. Equal types are one object."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from tdgen.tablegen import limits

if TYPE_CHECKING:
    from tdgen.tablegen.definitions import Definition


class Type:
    __slots__ = ("_list", "depth", "name")

    def __init__(self, name: str, depth: int = 0) -> None:
        self.name = name
        self.depth = depth
        self._list: ListType | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def list(self) -> "ListType":
        if self._list is None:
            self._list = ListType(self)
        return self._list

    def is_a(self, other: "Type") -> bool:
        """Whether a value of this type serves as `other` unchanged."""
        return self is other

    def converts_to(self, other: "Type") -> bool:
        if self is other:
            return True
        if self is INT:
            return other is BIT or isinstance(other, BitsType)
        return self is BIT and (other is INT or other is bits_type(1))


class BitsType(Type):
    __slots__ = ("width",)

    def __init__(self, width: int) -> None:
        super().__init__(f"bits<{width}>")
        self.width = width

    def converts_to(self, other: Type) -> bool:
        return self is other or other is INT or (other is BIT and self.width == 1)


class ListType(Type):
    __slots__ = ("element",)

    def __init__(self, element: Type) -> None:
        if element.depth >= limits.NESTING:
            raise limits.exceeded("the nesting of a list type", limits.NESTING)
        super().__init__(f"list<{element}>", element.depth + 1)
        self.element = element

    def is_a(self, other: Type) -> bool:
        return isinstance(other, ListType) and self.element.is_a(other.element)

    def converts_to(self, other: Type) -> bool:
        return isinstance(other, ListType) and self.element.converts_to(other.element)


class RecordType(Type):
    """The records that derive from every one of `classes`."""

    __slots__ = ("classes", "narrower", "supertypes")

    def __init__(self, classes: tuple["Definition", ...]) -> None:
        names = ", ".join([str(cls.name) for cls in classes])
        super().__init__(names if len(classes) == 1 else f"{{{names}}}")
        self.classes = classes
        # Only what is known to hold: a declared class may gain parents later.
        self.supertypes: set[Type] = {self}
        self.narrower: dict[tuple[Definition, ...], RecordType] = {}

    def derives_from(self, cls: "Definition") -> bool:
        return any(own is cls or cls in own.ancestors for own in self.classes)

    def is_a(self, other: Type) -> bool:
        if other in self.supertypes:
            return True
        if not isinstance(other, RecordType):
            return False
        if not self.classes:
            return not other.classes
        if holds := all(self.derives_from(cls) for cls in other.classes):
            self.supertypes.add(other)
        return holds

    converts_to = is_a


BIT, INT, STRING, DAG = Type("bit"), Type("int"), Type("string"), Type("dag")
ANY_RECORD = RecordType(())


@cache
def bits_type(width: int) -> BitsType:
    if not 0 <= width <= limits.BITS:
        raise limits.exceeded("the number of bits", limits.BITS)
    return BitsType(width)


def record_type(classes: Sequence["Definition"]) -> RecordType:
    if len(classes) == 1:
        return classes[0].type
    ordered = tuple(sorted(set(classes), key=lambda cls: str(cls.name)))
    if not ordered:
        return ANY_RECORD
    first = ordered[0].type
    if len(ordered) == 1:
        return first
    if ordered not in first.narrower:
        first.narrower[ordered] = RecordType(ordered)
    return first.narrower[ordered]


def common_type(first: Type, second: Type) -> Type | None:
    """The type that values of both can take, as for the items of one list."""
    if first is second:
        return first
    if isinstance(first, RecordType) and isinstance(second, RecordType):
        return _common_record_type(first, second)
    if first.converts_to(second):
        return second
    if second.converts_to(first):
        return first
    if isinstance(first, ListType) and isinstance(second, ListType):
        element = common_type(first.element, second.element)
        return element and element.list
    return None


def _common_record_type(first: RecordType, second: RecordType) -> RecordType:
    if second.is_a(first):
        return first
    if second in first.supertypes:
        return second
    shared, pending, seen = [], list(first.classes), set()
    while pending:
        cls = pending.pop()
        if cls in seen:
            continue
        seen.add(cls)
        if second.derives_from(cls):
            shared.append(cls)
        else:
            pending += cls.parents
    return record_type(shared)

"""Structs, and what C++ copies and what it shares.

A pointer to a struct is the struct itself. So a struct knows which of its fields are
pointers, and whether a container may hold a pointer to it.
"""

from collections.abc import Callable
from typing import Any, ClassVar

from tdgen.runtime.cpp.views import Mapped, Window
from tdgen.runtime.errors import Undefined


class Struct:
    """Each package has its own class for a C++ struct, so those of one name are alike."""

    __slots__ = ("__dict__", "_is_allocated", "_is_pointed_to", "_equals")
    # The fields that are pointers or references.
    __pointers__: ClassVar[tuple[str, ...]] = ()

    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields)
        # One from `new` is only ever pointed to, so it is shared and equals only itself.
        self._is_allocated = self._is_pointed_to = False
        self._equals: Callable[[Any, Any], object] | None = None

    def _key(self) -> Any:
        return tuple(
            (name, id(value) if name in self.__pointers__ else frozen(value))
            for name, value in vars(self).items()
        )

    def __eq__(self, other: object) -> bool:
        if self is other or not isinstance(other, Struct):
            return self is other
        if self._is_allocated and other._is_allocated:
            return False
        is_equal = self._key() == other._key() or bool(
            self._equals and self._equals(self, other)
        )
        if is_equal and (self._is_pointed_to or other._is_pointed_to):
            raise Undefined("a comparison of structs, or of pointers to them")
        return is_equal

    def __hash__(self) -> int:
        if self._is_allocated or self._is_pointed_to:
            return id(self)
        return 0 if self._equals else hash(self._key())

    def __iter__(self) -> Any:
        return (value for name, value in vars(self).items() if name != "virtuals")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self))})"


def allocated(made: Struct) -> Any:
    made._is_allocated = True
    return made


def pointed_to(struct: Any) -> Any:
    """A pointer that a container may keep."""
    if isinstance(struct, Struct) and not struct._is_allocated:
        struct._is_pointed_to = True
    return struct


def compared_by(made: Struct, equals: Callable[[Any, Any], object]) -> Any:
    """For a struct with an `operator==`, which containers use too."""
    made._equals = equals
    return made


def copy(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(member, value))
    if type(value) is dict:
        return {key: member(item) for key, item in value.items()}
    if not isinstance(value, Struct):
        return value
    made = type(value)(**_copied_fields(value))
    made._equals = value._equals
    return made


def sliced(derived: Struct, virtuals: dict[str, Any]) -> Any:
    """A copy as one of a base class, whose methods these are."""
    made = copy(derived)
    made.virtuals = virtuals
    return made


def _copied_fields(struct: Struct) -> dict[str, Any]:
    return {
        name: value if name in struct.__pointers__ else member(value)
        for name, value in vars(struct).items()
    }


def member(value: Any) -> Any:
    """What a copy of its holder has in its place."""
    if isinstance(value, Struct) and value._is_pointed_to:
        raise Undefined("a copy of structs, or of pointers to them")
    return value if isinstance(value, Struct) and value._is_allocated else copy(value)


def assign(target: Any, value: Any) -> None:
    """`=` through a reference."""
    if isinstance(target, list):
        target[:] = copy(list(value))
    elif isinstance(target, Struct):
        fields = vars(target)
        for name, new in _copied_fields(value).items():
            if name in target.__pointers__ or name not in fields:
                fields[name] = new
            elif name != "virtuals":
                fields[name] = assigned(fields[name], new)
    elif isinstance(target, dict):
        items = copy(value)
        target.clear()
        target.update(items)
    else:
        raise Undefined(f"cannot assign to a {type(target).__name__}")


def assigned(target: Any, value: Any) -> Any:
    """`=` on a container or a struct, which pointers to it must see. Gives its new self."""
    is_own = isinstance(target, Struct) and not target._is_allocated
    if type(target) is not type(value) or not (is_own or type(target) in (list, dict)):
        return value
    assign(target, value)
    return target


def move_out(value: Any) -> None:
    """Empty it, or the containers in it."""
    if type(value) in (list, dict):
        value.clear()
    elif isinstance(value, Struct) and not value._is_allocated:
        for name in vars(value).keys() - {"virtuals", *value.__pointers__}:
            move_out(vars(value)[name])


def inherit(derived: Struct, base: Struct) -> None:
    """Take the fields that a base class's constructor gave."""
    vars(derived).update({k: v for k, v in vars(base).items() if k != "virtuals"})


def frozen(value: Any) -> Any:
    """With tuples for lists, to be a key or a parameter."""
    if type(value) is dict:
        return frozen([*value.items()])
    if type(value) in (list, tuple, Window, Mapped):
        return tuple(map(frozen, value))
    return member(value)

"""Frozen dataclasses that are quick to define and to make."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: _Class) -> _Class:
    """As `dataclass(frozen=True)`, but it is the type checker that forbids changes.

    That one compiles six methods for each class, which took a twentieth of a run.
    """
    made: Any = cls
    # Without a docstring, `dataclass` would work one out from the signature.
    made.__doc__ = cls.__doc__ or cls.__name__
    dataclass(made, eq=False, repr=False)
    compared = attrgetter("__class__", *(f.name for f in fields(made) if f.compare))

    def equals(self: object, other: object) -> bool:
        return self is other or (
            type(other) is type(self) and compared(self) == compared(other)
        )

    made.__eq__ = equals
    made.__hash__ = lambda self: hash(compared(self))
    made.__repr__ = _shown
    return cls


def _shown(self: Any) -> str:
    values = (f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr)
    return f"{type(self).__name__}({', '.join(values)})"

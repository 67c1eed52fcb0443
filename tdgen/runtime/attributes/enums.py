"""Enums whose `str()` is MLIR's spelling."""

import enum
from functools import cache
from typing import ClassVar, Self


@cache
def spellings(cls: "type[Enum | Flag]") -> dict[str, int]:
    """Each case's value by its spelling, in the order of definition."""
    cases = cls.__members__.items()
    return {cls.__spellings__.get(name, name): int(case) for name, case in cases}


def number_in(cls: "type[Enum | Flag]", value: int) -> int:
    """A case counts only for its own enum, of which another package may have a copy."""
    if type(value) is cls or not isinstance(value, Enum | Flag):
        return int(value)
    own, other = cls.__name__.strip("_"), type(value).__name__.strip("_")
    if own != other:
        raise TypeError(f"expected a case of {own}, but got one of {other}")
    return int(cls.from_spelling(str(value)))


class Enum(enum.IntEnum):
    # The cases whose spelling is not their Python name.
    __spellings__: ClassVar[dict[str, str]] = {}
    # The bits of the integer that holds a case.
    __width__: int = 32

    def __str__(self) -> str:
        return self.__spellings__.get(self._name_, self._name_)

    def __format__(self, specification: str) -> str:
        return int.__format__(self, specification) if specification else str(self)

    @classmethod
    def from_spelling(cls, text: str) -> Self:
        return cls(_value(cls, text))


class Flag(enum.IntFlag):
    __spellings__: ClassVar[dict[str, str]] = {}
    __width__: int = 32
    __separator__: str = "|"
    # Whether a group's name stands in for its bits.
    __prefers_groups__: bool = False

    def __str__(self) -> str:
        cases, rest = spellings(type(self)).items(), int(self)
        if not rest:
            return next((text for text, value in cases if not value), "")
        words = []
        if self.__prefers_groups__:
            for text, value in reversed(cases):
                if value.bit_count() > 1 and rest & value == value:
                    words.append(text)
                    rest &= ~value
        words += [text for text, value in cases if value and rest & value == value]
        return self.__separator__.join(words)

    def __format__(self, specification: str) -> str:
        return int.__format__(self, specification) if specification else str(self)

    @classmethod
    def from_spelling(cls, text: str) -> Self:
        flags = 0
        for word in text.split(cls.__separator__.strip()) if text else ():
            flags |= _value(cls, word.strip())
        return cls(flags)

    @classmethod
    def _missing_(cls, value: object) -> Self:
        known = 0
        for bits in spellings(cls).values():
            known |= bits
        if isinstance(value, int) and value > 0 and value & ~known:
            raise ValueError(f"{value} is not a valid {cls.__name__}")
        return super()._missing_(value)  # type: ignore[no-any-return]


def _value(cls: type[Enum | Flag], text: str) -> int:
    cases = spellings(cls)
    if text not in cases:
        raise ValueError(f"expected one of [{', '.join(cases)}], but got '{text}'")
    return cases[text]

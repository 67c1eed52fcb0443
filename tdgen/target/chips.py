"""AMD GPUs, ordered by version, and what each of them can do."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Self, TypeAlias

from tdgen.ir import bundled

Tables: TypeAlias = Mapping[str, Sequence[Any]]

_NAME = re.compile(r"gfx([0-9]{1,2})([0-9a-f])([0-9a-f])")


class Chip(NamedTuple):
    major: int
    minor: int
    stepping: int

    @classmethod
    def named(cls, name: str) -> Self:
        if (match := _NAME.fullmatch(name)) is None:
            raise ValueError(f"Invalid chipset name: {name}; expected one like gfx1250")
        return cls(int(match[1]), int(match[2], 16), int(match[3], 16))

    def __str__(self) -> str:
        return f"gfx{self.major}{self.minor:x}{self.stepping:x}"

    def has(self, feature: str, tables: Tables | None = None) -> bool:
        """By the bundled `chip_feature` table, unless `tables` has another."""
        return any(_is_within(self, span) for span in _spans(feature, tables))


def is_chip(name: str) -> bool:
    """LLVM also knows names without a version, such as `gfx11-generic`."""
    return bool(_NAME.fullmatch(name))


def chips_with(feature: str, tables: Tables | None = None) -> str:
    """For a message: `gfx950 and gfx1250+`."""
    return " and ".join(_spans(feature, tables))


def _spans(feature: str, tables: Tables | None) -> Sequence[str]:
    for row in (tables or bundled.amdgpu.TABLES)["chip_feature"]:
        if row.feature == feature:
            return tuple(row.chips)
    raise ValueError(f"the table of chips has no feature '{feature}'")


@cache
def _is_within(chip: Chip, span: str) -> bool:
    """`span` is `gfx950`, `gfx1250+` or `gfx908 to gfx950`."""
    if span.endswith("+"):
        return Chip.named(span[:-1]) <= chip
    first, _, last = span.partition(" to ")
    return Chip.named(first) <= chip <= Chip.named(last or first)

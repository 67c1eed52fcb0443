"""AMD GPUs, and what each of them can do."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Self, TypeAlias

from tdgen.ir import bundled

Tables: TypeAlias = Mapping[str, Sequence[Any]]
# Major, minor and stepping.
Version: TypeAlias = tuple[int, ...]

_NUMBERED = re.compile(r"gfx([0-9]{1,2})([0-9a-f])([0-9a-f])")


class Chip(NamedTuple):
    name: str
    # A generic chip, such as `gfx11-generic`, stands for several.
    versions: tuple[Version, ...]

    @classmethod
    def named(cls, target_id: str) -> Self:
        if (chip := cls.find(target_id)) is None:
            raise ValueError(
                f"Invalid chipset name: {target_id}; expected one like gfx1250"
            )
        return chip

    @classmethod
    def find(cls, target_id: str) -> Self | None:
        """Settings such as `:xnack-` change no instruction, so they are passed over."""
        name = target_id.rpartition("--")[2].partition(":")[0]
        if _NUMBERED.fullmatch(name):
            return cls(name, (_version(name),))
        for row in bundled.amdgpu.TABLES["chip_name"]:
            if name in row.names:
                return cls(name, tuple(map(_version, row.chips)))
        return None

    def __str__(self) -> str:
        return self.name

    def has(self, feature: str, tables: Tables | None = None) -> bool:
        """By the bundled `chip_feature` table, unless that of `tables` has the feature."""
        spans = _spans(feature, tables)
        return all(any(_is_within(v, span) for span in spans) for v in self.versions)


def chips_with(feature: str, tables: Tables | None = None) -> str:
    """For a message: `gfx950 and gfx1250+`."""
    *others, last = _spans(feature, tables)
    return " and ".join(filter(None, [", ".join(others), last]))


def _spans(feature: str, tables: Tables | None) -> Sequence[str]:
    own = tables["chip_feature"] if tables else ()
    for row in (*own, *bundled.amdgpu.TABLES["chip_feature"]):
        if row.feature == feature:
            return tuple(row.chips)
    raise ValueError(f"the table of chips has no feature '{feature}'")


def _version(name: str) -> Version:
    if (match := _NUMBERED.fullmatch(name)) is None:
        raise ValueError(f"the table of chips has '{name}' for a name like gfx1250")
    return int(match[1]), int(match[2], 16), int(match[3], 16)


@cache
def _is_within(version: Version, span: str) -> bool:
    """`span` is `gfx950`, `gfx1250+` or `gfx908 to gfx950`."""
    if span.endswith("+"):
        return _version(span[:-1]) <= version
    first, _, last = span.partition(" to ")
    return _version(first) <= version <= _version(last or first)

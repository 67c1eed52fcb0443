"""The view of an enum's class."""

from typing import NamedTuple

from tdgen.backends.meanings.package_symbols import EnumNames
from tdgen.ods.model import Enum


class CaseView(NamedTuple):
    python_name: str
    spelling: str
    value: int


class EnumView(NamedTuple):
    class_name: str
    summary: str
    cases: tuple[CaseView, ...]
    # Only a bit enum has one.
    separator: str
    prefers_groups: bool
    source: Enum

    @property
    def record(self) -> object:
        return self.source.record

    @property
    def is_public(self) -> bool:
        return not self.class_name.startswith("_")

    @property
    def respelled(self) -> list[CaseView]:
        return [case for case in self.cases if case.python_name != case.spelling]


def enum_view(enum: Enum, names: EnumNames) -> EnumView:
    unique = {case.symbol: case for case in enum.cases}.values()
    mask = (1 << enum.width) - 1 if enum.separator else -1
    return EnumView(
        names.class_name,
        enum.summary.strip() or f"`{enum.path[-1]}`",
        tuple(CaseView(names.cases[c.symbol], c.text, c.value & mask) for c in unique),
        enum.separator,
        bool(enum.separator) and enum.prefers_groups,
        enum,
    )

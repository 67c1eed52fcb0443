"""Keeping the plans of ops from one edit to the next, under `--watch`."""

from collections.abc import Sequence
from typing import NamedTuple

from tdgen.backends.meanings.package_symbols import PackageSymbols
from tdgen.backends.python.ops.op_views import Body
from tdgen.backends.python.view_texts import ViewTexts
from tdgen.backends.shared.gaps import Gap
from tdgen.backends.shared.imports import Code
from tdgen.ods.likeness import Likeness


class Plan(NamedTuple):
    """The parts of an op's view that do not mention its name."""

    bases: list[Code]
    body: Body
    notes: str
    gaps: list[Gap]
    assumptions: list[Gap]
    # Whether a method is translated from C++, or hidden by a field.
    is_loosely_typed: bool


class PlanMemory:
    """A plan follows from the package's symbols and from its `grounds`, and nothing else.

    The grounds are the op's model, and what the package's shared tables say of it.
    """

    def __init__(self) -> None:
        self.texts = ViewTexts()
        self._symbols: PackageSymbols | None = None
        self._likeness = Likeness()
        self._earlier: dict[str, tuple[Sequence[object], Plan]] = {}
        self._kept: dict[str, tuple[Sequence[object], Plan]] = {}

    def begin(self, symbols: PackageSymbols) -> None:
        """Start on a new package. Only the one before it is remembered."""
        self._likeness = Likeness()
        is_alike = self._symbols and symbols.answers_as(self._symbols, self._likeness)
        self._earlier = self._kept if is_alike else {}
        self._symbols, self._kept = symbols, {}
        self.texts.age()

    def recall(self, name: str, grounds: Sequence[object]) -> Plan | None:
        earlier, plan = self._earlier.get(name, ((), None))
        return plan if self._likeness.holds(earlier, grounds) else None

    def keep(self, name: str, grounds: Sequence[object], plan: Plan) -> None:
        self._kept[name] = grounds, plan

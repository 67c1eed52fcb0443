"""The names that mlir-opt gives values and blocks."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from xdsl.ir import Block, Operation, Region

from tdgen.ir.kinds import kind_of
from tdgen.ir.places import blamed
from tdgen.ir.walks import blocks_of
from tdgen.runtime.xdsl_private import ops_of

_NOT_IN_NAME = re.compile(rb"[^\w$.-]")


class _Counters(NamedTuple):
    value: int
    argument: int
    conflict: int
    taken: tuple[set[str], ...]


class Names:
    """Sibling regions reuse numbers, except in generic form, which numbers them all."""

    def __init__(self, root: Operation, generic: bool) -> None:
        # By the value's `id`, which spares the call of its `__hash__`.
        self.values: dict[int, str] = {}
        # What stands before the `=` of an op with several results, by the op's `id`.
        self.bindings: dict[int, str] = {}
        self.blocks: dict[Block, int] = {}
        self._generic = generic
        self._value = self._argument = self._conflict = 0
        self._taken: tuple[set[str], ...] = (set(),)
        self._name_results([root])
        pending = [(region, self._saved()) for region in root.regions]
        while pending:
            region, saved = pending.pop()
            if not generic:
                self._value, self._argument, self._conflict, _ = saved
            self._taken = (*saved.taken, set())
            nested = self._name_region(region)
            saved = self._saved()
            pending += ((inner, saved) for inner in nested)

    def _saved(self) -> _Counters:
        return _Counters(self._value, self._argument, self._conflict, self._taken)

    def _name_region(self, region: Region) -> list[Region]:
        nested: list[Region] = []
        for index, block in enumerate(blocks_of(region)):
            self.blocks[block] = index
            if not index:
                self._name_arguments(region, block)
            for argument in map(id, block.args):
                if argument in self.values:
                    continue
                if index:
                    self.values[argument] = self._numbered()
                else:
                    self.values[argument] = self._unique(f"arg{self._argument}")
                    self._argument += 1
            nested += self._name_results(ops_of(block))
        return nested

    def _name_arguments(self, region: Region, entry: Block) -> None:
        owner: Any = region.parent
        if not self._generic and "argument_names" in kind_of(owner.__class__).methods:
            hints = _asked(owner, owner.argument_names, region)
            for argument, hint in zip(entry.args, hints, strict=False):
                # As in MLIR, an empty name asks for a number.
                if hint is not None:
                    name = self._unique(hint) if hint else self._numbered()
                    self.values[id(argument)] = name

    def _name_results(self, ops: Iterable[Any]) -> list[Region]:
        """Returns the regions of `ops`."""
        nested: list[Region] = []
        values, asks = self.values, not self._generic
        for op in ops:
            nested += op.regions
            results = op.results
            if not results:
                continue
            hints: Any = ()
            if asks and "result_names" in kind_of(op.__class__).methods:
                hints = _asked(op, op.result_names)
            if len(results) > 1:
                self._name_groups(op, hints)
            elif hints and hints[0]:
                values[id(*results)] = self._unique(hints[0])
            else:
                values[id(*results)] = f"%{self._value}"
                self._value += 1
        return nested

    def _name_groups(self, op: Operation, hints: list[str | None]) -> None:
        """A result with no name of its own joins the group before it."""
        starts = {i: self._unique(hint) for i, hint in enumerate(hints) if hint}
        if 0 not in starts:
            starts = {0: self._numbered(), **starts}
        results, groups = tuple(op.results), []
        ends = [*starts, len(results)][1:]
        for (start, name), end in zip(starts.items(), ends, strict=True):
            groups.append(name if end - start == 1 else f"{name}:{end - start}")
            for index, result in enumerate(results[start:end]):
                self.values[id(result)] = f"{name}#{index}" if end - start > 1 else name
        self.bindings[id(op)] = ", ".join(groups)

    def _numbered(self) -> str:
        self._value += 1
        return f"%{self._value - 1}"

    def _unique(self, hint: str) -> str:
        name = hint = _spellable(hint)
        while any(name in scope for scope in self._taken):
            name = f"{hint}_{self._conflict}"
            self._conflict += 1
        self._taken[-1].add(name)
        return "%" + name


def _asked(op: Operation, method: Any, *arguments: object) -> list[str | None]:
    try:
        hints = method(*arguments)
    except Exception as problem:
        raise blamed(op, problem) from problem
    return [hints] if isinstance(hints, str) else [*(hints or ())]


@lru_cache(maxsize=4096)
def _spellable(hint: str) -> str:
    """Other characters become their codes, and a digit does not come first."""
    spaced = hint.encode().replace(b" ", b"_")
    name = _NOT_IN_NAME.sub(lambda match: b"%X" % match[0][0], spaced).decode()
    return "_" + name if hint[0].isdigit() else name

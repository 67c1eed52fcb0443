"""The old and the new package of each dialect, and what has become of each name."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from tdgen.changes.account import changes
from tdgen.changes.matching import paired_fields, renamed_items
from tdgen.changes.spec import Item, Spec
from tdgen.diagnostics import error
from tdgen.ir.context import LayeredContext
from tdgen.ir.packages import Load, Packages, bundled, in_folder
from tdgen.runtime.attributes.definitions import TypeDef
from tdgen.runtime.ops.base import Op
from tdgen.upgrade.introspection import comparable_specs


class Uncertain(Exception):
    """Only a person can say what an op, type or attribute should become."""

    def __init__(self, reason: str, name: str = "") -> None:
        super().__init__(reason)
        # What the hook would be named for, if that is not the op.
        self.name = name


class Successor(NamedTuple):
    old: Item
    new: Item
    cls: Any
    # The new name of each old field that lives on.
    pairs: dict[str, str]


class Versions:
    """Two packages of one dialect. They are imported when first needed."""

    def __init__(self, old: Load, new: Load) -> None:
        self._old, self._new = old, new
        self._successors: dict[str, Successor] = {}

    @cached_property
    def old(self) -> ModuleType:
        return self._old()

    @cached_property
    def new(self) -> ModuleType:
        return self._new()

    @cached_property
    def _specs(self) -> tuple[Spec, Spec]:
        return comparable_specs(self.old, self.new)

    @cached_property
    def _renamed(self) -> dict[str, str]:
        return renamed_items(*(spec.items for spec in self._specs))

    @cached_property
    def _classes(self) -> dict[str, Any]:
        dialect = self.new.DIALECT
        named = {"#!"[issubclass(c, TypeDef)] + c.name: c for c in dialect.attributes}
        return named | {cls.name: cls for cls in dialect.operations}

    @cached_property
    def renamed_attributes(self) -> set[tuple[str, str]]:
        """Each old name with its new one, in any op."""
        before, after = (spec.items for spec in self._specs)
        ops = (
            name for name in before.keys() & after.keys() if before[name].noun == "op"
        )
        pairs = (paired_fields(before[name], after[name]) for name in ops)
        return {pair for found in pairs for pair in found.items() if pair[0] != pair[1]}

    @cached_property
    def affected(self) -> set[str]:
        """The names, without their dialect, of which a text that must change holds one."""
        changed = {c.name for c in changes(*self._specs) if c.kind != "added"}
        ops = {name for name, item in self._specs[0].items.items() if item.noun == "op"}
        # An op may spell a type, an attribute or an enum without its name.
        names = changed if changed <= ops else changed | ops
        return {name.partition(".")[2] for name in names} - {""}

    def describes(self, name: str) -> bool:
        return name in self._specs[0].items

    def hook(self, name: str) -> Any:
        return self.new.HOOKS.find("upgrade", name)

    def successor(self, name: str) -> Successor:
        if name not in self._successors:
            before, after = (spec.items for spec in self._specs)
            old, new = before[name], after.get(self._renamed.get(name, name))
            if new is None:
                raise Uncertain("it is gone, and nothing shows what replaces it", name)
            cls, pairs = self._classes[new.name], paired_fields(old, new)
            self._successors[name] = Successor(old, new, cls, pairs)
        return self._successors[name]


class Upgrade:
    """A dialect goes from `old_folders` to `new_folders`, or else to the bundled one."""

    def __init__(self, old_folders: Sequence[str], new_folders: Sequence[str]) -> None:
        olds, news = (
            [in_folder(Path(folder)) for folder in folders]
            for folders in (old_folders, new_folders)
        )
        before = {name: load for found in olds for name, load in found.items()}
        after = {n: load for found in (bundled(), *news) for n, load in found.items()}
        self._versions = {
            name.rstrip("_"): Versions(load, after[name])
            for name, load in before.items()
            if name in after
        }
        if not self._versions:
            raise error(
                f"no dialect of '{old_folders[0]}' has a newer package: "
                "give its folder with --load"
            )
        kept = Packages({n: load for n, load in before.items() if n not in after}, {})
        self.old_context = LayeredContext([*news, *olds], True, True)
        self.new_context = LayeredContext([kept, *news], True, True)

    def may_concern(self, text: str) -> bool:
        """Whether `text`, which cannot be read, names anything that has changed."""
        words = set(re.findall(r"[\w$.]+", re.sub(r"//.*", "", text)))
        return any(
            name in words or f"{dialect}.{name}" in words
            for dialect, versions in self._versions.items()
            if any(word.startswith(f"{dialect}.") for word in words)
            for name in versions.affected
        )

    def misnamed(self, op: Any) -> dict[str, str]:
        """The new name of each stale property of an op that only the new package has.

        MLIR reads an unknown op in generic form, so a file may have used one early. It
        follows the renamings that the rest of its dialect has gone through.
        """
        found = self._versions.get(op.name.partition(".")[0])
        if not found or not isinstance(op, Op) or self.versions_of(op):
            return {}
        unknown = op.properties.keys() - op.layout.property_names
        missing = op.layout.required - op.properties.keys()
        pairs = found.renamed_attributes if unknown else ()
        fitting = [pair for pair in pairs if pair[0] in unknown and pair[1] in missing]
        is_certain = len({name for pair in fitting for name in pair}) == 2 * len(
            fitting
        )
        return dict(fitting) if is_certain else {}

    def versions_of(self, thing: Any) -> Versions | None:
        """None unless an old package defines this op, type or attribute."""
        found = self._versions.get(thing.name.partition(".")[0])
        home = type(thing).__module__.rpartition(".")[0]
        return found if found and home == found.old.__name__ else None

"""Which ops, types and attributes a hook that is named for many of them serves."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from tdgen.hooks import CALLING, OF_CLASS, SHARED_KINDS, HookKey, HookKind
from tdgen.ods.model import Definition, Dialect, Op


def served(
    keys: Iterable[HookKey], dialects: Sequence[Dialect]
) -> Iterator[tuple[HookKey, str]]:
    """Each key that one of `keys` stands for, with that one's name; the closest first."""
    selectors: dict[HookKind, list[str]] = {}
    for kind, name in keys:
        is_shared = name.startswith((CALLING, OF_CLASS)) or "*" in name
        if is_shared and kind in SHARED_KINDS:
            selectors.setdefault(kind, []).append(name)
    items: list[Op | Definition] = [op for d in dialects for op in d.ops]
    items += (definition for d in dialects for definition in d.definitions)
    for kind, names in selectors.items():
        for item in items:
            # Only a hook with the op's own name replaces a declarative format.
            if kind in ("parser", "printer") and not item.has_custom_syntax:
                continue
            fits = [(fit, name) for name in names if (fit := _fit(name, item))]
            if fits:
                yield (kind, item.name), max(fits)[1]


def _fit(selector: str, item: Op | Definition) -> tuple[int, int] | None:
    if selector.startswith(CALLING):
        call = rf"\b{re.escape(selector.removeprefix(CALLING))}\s*[(<]"
        return (3, 0) if re.search(call, item.declarations + item.definitions) else None
    if selector.startswith(OF_CLASS):
        name = selector.removeprefix(OF_CLASS)
        return (2, item.classes.index(name)) if name in item.classes else None
    return (1, len(selector)) if fnmatchcase(item.name, selector) else None

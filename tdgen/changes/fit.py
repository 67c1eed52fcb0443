"""Whether tdgen's default hooks, written for its own definitions, fit another's."""

import os
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import takewhile

from tdgen.changes.spec import Field, Item, Spec, read_spec, tokens
from tdgen.folders import package_folder
from tdgen.hooks import SHARED_KINDS, HookKey

# These make the op by position, so a new field must come after those that they know.
_MAKERS = ("parser", "printer", "builder")
# These may stand for C++ that the definition no longer asks for.
_CHECKS = {"verifier": "verifier", "region_verifier": "region verifier"}


@cache
def bundled_spec(dialect: str) -> Spec:
    folder = os.path.join(package_folder("tdgen.dialects"), dialect)
    return read_spec(folder) or Spec(dialect, {})


class Fit:
    """`lookup` gives one of the other items. `every` gives all that use a directive."""

    def __init__(
        self,
        dialect: str,
        lookup: Callable[[str], Item | None],
        every: Callable[[], Iterable[Item]],
    ) -> None:
        self._dialect, self._lookup, self._every = dialect, lookup, every

    def serves(self, key: HookKey) -> bool:
        kind, name = key
        if kind.startswith("directive_"):
            return name not in self._unfit_directives
        if kind not in SHARED_KINDS and kind != "method":
            return True
        if (item := self._lookup(name.partition("::")[0])) is None:
            return True
        own = bundled_spec(self._dialect).items.get(item.name)
        # A hook may go by a case's name or by its value.
        keeps_cases = all(set(a.cases) <= set(b.cases) for a, b in self._enums(item))
        return own is not None and keeps_cases and _serves(kind, own, item)

    def has_drifted(self, item: Item) -> bool:
        """Whether an op can hold what its default hooks have never seen."""
        own = bundled_spec(self._dialect).items.get(item.name, item)
        return (
            len(own.fields) != len(item.fields)
            or any(a.cases != b.cases for a, b in self._enums(item))
            or any(
                a.constraint.summary != b.constraint.summary
                and not b.constraint.within(a.constraint)
                for a, b in zip(own.fields, item.fields, strict=True)
            )
        )

    def _enums(self, item: Item) -> list[tuple[Item, Item]]:
        """tdgen's version and the other of each enum that the fields hold."""
        items = bundled_spec(self._dialect).items
        held = {field.constraint.storage.partition(" of ")[2] for field in item.fields}
        pairs = ((items.get(name), self._lookup(name)) for name in held - {""})
        return [(own, other) for own, other in pairs if own and other]

    @cached_property
    def _unfit_directives(self) -> set[str]:
        """A hook for a directive that tdgen's own formats lack is there for others'."""
        known = directive_uses(bundled_spec(self._dialect).items.values())
        uses = directive_uses(self._every()).items()
        return {name for name, kinds in uses if kinds - known.get(name, kinds)}


def _serves(kind: str, own: Item, item: Item) -> bool:
    # MLIR leaves some operands unnamed, and a hook reads `operands` by position too.
    is_bare = any(field.name[0] == "[" for field in item.with_role("operand"))
    is_bare |= [field.name for field in own.with_role("operand")] == ["operands"]
    known, fields = _labelled(own, is_bare), _labelled(item, is_bare)
    gained = [field for label, field in fields.items() if label not in known]
    if [label for label in fields if label in known] != list(known):
        return False
    # What was checked of an op without results still holds once it gives one.
    is_spared = kind in _CHECKS and not own.with_role("result")
    needed = [f for f in gained if not (is_spared and f.role == "result")]
    if any(field.is_required for field in needed) or (gained and item.noun != "op"):
        return False
    if any(_shape(field) != _shape(fields[label]) for label, field in known.items()):
        return False
    if kind in _MAKERS:
        arguments = [f for f in item.fields if f.role in ("operand", "attribute")]
        last = takewhile(lambda field: field in gained, reversed(arguments))
        if len([field for field in last if field.role == "attribute"]) < len(gained):
            return False
        return kind == "builder" or (own.syntax == "C++") == (item.syntax == "C++")
    check = f"a C++ {_CHECKS.get(kind)}"
    return check in item.checks or check not in own.checks


def _labelled(item: Item, is_bare: bool) -> dict[object, Field]:
    labelled: dict[object, Field] = {}
    for field in item.fields:
        by_position = is_bare and field.role == "operand"
        labelled[len(labelled) if by_position else field.name.strip("[]")] = field
    return labelled


def _shape(field: Field) -> tuple[object, ...]:
    """What a hook relies on. The constraint is checked for each op, as it runs."""
    return field.role, field.arity, bool(field.default), field.constraint.storage


def directive_uses(items: Iterable[Item]) -> dict[str, set[str]]:
    """For each custom directive, the kinds of arguments that its uses give it."""
    uses: dict[str, set[str]] = {}
    for item in (item for item in items if "custom<" in item.syntax):
        roles = {f"${field.name}": field.role for field in item.fields}
        spelled = tokens(item.syntax)
        for start in (i for i, token in enumerate(spelled) if token == "custom"):
            depth, kinds = 0, []
            for token in spelled[start + 4 :]:
                depth += (token == "(") - (token == ")")
                if not depth:
                    break
                kinds.append("code" if token[0] == '"' else roles.get(token, token))
            text = "".join(kinds[1:]).replace("parameter", "attribute")
            uses.setdefault(spelled[start + 2], set()).add(text.replace(",", ", "))
    return uses

"""Which fields of each op tdgen's own folds, rules and lowerings were written for.

A definition may gain fields, in `defs/` or in a newer MLIR. The code goes on serving
the op while those are unset, and leaves it alone once one is set.

Each dialect has a file here, with rows of `ops: fields`. They are kept by hand, unlike
generated/: list a field only after you have taught it to all the code for that op. An op
that only calls an intrinsic needs no row.
"""

from collections.abc import Callable, Mapping
from functools import cache, wraps
from pathlib import Path
from typing import Any

from xdsl.ir import Operation

from tdgen.runtime.errors import OpError

# For all of these but a lowering, None is a safe answer.
_GUARDED_KINDS = ("fold", "canonicalizer", "effects", "lowering")


def unknown_field(op: Operation) -> str | None:
    """A field that `op` has set, and of which tdgen's own code knows nothing."""
    return field_beyond(op, None)


def field_beyond(op: Operation, known: str | None) -> str | None:
    """A field that `op` has set, other than those in a spaced list, or else in its row."""
    for field in _gained(type(op), known):
        if field.is_set(op) if hasattr(field, "is_set") else field.items(op):
            return str(field.name)
    return None


def require_known_fields(op: Operation) -> None:
    """For a lowering to call before it replaces `op`."""
    if name := unknown_field(op):
        raise OpError(
            op,
            f"cannot be lowered with '{name}' set: "
            "its lowering was written for a definition without that field",
        )


def guarded(kind: str, hook: Callable[..., Any]) -> Callable[..., Any]:
    """A default hook, kept from the ops that have set a field which it does not know."""

    @wraps(hook)
    def serve(op: Operation, *arguments: Any) -> Any:
        if kind == "lowering":
            require_known_fields(op)
        return None if unknown_field(op) else hook(op, *arguments)

    return serve if kind in _GUARDED_KINDS else hook


@cache
def _gained(cls: type[Operation], known: str | None) -> list[Any]:
    if known is None:
        known = known_fields(cls.name.partition(".")[0]).get(cls.name)
    if known is None or not hasattr(cls, "layout"):
        return []
    fields = cls.layout.fields.values()
    # MLIR leaves some operands without a name, and nothing can be told of those.
    named = (field for field in fields if getattr(field, "is_named", True))
    gained = [field for field in named if field.name not in known.split()]
    # Code reads a field called `operands` by position, so it may get a better name.
    if gained and "operands" in known.split():
        operands = cls.layout.operands.members
        return [field for field in gained if [field] != [*operands]]
    return gained


@cache
def known_fields(dialect: str) -> Mapping[str, str]:
    path = _files().get(dialect)
    text = path.read_text(encoding="utf-8") if path else ""
    rows = (line.partition(":") for line in text.replace("\n  ", " ").splitlines())
    return {f"{dialect}.{op}": fields for ops, _, fields in rows for op in ops.split()}


@cache
def _files() -> dict[str, Path]:
    return {path.stem: path for path in Path(__file__).parent.glob("*.txt")}

"""The imports that a generated module needs, worked out from its views."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple


class Code(str):
    """A Python expression in a view, as opposed to a name or text from a `.td` file."""

    __slots__ = ()


class Import(NamedTuple):
    module: str
    names: tuple[str, ...]


# All that generated code may name, in the blocks and the order that isort wants.
_OFFERED = (
    (
        Import("collections.abc", ("Sequence",)),
        Import("typing", ("Any", "ClassVar", "Self", "SupportsIndex")),
    ),
    (
        Import("tdgen", ("rt",)),
        Import("tdgen.runtime", ("llvm_types", "mlir")),
        Import("xdsl.dialects", ("builtin",)),
    ),
    (
        Import(".", ("attributes", "constraints", "enums", "interfaces", "ops")),
        Import("._support", ("HOOKS",)),
    ),
)
IMPORTABLE = frozenset(n for block in _OFFERED for line in block for n in line.names)

_NESTING = (tuple, list)
_STRING_OR_NAME = re.compile(
    r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![\w.])(\w++)(?!=[^=])"""
)


def imports(*views: object) -> list[list[Import]]:
    """Blocks of imports for the `Code` in the views, which nest as tuples and lists."""
    return _blocks(names_in(*views))


def names_in(*views: object) -> set[str]:
    """What the views need imported."""
    codes: set[str] = set()
    seen: set[int] = set()
    pending: list[Any] = [views]
    while pending:
        for item in pending.pop():
            if type(item) is Code:
                codes.add(item)
            elif isinstance(item, _NESTING) and item and id(item) not in seen:
                seen.add(id(item))
                pending.append(item)
    return set(IMPORTABLE.intersection(_STRING_OR_NAME.findall("\n".join(codes))))


def _blocks(used: Iterable[str]) -> list[list[Import]]:
    blocks = (
        [
            Import(module, wanted)
            for module, names in block
            if (wanted := tuple(name for name in names if name in used))
        ]
        for block in _OFFERED
    )
    return list(filter(None, blocks))

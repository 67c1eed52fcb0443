"""Pieces of Python text, laid out as black would leave them."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache

from tdgen.backends.python.formatting import LINE_LENGTH
from tdgen.cpp.python import escape, quote

INDENT = "    "
# How deep the statements of a method stand.
METHOD_BODY = 2

_STRINGS = re.compile(
    r'"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"""'
    r'|"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
    r"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'",
    re.DOTALL,
)
# In the order and the blocks that isort wants: module, then the names it offers.
_IMPORTS = (
    {"collections.abc": ("Sequence",), "typing": ("Any", "ClassVar", "Self")},
    {
        "tdgen": ("rt",),
        "tdgen.runtime": ("llvm_types", "mlir"),
        "xdsl.dialects": ("builtin",),
    },
    {".": ("attributes", "constraints", "enums"), "._support": ("HOOKS",)},
)


def indented(lines: Iterable[str]) -> list[str]:
    return [INDENT + line for line in lines]


def bracketed(head: str, items: Sequence[str], tail: str, depth: int) -> list[str]:
    """One line if it fits, else an item a line, which spares black the work."""
    line = f"{head}{', '.join(items)}{tail}"
    if len(INDENT) * depth + len(line) <= LINE_LENGTH or not items:
        return [line]
    return [head, *(f"{INDENT}{item}," for item in items), tail]


def call(function: str, arguments: Sequence[str], depth: int) -> list[str]:
    return bracketed(f"{function}(", arguments, ")", depth)


def quoted(names: Iterable[str]) -> list[str]:
    return [quote(name) for name in names]


@cache
def docstring(*paragraphs: str) -> tuple[str, ...]:
    """The lines of a docstring that holds the paragraphs as inert text."""
    blocks = (_dedented(paragraph) for paragraph in paragraphs)
    first, *rest = "\n\n".join(filter(None, blocks)).split("\n")
    first = first.lstrip()
    opening = '"""' + " " * first.startswith('"') + first
    if not rest:
        return (opening + " " * first.endswith('"') + '"""',) if first else ()
    return (opening, *textwrap.dedent("\n".join(rest)).split("\n"), '"""')


def _dedented(paragraph: str) -> str:
    first, _, rest = paragraph.expandtabs(4).partition("\n")
    lines = [first.strip(), *textwrap.dedent(rest).split("\n")]
    safe = (
        line if line.isprintable() and "\\" not in line else "".join(map(escape, line))
        for line in lines
    )
    return "\n".join(line.rstrip() for line in safe).strip("\n").replace('"""', '""\\"')


def imports_for(body: str) -> str:
    """The import statements that a module with this body needs."""
    bare = _STRINGS.sub("", body)

    def is_used(name: str) -> bool:
        use = rf"{name}\b(?! = \d)" if name[0].isupper() else rf"{name}\."
        found = re.finditer(use, bare)
        return any(
            not re.match(r"[\w.]", bare[m.start() - 1 : m.start()]) for m in found
        )

    blocks = []
    for block in _IMPORTS:
        used = {module: list(filter(is_used, names)) for module, names in block.items()}
        lines = (
            f"from {m} import {', '.join(names)}\n"
            for m, names in used.items()
            if names
        )
        blocks.append("".join(lines).replace("import rt", "import runtime as rt"))
    return "\n".join(filter(None, blocks))

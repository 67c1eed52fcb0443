"""Text from a `.td` file as a docstring, laid out as black would leave it."""

import textwrap
from functools import lru_cache

from tdgen.cpp.python import escape


def docstring(*paragraphs: str) -> tuple[str, ...]:
    """The lines of a docstring that holds the paragraphs as inert text."""
    blocks = (_dedented(paragraph) for paragraph in paragraphs)
    first, *rest = "\n\n".join(filter(None, blocks)).split("\n")
    first = first.lstrip()
    opening = '"""' + " " * first.startswith('"') + first
    if not rest:
        return (opening + " " * first.endswith('"') + '"""',) if first else ()
    return (opening, *textwrap.dedent("\n".join(rest)).split("\n"), '"""')


@lru_cache(1024)
def _dedented(paragraph: str) -> str:
    first, _, rest = paragraph.expandtabs(4).partition("\n")
    lines = [first.strip(), *textwrap.dedent(rest).split("\n")]
    safe = (
        line if line.isprintable() and "\\" not in line else "".join(map(escape, line))
        for line in lines
    )
    return "\n".join(line.rstrip() for line in safe).strip("\n").replace('"""', '""\\"')

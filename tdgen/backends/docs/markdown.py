"""Text from a `.td` file as Markdown that cannot break the page around it."""

import re
import textwrap
from collections.abc import Iterable, Iterator

_CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`)((?:(?!\n\n).)+?)(?<!`)\1(?!`)", re.DOTALL)
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})(.*)")
_HEADING = re.compile(r"(?m)^ {0,3}#{1,6} +(.*?)[ #]*$")
_UNDERLINE = re.compile(r"(?m)(?<=\S\n)(?= {0,3}(?:=+|-+) *$)")
# Any other link leads to a page of the dialect's own site, which is not here.
_LOCAL_LINK = re.compile(r"\[((?:[^][]|\[[^][]*\])*)\]\((?!https?://)[^()]*\)")
_MARKUP = re.compile(r"\\.|<https?://[^\s<>]*>|([<`])")
_HIDDEN = "\0"


class Anchors:
    """The anchors that GitHub gives a page's headings; ask in the page's order."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def add(self, heading: str) -> str:
        wanted = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        anchor, count = wanted, 0
        while anchor in self._taken:
            count += 1
            anchor = f"{wanted}-{count}"
        self._taken.add(anchor)
        return anchor


def code(text: str) -> str:
    text = " ".join(text.split())
    ticks = "`" * (_most_backticks(text) + 1)
    padding = " " * ("`" in text)
    return text and f"{ticks}{padding}{text}{padding}{ticks}"


def block(text: str, language: str = "") -> str:
    fence = "`" * max(3, _most_backticks(text) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def inline(text: str) -> str:
    """One line, which starts no list, heading or quotation."""
    line = _paragraphs(
        " ".join(text.split()).replace("# ", "\\# ", text.lstrip()[:1] == "#")
    )
    return re.sub(r"\A(?=~~~)", r"\\", line)


def table(heading: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells are lines of Markdown. A column that is empty throughout is left out."""
    columns = [c for c in zip(heading, *rows, strict=True) if any(c[1:])]
    head, *body = zip(*columns, strict=True)
    lines = (head, ["---"] * len(head), *body)
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def prose(text: str) -> str:
    """A description, without headings of its own and with its code blocks closed."""
    first, _, rest = text.expandtabs().partition("\n")
    lines = f"{first.strip()}\n{textwrap.dedent(rest)}".strip("\n").split("\n")
    return "\n".join(_parts([line.rstrip() for line in lines])).strip("\n")


def _parts(lines: list[str]) -> Iterator[str]:
    fence, held = "", list[str]()
    for line in lines:
        found = _FENCE.fullmatch(line)
        if found and not fence:
            yield from [_paragraphs("\n".join(held))] if held else ()
            fence, held = found[1], [found[2].strip()]
        elif found and found[1].startswith(fence) and not found[2]:
            yield _code_block(held)
            fence, held = "", []
        else:
            held.append(line)
    if held:
        yield _code_block(held) if fence else _paragraphs("\n".join(held))


def _code_block(lines: list[str]) -> str:
    language = lines[0] if re.fullmatch(r"[\w+]+", lines[0]) else ""
    body = lines[1:] if language or not lines[0] else lines
    return block(textwrap.dedent("\n".join(body)), language)


def _paragraphs(text: str) -> str:
    text = text.replace(_HIDDEN, "")
    spans = iter([found[0] for found in _CODE_SPAN.finditer(text)])
    text = _LOCAL_LINK.sub(r"\1", _CODE_SPAN.sub(_HIDDEN, text))
    text = _UNDERLINE.sub("\n", _HEADING.sub(r"**\1**\n", text))
    text = _MARKUP.sub(lambda found: "\\" * bool(found[1]) + found[0], text)
    return re.sub(_HIDDEN, lambda _: next(spans), text)


def _cell(text: str) -> str:
    return re.sub(r"\\*\|", r"\\|", text)


def _most_backticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)

"""Text from a `.td` file as Markdown that keeps its words and cannot break the page.

It is parsed as CommonMark and written out again, so all that is not markup is escaped.
"""

import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

_WEB = re.compile(r"https?://")
# A page or picture of the dialect's own site. Anything else, as in `%a[%i](%x)`, is text.
_LOCAL = re.compile(r"#|\.\./|/\w|[\w./-]+(\.(md|html|png|svg|jpe?g)\b|/(#|$))")
_MARKUP = re.compile(
    r"[\\`<[\]]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|~(?=~)|!$"
)
_BLOCK_MARK = re.compile(r"(?m)^(\d{1,9}(?=[.)](?: |$))|(?=[-+=>#~|:]))")


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_WEB.match(url) or _LOCAL.match(url))


_READER = _Reader("commonmark", {"html": False}).enable("table").disable("reference")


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


@cache
def inline(text: str) -> str:
    """One line, which starts no list, heading or quotation."""
    return _line(_READER.parseInline(" ".join(text.split()))[0])


def table(heading: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells are lines of Markdown. A column that is empty throughout is left out."""
    columns = [c for c in zip(heading, *rows, strict=True) if any(c[1:])]
    return _table(*zip(*columns, strict=True))


@cache
def prose(text: str) -> str:
    """A description, without headings of its own and with its code blocks closed."""
    first, _, rest = text.expandtabs().partition("\n")
    tokens = _READER.parse(f"{first.strip()}\n{textwrap.dedent(rest)}")
    for token in tokens:
        if token.type == "inline":
            token.content, token.children = _line(token), None
    return _blocks(SyntaxTreeNode(tokens))


def _blocks(parent: SyntaxTreeNode) -> str:
    return "\n\n".join(filter(None, map(_block, parent.children)))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "inline":
            return node.content
        case "heading":
            title = _blocks(node)
            return title if not title or "*" in title else f"**{title}**"
        case "fence" | "code_block":
            info = node.info.strip()
            language = info if re.fullmatch(r"[\w+]+", info) else ""
            lines = f"{info.removeprefix(language)}\n{textwrap.dedent(node.content)}"
            return block(re.sub(r"(?m) +$", "", lines).strip("\n"), language)
        case "bullet_list" | "ordered_list":
            items = list(map(_block, node.children))
            return ("\n\n" if any("\n\n" in i for i in items) else "\n").join(items)
        case "list_item":
            mark = f"{node.info}{node.markup} "
            body = textwrap.indent(_blocks(node), " " * len(mark))
            return (mark + body.lstrip()).rstrip()
        case "blockquote":
            return "\n".join(f"> {x}".rstrip() for x in _blocks(node).split("\n"))
        case "table":
            rows = (row for part in node.children for row in part.children)
            return _table(*(list(map(_blocks, row.children)) for row in rows))
        case "hr":
            return "***"
    return _blocks(node)


def _line(inline: Token) -> str:
    text, targets = "", []
    for token in inline.children or ():
        url = str(token.attrs.get("href") or token.attrs.get("src") or "")
        target = f"](<{url}>)" if _WEB.match(url) else ""
        match token.type:
            case "text":
                text += _MARKUP.sub(r"\\\g<0>", token.content.replace("\n", " "))
            case "code_inline":
                text += code(token.content)
            case "softbreak" | "hardbreak":
                text += "\n"
            case "link_open":
                text += "[" * bool(target)
                targets.append(target)
            case "link_close":
                text += targets.pop()
            case "image":
                text += "[" * bool(target) + _line(token) + target
            case _:
                text += token.markup
    return _BLOCK_MARK.sub(r"\1\\", re.sub(r"(?m)^ +", "", text))


def _table(head: Sequence[str], *body: Sequence[str]) -> str:
    lines = (head, ["---"] * len(head), *body)
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(text: str) -> str:
    return re.sub(r"\\*\|", r"\\|", text)


def _most_backticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)

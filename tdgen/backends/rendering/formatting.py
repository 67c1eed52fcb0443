"""black's result, at a fraction of black's cost.

Templates write black's style except for line length. `long_lines` breaks the usual
overlong statements, and black sees each of the rest once.
"""

import marshal
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, repeat
from operator import sub
from typing import TYPE_CHECKING

from tdgen.backends.rendering.long_lines import INDENT, LINE_LENGTH, Unusual, broken

if TYPE_CHECKING:
    from tdgen.tablegen import SyntaxCache

_CACHE_KEY = "formatted statements"
_ANSWERS_KEPT = 5000
_SECTION_BREAK = "\n\n\n"

# Most strings are plain names, which may as well count as code.
_CODE_THEN_TEXT = re.compile(
    r"""((?>(?:[^"'#]+|"[\w.]+")*))"""
    r'''("""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"""'''
    r"""|'''[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*'''"""
    r"""|"{3}|'{3}"""
    r'''|"[^"\\\n]*(?:\\.[^"\\\n]*)*"'''
    r"""|'[^'\\\n]*(?:\\.[^'\\\n]*)*'"""
    r"|#[^\n]*|\Z)",
    re.DOTALL,
)
_TRIPLE_QUOTES = ('"""', "'''")
_ONE_KIND_OF_BRACKET = str.maketrans("[{]}", "(())")
_NOTHING_TO_SPLIT = re.compile(r'\s*(?:r?(?:"|\("\s*\)))?\s*')
_INDENTED = re.compile(r"(    )*\S")
_FIRST_WORD = re.compile(r"\s*(\w*)")


class Formatter:
    """Formats modules, remembering black's answers in `cache`."""

    def __init__(self, cache: "SyntaxCache | None" = None) -> None:
        self._cache = cache
        stored = cache.get(_CACHE_KEY) if cache is not None else None
        self._answers: dict[str, str] = marshal.loads(stored) if stored else {}
        self._formatted: set[str] = set()
        self._has_news = False

    def format(self, text: str) -> str:
        """What black makes of `text`, which is in black's style but for long lines."""
        done: list[str] = []
        parts = text.split(_SECTION_BREAK)
        for index, part in enumerate(parts):
            section = self._section(part)
            if section is None:
                # The break was inside a string: take the rest as one.
                rest = _SECTION_BREAK.join(parts[index:])
                return _SECTION_BREAK.join([*done, self._section(rest) or rest])
            done.append(section)
        return _SECTION_BREAK.join(done)

    def mark_formatted(self, text: str) -> None:
        """`text` came from `format`, so it can be passed over in a larger module."""
        self._formatted.add(text)

    def save(self) -> None:
        """Keep black's latest answers, so that a later run need not import it."""
        if self._cache is not None and self._has_news:
            latest = dict(list(self._answers.items())[-_ANSWERS_KEPT:])
            self._cache.put(_CACHE_KEY, marshal.dumps(latest))
        self._has_news = False
        self._formatted.clear()

    def _section(self, text: str) -> str | None:
        """None if `text` ends inside a string."""
        if text in self._formatted:
            return text
        skeleton = _skeleton(text)
        if skeleton is None:
            return None
        lines = text.split("\n")
        pieces: list[str] = []
        done = 0
        for start, end, opens_block in _overlong_statements(lines, skeleton):
            pieces += lines[done:start]
            pieces.append(self._statement("\n".join(lines[start:end]), opens_block))
            done = end
        return "\n".join(pieces + lines[done:])

    def _statement(self, statement: str, opens_block: bool) -> str:
        if statement not in self._answers:
            try:
                return _usual(statement)
            except Unusual:
                self._answers[statement] = _format_statement(statement, opens_block)
                self._has_news = True
        return self._answers[statement]


@lru_cache(maxsize=_ANSWERS_KEPT)
def _usual(statement: str) -> str:
    first, *rest = statement.split("\n")
    # Templates write a statement on one line, or else an item a line.
    if rest and (len(first) > LINE_LENGTH or not first.isascii()):
        raise Unusual
    lines = [first] if rest else broken(first)
    for line in rest:
        is_short = len(line) <= LINE_LENGTH and line.isascii()
        if not is_short and not (first[-1] in "({" and line.endswith("),")):
            raise Unusual
        lines += [line] if is_short else broken(line, is_item=True)
    return "\n".join(lines)


def format_with_black(text: str) -> str:
    """Whole-file black, in the mode that `Formatter` reproduces."""
    import black
    from black.mode import TargetVersion

    # Left to itself, black guesses the version from whatever part of a file it sees.
    mode = black.Mode({TargetVersion.PY311}, line_length=LINE_LENGTH)
    return black.format_str(text, mode=mode)


def _overlong_statements(
    lines: list[str], skeleton: str
) -> Iterator[tuple[int, int, bool]]:
    """The line range of each statement to split, and whether a block follows it."""
    # black measures columns, and a character outside ASCII may take two.
    overlong = [
        number
        for number, line in enumerate(lines)
        if len(line) > LINE_LENGTH or not line.isascii()
    ]
    if not overlong:
        return
    bare_lines = skeleton.split("\n")
    opened = map(str.count, bare_lines, repeat("("))
    closed = map(str.count, bare_lines, repeat(")"))
    depth_before = [0, *accumulate(map(sub, opened, closed))]
    end = 0
    for start in overlong:
        if start < end:
            continue
        end = depth_before.index(0, start + 1)
        while depth_before[start]:
            start -= 1
        statement = "".join(bare_lines[start:end])
        # black would move a statement that a user has indented otherwise.
        if not _NOTHING_TO_SPLIT.fullmatch(statement) and _INDENTED.match(lines[start]):
            yield start, end, statement.rstrip().endswith(":")


def _skeleton(text: str) -> str | None:
    """The same lines, with no comments and no bracket but real, round ones."""
    parts = _CODE_THEN_TEXT.findall(text)
    if any(hidden in _TRIPLE_QUOTES for _, hidden in parts):
        return None  # A string is left open.
    bare = "".join([code + _blank(hidden) for code, hidden in parts])
    return bare.translate(_ONE_KIND_OF_BRACKET)


def _blank(text: str) -> str:
    """Nothing for a comment, a quote for a string, in brackets if it spans lines."""
    if not text or text[0] == "#":
        return ""
    return '("' + "\n" * text.count("\n") + ")" if "\n" in text else '"'


def _format_statement(statement: str, opens_block: bool) -> str:
    """Give black the statement inside the least code that makes it a module."""
    depth = (len(statement) - len(statement.lstrip(" "))) // len(INDENT)
    indent = INDENT * depth
    keyword = _FIRST_WORD.findall(statement)[0] if opens_block else ""
    before = [f"{INDENT * level}if _:" for level in range(depth)]
    after = [f"{indent}{INDENT}pass"] if opens_block else []
    if keyword in ("elif", "else"):
        before += [f"{indent}if _:", *after]
    elif keyword in ("except", "finally"):
        before += [f"{indent}try:", *after]
    elif keyword == "try":
        after += [f"{indent}finally:", *after]
    elif keyword == "case":
        before[-1] = before[-1].replace("if", "match")
    elif keyword == "match":
        after = [f"{indent}{INDENT}case _:", f"{indent}{INDENT * 2}pass"]
    elif statement.startswith("@", len(indent)):
        after = [f"{indent}def _():", f"{indent}{INDENT}pass"]
    module = format_with_black("\n".join([*before, statement, *after, ""]))
    return "\n".join(module.split("\n")[len(before) : -len(after) - 1]).strip("\n")

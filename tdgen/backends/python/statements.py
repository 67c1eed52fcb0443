"""Writing the statements of parsers and printers, with MLIR's rules for spaces."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile

from tdgen.backends.python import code
from tdgen.cpp.python import quote
from tdgen.ods.format_tree import Element, Format, Group, Literal, Whitespace, walk


class Statements:
    """The body of a method. Runs of literal text become one statement."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._depth = 0
        self._text = ""
        self._literals: list[str] = []

    def add(self, line: str) -> None:
        self._flush()
        self._lines.append(code.INDENT * self._depth + line)

    def call(self, function: str, *arguments: str) -> None:
        for line in code.call(function, arguments, code.METHOD_BODY + self._depth):
            self.add(line)

    def text(self, text: str) -> None:
        """Print `text`."""
        self._text += text

    def literal(self, text: str) -> None:
        """Read `text`."""
        self._literals.append(text)

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.add(head + ":")
        start = len(self._lines)
        self._depth += 1
        yield
        self._flush()
        if len(self._lines) == start:
            self.add("pass")
        self._depth -= 1

    def lines(self) -> list[str]:
        self._flush()
        return self._lines

    def _flush(self) -> None:
        text, literals, self._text, self._literals = self._text, self._literals, "", []
        if text:
            self.call("p.text", quote(text))
        if literals:
            self.call("p.literal", *code.quoted(literals))


class Spacing:
    """Where a printer puts spaces. It is decided once, whatever branches are taken."""

    def __init__(self) -> None:
        self._wants_space = True
        self.after_punctuation = False

    def literal(self, text: str) -> str:
        closes = ">)}]," if self.after_punctuation else "<>(){}[],"
        is_tight = len(text) == 1 and text in closes
        spaced = " " * (self._wants_space and not is_tight) + text
        self._wants_space = len(text) > 1 or text not in "<({["
        self.after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return spaced

    def whitespace(self, text: str) -> str:
        if text != "\n":
            self._wants_space, self.after_punctuation = False, not text
        return text

    def value(self) -> str:
        space = " " * (self._wants_space or not self.after_punctuation)
        self._wants_space, self.after_punctuation = True, False
        return space


def lookahead(group: Group, following: Sequence[Element]) -> list[str]:
    """The literals that open a group, if the first alone would not tell it apart."""
    solid: Format = tuple(e for e in group.then if not isinstance(e, Whitespace))
    leading = takewhile(lambda element: isinstance(element, Literal), solid)
    texts = [element.text for element in leading if isinstance(element, Literal)]
    return texts if len(texts) > 1 and solid[0] in walk(following) else []

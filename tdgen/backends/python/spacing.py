"""MLIR's rules for the spaces and literals of a format."""

from collections.abc import Sequence
from itertools import takewhile

from tdgen.backends.python.ops.op_views import PrintText
from tdgen.ods.format_tree import Element, Format, Group, Literal, Whitespace, walk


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


def joined_texts(steps: list[object]) -> list[object]:
    joined: list[object] = []
    for step in steps:
        if isinstance(step, PrintText):
            if joined and isinstance(last := joined[-1], PrintText):
                joined[-1] = PrintText(last.text + step.text)
                continue
            if not step.text:
                continue
        joined.append(step)
    return joined

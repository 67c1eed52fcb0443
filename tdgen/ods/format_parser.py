"""The text of an `assemblyFormat`, read into a tree."""

import re
from dataclasses import replace
from functools import cache

from tdgen.diagnostics import Diagnostic, did_you_mean
from tdgen.ods.format_tree import (
    Clauses,
    Cpp,
    Custom,
    Directive,
    Element,
    Format,
    Group,
    Literal,
    Variable,
    Whitespace,
)

_TOKEN = re.compile(r'`[^`]*`|"(?:[^"\\]|\\.)*"|\$\w+|[A-Za-z_][\w-]*|\S', re.ASCII)
_KEYWORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_PUNCTUATION = {*"_:,=<>()[]{}?+*-|/", "->", "..."}
_WHITESPACE = {"": "", " ": " ", "\\n": "\n"}
# The number of arguments that each directive takes; None means one or more.
_DIRECTIVES = {
    **dict.fromkeys(("attr-dict", "attr-dict-with-keyword", "prop-dict", "params"), 0),
    **dict.fromkeys(("operands", "results", "regions", "successors"), 0),
    **{"type": 1, "ref": 1, "qualified": 1, "functional-type": 2, "struct": None},
}
_MAX_DEPTH = 40


class FormatError(Exception):
    """A mistake at `offset` in a format string."""

    def __init__(self, message: str, offset: int, *notes: Diagnostic) -> None:
        super().__init__(message)
        self.offset = offset
        self.notes = notes


@cache
def parse_format(text: str) -> Format:
    return _Parser(text).elements_until("")


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = [(match[0], match.start()) for match in _TOKEN.finditer(text)]
        self.tokens.append(("", len(text.rstrip())))
        self.at = 0
        self.depth = 0

    @property
    def token(self) -> str:
        return self.tokens[self.at][0]

    @property
    def offset(self) -> int:
        return self.tokens[self.at][1]

    def accept(self, token: str) -> bool:
        found = self.token == token
        self.at += found
        return found

    def expect(self, token: str, where: str) -> None:
        if not self.accept(token):
            raise FormatError(f"expected '{token}' {where}", self.offset)

    def elements_until(self, *ends: str) -> Format:
        elements = []
        while self.token not in ends:
            elements.append(self.element())
        return tuple(elements)

    def element(self) -> Element:
        token, offset = self.token, self.offset
        if token == "`":
            raise FormatError("unexpected end of file in literal", offset)
        if not (token == "(" or len(token) > 1 or token.isalpha()):
            raise FormatError(
                "expected literal, variable, directive, or optional group", offset
            )
        self.at += 1
        if token[0] == "`":
            return _literal(token[1:-1], offset)
        if token[0] == "$":
            return Variable(token[1:], offset=offset)
        if token[0] == '"':
            return Cpp(re.sub(r'\\(["\\])', r"\1", token[1:-1]), offset=offset)
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise FormatError(f"format is nested more than {_MAX_DEPTH} deep", offset)
        element = self.group(offset) if token == "(" else self.directive(token, offset)
        self.depth -= 1
        return element

    def directive(self, name: str, offset: int) -> Element:
        if name == "custom":
            return self.custom(offset)
        if name == "oilist":
            return self.clauses(offset)
        if name not in _DIRECTIVES:
            near = did_you_mean(name, [*_DIRECTIVES, "custom", "oilist"])
            raise FormatError(f"unknown directive '{name}'", offset, *near)
        count = _DIRECTIVES[name]
        arguments = () if count == 0 else self.arguments()
        if count and len(arguments) != count:
            plural = "s" * (count > 1)
            raise FormatError(f"'{name}' takes {count} argument{plural}", offset)
        if name != "qualified":
            return Directive(name, arguments, offset=offset)
        if not isinstance(inner := arguments[0], Variable | Directive):
            raise FormatError(
                "'qualified' directive expects an attribute or a `type` directive",
                offset,
            )
        return replace(inner, qualified=True)

    def arguments(self) -> Format:
        self.expect("(", "before argument list")
        found = [self.element()]
        while self.accept(","):
            found.append(self.element())
        self.expect(")", "after argument list")
        return tuple(found)

    def custom(self, offset: int) -> Custom:
        self.expect("<", "before custom directive name")
        name = self.token
        if not name.isidentifier():
            raise FormatError("expected custom directive name identifier", self.offset)
        self.at += 1
        self.expect(">", "after custom directive name")
        return Custom(name, self.arguments(), offset=offset)

    def clauses(self, offset: int) -> Clauses:
        self.expect("(", "before oilist argument list")
        found: list[Format] = []
        while not found or self.accept("|"):
            start = self.offset
            clause = self.elements_until("|", ")", "")
            if not clause or not isinstance(clause[0], Literal):
                raise FormatError("expected literal to start an oilist clause", start)
            found.append(clause)
        self.expect(")", "after oilist argument list")
        return Clauses(tuple(found), offset=offset)

    def group(self, offset: int) -> Group:
        anchors: list[Element] = []
        then = self.branch(anchors)
        inverted = not anchors
        otherwise: Format = ()
        if self.accept(":"):
            self.expect("(", "to start else branch of optional group")
            otherwise = self.branch(anchors)
        self.expect("?", "after optional group")
        if not anchors:
            raise FormatError("optional group has no anchor element", offset)
        return Group(then, otherwise, anchors[0], inverted, offset=offset)

    def branch(self, anchors: list[Element]) -> Format:
        elements = []
        while not self.accept(")"):
            elements.append(self.element())
            if self.token == "^" and anchors:
                raise FormatError(
                    "only one element can be marked as the anchor of an optional group",
                    self.offset,
                )
            if self.accept("^"):
                anchors.append(elements[-1])
        return tuple(elements)


def _literal(text: str, offset: int) -> Element:
    if text in _WHITESPACE:
        return Whitespace(_WHITESPACE[text], offset=offset)
    if text not in _PUNCTUATION and not _KEYWORD.fullmatch(text):
        raise FormatError(
            f"expected valid literal but got '{text}': a literal is one keyword or "
            "one punctuation mark",
            offset,
        )
    return Literal(text, offset=offset)

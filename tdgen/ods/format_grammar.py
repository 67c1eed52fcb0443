"""The language of an `assemblyFormat`, as a pyparsing grammar.

`-` commits to a rule, and the name of what is missing after it completes the message.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import Any

import pyparsing as pp
from pyparsing import Opt, ParserElement

from tdgen.diagnostics import did_you_mean
from tdgen.ods.format_tree import (
    Clauses,
    Cpp,
    Custom,
    Directive,
    Element,
    Format,
    FormatError,
    Group,
    Literal,
    UnknownDirective,
    Variable,
    Whitespace,
)

_LITERAL, _STRING = "`[^`]*`", r'"(?:[^"\\]|\\.)*"'
_KEYWORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_PUNCTUATION = {*"_:,=<>()[]{}?+*-|/", "->", "..."}
_WHITESPACE = {"": "", " ": " ", "\\n": "\n"}
_BARE = (
    *("attr-dict", "attr-dict-with-keyword", "prop-dict", "params"),
    *("operands", "results", "regions", "successors"),
)
# The number of arguments that each other directive takes; 0 means one or more.
_COUNTS = {
    "type": 1,
    "ref": 1,
    "qualified": 1,
    "enum": 1,
    "functional-type": 2,
    "struct": 0,
}
_ELEMENT = "literal, variable, directive, or optional group"
_MAX_DEPTH = 40


def parse_format(text: str) -> Format:
    depth = 0
    for token in re.finditer(f"{_LITERAL}|{_STRING}|[()]", text):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth > _MAX_DEPTH:
            message = f"format is nested more than {_MAX_DEPTH} deep"
            raise FormatError(message, token.start())
    try:
        return tuple(_grammar().parse_string(text.rstrip()))
    except pp.ParseBaseException as mismatch:
        message = "expected " + mismatch.msg.removeprefix("Expected ")
        raise FormatError(message, mismatch.loc) from None


@cache
def _grammar() -> ParserElement:
    element = pp.Forward()
    literal = _node(_terminal(_LITERAL + "?").set_name("a literal"), _literal)
    # Most elements are these two, and each alternative that fails costs an exception.
    literal_or_variable = _node(_terminal(rf"{_LITERAL}?|\$\w+"), _leaf)
    cpp = _node(_terminal(_STRING), _cpp)

    listed = element - (_mark(",") - element)[...]
    arguments = _tuple(
        _mark("(", "before argument list") - listed - _mark(")", "after argument list")
    )
    name = _terminal(r"[A-Za-z_]\w*+(?!-)").set_name("custom directive name identifier")
    custom = (
        _word("custom").suppress()
        - _mark("<", "before custom directive name")
        - name
        - _mark(">", "after custom directive name")
        - arguments
    )

    clause = _node((_terminal(r"(?=[^|)\s])").suppress() - element)[...], _clause)
    separator = _mark("<") - literal - _mark(">", "after oilist separator")
    oilist = (
        _word("oilist").suppress()
        - Opt(separator, None)
        - _mark("(", "before oilist argument list")
        - (clause + (_mark("|") - clause)[...])
        - _mark(")", "after oilist argument list")
    )

    anchor = _node(pp.Literal("^"), lambda at, _: at)
    branch = _tuple((element + Opt(anchor))[...] - _mark(")"))
    otherwise = (
        _mark(":") - _mark("(", "to start else branch of optional group") - branch
    )
    group = (
        _mark("(") - branch - Opt(otherwise, ()) - _mark("?", "after optional group")
    )

    element <<= (
        literal_or_variable
        | _node(_word(*_BARE), lambda at, word: Directive(word, offset=at))
        | _node(_word(*_COUNTS) - arguments, _directive)
        | _node(group, _group)
        | _node(custom, lambda at, word, given: Custom(word, given, offset=at))
        | _node(oilist, _clauses)
        | cpp
        | _node(_terminal(r"[A-Za-z_][\w-]*"), _unknown)
    ).set_name(_ELEMENT)
    element.set_name(_ELEMENT)
    return pp.And([element[...], pp.StringEnd().set_name(_ELEMENT)]).parse_with_tabs()


def _terminal(pattern: str) -> ParserElement:
    return pp.Regex(pattern, re.ASCII)


def _word(*words: str) -> ParserElement:
    return _terminal(rf"(?:{'|'.join(words)})(?![\w-])")


def _mark(token: str, where: str = "") -> ParserElement:
    """Without `where`, another element could stand in its place."""
    name = f"'{token}' {where}" if where else _ELEMENT
    return pp.Suppress(pp.Literal(token).set_name(name))


def _node(rule: ParserElement, make: Callable[..., Any]) -> ParserElement:
    """`make` gets the rule's offset and what it has read."""
    return rule.set_parse_action(lambda text, at, found: [make(at, *found)])


def _tuple(rule: ParserElement) -> ParserElement:
    return _node(rule, lambda at, *found: found)


def _leaf(at: int, token: str) -> Element:
    return Variable(token[1:], offset=at) if token[0] == "$" else _literal(at, token)


def _literal(at: int, token: str) -> Element:
    if len(token) < 2 or token[-1] != "`":
        raise FormatError("unexpected end of file in literal", at)
    if (text := token[1:-1]) in _WHITESPACE:
        return Whitespace(_WHITESPACE[text], offset=at)
    if text not in _PUNCTUATION and not _KEYWORD.fullmatch(text):
        raise FormatError(
            f"expected valid literal but got '{text}': a literal is one keyword or "
            "one punctuation mark",
            at,
        )
    return Literal(text, offset=at)


def _cpp(at: int, token: str) -> Cpp:
    return Cpp(re.sub(r'\\(["\\])', r"\1", token[1:-1]), offset=at)


def _directive(at: int, name: str, arguments: Format) -> Element:
    count, inner = _COUNTS[name], arguments[0]
    if count and len(arguments) != count:
        raise FormatError(f"'{name}' takes {count} argument{'s' * (count > 1)}", at)
    if name == "enum":
        if not isinstance(inner, Variable):
            raise FormatError("'enum' directive expects an enum attribute", at)
        return replace(inner, is_bare_enum=True)
    if name != "qualified":
        return Directive(name, arguments, offset=at)
    if not isinstance(inner, Variable | Directive):
        message = "'qualified' directive expects an attribute or a `type` directive"
        raise FormatError(message, at)
    return replace(inner, qualified=True)


def _unknown(at: int, name: str) -> None:
    known = [*_BARE, *_COUNTS, "custom", "oilist"]
    # Only a slip of the keyboard is certain to be a mistake.
    if any(
        abs(len(name) - len(word)) < 2
        for word in get_close_matches(name, known, 1, 0.75)
    ):
        raise FormatError(f"unknown directive '{name}'", at, *did_you_mean(name, known))
    raise UnknownDirective(name)


def _clause(at: int, *elements: Element) -> Format:
    if not elements or not isinstance(elements[0], Literal):
        at = elements[0].offset if elements else at
        raise FormatError("expected literal to start an oilist clause", at)
    return elements


def _clauses(at: int, separator: Element | None, *clauses: Format) -> Clauses:
    if separator and not isinstance(separator, Literal):
        raise FormatError("an oilist separator cannot be whitespace", separator.offset)
    return Clauses(
        clauses, separator.text if isinstance(separator, Literal) else "", offset=at
    )


def _group(at: int, *branches: tuple[Element | int, ...]) -> Group:
    """A number in a branch is the offset of a `^`."""
    anchors = [
        (mark, branch[index - 1], bool(side))
        for side, branch in enumerate(branches)
        for index, mark in enumerate(branch)
        if isinstance(mark, int)
    ]
    if not anchors:
        raise FormatError("optional group has no anchor element", at)
    if anchors[1:]:
        message = "only one element can be marked as the anchor of an optional group"
        raise FormatError(message, anchors[1][0])
    _, anchor, inverted = anchors[0]
    assert isinstance(anchor, Element)
    then, otherwise = (tuple(e for e in b if isinstance(e, Element)) for b in branches)
    return Group(then, otherwise, anchor, inverted, offset=at)

"""The statements of TableGen, as a pyparsing grammar that never backtracks.

The first token picks each rule, so the first mismatch is the real mistake and is
raised at once. Every element consumes the blanks and comments after it.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import pyparsing as pp

from tdgen.tablegen import limits
from tdgen.tablegen.syntax import BadSyntax, Node
from tdgen.tablegen.value_grammar import KEYWORDS, TOKEN, TRIVIA, Reader, expected

_Parsed = tuple[int, Any]
_TRIVIA = re.compile(TRIVIA)
_TYPE_WORDS = ("bit", "bits", "code", "dag", "int", "list", "string")


def parse(text: str) -> tuple[Node, ...]:
    """The statements in preprocessed `text`. Raises `BadSyntax`."""
    statements: tuple[Node, ...] = _grammar().parse_string(text)[0]
    _check_nesting(statements)
    return statements


def _skip(text: str, at: int) -> int:
    found = _TRIVIA.match(text, at)
    return found.end() if found else at


def _peek(text: str, at: int) -> str:
    found = TOKEN.match(text, at)
    return found[found.lastgroup or 0] if found else ""


class _Element(pp.Token):
    def __init__(self) -> None:
        super().__init__()
        self.callPreparse = False
        self.mayIndexError = False

    def _generateDefaultName(self) -> str:
        return type(self).__name__


class _Mark(_Element):
    """Punctuation or a keyword that must come next. It yields nothing."""

    def __init__(self, token: str, what: str = "") -> None:
        super().__init__()
        self.token = token
        self.what = what or f"'{token}'"

    def parseImpl(self, text: str, at: int, do_actions: bool = True) -> _Parsed:
        found = TOKEN.match(text, at)
        if not found or found[found.lastgroup or 0] != self.token:
            raise expected(self.what, text, at)
        return found.end(), []


class _Read(_Element):
    """Whatever one method of the value reader reads."""

    def __init__(self, read: Callable[[Reader], object]) -> None:
        super().__init__()
        self.read = read

    def parseImpl(self, text: str, at: int, do_actions: bool = True) -> _Parsed:
        reader = Reader(text, at)
        node = self.read(reader)
        return reader.at, [node]


class _Switch(_Element):
    """The rule that the next token selects; with none, `default` and no text."""

    def __init__(
        self,
        rules: Mapping[str, pp.ParserElement],
        otherwise: pp.ParserElement | None = None,
        default: object = None,
    ) -> None:
        super().__init__()
        self.rules = rules
        self.otherwise = otherwise
        self.default = default

    def parseImpl(self, text: str, at: int, do_actions: bool = True) -> _Parsed:
        rule = self.rules.get(_peek(text, at), self.otherwise)
        if rule is None:
            return at, [self.default]
        return rule.parseImpl(text, at)


class _Many(_Element):
    """A tuple of items: up to `closer`, or for as long as commas join them."""

    def __init__(self, item: pp.ParserElement, closer: str | None = None) -> None:
        super().__init__()
        self.item = item
        self.closer = closer

    def parseImpl(self, text: str, at: int, do_actions: bool = True) -> _Parsed:
        items: list[Node] = []
        at = _skip(text, at)
        while self.closer is None or _peek(text, at) != self.closer:
            if at == len(text) and self.closer:
                raise expected(f"'{self.closer}'", text, at)
            at, found = self.item.parseImpl(text, at)
            items.extend(found)
            if self.closer is None:
                if not text.startswith(",", at):
                    break
                at = _skip(text, at + 1)
        return at, [tuple(items)]


class _Node(_Element):
    """A syntax node made of what `rule` yields, placed after any `keyword`."""

    def __init__(self, kind: str, rule: pp.ParserElement, keyword: str = "") -> None:
        super().__init__()
        self.kind = kind
        self.keyword = keyword
        rule.streamline()
        self.parts = rule.exprs if isinstance(rule, pp.And) else [rule]

    def parseImpl(self, text: str, at: int, do_actions: bool = True) -> _Parsed:
        if self.keyword:
            at = _skip(text, at + len(self.keyword))
        node = [self.kind, at]
        try:
            for part in self.parts:
                at, found = part.parseImpl(text, at)
                node.extend(found)
        except RecursionError:
            raise _too_deep(at) from None
        return at, [tuple(node)]


def _too_deep(at: int) -> BadSyntax:
    return BadSyntax(limits.exceeded("nesting", limits.NESTING).message, at)


def _check_nesting(statements: tuple[Node, ...], depth: int = 1) -> None:
    for node in statements:
        if depth > limits.NESTING:
            raise _too_deep(node[1])
        if node[0] in ("block", "defset", "multiclass"):
            _check_nesting(node[-1] or (), depth + (node[0] != "block"))
        elif node[0] in ("foreach", "let_in"):
            _check_nesting(node[-1:], depth + 1)
        elif node[0] == "if":
            _check_nesting(tuple(filter(None, node[3:])), depth + 1)


def _name(what: str) -> _Read:
    return _Read(lambda reader: reader.name(what))


def _refuse(what: str) -> _Read:
    def refuse(reader: Reader) -> None:
        raise reader.expected(what)

    return _Read(refuse)


def _record_name(reader: Reader) -> Node | None:
    return None if reader.token in (":", ";", "{") else reader.value(is_name=True)


def _declaration(reader: Reader) -> Node:
    is_field = reader.accept("field")
    if reader.token not in _TYPE_WORDS and (
        reader.kind != "name" or reader.token in KEYWORDS
    ):
        raise reader.expected("a type")
    type_node = reader.type()
    at, name = reader.at, reader.name("a name to declare")
    value = reader.value() if reader.accept("=") else None
    return ("declare", at, is_field, type_node, name, value)


def _let_mode(reader: Reader) -> str:
    mode = reader.token
    if mode in ("append", "prepend") and Reader(reader.text, reader.end).kind == "name":
        reader.advance()
        return mode
    return ""


def _no_semicolon(reader: Reader) -> None:
    if reader.token == ";":
        raise BadSyntax("a body in braces does not end with ';'", reader.at)


@cache
def _grammar() -> pp.ParserElement:
    def optional(opener: str, rule: pp.ParserElement, default: object) -> _Switch:
        return _Switch({opener: _Mark(opener) + rule}, default=default)

    def keyword(word: str, rule: pp.ParserElement) -> _Node:
        return _Node(word, rule, keyword=word)

    def let(opener: str, closer: str) -> pp.ParserElement:
        openers = {"{": "}", opener: closer}
        ranges = {o: _Read(lambda r, c=c: r.ranges(c)) for o, c in openers.items()}  # type: ignore[misc]
        name = _Read(_let_mode) + _name("a field name")
        return name + _Switch(ranges, default=()) + equals + value

    def body_of(items: pp.ParserElement, default: object) -> _Switch:
        closed = _Mark("{") + _Many(items, "}") + _Mark("}")
        closed += _Switch({";": _Read(_no_semicolon)}).suppress()
        empty = semicolon + _Switch({}, default=default)
        return _Switch({"{": closed, ";": empty}, _refuse("'{' or ';'"))

    equals, semicolon = _Mark("="), _Mark(";")
    value, type_ = _Read(Reader.value), _Read(Reader.type)
    declaration, record_name = _Read(_declaration), _Read(_record_name)
    parameters = optional("<", _Many(declaration) + _Mark(">", "',' or '>'"), ())
    parents = _Many(_Read(Reader.parent))
    heritage = optional(":", parents, ())

    anywhere = {
        "assert": keyword("assert", value + _Mark(",") + value + semicolon),
        "defvar": keyword("defvar", _name("a name") + equals + value + semicolon),
        "dump": keyword("dump", value + semicolon),
    }
    body_rules = {**anywhere, "let": keyword("let", let("{", "}") + semicolon)}
    body = body_of(_Switch(body_rules, declaration + semicolon), ())

    rules: dict[str, pp.ParserElement] = dict(anywhere)
    statement = _Switch(rules, _refuse("a statement such as 'class' or 'def'"))
    braced = _Mark("{") + _Many(statement, "}") + _Mark("}")
    block = _Switch({"{": _Node("block", braced)}, statement)
    iterated = _Switch(
        {"{": _Read(lambda reader: reader.ranges("}")) + _Switch({}, default=True)},
        _Read(lambda reader: (reader.range(),)) + _Switch({}, default=False),
    )
    class_head = _name("a class name") + parameters + heritage
    statements = {
        "class": class_head + body,
        "multiclass": class_head + body_of(statement, None),
        "def": record_name + heritage + body,
        "defm": record_name + _Mark(":") + parents + semicolon,
        "defset": type_ + _name("a name") + equals + braced,
        "deftype": _name("a type name") + equals + type_ + semicolon,
        "foreach": _name("a loop variable") + equals + iterated + _Mark("in") + block,
        "if": value + _Mark("then") + block + optional("else", block, None),
    }
    rules.update({word: keyword(word, rule) for word, rule in statements.items()})
    lets = _Many(_Node("let", let("<", ">")))
    rules["let"] = _Node("let_in", lets + _Mark("in", "',' or 'in'") + block, "let")
    return _Many(statement, "").parse_with_tabs()

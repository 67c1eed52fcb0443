"""The statements of TableGen, as a pyparsing grammar. syntax.py shows their nodes.

`-` commits to a rule, so the first mismatch is the real mistake. The terminals are
those of the value reader, and each consumes the blanks and comments after it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import pyparsing as pp
from pyparsing import Opt, ParserElement

from tdgen.tablegen import limits
from tdgen.tablegen.syntax import BadSyntax, Node
from tdgen.tablegen.value_grammar import TRIVIA, Reader, expected

_Parsed = tuple[int, Any]
_Step = Callable[[Reader, list[object]], None]
_RARE = ("assert", "defvar", "dump")
_NO_MEMBER = ("", "}", *_RARE)
_STATEMENT = "a statement such as 'class' or 'def'"


def parse(text: str) -> tuple[Node, ...]:
    """The statements in preprocessed `text`. Raises `BadSyntax`."""
    try:
        return tuple(_grammar().parse_string(text))
    except pp.ParseBaseException as mismatch:
        what = mismatch.msg.removeprefix("Expected ")
        raise expected(what, text, mismatch.loc) from None


@cache
def _grammar() -> ParserElement:
    comma, colon, equals, semicolon = map(_mark, ",:=;")
    value, type_, parents = map(_read, (Reader.value, Reader.type, Reader.parents))
    record_name, target = _read(Reader.record_name), _read(Reader.let_target)
    declaration, loop_items = _read(Reader.declaration), _read(Reader.loop_items)

    assert_ = _keyword("assert") - value - comma - value - semicolon
    defvar = _keyword("defvar") - _name("a name") - equals - value - semicolon
    dump = _keyword("dump") - value - semicolon
    let = _keyword("let") - target - equals - value - semicolon
    member = _Run(starts=lambda token: token not in _NO_MEMBER)
    rare = _Run(starts=_RARE.__contains__) + _tuple(defvar | assert_ | dump)
    item = _ByToken(_tuple(let) | member - declaration - semicolon | rare)
    body = _body(item, if_none=())

    statement = _Nested()
    statement.set_name(_STATEMENT)
    statements = _braced(statement)
    block = (_tuple(_start("block") + statements) | statement).set_name(_STATEMENT)
    parameters = _mark("<") - _listed(declaration) - _mark(">", "',' or '>'")
    heritage = _or_else(colon - parents, ())
    head = _name("a class name") - Opt(parameters, ()) - heritage
    loop = _name("a loop variable") - equals - loop_items
    lets = _listed(_tuple(_start("let") - target - equals - value))
    otherwise = Opt(_mark("else") - block, None)

    choice = _ByToken(
        _keyword("def") - record_name - heritage - body
        | _keyword("class") - head - body
        | _keyword("let", "let_in") - lets - _mark("in", "',' or 'in'") - block
        | _keyword("defm") - record_name - colon - parents - semicolon
        | _keyword("multiclass") - head - _body(statement, if_none=None)
        | _keyword("defset") - type_ - _name("a name") - equals - statements
        | _keyword("deftype") - _name("a type name") - equals - type_ - semicolon
        | _keyword("foreach") - loop - _mark("in") - block
        | _keyword("if") - value - _mark("then") - block - otherwise
        | defvar
        | assert_
        | dump
    )
    statement << _tuple(choice).set_name(_STATEMENT)
    blanks = pp.Regex(TRIVIA).leave_whitespace().suppress()
    file: ParserElement = blanks + statement[...] - _mark("", _STATEMENT)
    return file.parse_with_tabs()


def _tuple(rule: ParserElement) -> ParserElement:
    if not isinstance(rule, _Run):
        return rule.set_parse_action(lambda text, at, found: [tuple(found)])

    def step(reader: Reader, found: list[object]) -> None:
        found.append(tuple(rule.read(reader)))

    return _Run(step, starts=rule.starts).set_name(rule.name)


def _or_else(rule: ParserElement, default: object) -> ParserElement:
    """`Opt` for a run of terminals, which can still fuse with its neighbours."""
    assert isinstance(rule, _Run)

    def step(reader: Reader, found: list[object]) -> None:
        found += rule.read(reader) if rule.starts(reader.token) else [default]

    return _Run(step)


def _listed(item: ParserElement) -> ParserElement:
    return _tuple(item + (_mark(",") - item)[...])


def _body(item: ParserElement, if_none: object) -> ParserElement:
    def no_semicolon(reader: Reader, found: list[object]) -> None:
        if reader.token == ";":
            raise BadSyntax("a body in braces does not end with ';'", reader.at)

    absent = _mark(";") - _read(lambda reader: if_none)
    return _ByToken(absent | _braced(item, no_semicolon)).set_name("'{' or ';'")


def _braced(item: ParserElement, *after: _Step) -> ParserElement:
    def close(reader: Reader, found: list[object]) -> None:
        reader.expect("}", reader.token and _STATEMENT)

    return _mark("{") - _tuple(item[...]) - _Run(close, *after)


def _mark(token: str, what: str = "") -> ParserElement:
    """Punctuation or a keyword that yields nothing. The empty one ends the text."""
    what = what or f"'{token}'"

    def step(reader: Reader, found: list[object]) -> None:
        if reader.token != token:
            raise reader.expected(what)
        reader.advance()

    return _Run(step, starts=token.__eq__).set_name(what)


def _keyword(word: str, kind: str = "") -> ParserElement:
    def step(reader: Reader, found: list[object]) -> None:
        reader.advance()
        found += kind or word, reader.at

    return _Run(step, starts=word.__eq__)


def _start(kind: str) -> ParserElement:
    return _Run(lambda reader, found: found.extend((kind, reader.at)))


def _name(what: str) -> ParserElement:
    return _read(lambda reader: reader.name(what))


def _read(read: Callable[[Reader], object]) -> ParserElement:
    return _Run(lambda reader, found: found.append(read(reader)))


class _Run(pp.Token):
    """Terminals, as steps of a `Reader`. Once the run starts, a mismatch is final.

    Neighbours fuse into one run, since each element costs pyparsing microseconds.
    """

    # The last run left it on the token that the next one needs.
    reader = Reader("", 0)

    def __init__(
        self, *steps: _Step, starts: Callable[[str], bool] = lambda token: True
    ):
        super().__init__()
        self.set_name("a token").leave_whitespace()
        self.mayIndexError = self.callPreparse = False
        self.steps, self.starts = steps, starts

    def __sub__(self, other: Any) -> ParserElement:
        if not isinstance(other, _Run):
            return super().__sub__(other)
        return _Run(*self.steps, *other.steps, starts=self.starts).set_name(self.name)

    def parseImpl(self, text: str, at: int, do_actions: bool = True) -> _Parsed:
        reader = self.reader_at(text, at)
        if not self.starts(reader.token):
            raise pp.ParseException(text, at, self.errmsg, self)
        found = self.read(reader)
        return reader.at, found

    @staticmethod
    def reader_at(text: str, at: int) -> Reader:
        reader = _Run.reader
        if reader.at != at or reader.text is not text or reader.depth:
            reader = _Run.reader = Reader(text, at)
        return reader

    def read(self, reader: Reader) -> list[object]:
        found: list[object] = []
        for step in self.steps:
            step(reader, found)
        return found


class _ByToken(pp.MatchFirst):
    """Alternatives that the next token chooses among.

    Trying each in turn raises, and leaves cycles behind while the collector is off.
    """

    def __init__(self, alternatives: Any) -> None:
        super().__init__(alternatives.streamline().exprs)
        self.callPreparse = False
        self.choices = [(_opening(rule).starts, rule) for rule in self.exprs]

    def parseImpl(self, text: str, at: int, do_actions: bool = True) -> _Parsed:
        token = _Run.reader_at(text, at).token
        for starts, rule in self.choices:
            if starts(token):
                return rule._parse(text, at, do_actions)
        raise pp.ParseException(text, at, self.errmsg, self)


def _opening(rule: Any) -> _Run:
    return rule if isinstance(rule, _Run) else _opening(rule.exprs[0])


class _Nested(pp.Forward):
    depth = 0

    def parseImpl(self, text: str, at: int, do_actions: bool = True) -> _Parsed:
        if self.depth >= limits.NESTING:
            raise BadSyntax(limits.exceeded("nesting", limits.NESTING).message, at)
        self.depth += 1
        try:
            return super().parseImpl(text, at, do_actions)
        finally:
            self.depth -= 1

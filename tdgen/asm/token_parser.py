"""xDSL's token-level parser methods, with the same meaning and less overhead."""

import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

from xdsl.context import Context
from xdsl.parser import Parser
from xdsl.parser.generic_parser import ParserState
from xdsl.utils.lexer import Input
from xdsl.utils.mlir_lexer import MLIRTokenKind, PunctuationSpelling

from tdgen.asm.lexer import STRING, Lexer, Token, string_bytes
from tdgen.diagnostics import Source

T = TypeVar("T")

_BRACKET = re.compile(STRING + r'|->|[<>(){}\[\]"]')
_CLOSER = {"<": ">", "(": ")", "[": "]", "{": "}"}
_BARE = MLIRTokenKind.BARE_IDENT
_STRING = MLIRTokenKind.STRING_LIT
_INTEGER = MLIRTokenKind.INTEGER_LIT


class _State:
    """xDSL's `ParserState`, typed for our lexer."""

    def __init__(self, lexer: Lexer) -> None:
        self.lexer = lexer
        self.current_token = lexer.lex()
        self.dialect_stack = ["builtin"]


class TokenParser(Parser):
    def __init__(self, context: Context, source: Source, start: int, end: int) -> None:
        super().__init__(context, "")
        self.source = source
        self.scanner = Lexer(Input(source.text, source.path), start, end)
        self.state = _State(self.scanner)
        self._parser_state = cast(ParserState[MLIRTokenKind], self.state)

    @property
    def pos(self) -> int:
        return self.state.current_token.start

    @property
    def token(self) -> Token:
        return self.state.current_token

    def advance(self) -> Token:
        """Step over the current token and return it."""
        token = self.state.current_token
        self.state.current_token = self.scanner.lex()
        return token

    def jump(self, position: int) -> None:
        self.scanner.pos = position
        self.state.current_token = self.scanner.lex()

    def remembered(
        self, extent: re.Pattern[str], memo: dict[str, T], parse: Callable[[], T]
    ) -> T:
        """`parse()`, skipped when the text that `extent` matches here was seen before."""
        scanner = self.scanner
        match = extent.match(scanner.text, self.state.current_token.start, scanner.end)
        if match is None:
            return parse()
        value = memo.get(match[0])
        if value is not None:
            scanner.pos = match.end()
            self.state.current_token = scanner.lex()
            return value
        value = parse()
        if self.pos == Lexer(scanner.input, match.end(), scanner.end).lex().start:
            memo[match[0]] = value
        return value

    def _parse_optional_token(self, expected_kind: MLIRTokenKind) -> Any:
        token = self.state.current_token
        if token.kind is not expected_kind:
            return None
        self.state.current_token = self.scanner.lex()
        return token

    def parse_optional_characters(self, text: str) -> str | None:
        if self.state.current_token.text != text:
            return None
        self.state.current_token = self.scanner.lex()
        return text

    def parse_characters(self, text: str, context_msg: str = "") -> str:
        if self.state.current_token.text != text:
            self.raise_error(f"expected '{text}'{context_msg}")
        self.state.current_token = self.scanner.lex()
        return text

    def parse_optional_keyword(self, keyword: str) -> str | None:
        token = self.state.current_token
        if token.text != keyword or token.kind is not _BARE:
            return None
        self.state.current_token = self.scanner.lex()
        return keyword

    def parse_keyword(self, keyword: str, context_msg: str = "") -> str:
        return self.parse_characters(keyword, context_msg)

    def parse_optional_punctuation(
        self, punctuation: PunctuationSpelling
    ) -> PunctuationSpelling | None:
        if self.state.current_token.text != punctuation:
            return None
        self.state.current_token = self.scanner.lex()
        return punctuation

    def parse_punctuation(
        self, punctuation: PunctuationSpelling, context_msg: str = ""
    ) -> PunctuationSpelling:
        if self.state.current_token.text != punctuation:
            self.raise_error(f"expected '{punctuation}'{context_msg}")
        self.state.current_token = self.scanner.lex()
        return punctuation

    def parse_optional_integer(
        self, allow_boolean: bool = True, allow_negative: bool = True
    ) -> int | None:
        if self.state.current_token.kind is _INTEGER:
            return integer_value(self.advance().text)
        return super().parse_optional_integer(allow_boolean, allow_negative)

    def parse_optional_str_literal(self) -> str | None:
        if self.state.current_token.kind is not _STRING:
            return None
        text = self.advance().text
        plain = text.isascii() and "\\" not in text
        return text[1:-1] if plain else string_bytes(text).decode()

    def parse_optional_bytes_literal(self) -> bytes | None:
        if self.state.current_token.kind is not MLIRTokenKind.BYTES_LIT:
            return None
        return string_bytes(self.advance().text)

    def parse_list(
        self,
        delimiter: Parser.Delimiter,
        parse: Callable[[], T],
        separator: str = ",",
        context_msg: str = "",
    ) -> list[T]:
        brackets = delimiter._value_
        if brackets:
            self.parse_characters(brackets[0], context_msg)
            if self.parse_optional_characters(brackets[1]):
                return []
        items = [parse()]
        state = self.state
        while state.current_token.text == separator:
            state.current_token = self.scanner.lex()
            items.append(parse())
        if brackets:
            self.parse_characters(brackets[1], context_msg)
        return items


def integer_value(literal: str) -> int:
    return int(literal, 16 if literal.startswith("0x") else 10)


def end_of_brackets(parser: TokenParser, start: int) -> int:
    """The position just past the bracket that closes the one at `start`."""
    expected: list[str] = []
    for match in _BRACKET.finditer(parser.scanner.text, start, parser.scanner.end):
        text = match[0]
        if text in _CLOSER:
            expected.append(_CLOSER[text])
        elif len(text) == 1:
            if text != expected.pop():
                parser.raise_error(f"unbalanced '{text}'", match.start())
            if not expected:
                return match.end()
    return parser.raise_error(f"unbalanced '{parser.scanner.text[start]}'", start)

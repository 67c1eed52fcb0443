"""xDSL's token-level parser methods, with the same meaning and less overhead."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from decimal import Decimal
from itertools import chain, repeat
from typing import Any, NoReturn, TypeVar

from xdsl.context import Context
from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Input, Span
from xdsl.utils.mlir_lexer import MLIRToken, PunctuationSpelling

from tdgen.asm import lexer
from tdgen.asm.lexer import DIGITS, LETTERS, SHAPED_TYPES, STRING
from tdgen.diagnostics import Source
from tdgen.runtime.xdsl_private import OwnLexerParser

T = TypeVar("T")

_BRACKET = re.compile(STRING + r'|->|[<>(){}\[\]"]')
_CLOSER = {"<": ">", "(": ")", "[": "]", "{": "}"}


class TokenParser(OwnLexerParser):
    """Reads `source` from `start` to `end`, so a chunk keeps its place in the file.

    `ahead` is the next token, empty at the end, and `pos` is where it begins.
    """

    def __init__(self, context: Context, source: Source, start: int, end: int) -> None:
        super().__init__(context, Input(source.text, source.path))
        self.source = source
        self.text = source.text
        self.start, self.end = start, end
        self._tokens, self._starts = lexer.tokens(source.text, start, end)
        self._rest: Iterator[tuple[str, int]]
        self.jump(start)

    def advance(self) -> str:
        """Step over the next token and return it."""
        token = self.ahead
        self.ahead, self.pos = next(self._rest)
        return token

    def jump(self, position: int) -> None:
        """Go on from `position`, which may lie inside a token."""
        tokens, starts = self._tokens, self._starts
        index = bisect_left(starts, position)
        inside: Any = ()
        if index and position < (end := starts[index - 1] + len(tokens[index - 1])):
            inside = zip(*lexer.tokens(self.text, position, end), strict=True)
        later = zip(_from(tokens, index), _from(starts, index), strict=True)
        self._rest = chain(inside, later, repeat(("", self.end)))
        self.ahead, self.pos = next(self._rest)

    def step_inside(self) -> None:
        """If the next token is a compound one, go on with its parts."""
        head, start = lexer.head(self.ahead), self.pos
        if head and len(head) < len(self.ahead) and head != "-":
            self.jump(start + len(head))
            self._rest = chain([(self.ahead, self.pos)], self._rest)
            self.ahead, self.pos = head, start

    def find(self, token: str) -> Iterator[int]:
        """Where `token` stands, anywhere in the chunk."""
        pairs = zip(self._tokens, self._starts, strict=True)
        return (start for text, start in pairs if text == token)

    @property
    def token(self) -> MLIRToken:
        self.step_inside()
        kind = lexer.kind(self.ahead) or self.raise_error("")
        return MLIRToken(kind, Span(self.pos, self.pos + len(self.ahead), self.input))

    def raise_error(
        self, msg: str, at_position: Any = None, end_position: int | None = None
    ) -> NoReturn:
        if at_position is None or at_position == self.pos:
            at_position = self.pos
            if lexer.kind(self.ahead) is None:
                msg = lexer.complaint(self.ahead)
        if isinstance(at_position, int):
            at_position = Span(at_position, end_position or at_position, self.input)
        raise ParseError(at_position, msg)

    def remembered(self, end: int, memo: dict[str, T], parse: Callable[[], T]) -> T:
        """`parse()`, skipped when the text from here to `end` was read before."""
        text = self.text[self.pos : end]
        value = memo.get(text)
        if value is not None:
            rest = self._rest
            token, position = next(rest)
            while position < end:
                token, position = next(rest)
            self.ahead, self.pos = token, position
            return value
        value = parse()
        after = self.text[end : self.pos]
        if self.pos == end or after.isspace():
            memo[text] = value
        return value

    # Keywords and punctuation

    def parse_optional_characters(self, text: str) -> str | None:
        if self.ahead != text:
            if text not in SHAPED_TYPES or lexer.head(self.ahead) != text:
                return None
            self.step_inside()
        self.ahead, self.pos = next(self._rest)
        return text

    def parse_characters(self, text: str, context_msg: str = "") -> str:
        if self.ahead != text:
            self.step_inside()
            if self.ahead != text:
                self.raise_error(f"expected '{text}'{context_msg}")
        self.ahead, self.pos = next(self._rest)
        return text

    parse_optional_keyword = parse_optional_characters  # type: ignore[assignment]
    parse_keyword = parse_characters  # type: ignore[assignment]

    def parse_optional_punctuation(
        self, punctuation: PunctuationSpelling
    ) -> PunctuationSpelling | None:
        if self.ahead != punctuation:
            return None
        self.ahead, self.pos = next(self._rest)
        return punctuation

    def parse_punctuation(
        self, punctuation: PunctuationSpelling, context_msg: str = ""
    ) -> PunctuationSpelling:
        if self.ahead != punctuation:
            self.raise_error(f"expected '{punctuation}'{context_msg}")
        self.ahead, self.pos = next(self._rest)
        return punctuation

    def parse_optional_identifier(self) -> str | None:
        if self.ahead[:1] not in LETTERS:
            return None
        if self.ahead[-1] == ">":
            self.step_inside()
        return self.advance()

    def parse_optional_keyword_in(self, keywords: Collection[str]) -> str | None:
        is_listed = lexer.head(self.ahead) in keywords
        return self.parse_optional_identifier() if is_listed else None

    # Literals

    def parse_optional_boolean(self) -> bool | None:
        return self.advance() == "true" if self.ahead in ("true", "false") else None

    def parse_optional_integer(
        self, allow_boolean: bool = True, allow_negative: bool = True
    ) -> int | None:
        if allow_negative and self.ahead == "-":
            self.advance()
            return -self.parse_integer(False, False, " after '-'")
        if self.ahead[:1] in DIGITS and "." not in self.ahead:
            return integer_value(self.advance())
        boolean = self.parse_optional_boolean() if allow_boolean else None
        return None if boolean is None else int(boolean)

    def parse_integer(
        self,
        allow_boolean: bool = True,
        allow_negative: bool = True,
        context_msg: str = "",
    ) -> int:
        value = self.parse_optional_integer(allow_boolean, allow_negative)
        if value is None:
            self.raise_error("expected integer value" + context_msg)
        return value

    def at_string(self) -> bool:
        return self.ahead[:1] == '"' and len(self.ahead) > 1

    def parse_optional_str_literal(self) -> str | None:
        return lexer.string_text(self.advance()) if self.at_string() else None

    def parse_optional_bytes_literal(self) -> bytes | None:
        return lexer.string_bytes(self.advance()) if self.at_string() else None

    def parse_optional_symbol_name(self) -> StringAttr | None:
        if self.ahead[:1] != "@" or len(self.ahead) == 1:
            return None
        name = self.advance()[1:]
        return StringAttr(lexer.string_text(name) if name[0] == '"' else name)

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
            if self.ahead == brackets[1]:
                self.ahead, self.pos = next(self._rest)
                return []
        items = [parse()]
        while self.ahead == separator:
            self.ahead, self.pos = next(self._rest)
            items.append(parse())
        if brackets:
            self.parse_characters(brackets[1], context_msg)
        return items

    def parse_defined_body(
        self, dialect: str, mnemonic: str, is_type: bool
    ) -> Attribute:
        """What follows the mnemonic of a dialect's type or attribute."""
        raise NotImplementedError

    def end_of_brackets(self) -> int:
        """The position just past the bracket that closes the next token."""
        expected: list[str] = []
        for match in _BRACKET.finditer(self.text, self.pos, self.end):
            text = match[0]
            if text in _CLOSER:
                expected.append(_CLOSER[text])
            elif len(text) == 1:
                if text != expected.pop():
                    self.raise_error(f"unbalanced '{text}'", match.start())
                if not expected:
                    return match.end()
        return self.raise_error(f"unbalanced '{self.ahead}'")


def integer_value(literal: str) -> int:
    if literal.startswith("0x"):
        return int(literal, 16)
    # `int` refuses text of some thousand digits, and MLIR's integers can be wider.
    return int(literal) if len(literal) < 100 else int(Decimal(literal))


def _from(items: list[T], index: int) -> Iterator[T]:
    """`iter(items[index:])`, without the copy."""
    iterator: Any = iter(items)
    iterator.__setstate__(index)
    return iterator  # type: ignore[no-any-return]

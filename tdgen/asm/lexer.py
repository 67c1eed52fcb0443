"""MLIR's tokens from one regular expression, in the shape xDSL's parser expects."""

import re

from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Input, Span
from xdsl.utils.mlir_lexer import KIND_BY_PUNCTUATION_SPELLING, MLIRTokenKind

STRING = r'"(?:[^"\\\n\v\f]++|\\(?:["nt\\]|[0-9A-Fa-f]{2}))*+"'
BARE_NAME = r"[A-Za-z_][\w$.]*+"
SUFFIX_NAME = r"(?:\d++|[A-Za-z$._-][\w$.-]*+)"

_PUNCTUATION = r"\{-\#|\#-\}|->|\.\.\.|[-:,=<>(){}\[\]+?/*|]"
_RULES = (
    (MLIRTokenKind.BARE_IDENT, BARE_NAME),
    (MLIRTokenKind.PERCENT_IDENT, "%" + SUFFIX_NAME),
    (None, _PUNCTUATION),
    (MLIRTokenKind.FLOAT_LIT, r"\d++\.\d*(?:[eE][-+]?\d+)?"),
    (MLIRTokenKind.INTEGER_LIT, r"0x[0-9A-Fa-f]+|\d+"),
    (MLIRTokenKind.EXCLAMATION_IDENT, "!" + SUFFIX_NAME),
    (MLIRTokenKind.HASH_IDENT, "#" + SUFFIX_NAME),
    (MLIRTokenKind.CARET_IDENT, r"\^" + SUFFIX_NAME),
    (MLIRTokenKind.AT_IDENT, f"@(?:{BARE_NAME}|{STRING})"),
    (MLIRTokenKind.STRING_LIT, r'"[^"\\\n\v\f\ud800-\udfff]*+"'),
    (MLIRTokenKind.BYTES_LIT, STRING),
    (MLIRTokenKind.EOF, r"\Z"),
    (None, r"."),
)
_TOKEN = re.compile(
    r"\s*+(?://.*+\s*+)*+(?:" + "|".join(f"({rule})" for _, rule in _RULES) + ")",
    re.ASCII,
)
_KINDS = (None, *(kind for kind, _ in _RULES))
_ESCAPE = re.compile(rb"\\([0-9A-Fa-f]{2}|.)")
_ESCAPED = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}
_BYTES = MLIRTokenKind.BYTES_LIT


class Token:
    """Unlike xDSL's token, this one builds its span only when asked."""

    __slots__ = ("kind", "text", "start", "input")

    def __init__(self, kind: MLIRTokenKind, text: str, start: int, input: Input):
        self.kind = kind
        self.text = text
        self.start = start
        self.input = input

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text), self.input)


class Lexer:
    """Reads `input` from `pos` to `end`, so a chunk keeps its place in the file."""

    def __init__(self, input: Input, pos: int, end: int) -> None:
        self.input = input
        self.text = input.content
        self.pos = pos
        self.end = end

    def lex(self) -> Token:
        match = _TOKEN.match(self.text, self.pos, self.end)
        assert match is not None and match.lastindex is not None
        rule = match.lastindex
        start, self.pos = match.span(rule)
        text = match[rule]
        kind = _KINDS[rule] or KIND_BY_PUNCTUATION_SPELLING.get(text)
        if kind is None:
            raise ParseError(Span(start, self.pos, self.input), _complaint(text))
        if kind is _BYTES and _is_text(string_bytes(text)):
            kind = MLIRTokenKind.STRING_LIT
        return Token(kind, text, start, self.input)


def string_bytes(literal: str) -> bytes:
    """The contents of a quoted literal."""
    return _ESCAPE.sub(
        lambda match: _ESCAPED.get(match[1]) or bytes([int(match[1], 16)]),
        literal[1:-1].encode(errors="surrogateescape"),
    )


def _is_text(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data


def _complaint(character: str) -> str:
    if character == '"':
        return "unterminated string literal, or an unknown escape in it"
    if character in "%#!^@":
        return f"expected a name after '{character}'"
    if "\udc80" <= character <= "\udcff":
        return f"unexpected byte 0x{ord(character) & 0xFF:02X}: the input is not UTF-8"
    return f"unexpected character {character!r}"

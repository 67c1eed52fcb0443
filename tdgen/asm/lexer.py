"""MLIR's tokens, cut out of a whole text by one regular expression.

A token is its text. A shaped type or a dialect's type, such as `vector<4xf32>`, is cut
out whole, so that a type seen before costs one look-up. A parser that needs the parts of
such a compound token steps into it.
"""

import re
from itertools import accumulate
from string import whitespace

from xdsl.utils.mlir_lexer import KIND_BY_PUNCTUATION_SPELLING, MLIRTokenKind

STRING = r'"(?>(?:[^"\\\n\v\f]++|\\(?:["nt\\]|[0-9A-Fa-f]{2}))*)"'
BARE_NAME = r"[A-Za-z_][\w$.]*+"
SUFFIX_NAME = r"(?:\d++|[A-Za-z$._-][\w$.-]*+)"
SHAPED_TYPES = frozenset(("memref", "tensor", "vector"))

_BLANKS = r"\s*+(?>(?://.*+\s*+)*)"
_INSIDE = r'[^<>"/\n-]++|->?+'
_ANGLES = f"<(?>(?:{_INSIDE}|<(?>(?:{_INSIDE}|<(?>(?:{_INSIDE})*)>)*)>)*)>"
_RULES = (
    r"[:,=<>()}\[\]+?*|]",
    "%" + SUFFIX_NAME,
    rf"(?:vector|memref|tensor)(?=<[\d?*\[\]]++x){_ANGLES}",
    BARE_NAME,
    r"0x[0-9A-Fa-f]++|\d++(?:\.\d*+(?:[eE][-+]?\d++)?)?",
    f"!{SUFFIX_NAME}(?:{_ANGLES})?",
    r"\{-\#|\#-\}|->|\.\.\.",
    f"[#^]{SUFFIX_NAME}",
    f"@?{STRING}|@{BARE_NAME}",
    r"[^\n]",
)
_TOKEN = re.compile("|".join(_RULES), re.ASCII)
_TOKEN_AND_BLANKS = re.compile(f"(?:{_TOKEN.pattern}){_BLANKS}", re.ASCII)
_LEADING_BLANKS = re.compile(_BLANKS, re.ASCII)
_ESCAPE = re.compile(rb"\\([0-9A-Fa-f]{2}|.)")
_ESCAPED = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}
_KIND_BY_SIGIL = {
    "%": MLIRTokenKind.PERCENT_IDENT,
    "!": MLIRTokenKind.EXCLAMATION_IDENT,
    "#": MLIRTokenKind.HASH_IDENT,
    "^": MLIRTokenKind.CARET_IDENT,
    "@": MLIRTokenKind.AT_IDENT,
    '"': MLIRTokenKind.STRING_LIT,
}

LETTERS = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_")
DIGITS = frozenset("0123456789")


def tokens(text: str, start: int, end: int) -> tuple[list[str], list[int]]:
    """The tokens of `text[start:end]`, and where each begins."""
    blanks = _LEADING_BLANKS.match(text, start, end)
    assert blanks is not None
    padded = _TOKEN_AND_BLANKS.findall(text, blanks.end(), end)
    starts = [*accumulate(map(len, padded), initial=blanks.end())]
    starts.pop()
    return [*map(_Bare().__getitem__, padded)], starts


class _Bare(dict[str, str]):
    """Each token without the blanks after it. Equal ones become one string."""

    def __missing__(self, padded: str) -> str:
        if "//" not in padded:
            return self.setdefault(padded, padded.rstrip(whitespace))
        token = _TOKEN.match(padded)
        assert token is not None
        return self.setdefault(padded, token[0])


def head(token: str) -> str:
    """What stands before the `<` of a compound token, or else the token itself."""
    return token.partition("<")[0] if token[-1:] == ">" else token


def kind(token: str) -> MLIRTokenKind | None:
    """None for a character that starts no token."""
    first = token[:1]
    if first in LETTERS:
        return MLIRTokenKind.BARE_IDENT
    if first in DIGITS:
        return MLIRTokenKind.FLOAT_LIT if "." in token else MLIRTokenKind.INTEGER_LIT
    if not token:
        return MLIRTokenKind.EOF
    if token in KIND_BY_PUNCTUATION_SPELLING or len(token) == 1:
        return KIND_BY_PUNCTUATION_SPELLING.get(token)
    return _KIND_BY_SIGIL[first]


def string_bytes(literal: str) -> bytes:
    """The contents of a quoted literal."""
    return _ESCAPE.sub(
        lambda match: _ESCAPED.get(match[1]) or bytes([int(match[1], 16)]),
        literal[1:-1].encode(errors="surrogateescape"),
    )


def string_text(literal: str) -> str:
    """The contents of a quoted literal. Bytes that are not UTF-8 become surrogates."""
    if literal.isascii() and "\\" not in literal:
        return literal[1:-1]
    return string_bytes(literal).decode(errors="surrogateescape")


def complaint(character: str) -> str:
    """Why `character` starts no token."""
    if character == '"':
        return "unterminated string literal, or an unknown escape in it"
    if character in _KIND_BY_SIGIL:
        return f"expected a name after '{character}'"
    if "\udc80" <= character <= "\udcff":
        return f"unexpected byte 0x{ord(character) & 0xFF:02X}: the input is not UTF-8"
    return f"unexpected character {character!r}"

"""Looking ahead in a parser."""

import re

from xdsl.parser import AttrParser

from tdgen.runtime.xdsl_private import angle_bracketed as angle_bracketed
from tdgen.runtime.xdsl_private import peek as peek
from tdgen.runtime.xdsl_private import rewind as rewind

KEYWORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)

_TYPE_START = re.compile(
    r"[!(].*|[su]?i\d+|f\d+(E\d\w+)?|bf16|tf32|index|none|token"
    r"|vector|tensor|memref|complex|tuple"
)
_ATTRIBUTE_START = re.compile(
    r'[-#@"\[{\d].*|true|false|unit|loc|dense|dense_resource|sparse|array|strided'
    r"|affine_map|affine_set|distinct",
    re.DOTALL,
)
_OP_START = re.compile(
    r'%[\w$.-]+(:\d+)?(, %[\w$.-]+(:\d+)?)* = ["a-zA-Z_]|"[\w$.]+"\('
)


def follows(parser: AttrParser, *texts: str) -> bool:
    """Whether the next tokens are `texts`. Nothing is consumed."""
    if len(texts) == 1 or peek(parser) != texts[0]:
        return peek(parser) == texts[0]
    start = parser.pos
    found = all(parser.parse_optional_characters(text) for text in texts)
    rewind(parser, start)
    return found


def starts_type(parser: AttrParser) -> bool:
    return bool(_TYPE_START.fullmatch(peek(parser)))


def starts_attribute(parser: AttrParser) -> bool:
    return bool(_ATTRIBUTE_START.fullmatch(peek(parser))) or starts_type(parser)


def starts_next_op(parser: AttrParser) -> bool:
    """Whether what looks like an optional value is the next op."""
    content, position = parser.lexer.input.content, parser.pos
    if not _OP_START.match(content, position):
        return False
    line = content[content.rfind("\n", 0, position) + 1 : position]
    return not line.strip()

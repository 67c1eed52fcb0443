"""Stepping over text whose grammar only C++ knows."""

import re

from xdsl.parser import AttrParser

from tdgen.runtime.xdsl_private import rewind

_STRING = r'"(?:[^"\\]|\\.)*"'
_PIECE = re.compile(_STRING + r"|->|\w+|.", re.DOTALL)
# A string, which is left alone, or the use of an alias.
_ALIAS = re.compile(_STRING + r"|[#!][\w$]+(?![\w$.<])")


def raw_text(parser: AttrParser, until: str = "") -> str:
    """The text before `until` or, without one, before a blank or a comma.

    Brackets are skipped whole, and one that closes what is around ends the text too.
    """
    content, start, depth = parser.lexer.input.content, parser.pos, 0
    end = len(content)
    for found in _PIECE.finditer(content, start):
        piece = found[0]
        closes = piece in (">", ")", "]", "}")
        stops = piece == until if until else piece.isspace() or piece == ","
        if not depth and (closes or stops):
            end = found.start()
            break
        depth += (piece in ("<", "(", "[", "{")) - closes
    if depth:
        parser.raise_error("unbalanced brackets in dialect symbol body", start)
    rewind(parser, end)
    return content[start:end]


def as_body(parser: AttrParser, text: str) -> str:
    """The text as it follows a mnemonic, made independent of this file's aliases."""
    aliases = parser.attribute_aliases
    text = _ALIAS.sub(lambda use: str(aliases.get(use[0], use[0])), text).strip()
    return text if text[:1] in ("", "<") else " " + text

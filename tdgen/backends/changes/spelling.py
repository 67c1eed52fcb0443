"""Formats and C++ as text that two spellings of the same thing share."""

import re
from collections.abc import Iterable
from typing import Any

from tdgen.ods import format_tree as formats

_NOISE = re.compile(r"(?:::)?\b(?:mlir|llvm)::|(?<![\w>])::|\s+")


def plain(code: str) -> str:
    return _NOISE.sub("", code) if '"' not in code else code


def spelled(elements: Iterable[formats.Element] | None, anchor: object = None) -> str:
    """A format as a `.td` file has it, without the blanks that only printing heeds."""
    words = (_word(e, anchor) + "^" * (e is anchor) for e in elements or ())
    return " ".join(filter(None, words))


def _word(element: Any, anchor: object) -> str:
    arguments = ", ".join(_word(a, anchor) for a in getattr(element, "arguments", ()))
    match element:
        case formats.Whitespace():
            return ""
        case formats.Literal():
            return f"`{element.text}`"
        case formats.Cpp():
            return '"' + plain(element.code).replace('"', "'") + '"'
        case formats.Custom():
            return f"custom<{element.name}>({arguments})"
        case formats.Clauses():
            between = element.separator and f"<`{element.separator}`>"
            return f"oilist{between}({' | '.join(map(spelled, element.clauses))})"
        case formats.Group():
            arms = filter(None, (element.then, element.otherwise))
            return " : ".join(f"({spelled(arm, element.anchor)})" for arm in arms) + "?"
    word = "$" * isinstance(element, formats.Variable) + element.name
    word += f"({arguments})" * bool(arguments)
    word = f"enum({word})" if getattr(element, "is_bare_enum", False) else word
    return f"qualified({word})" if element.qualified else word

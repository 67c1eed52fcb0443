"""Breaking the long lines that templates usually write, where black would break them.

Importing and running black costs more than all the rest of generating. It remains the
judge: a line of any other shape raises `Unusual` and goes to black.
"""

import re

LINE_LENGTH = 88
INDENT = "    "

_STRING = re.compile(r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'""")
_INNERMOST = re.compile(r"[(\[{][^(\[{)\]}]*[)\]}]")
# Comments, trailing commas, and operators that no template writes.
_UNUSUAL = re.compile(r"""[#"'@]|[^(],\s*[\]}]|\*\*|:=|\b(await|yield|async)\b""")
_TRAILING_COMMA = re.compile(r",\)")
_LAMBDA = re.compile(r"\blambda [\w, ]+:")
# A line breaks before each of the loosest operators that it has.
_OPERATORS = [
    re.compile(pattern)
    for pattern in (
        r" (?=for )",
        r" (?=(?:if|else) )",
        r" (?=(?:and|or) )",
        r" (?=(?:[=!<>]=|[<>]|is|not in) )|(?<! not) (?=in )",
        r" (?=\| )",
        r" (?=\^ )",
        r" (?=& )",
        r" (?=(?:<<|>>) )",
        r" (?=[-+] )",
        r" (?=(?:[*/%]|//) )",
        "(?<=\2)(?=\\.)",
    )
]
_COMPREHENSION, _CONDITIONAL, *_, _METHOD = _OPERATORS
_ANY_OPERATOR = re.compile(r" (?:for|if|else|and|or|is|in|not|[^\w\x01])|\x02\.")
_STATEMENT = re.compile(r"(?:return|if|elif|while) |[^=]*? = ")
_PARAMETER = re.compile(r"(\w+: )([^=]* \| [^=]*?)( = .*|)")


class Unusual(Exception):
    pass


def broken(line: str, is_item: bool = False) -> list[str]:
    """A whole statement, or with `is_item` one of several lines between brackets."""
    text = line.lstrip(" ")
    indent, masked = line[: -len(text)], _masked(text)
    if not line.isascii() or _UNUSUAL.search(masked) or _has_magic_comma(masked):
        raise Unusual
    if is_item:
        return _inner(indent, text.removesuffix(","), "," * text.endswith(","))
    flat = flattened(masked)
    if text.startswith("def "):
        return _signature(indent, text, flat)
    lead = _STATEMENT.match(flat)
    if not lead and not text.startswith("class ") and not flat.endswith("\2"):
        raise Unusual
    if text.startswith("class "):
        return _at_bracket(indent, text, flat, "")
    start, end = lead.end() if lead else 0, len(text) - text.endswith(":")
    operator, places = _loosest(flat[start:end])
    opening = flat.rfind("\1", start)
    can_break = flat[end - 1] == "\2" and flat[opening + 1] != "\2"
    if ", " in flat[start:]:
        raise Unusual
    # With one operator and a bracket at an end, black weighs several layouts.
    has_one_operator = len(places) == 1 and operator is not _METHOD
    if has_one_operator and (can_break or flat[start] == "\1"):
        raise Unusual
    if can_break and len(places) <= 1 and _fits(indent, text[: opening + 1]):
        return _at_bracket(indent, text, flat, "")
    head = text[:start] + "("
    # Otherwise black may prefer a long line to new brackets.
    gains_brackets = (
        len(places) > (operator is _METHOD)
        or _fits(indent + INDENT, text[start:end])
        or can_break
        and "\1" in flat[:start]
    )
    if not (lead and gains_brackets and _fits(indent, head)):
        raise Unusual
    body = _inner(indent + INDENT, text[start:end], "", is_whole=True)
    return [indent + head, *body, f"{indent}){text[end:]}"]


def _fits(indent: str, text: str) -> bool:
    return len(indent) + len(text) <= LINE_LENGTH


def _masked(text: str) -> str:
    """The text with each string blanked out."""
    if '"' not in text and "'" not in text:
        return text
    return _STRING.sub(lambda found: "_" * len(found[0]), text)


def flattened(text: str) -> str:
    """The text with each outermost bracket as `\\1___\\2`, and no lambda's commas."""
    flat, count = _masked(text), 1
    while count:
        flat, count = _INNERMOST.subn(_blank_brackets, flat)
    if "lambda " in flat:
        flat = _LAMBDA.sub(lambda found: "_" * len(found[0]), flat)
    return flat


def _blank_brackets(found: re.Match[str]) -> str:
    return "\1" + "_" * (len(found[0]) - 2) + "\2"


def _has_magic_comma(masked: str) -> bool:
    """A comma before a bracket keeps the items apart, unless it makes a tuple of one."""
    for found in _TRAILING_COMMA.finditer(masked):
        before = flattened(masked[: found.start()])
        opening = before.rfind("(")
        if "," in before[opening:] or re.match(r"[\w\2]", before[opening - 1]):
            return True
    return False


def _loosest(flat: str) -> tuple[re.Pattern[str] | None, list[int]]:
    if _ANY_OPERATOR.search(flat):
        for operator in _OPERATORS:
            if places := [found.start() for found in operator.finditer(flat)]:
                return operator, places
    return None, []


def _inner(indent: str, text: str, tail: str, is_whole: bool = False) -> list[str]:
    """An expression between brackets; `is_whole` if they hold nothing else."""
    if _fits(indent, text + tail):
        return [indent + text + tail]
    flat = flattened(text)
    if ", " in flat:
        return _items(indent, text, flat)
    operator, places = _loosest(flat)
    if operator is _CONDITIONAL and not is_whole or text.endswith(","):
        raise Unusual
    if operator is _COMPREHENSION:
        clauses = re.finditer(r" (?=(?:for|if) )", flat)
        places = [found.start() for found in clauses if found.start() >= places[0]]
    if not places or operator is _METHOD and len(places) == 1:
        return _at_bracket(indent, text, flat, tail)
    lines = []
    for start, end in zip([0, *places], [*places, len(text)], strict=True):
        piece = text[start:end].lstrip(" ")
        if not _fits(indent, piece) and piece.startswith(("for ", "if ", "else ")):
            raise Unusual
        lines += _inner(indent, piece, tail if end == len(text) else "")
    return lines


def _items(indent: str, text: str, flat: str) -> list[str]:
    """A line for each of several items."""
    lines, start = [], 0
    for blank in flat.split(", "):
        item = text[start : start + len(blank)]
        lines += _inner(indent, item, ",")
        start += len(blank) + 2
    return lines


def _at_bracket(indent: str, text: str, flat: str, tail: str) -> list[str]:
    """Open the last bracket before which the line still fits."""
    pairs = [found.span() for found in re.finditer("\1_+\2", flat)]
    if not pairs:
        if "\1" in flat:
            raise Unusual
        return [indent + text + tail]
    fitting = (
        (start, end)
        for start, end in reversed(pairs)
        if _fits(indent, text[: start + 1]) and _fits(indent, text[end - 1 :] + tail)
    )
    start, end = next(fitting, (0, 0))
    if not end:
        raise Unusual
    body, deeper = text[start + 1 : end - 1], indent + INDENT
    is_call = start > 0 and re.match(r"[\w\2]", flat[start - 1])
    if not is_call and ", " in (inside := flattened(body)):
        lines = _items(deeper, body, inside)
    elif body.endswith(","):
        lines = _inner(deeper, body[:-1], ",")
    else:
        lines = _inner(deeper, body, "", is_whole=text[start] == "(" and not is_call)
    return [indent + text[: start + 1], *lines, indent + text[end - 1 :] + tail]


def _signature(indent: str, text: str, flat: str) -> list[str]:
    start, end = flat.index("\1"), flat.index("\2")
    head, body, tail = text[: start + 1], text[start + 1 : end], text[end:]
    if not (body and _fits(indent, head) and _fits(indent, tail)):
        raise Unusual
    deeper, blanks = indent + INDENT, flattened(body).split(", ")
    if len(blanks) > 1 and _fits(deeper, body):
        return [indent + head, deeper + body, indent + tail]
    lines, at = [], 0
    for blank in blanks:
        parameter = body[at : at + len(blank)]
        at += len(blank) + 2
        if _fits(deeper, parameter + ","):
            lines.append(f"{deeper}{parameter},")
            continue
        parts = _PARAMETER.fullmatch(blank)
        if not parts or "\1" in parts[3]:
            raise Unusual
        union = parameter[parts.start(2) : parts.end(2)]
        lines += [
            f"{deeper}{parts[1]}(",
            *_inner(deeper + INDENT, union, ""),
            f"{deeper}){parameter[parts.end(2) :]},",
        ]
    return [indent + head, *lines, indent + tail]

"""`StringRef` and the streams that make strings."""

import math
import re
from collections.abc import Callable, Sequence
from decimal import Context
from typing import Any, Self

from tdgen.runtime.cpp.failures import text_of, unreachable

NPOS = 2**64 - 1
_FIELD = re.compile(r"\{\{|\{(\d*)(?:,\s*(?:(.)?([-=+]))?(\d*)[^:}]*)?(?::([^}]*))?\}")
_DOUBLE = re.compile(
    r"(?i)[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)", re.ASCII
)
_PREFIXES = {"0x": 16, "0b": 2, "0o": 8}
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


class Text:
    """A `raw_ostream` that keeps what it is given."""

    def __init__(self, text: str = "") -> None:
        self.text = text

    def add(self, *items: object) -> Self:
        self.text = whole(self.text + "".join(map(text_of, items)))
        return self

    def tell(self) -> int:
        return len(self.text)


def raw(text: str) -> str:
    """One character for each byte."""
    if text.isascii():
        return text
    return text.encode(errors="surrogateescape").decode("ascii", "surrogateescape")


def whole(text: str) -> str:
    """The inverse of `raw`."""
    if text.isascii():
        return text
    return text.encode(errors="surrogateescape").decode(errors="surrogateescape")


def byte(character: str) -> int:
    """A `char` is signed."""
    code = ord(character) & 255
    return code - 256 * (code > 127)


def character(code: int) -> str:
    return bytes([code & 255]).decode("ascii", "surrogateescape")


def position(index: int) -> int:
    return NPOS if index < 0 else index


def first_position(text: str, test: Callable[[str], object], start: int = 0) -> int:
    return next((i for i in range(start, len(text)) if test(text[i])), NPOS)


def consume_integer(
    text: str, radix: int, fit: Callable[[int], Any] | None, old: Any
) -> tuple[bool, str, Any]:
    """Whether it failed, the rest of the text, and the number."""
    sign, rest = (-1, text[1:]) if text.startswith("-") else (1, text)
    if not radix:
        radix = _PREFIXES.get(rest[:2].lower(), 8 if re.match(r"0\d", rest) else 10)
        rest = rest[2:] if rest[:2].lower() in _PREFIXES else rest
    digits = re.match(f"(?i)[{_DIGITS[:radix]}]*", rest)
    if not digits or not digits[0]:
        return True, text, old
    value = sign * int(digits[0], radix)
    is_too_large = fit is not None and fit(value) != value
    return (True, text, old) if is_too_large else (False, rest[digits.end() :], value)


def as_integer(
    text: str, radix: int, fit: Callable[[int], Any] | None, old: Any
) -> tuple[bool, Any]:
    failed, rest, value = consume_integer(text, radix, fit, old)
    return (True, old) if failed or rest else (False, value)


def leading_integer(text: str, fit: Callable[[int], Any]) -> Any:
    """`std::stoi`, which throws if there is none."""
    failed, _, value = consume_integer(text.lstrip().removeprefix("+"), 10, fit, 0)
    return unreachable(f"no number in '{text}'") if failed else value


def as_double(text: str, old: float) -> tuple[bool, float]:
    return (False, float(text)) if _DOUBLE.fullmatch(text) else (True, old)


def in_radix(number: int, radix: int) -> str:
    digits, rest = "", abs(number)
    while rest or not digits:
        rest, digit = divmod(rest, radix)
        digits = _DIGITS[digit].upper() + digits
    return "-" * (number < 0) + digits


def shortest_text(number: float) -> str:
    """`APFloat::toString` of a double: 17 digits, and at most three zeros of padding."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "-+"[number > 0] + "Inf"
    exact = Context(prec=17).create_decimal(number).normalize()
    sign, digits, exponent = exact.as_tuple()
    if exact.adjusted() >= -3 and int(exponent) <= 3 and exact.adjusted() < 17:
        return f"{exact:f}"
    first, *rest = map(str, digits)
    return f"{'-' * sign}{first}.{''.join(rest) or 0}E{exact.adjusted():+}"


def formatv(pattern: str, *items: Any) -> str:
    unnumbered = iter(range(len(items)))

    def field(match: re.Match[str]) -> str:
        if match[0] == "{{":
            return "{"
        index, fill, side, width, style = match.groups("")
        item = items[int(index) if index else next(unnumbered)]
        if isinstance(item, list | tuple):
            text = ", ".join(map(text_of, item))
        elif isinstance(item, bool):
            text = str(item).lower()
        else:
            text = hex(item) if style.startswith("x") else text_of(item)
        aligned = {"-": "<", "=": "^"}.get(side, ">")
        return format(text, f"{fill or ' '}{aligned}{width[:3]}")

    return _FIELD.sub(field, pattern)


def printf(pattern: str, *items: Any) -> str:
    return re.sub(r"(%[-+ #\d.]*)[hlzjt]+", r"\1", pattern) % items


def escaped(text: str) -> str:
    """`printEscapedString`."""
    data = text.encode(errors="surrogateescape")
    return "".join(
        "\\\\" if b == 92 else chr(b) if 32 <= b < 127 and b != 34 else f"\\{b:02X}"
        for b in data
    )


def interleave(
    items: Sequence[Any], each: Callable[[Any], object], between: Callable[[], object]
) -> None:
    for index, item in enumerate(items):
        if index:
            between()
        each(item)


class Separator:
    """`ListSeparator`: nothing the first time that it is written."""

    def __init__(self, text: str) -> None:
        self._text, self._next = text, ""

    def take(self) -> str:
        found, self._next = self._next, self._text
        return found

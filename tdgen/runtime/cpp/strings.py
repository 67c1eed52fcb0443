"""`StringRef` and the streams that make strings."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Self

from tdgen.runtime.cpp.failures import Untranslated, text_of, unreachable
from tdgen.runtime.cpp.integers import apint
from tdgen.runtime.mlir import width_of

NPOS = 2**64 - 1
_FIELD = re.compile(r"\{\{|\{(\d*)(?:,\s*(?:(.)?([-=+]))?(\d*)[^:}]*)?(?::([^}]*))?\}")
_DOUBLE = re.compile(
    r"(?i)[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)", re.ASCII
)
_FLOAT_STYLE = re.compile(r"([eEfFpP]?)(\d{0,2})")
_PREFIXES = {"0x": 16, "0b": 2, "0o": 8}
_C_ESCAPES = {"\\": r"\\", "\t": r"\t", "\n": r"\n", '"': r"\""}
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


def lower(text: str) -> str:
    """Only ASCII letters have a case."""
    return whole(raw(text).lower())


def upper(text: str) -> str:
    return whole(raw(text).upper())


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


def _radix_of(text: str) -> int:
    return _PREFIXES.get(text[:2].lower(), 8 if re.match(r"0\d", text) else 10)


def consume_integer(
    text: str, radix: int, fit: Callable[[int], Any] | None, old: Any
) -> tuple[bool, str, Any]:
    """Whether it failed, the rest of the text, and the number."""
    sign, rest = (-1, text[1:]) if text.startswith("-") else (1, text)
    if not radix:
        radix = _radix_of(rest)
        rest = rest[2:] if rest[:2].lower() in _PREFIXES else rest
    digits = re.match(f"(?i)[{_DIGITS[:radix]}]*", rest)
    if not digits or not digits[0]:
        return True, text, old
    value = sign * int(digits[0], radix)
    fits = fit is None or (fit(sign), fit(value)) == (sign, value)
    return (False, rest[digits.end() :], value) if fits else (True, text, old)


def as_integer(
    text: str, radix: int, fit: Callable[[int], Any] | None, old: Any
) -> tuple[bool, Any]:
    failed, rest, value = consume_integer(text, radix, fit, old)
    return (True, old) if failed or rest else (False, value)


def as_apint(text: str, radix: int, old: Any) -> tuple[bool, Any]:
    """It is as wide as any number of that many digits, or as `old`."""
    failed, value = as_integer(text, radix, None, old)
    if failed or text.startswith("-"):
        return True, old
    radix = radix or _radix_of(text)
    width = len(in_radix(value, radix)) * (radix - 1).bit_length()
    return False, apint(value, max(width, width_of(old)) if value else 64)


def leading_integer(text: str, fit: Callable[[int], Any]) -> Any:
    """`std::stoi`, which throws if there is none."""
    failed, _, value = consume_integer(text.lstrip().removeprefix("+"), 10, fit, 0)
    return unreachable(f"no number in '{text}'") if failed else value


def as_double(text: str, old: float) -> tuple[bool, float]:
    return (False, float(text)) if _DOUBLE.fullmatch(text) else (True, old)


def in_radix(
    number: int, radix: int, is_literal: bool = False, is_upper: bool = True
) -> str:
    digits, rest = "", abs(number)
    while rest or not digits:
        rest, digit = divmod(rest, radix)
        digits = _DIGITS[digit] + digits
    prefix = {2: "0b", 8: "0", 16: "0x"}.get(radix, "") * is_literal
    return "-" * (number < 0) + prefix + (digits.upper() if is_upper else digits)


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
        elif isinstance(item, float):
            text = _styled(item, style)
        else:
            text = hex(item) if style.startswith("x") else text_of(item)
        aligned = {"-": "<", "=": "^"}.get(side, ">")
        return format(text, f"{fill or ' '}{aligned}{width[:3]}")

    return _FIELD.sub(field, pattern)


def _styled(number: float, style: str) -> str:
    if not (found := _FLOAT_STYLE.fullmatch(style)):
        raise Untranslated(f"the style '{style}' of a float")
    kind = {"e": "e", "E": "E", "p": "%", "P": "%"}.get(found[1], "f")
    return format(number, f".{found[2] or (6 if kind in 'eE' else 2)}{kind}")


def printf(pattern: str, *items: Any) -> str:
    return re.sub(r"(%[-+ #\d.]*)[hlzjt]+", r"\1", pattern) % items


def escaped(text: str) -> str:
    """`printEscapedString`."""
    data = text.encode(errors="surrogateescape")
    return "".join(
        "\\\\" if b == 92 else chr(b) if 32 <= b < 127 and b != 34 else f"\\{b:02X}"
        for b in data
    )


def c_escaped(text: str) -> str:
    """`raw_ostream::write_escaped`."""
    return "".join(
        _C_ESCAPES.get(chr(b)) or (chr(b) if 32 <= b < 127 else f"\\{b:03o}")
        for b in text.encode(errors="surrogateescape")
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

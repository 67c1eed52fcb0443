"""C++ literals as Python literals."""

import math
import re
import struct

from tdgen.cpp import numbers
from tdgen.cpp.numbers import INT, INT64, SIZE, UNSIGNED, Integer
from tdgen.cpp.python import Binding, Expression, quote
from tdgen.cpp.syntax import CppSyntaxError

_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|\d+)([ul]*)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", '"': '"', "'": "'"}


def number(token: str) -> Expression:
    token = token.lower().replace("'", "")
    try:
        if found := _INTEGER.fullmatch(token):
            return _integer(*found.groups())
        value = float(token.rstrip("fl"))
        if token.endswith("f"):
            (value,) = struct.unpack("f", struct.pack("f", value))
    except (ValueError, OverflowError):
        raise CppSyntaxError from None
    if not math.isfinite(value):
        raise CppSyntaxError
    return constant(value)


def _integer(digits: str, suffix: str) -> Expression:
    """Its type is the first that the suffix allows and that holds it."""
    value = int(digits, 8 if re.match(r"0\d", digits) else 0)
    is_decimal = not digits.startswith("0")
    for type_ in (INT, UNSIGNED, INT64, SIZE):
        allowed = (
            not type_.signed if "u" in suffix else type_ != UNSIGNED or not is_decimal
        )
        if (
            allowed
            and value <= type_.highest
            and (type_.width > 32 or "l" not in suffix)
        ):
            return constant(value, type_)
    raise CppSyntaxError


def constant(value: float, type_: Integer | None = None) -> Expression:
    code = repr(value).replace("e+", "e")
    if not math.isfinite(value):
        return Expression(f'float("{code}")')
    binding = Binding.UNARY if code.startswith("-") else Binding.ATOM
    return Expression(code, binding, integer=type_)


def limit(type_name: str, member: str) -> Expression | None:
    """`std::numeric_limits<type_name>::member()`."""
    value = numbers.limit(type_name, member)
    return None if value is None else constant(value, numbers.INTEGERS.get(type_name))


def string(token: str) -> str:
    try:
        return quote(re.sub(r"\\(.)", lambda match: _ESCAPES[match[1]], token[1:-1]))
    except KeyError:
        raise CppSyntaxError from None

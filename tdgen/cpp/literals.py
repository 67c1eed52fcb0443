"""C++ literals as Python literals."""

import math
import re

from tdgen.cpp.python import quote
from tdgen.cpp.syntax import CppSyntaxError

_INTEGER = re.compile(r"(0x[0-9a-f]+|0b[01]+|\d+)[ul]*")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", '"': '"', "'": "'"}


def number(token: str) -> str:
    token = token.lower().replace("'", "")
    try:
        if integer := _INTEGER.fullmatch(token):
            digits = integer[1]
            return str(int(digits, 8 if re.match(r"0\d", digits) else 0))
        value = float(token.rstrip("fl"))
    except ValueError:
        raise CppSyntaxError from None
    if not math.isfinite(value):
        raise CppSyntaxError
    return repr(value).replace("e+", "e")


def string(token: str) -> str:
    try:
        return quote(re.sub(r"\\(.)", lambda match: _ESCAPES[match[1]], token[1:-1]))
    except KeyError:
        raise CppSyntaxError from None

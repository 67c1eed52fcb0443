"""Finding a method in the C++ that a `.td` file pastes into a class."""

import re
from functools import cache
from typing import NamedTuple

# Comments and strings, which may hold anything.
_NOISE = re.compile(r'("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_LANDMARK = re.compile(r'"(?:[^"\\]|\\.)*"|\b(\w+)\s*\(|[(){};]')


class MethodText(NamedTuple):
    # With their brackets. `body` is empty if the method is only declared.
    parameters: str
    body: str


def declares_method(code: str, name: str) -> bool:
    return name in code and name in _methods(code)


def method_names(code: str) -> list[str]:
    return [*_methods(code)]


def method_texts(code: str, name: str) -> list[MethodText]:
    """Each overload of the method."""
    return _methods(code).get(name, []) if name in code else []


@cache
def _methods(code: str) -> dict[str, list[MethodText]]:
    code = _NOISE.sub(lambda match: match[1] or " ", code)
    found: dict[str, list[MethodText]] = {}
    name, parameters, depth, start = "", "", 0, 0
    for match in _LANDMARK.finditer(code):
        mark = match[0][-1]
        if mark in "({":
            if not depth:
                name, start = name or match[1] or "", match.end() - 1
            depth += 1
            continue
        depth -= mark in ")}"
        if depth or mark == '"':
            continue
        if mark == ")":
            parameters = parameters or code[start : match.end()]
            continue
        if name:
            body = code[start : match.end()] if mark == "}" else ""
            found.setdefault(name, []).append(MethodText(parameters, body))
        name = parameters = ""
    return found

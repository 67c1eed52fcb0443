"""A pass's options are its dataclass fields. They are read as mlir-opt reads them."""

import dataclasses
import re
from collections.abc import Iterator
from enum import Enum
from itertools import accumulate
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from xdsl.passes import ModulePass
from xdsl.utils.arg_spec import parse_pipeline
from xdsl.utils.exceptions import ArgSpecParseError

from tdgen.diagnostics import did_you_mean, error
from tdgen.ir.kinds import is_xdsls
from tdgen.ir.places import describe
from tdgen.transforms.pipeline_text import split

_BOOLEANS = {
    **dict.fromkeys(("", "true", "True", "TRUE", "1"), True),
    **dict.fromkeys(("false", "False", "FALSE", "0"), False),
}
_INTEGER = re.compile(r"-?(0x[\da-f]+|0b[01]+|0o?[0-7]+|0|[1-9]\d*)", re.I | re.ASCII)
_WORDS = {bool: "true or false", int: "an integer", float: "a number", str: "text"}


class Option(NamedTuple):
    argument: str
    field: "dataclasses.Field[Any]"
    type: Any

    @property
    def bounds(self) -> tuple[int, int] | None:
        """The least and the greatest integer that its C++ type holds."""
        return self.field.metadata.get("bounds")

    @property
    def is_required(self) -> bool:
        return self.field.default is self.field.default_factory is dataclasses.MISSING


def options_of(cls: type[ModulePass]) -> Iterator[Option]:
    fields = [f for f in dataclasses.fields(cls) if f.init and f.name != "name"]
    types = get_type_hints(cls) if fields else {}
    for field in fields:
        argument = field.metadata.get("argument", field.name.replace("_", "-"))
        yield Option(argument, field, _without_none(types[field.name]))


def make_pass(cls: type[ModulePass], name: str, text: str) -> ModulePass:
    """The pass with the options in `text`, which stood between its braces."""
    try:
        if is_xdsls(cls):
            (spec,) = parse_pipeline(f"{name}{{{text}}}" if text else name)
            return cls.from_pass_spec(spec)
        return cls(**_values(cls, name, text))
    except ArgSpecParseError as problem:
        reason = str(problem).strip().splitlines()[-1].strip()
        raise error(f"pass '{name}': {reason}") from None
    except (ValueError, TypeError) as problem:
        raise error(f"pass '{name}': {describe(problem)}") from problem


def wanted(type: Any) -> str:
    """What a value of this type looks like, in words."""
    if get_origin(type) in (tuple, list):
        return f"a list, each {wanted(get_args(type)[0])}"
    if choices := _choices(type):
        return "one of " + ", ".join(choices)
    return _WORDS.get(type, "text")


def _values(cls: type[ModulePass], name: str, text: str) -> dict[str, Any]:
    options = {option.argument: option for option in options_of(cls)}
    values: dict[str, Any] = {}
    for setting in filter(None, split(text, " \t\r\n", "{")):
        key, _, value = setting.partition("=")
        option = options.get(key) or options.get(key.replace("_", "-"))
        if option is None:
            hints = did_you_mean(key, options)
            raise error(f"pass '{name}': no such option '{key}'", None, *hints)
        try:
            parsed = _value(_unwrapped(value), option.type)
        except (KeyError, ValueError):
            message = f"option '{key}' takes {wanted(option.type)}, not '{value}'"
            raise ValueError(message) from None
        _check_range(option, parsed)
        if isinstance(parsed, tuple | list) and option.field.name in values:
            parsed = values[option.field.name] + parsed
        values[option.field.name] = parsed
    for argument, option in options.items():
        if option.is_required and option.field.name not in values:
            raise ValueError(f"needs the option '{argument}'")
    return values


def _check_range(option: Option, parsed: Any) -> None:
    for number in parsed if isinstance(parsed, tuple) else (parsed,):
        if option.bounds and not option.bounds[0] <= number <= option.bounds[1]:
            span = "from {} to {}".format(*option.bounds)
            raise ValueError(f"option '{option.argument}' goes {span}, not {number}")


def _value(text: str, type: Any) -> Any:
    if (container := get_origin(type)) in (tuple, list):
        items = split(text, ",") if text else ()
        return container(_value(_unwrapped(item), get_args(type)[0]) for item in items)
    if choices := _choices(type):
        return choices[text]
    if type is bool:
        return _BOOLEANS[text]
    if type is int:
        if not _INTEGER.fullmatch(text):
            raise ValueError(text)
        return int(text, 8 if re.fullmatch(r"-?0\d+", text) else 0)
    if type is float:
        if "_" in text or not text.isascii():
            raise ValueError(text)
        return float.fromhex(text) if "0x" in text.lower() else float(text)
    return text


def _choices(kind: Any) -> dict[str, Any]:
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {str(member.value): member for member in kind}
    is_literal = get_origin(kind) is Literal
    return {str(choice): choice for choice in get_args(kind)} if is_literal else {}


def _unwrapped(text: str) -> str:
    """Without one pair of quotes or braces, nor the spaces on either side of those."""
    text = text.strip()
    ends = text[0] + text[-1] if len(text) > 1 else ""
    # In `{a},{b}` the first brace does not close with the last.
    steps = [(sign == "{") - (sign == "}") for sign in text[:-1]]
    is_wrapped = ends in ('""', "''") or (ends == "{}" and all(accumulate(steps)))
    return text[1:-1].strip() if is_wrapped else text


def _without_none(type: Any) -> Any:
    if get_origin(type) in (Union, UnionType):
        return next(choice for choice in get_args(type) if choice is not NoneType)
    return type

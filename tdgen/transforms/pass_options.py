"""A pass's options are its dataclass fields. They are read as mlir-opt reads them."""

import dataclasses
import re
from collections.abc import Iterator
from enum import Enum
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
_WORDS = {bool: "true or false", int: "an integer", float: "a number", str: "text"}


class Option(NamedTuple):
    argument: str
    field: "dataclasses.Field[Any]"
    type: Any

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
    for setting in filter(None, split(text, " \t\n")):
        key, _, value = setting.partition("=")
        option = options.get(key) or options.get(key.replace("_", "-"))
        if option is None:
            hints = did_you_mean(key, options)
            raise error(f"pass '{name}': no such option '{key}'", None, *hints)
        try:
            parsed = _value(value, option.type)
        except (KeyError, ValueError):
            message = f"option '{key}' takes {wanted(option.type)}, not '{value}'"
            raise ValueError(message) from None
        if isinstance(parsed, tuple | list) and option.field.name in values:
            parsed = values[option.field.name] + parsed
        values[option.field.name] = parsed
    for argument, option in options.items():
        if option.is_required and option.field.name not in values:
            raise ValueError(f"needs the option '{argument}'")
    return values


def _value(text: str, type: Any) -> Any:
    if (container := get_origin(type)) in (tuple, list):
        items = [*split(text, ",")]
        if len(items) == 1 and text.startswith("{"):
            items = [*split(_unwrapped(text), ",")]
        items = [] if items == [""] else items
        return container(_value(item.strip(), get_args(type)[0]) for item in items)
    text = _unwrapped(text)
    if choices := _choices(type):
        return choices[text]
    if type is bool:
        return _BOOLEANS[text]
    if type is int:
        return int(text, 8 if re.fullmatch(r"-?0\d+", text) else 0)
    return float(text) if type is float else text


def _choices(kind: Any) -> dict[str, Any]:
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {str(member.value): member for member in kind}
    is_literal = get_origin(kind) is Literal
    return {str(choice): choice for choice in get_args(kind)} if is_literal else {}


def _unwrapped(text: str) -> str:
    is_wrapped = len(text) > 1 and text[0] + text[-1] in ('""', "''", "{}")
    return text[1:-1] if is_wrapped else text


def _without_none(type: Any) -> Any:
    if get_origin(type) in (Union, UnionType):
        return next(choice for choice in get_args(type) if choice is not NoneType)
    return type

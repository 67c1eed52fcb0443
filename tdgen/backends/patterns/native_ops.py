"""C++ that only calls an op's standard builder, read as the op that it makes."""

import re
from collections.abc import Callable, Sequence

from tdgen.backends.patterns.rule_symbols import RuleSymbols
from tdgen.ods.fields import cpp_path
from tdgen.ods.model import Attribute
from tdgen.ods.pattern_tree import Call, Cpp, Create, Use

_CREATE = re.compile(
    r"(?:([\w:]+)::create\(\s*\$_builder\s*,|\$_builder\.create<([\w:]+)>\()"
    r"\s*\$_loc\s*(?:,(.*))?\)",
    re.DOTALL,
)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|.', re.DOTALL)
_IS_TYPE = re.compile(r".*(?:get\w*Type\w*|Type::get)\s*\(.*\)", re.DOTALL)


def as_create(
    call: Call, symbols: RuleSymbols
) -> Callable[[Sequence[Use]], Create] | None:
    """A function from the call's arguments to the op, if that is all that it does."""
    found = _CREATE.fullmatch(call.cpp.code)
    op = found and symbols.op(cpp_path(found[1] or found[2]))
    parts = _split(found[3] or "") if found else None
    if not op or parts is None or op.regions or op.successors:
        return None
    typed = parts[: len(op.results)]
    has_types = len(typed) == len(op.results) and all(map(_IS_TYPE.fullmatch, typed))
    given = parts[len(typed) :] if has_types else parts
    # Any other list of arguments is for a builder that only C++ has.
    if len(given) > len(op.arguments) or not all(
        isinstance(field, Attribute) and field.may_be_omitted
        for field in op.arguments[len(given) :]
    ):
        return None

    def create(arguments: Sequence[Use]) -> Create:
        def calls(codes: Sequence[str]) -> tuple[Call, ...]:
            return tuple(Call(Cpp(code), tuple(arguments)) for code in codes)

        types = calls(typed) if has_types else None
        return Create(op, call.bound, calls(given), types, call.location)

    return create


def _split(arguments: str) -> list[str] | None:
    """None if the brackets show that the call ends before the text does."""
    parts, depth = [""], 0
    for token in _TOKEN.findall(arguments):
        depth += (token in "([{") - (token in ")]}")
        if depth < 0:
            return None
        if token == "," and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]

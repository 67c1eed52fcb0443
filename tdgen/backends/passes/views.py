"""Passes and their options, with Python's names, types and defaults."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tdgen.backends.shared import docstrings, names
from tdgen.backends.shared.gaps import Gap, GapList
from tdgen.cpp import literals
from tdgen.cpp.python import quote
from tdgen.ods.passes import Choice, Option, Pass

_MODULE_NAMES = {
    *("rt", "passes", "rewriting", "mlir", "builtin", "llvm_types", "dataclass"),
    *("Any", "ClassVar", "HOOKS", "PASSES", "PATTERNS"),
    *("bool", "dict", "float", "int", "list", "str", "tuple", "type"),
}
_PASS_MEMBERS = _MODULE_NAMES | {
    *("name", "summary", "anchor", "anchor_is_interface", "statistics", "spec"),
    *("apply", "apply_to_clone", "run_on", "runs_on", "schedule_space"),
    *("from_spec", "from_pass_spec", "pipeline_pass_spec", "required_fields"),
    "wants_xdsl_classes",
}
_INTEGER = re.compile(r"(unsigned|signed|int|long|short|\s)+|u?int(\d+)_t|size_t")
_INTEGER_LITERAL = re.compile(
    r"(-|~)?\s*(0x[\da-f]+|0|[1-9]\d*)u?l{0,2}", re.IGNORECASE
)
_FLOAT_LITERAL = re.compile(r"(-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)f?", re.IGNORECASE)
_STRING_LITERAL = re.compile(r'"(?:[^"\\]|\\.)*"')
_ITEM = re.compile(rf'(?:{_STRING_LITERAL.pattern}|[^,"])+')
_LARGEST = re.compile(r"(?:::)?std::numeric_limits<(.+)>::max\(\)")
_TRUTH = {"": "False", "false": "False", "0": "False", "true": "True", "1": "True"}


class EnumView(NamedTuple):
    class_name: str
    docstring: tuple[str, ...]
    # The Python name and the spelling of each.
    cases: list[tuple[str, str]]


class OptionView(NamedTuple):
    name: str
    argument: str
    annotation: str
    default: str
    help: str
    # For integers, the least and the greatest of the C++ type.
    bounds: tuple[int, int] | None


class PassView(NamedTuple):
    source: Pass
    class_name: str
    summary: str
    docstring: tuple[str, ...]
    options: list[OptionView]
    gaps: tuple[Gap, ...]


class PassesView(NamedTuple):
    enums: list[EnumView]
    passes: list[PassView]


def passes_view(passes: Sequence[Pass]) -> PassesView:
    module = names.Namespace(_MODULE_NAMES)
    class_names = module.add_all((p.name, _class_name(p)) for p in passes)
    enums: dict[tuple[Choice, ...], EnumView] = {}
    for option in (option for item in passes for option in item.options):
        if option.choices and option.choices not in enums:
            enums[option.choices] = _enum_view(option, module)
    views = [_pass_view(*pair, enums) for pair in zip(passes, class_names, strict=True)]
    return PassesView(list(enums.values()), views)


def _class_name(item: Pass) -> str:
    return names.identifier(item.name or item.argument.title().replace("-", ""), "N")


def _enum_view(option: Option, module: names.Namespace) -> EnumView:
    name = names.identifier(re.split(r"::|\s", option.cpp_type)[-1], "N")
    if not name[0].isupper():
        name = names.identifier(option.argument.title().replace("-", ""), "N")
    members = names.Namespace(())
    texts = [choice.text for choice in option.choices]
    cases = [(members.add(names.constant_case(text)), text) for text in texts]
    meanings = "\n".join(
        f"- {c.text}: {_one_line(c.description)}" for c in option.choices
    )
    summary = f"The choices of `{option.argument}`."
    return EnumView(module.add(name), docstrings.docstring(summary, meanings), cases)


def _pass_view(
    item: Pass, class_name: str, enums: dict[tuple[Choice, ...], EnumView]
) -> PassView:
    gaps, members = GapList(item.argument, item.span), names.Namespace(_PASS_MEMBERS)
    options = []
    for option in item.options:
        enum = enums.get(option.choices)
        annotation = enum.class_name if enum else _python_type(option.cpp_type)
        bounds = _bounds(option.cpp_type) if annotation == "int" else None
        texts = _items(option.default) if option.is_list else [option.default]
        found = [_default(text, option, annotation, enum) for text in texts or ()]
        default = ", ".join(filter(None, found))
        if option.is_list:
            annotation = f"tuple[{annotation}, ...]"
            default = f"({default}{',' * (len(found) == 1)})"
        if texts is None or None in found:
            annotation, default = f"{annotation} | None", "None"
            if option.default:
                what = f"the default of '{option.argument}' is the C++ `{_one_line(option.default)}`, so it is None"
                gaps.add("builder", what, "")
        name = members.add(names.snake_case(option.argument))
        help_ = _one_line(option.description)
        options.append(
            OptionView(name, option.argument, annotation, default, help_, bounds)
        )
    summary = _one_line(item.summary)
    docstring = docstrings.docstring(
        summary or f"The `{item.argument}` pass.", item.description, gaps.paragraph()
    )
    return PassView(item, class_name, summary, docstring, options, tuple(gaps.found))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _python_type(cpp_type: str) -> str:
    """An option of a class that only C++ can read keeps its text."""
    name = cpp_type.rpartition("::")[2]
    if name in ("bool", "float", "double"):
        return "bool" if name == "bool" else "float"
    return "int" if _INTEGER.fullmatch(name) else "str"


def _items(braced: str) -> list[str] | None:
    """The texts in `{a, b}`. None if it is anything but such a list."""
    if braced and not (braced.startswith("{") and braced.endswith("}")):
        return None
    return [item.strip() for item in _ITEM.findall(braced[1:-1]) if item.strip()]


def _default(
    text: str, option: Option, annotation: str, enum: EnumView | None
) -> str | None:
    if enum:
        wanted = text.rpartition("::")[2].strip()
        for choice, (name, _) in zip(option.choices, enum.cases, strict=True):
            if choice.constant == wanted:
                return f"{enum.class_name}.{name}"
        return None
    if annotation == "bool":
        return _TRUTH.get(text)
    if annotation == "int":
        return _integer(text or "0", option.cpp_type)
    if annotation == "float":
        number = _FLOAT_LITERAL.fullmatch(text or "0")
        return number and repr(float(number[1]))
    if _STRING_LITERAL.fullmatch(text):
        return literals.string(text)
    return None if text else quote("")


def _integer(text: str, cpp_type: str) -> str | None:
    if largest := _LARGEST.fullmatch(text):
        if _python_type(largest[1]) != "int":
            return None
        return str(_bounds(largest[1])[1])
    if not (literal := _INTEGER_LITERAL.fullmatch(text)):
        return None
    value = int(literal[2], 0)
    value = {"-": -value, "~": ~value}.get(literal[1], value)
    if text[-1] in "uU":
        value %= 1 << 32
    least, greatest = _bounds(cpp_type)
    return str((value - least) % (greatest - least + 1) + least)


def _bounds(cpp_type: str) -> tuple[int, int]:
    name = cpp_type.rpartition("::")[2]
    sized = re.search(r"\d+", name)
    is_long = "long" in name or name == "size_t"
    width = int(sized[0]) if sized else 64 if is_long else 16 if "short" in name else 32
    least = 0 if name.startswith(("u", "size_t")) else -1 << width - 1
    return least, least + (1 << width) - 1

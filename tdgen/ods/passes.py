"""`Pass` records and their options."""

import re
from dataclasses import dataclass

from tdgen.diagnostics import Span, error, note
from tdgen.ods import fields
from tdgen.ods.ops import class_name, op_name
from tdgen.tablegen import Record, Records

_ANCHOR = re.compile(r"(Operation|Interface)Pass<(.*)>", re.DOTALL)
_STRINGS = r'((?:\s*"(?:[^"\\]|\\.)*")+)'
_CHOICE = re.compile(rf"clEnumVal(?:N\(([^,]+),{_STRINGS}|\(([^,]+))\s*,{_STRINGS}?")
_FLAG_TOKEN = re.compile(
    rf"{_STRINGS}|(?P<call>\b(?:list_)?init\s*(?:<[^(]*>)?\s*\()|[()]"
)


@dataclass(frozen=True)
class Choice:
    # The last part of the C++ constant's name.
    constant: str
    text: str
    description: str


@dataclass(frozen=True)
class Option:
    argument: str
    cpp_type: str
    default: str
    description: str
    is_list: bool
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Pass:
    name: str
    argument: str
    summary: str
    description: str
    # An op's name where its definition is in sight, or else its C++ class.
    anchor: str
    anchor_is_interface: bool
    options: tuple[Option, ...]
    # Each one's name and meaning.
    statistics: tuple[tuple[str, str], ...]
    span: Span


def read_passes(records: Records) -> tuple[Pass, ...]:
    ops = {
        (*fields.cpp_path(fields.text(op, "cppNamespace")), class_name(op)): op_name(op)
        for op in records.derived_from("Op")
    }
    passes: dict[str, Pass] = {}
    for record in records.derived_from("PassBase"):
        found = _pass(record, ops)
        if (earlier := passes.setdefault(found.argument, found)) is not found:
            other = note("the other definition is here", earlier.span)
            raise error(
                f"the pass '{found.argument}' is defined twice", found.span, other
            )
    return tuple(passes.values())


def _pass(record: Record, ops: dict[tuple[str, ...], str]) -> Pass:
    argument = fields.text(record, "argument")
    if not argument:
        raise fields.mistake(record, "argument", "a pass needs an argument to go by")
    base = _ANCHOR.search(fields.text(record, "baseClass"))
    path = fields.cpp_path(base[2] if base else "")
    known = [name for key, name in ops.items() if path and key[-len(path) :] == path]
    options = tuple(map(_option, fields.children(record, "options")))
    arguments = [option.argument for option in options]
    if twice := next((name for name in arguments if arguments.count(name) > 1), None):
        raise fields.mistake(record, "options", f"two options are named '{twice}'")
    return Pass(
        "" if record.anonymous else record.name,
        argument,
        fields.text(record, "summary"),
        fields.text(record, "description"),
        known[0] if len(known) == 1 else "::".join(path).removeprefix("mlir::"),
        bool(base and base[1] == "Interface"),
        options,
        tuple(
            (fields.text(statistic, "name"), fields.text(statistic, "description"))
            for statistic in fields.children(record, "statistics")
        ),
        record.span,
    )


def _option(record: Record) -> Option:
    choices, flags = [], fields.text(record, "additionalOptFlags")
    for match in _CHOICE.finditer(flags):
        constant = (match[1] or match[3]).strip()
        text = _joined(match[2]) if match[2] else constant
        choices.append(
            Choice(constant.rpartition("::")[2], text, _joined(match[4] or ""))
        )
    return Option(
        fields.text(record, "argument"),
        fields.code(record, "type"),
        _initializer(flags) or fields.code(record, "defaultValue"),
        fields.text(record, "description"),
        record.is_a("ListOption"),
        tuple(choices),
    )


def _initializer(flags: str) -> str:
    """The argument of `cl::init` or `cl::list_init`, if `flags` has one."""
    depth, start = 0, None
    for token in _FLAG_TOKEN.finditer(flags):
        if start is None and token["call"]:
            depth, start = 1, token.end()
        elif start is not None:
            depth += token[0].endswith("(") - (token[0] == ")")
            if depth == 0:
                return flags[start : token.start()].strip()
    return ""


def _joined(literals: str) -> str:
    """The text of C++ string literals that stand side by side."""
    pieces = re.findall(r'"((?:[^"\\]|\\.)*)"', literals)
    return re.sub(r"\\(.)", r"\1", "".join(pieces).replace("\\n", " "))

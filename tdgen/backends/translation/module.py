"""What templates see of a package's `translated` module."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tdgen.backends.rendering.long_lines import INDENT
from tdgen.backends.translation.lowering.failures import pass_on_references
from tdgen.backends.translation.lowering.frames import Unit
from tdgen.backends.translation.lowering.program import Program
from tdgen.backends.translation.lowering.values import CppType, Statement, flat
from tdgen.cpp.source.nodes import Path
from tdgen.hooks import HookKind
from tdgen.ods.model import Enum

_PLAIN = {
    "bool": "bool",
    "char": "str",
    "int": "int",
    "enum": "int",
    "float": "float",
    "result": "bool",
    "void": "None",
    "box": "cpp.Pointer",
    "function": "Callable[..., Any]",
}
_CLASSES = {
    "StringRef": "str",
    "AsmParser": "cpp.Parser",
    "AsmPrinter": "cpp.Printer",
    "OperationState": "cpp.State",
    "InFlightDiagnostic": "cpp.Diagnostic",
    "APInt": "mlir.APInt",
    "Type": "rt.Attribute | None",
    "Attribute": "rt.Attribute | None",
    "Value": "rt.SSAValue | None",
    "OpState": "rt.Op",
    "Operation": "rt.Operation",
    "Block": "rt.Block",
    "Region": "rt.Body",
}


class Line(NamedTuple):
    """A statement without its blocks. `kind` may also be "elif", "else" or "pass"."""

    indent: str
    kind: str
    code: str = ""
    target: str = ""


class TranslatedFunction(NamedTuple):
    name: str
    # Each name with its annotation.
    parameters: Sequence[tuple[str, str]]
    returns: str
    place: str
    lines: Sequence[Line]


class TranslatedStruct(NamedTuple):
    name: str
    place: str
    fields: Sequence[str]
    pointers: Sequence[str]


class TranslatedEnum(NamedTuple):
    name: str
    place: str
    base: str
    cases: Sequence[tuple[str, int]]
    spellings: Mapping[str, str]
    # Of a bit enum.
    separator: str
    prefers_groups: bool


class TranslatedHook(NamedTuple):
    kind: HookKind
    names: Sequence[str]
    code: str


class TranslatedModule(NamedTuple):
    enums: Sequence[TranslatedEnum]
    structs: Sequence[TranslatedStruct]
    functions: Sequence[TranslatedFunction]
    hooks: Sequence[TranslatedHook]


def reached(
    units: Iterable[Unit],
    methods: Mapping[str, Unit] = {},
    is_absent: Callable[[CppType | None], bool] = lambda _: False,
) -> list[Unit]:
    """The functions and all that they call, the nearest first. No value is of an absent class."""
    found = list(dict.fromkeys(units))
    seen = set(found)
    for unit in found:
        own = (methods[name] for name in sorted(unit.dispatches) if name in methods)
        callees = [
            callee
            for callee in (*unit.calls, *own)
            if callee not in seen and not is_absent(callee.owner)
        ]
        found += dict.fromkeys(callees)
        seen.update(callees)
    return found


def module_view(
    program: Program,
    hooks: Sequence[TranslatedHook],
    roots: Iterable[Unit],
    enums: Mapping[Path, Enum],
) -> TranslatedModule:
    def annotation(type_: CppType) -> str:
        if type_.kind != "class":
            return _PLAIN.get(type_.kind, "Any")
        if type_.entity in program.structs:
            return program.structs[type_.entity][0]
        for base in program.bases(type_):
            name, args = base.name.removeprefix("mlir::"), (
                [*map(annotation, base.args[:9])]
                if base.short != "Implements"
                and base.entity.file.origin == "model"
                and base.short in ("optional", "SmallVector", "ArrayRef", "tuple")
                else []
            )
            if name == "optional":
                return args[0].removesuffix(" | None") + " | None"
            if args:
                return f"{ {'SmallVector': 'list', 'ArrayRef': 'Sequence'}.get(name, name)}[{', '.join(args)}]"
            if name in _CLASSES:
                return _CLASSES[name]
        return "Any"

    def function(unit: Unit) -> TranslatedFunction:
        gives = [*map(annotation, unit.gives)] or ["None"]
        returns = gives[0] if len(gives) == 1 else f"tuple[{', '.join(gives)}]"
        parameters = [(name, annotation(type_)) for name, type_ in unit.parameters]
        lines = _block(_tidy(unit.body), INDENT)
        return TranslatedFunction(unit.name, parameters, returns, unit.place, lines)

    def enum_views() -> Iterator[TranslatedEnum]:
        for entity, (name, cases) in program.enums.items():
            enum = enums.get(entity.path)
            base = "" if enum is None else "rt.Flag" if enum.separator else "rt.Enum"
            texts = (
                {
                    cases[case.symbol][0]: case.text
                    for case in enum.cases
                    if case.symbol in cases
                }
                if enum
                else {}
            )
            spellings = {case: text for case, text in texts.items() if case != text}
            yield TranslatedEnum(
                name,
                entity.place,
                base,
                [*cases.values()],
                spellings,
                enum.separator if enum else "",
                bool(enum and enum.prefers_groups),
            )

    structs = [
        TranslatedStruct(
            name, entity.place, [*fields], [f for f in fields if fields[f]]
        )
        for entity, (name, fields) in program.structs.items()
    ]
    pass_on_references(units := reached(roots))
    return TranslatedModule([*enum_views()], structs, [*map(function, units)], hooks)


def _tidy(statements: Sequence[Statement]) -> list[Statement]:
    found = []
    for statement in flat(statements):
        if not (statement.body or statement.otherwise or statement.kind == "if"):
            found.append(statement)
            continue
        body, otherwise = _tidy(statement.body), _tidy(statement.otherwise)
        if statement.kind != "if" or body or otherwise or "(" in statement.code:
            found.append(statement._replace(body=body, otherwise=otherwise))
    return found


def _block(statements: Sequence[Statement], indent: str) -> list[Line]:
    lines = []
    for kind, code, target, body, otherwise in statements:
        lines.append(Line(indent, kind, code, target))
        if kind in ("if", "for", "while", "with", "def"):
            lines += _block(body, indent + INDENT)
        if [other.kind for other in otherwise] == ["if"]:
            first, *rest = _block(otherwise, indent)
            lines += [first._replace(kind="elif"), *rest]
        elif otherwise:
            lines += [Line(indent, "else"), *_block(otherwise, indent + INDENT)]
    return lines or [Line(indent, "pass")]

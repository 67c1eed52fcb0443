"""What a package's classes show of its definitions, if it has no `spec.json`."""

import ast
import inspect
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from textwrap import dedent
from types import ModuleType
from typing import Any

from tdgen.changes.spec import Constraint, Field, Item, Spec, read_spec
from tdgen.ir.packages import in_folder
from tdgen.runtime.attributes.codecs import Unit
from tdgen.runtime.attributes.definitions import TypeDef
from tdgen.runtime.attributes.enums import Enum, Flag, spellings


def comparable_specs(old: ModuleType, new: ModuleType) -> tuple[Spec, Spec]:
    """Both are read from the classes if either must be, so that they differ in nothing else."""
    before, after = (read_spec(package.__path__[0]) for package in (old, new))
    if before and after:
        return before, after
    return _spec(old), _spec(new)._replace(own_hooks=after.own_hooks if after else ())


def specs_of_folders(
    old: Path, new: Path, names: Sequence[str]
) -> list[tuple[Spec, Spec]]:
    before, after = in_folder(old), in_folder(new)
    return [comparable_specs(before[name](), after[name]()) for name in names]


def _spec(package: ModuleType) -> Spec:
    dialect = package.DIALECT
    items = [_op(cls, package.INTRINSICS.get(cls.name)) for cls in dialect.operations]
    items += map(_definition, dialect.attributes)
    for name, cls in vars(package).items():
        if isinstance(cls, type) and issubclass(cls, Enum | Flag) and name[0] != "_":
            pairs = zip(cls.__members__, spellings(cls).items(), strict=False)
            cases = tuple(sorted((symbol, *case) for symbol, case in pairs))
            items.append(Item(f"{dialect.name}::{name}", name, cases=cases))
    return Spec(dialect.name, {item.name: item for item in items})


def _op(cls: Any, row: Any) -> Item:
    fields = list(cls.layout.fields.values())
    described = tuple(map(_field, fields))
    call = [field.name for field in described if field.role == "operand"]
    for position, name in sorted(row.immediates.items()) if row else ():
        call.insert(position, name)
    names = tuple((field.python_name, field.name) for field in fields)
    verifier = _code(cls.verify_, ())
    checks = re.findall(r"verify_that\(self, (?:'(.*?)'|\"(.*?)\"), ", verifier)
    parameters = inspect.signature(cls.__init__).parameters.values()
    by_keyword = [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]
    return Item(
        cls.name,
        cls.__name__,
        described,
        _code(cls.parse.__func__, names) if cls.has_syntax else "",
        (
            *(f"the check that {''.join(words)}" for words in checks),
            *re.findall(r"rt\.checks\.(\w+)", verifier),
            *(f"AttrSized{role.capitalize()}Segments" for role in cls.sized_segments),
        ),
        cls.interfaces,
        tuple(
            said.name
            for field, said in zip(fields, described, strict=True)
            if any(
                p.startswith(field.python_name.rstrip("_") + "_type")
                for p in by_keyword
            )
        ),
        (row.name, *call) if row else (),
        prose=_summary(cls),
    )


def _field(field: Any) -> Field:
    if hasattr(field, "role"):
        name = field.name if field.is_named else f"[{field.name}]"
        summary = field.constraint.summary if field.constraint else "any type"
        return Field(name, field.role, field.arity, Constraint(summary))
    storage = "UnitAttr" * isinstance(field.kind.codec, Unit)
    constraint = Constraint(field.kind.constraint.summary, None, storage)
    arity = "single" if field.required else "optional"
    default = "" if storage or field.default is None else str(field.default)
    return Field(field.name, "attribute", arity, constraint, default)


def _definition(cls: Any) -> Item:
    fields = []
    for name, parameter in cls.fields.items():
        constraint = Constraint(type(parameter.codec).__name__)
        default = str(parameter.default()) if parameter.default else ""
        fields.append(Field(name, "parameter", "single", constraint, default))
    names = tuple((f"'{name}'", name) for name in cls.fields)
    syntax = _code(cls.parse_body.__func__, names)
    name = "#!"[issubclass(cls, TypeDef)] + cls.name
    return Item(name, cls.__name__, tuple(fields), syntax, prose=_summary(cls))


def _summary(cls: type) -> tuple[str]:
    return ((cls.__doc__ or "").partition("\n\n")[0].strip(),)


@cache
def _code(function: Any, names: tuple[tuple[str, str], ...]) -> str:
    """A method's statements, with each field as a format names it."""
    definition: Any = ast.parse(dedent(inspect.getsource(function))).body[0]
    code = "".join(ast.unparse(statement) + "\n" for statement in definition.body)
    if re.search(r"HOOKS\('parser'", code):
        return "C++"
    fields = dict(names)
    return re.sub(
        r"'\w+'|\w+?(?=_types?\b|\b)",
        lambda word: f"${fields[word[0]]} " if word[0] in fields else word[0],
        code,
    )

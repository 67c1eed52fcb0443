"""What templates see. docs/templates.md says which parts overriding ones may rely on."""

from collections.abc import Sequence
from typing import NamedTuple

from tdgen.backends.python.gaps import Gap

Lines = Sequence[str]


class FieldView(NamedTuple):
    # As in the `.td` file, and as in Python.
    name: str
    python_name: str
    declaration: Lines


class MethodView(NamedTuple):
    signature: Lines
    body: Lines


class ClassView(NamedTuple):
    """An op, type or attribute. A method that it does not need is None."""

    name: str
    class_name: str
    summary: str
    description: str
    bases: str
    docstring: Lines
    # Assignments to class variables.
    settings: Lines
    fields: Sequence[FieldView]
    constructor: MethodView
    verify: Lines | None
    parse: Lines | None
    print: Lines | None
    gaps: Sequence[Gap]
    methods: Sequence[MethodView] = ()


class CaseView(NamedTuple):
    python_name: str
    spelling: str
    value: int


class EnumView(NamedTuple):
    class_name: str
    base: str
    docstring: Lines
    settings: Lines
    cases: Sequence[CaseView]

    @property
    def is_public(self) -> bool:
        return not self.class_name.startswith("_")


class DialectView(NamedTuple):
    name: str
    summary: str
    description: str
    docstring: Lines
    ops: Sequence[ClassView]
    definitions: Sequence[ClassView]
    enums: Sequence[EnumView]
    constraints: Sequence[Lines]
    intrinsics: Sequence[Lines]
    bit_layouts: Sequence[Lines]
    hook_modules: Sequence[str]
    attribute_verifier: str | None
    constant_hook: str | None

"""What templates see. docs/templates.md says which parts overriding ones may rely on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tdgen.backends.python.enums import EnumView
from tdgen.backends.python.gaps import Gap
from tdgen.backends.python.op_functions import BuildFunction
from tdgen.backends.python.op_views import OpView
from tdgen.backends.python.tables import TableView
from tdgen.ods.bit_layouts import BitLayout
from tdgen.ods.model import Intrinsic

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
    """A type or attribute. A method that it does not need is None."""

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


class DialectView(NamedTuple):
    name: str
    summary: str
    description: str
    docstring: Lines
    ops: Sequence[OpView]
    functions: Sequence[BuildFunction]
    definitions: Sequence[ClassView]
    enums: Sequence[EnumView]
    constraints: Sequence[Lines]
    # By op name.
    intrinsics: Mapping[str, Intrinsic]
    bit_layouts: Sequence[BitLayout]
    tables: Sequence[TableView]
    hook_modules: Sequence[str]
    attribute_verifier: str | None
    constant_hook: str | None
    gaps: tuple[Gap, ...]
    assumptions: tuple[Gap, ...]

"""What templates see. docs/templates.md says which parts overriding ones may rely on."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tdgen.backends.meanings.constraints import NamedAttributeKind, NamedConstraint
from tdgen.backends.python.attributes.definition_views import DefinitionView
from tdgen.backends.python.attributes.enums import EnumView
from tdgen.backends.python.interfaces import InterfaceView
from tdgen.backends.python.ops.build_functions import BuildModule
from tdgen.backends.python.ops.op_views import OpView
from tdgen.backends.python.tables import TableView
from tdgen.backends.shared.gaps import Gap
from tdgen.backends.shared.model_views import IntrinsicRow
from tdgen.ods.bit_layouts import BitLayout
from tdgen.tablegen import Record


class DialectView(NamedTuple):
    name: str
    summary: str
    description: str
    docstring: Sequence[str]
    ops: Sequence[OpView]
    build: BuildModule
    definitions: Sequence[DefinitionView]
    interfaces: Sequence[InterfaceView]
    enums: Sequence[EnumView]
    constraints: Sequence[NamedConstraint | NamedAttributeKind]
    # By op name.
    intrinsics: Mapping[str, IntrinsicRow]
    bit_layouts: Sequence[BitLayout]
    tables: Sequence[TableView]
    hook_modules: Sequence[str]
    attribute_verifier: str | None
    constant_hook: str | None
    gaps: tuple[Gap, ...]
    assumptions: tuple[Gap, ...]
    # The modules with methods that are translated from C++.
    translated: Collection[str]
    record: Record

    @property
    def complete_ops(self) -> int:
        """How many have no gap in syntax or verification."""
        lacking = ("syntax", "verification")
        return sum(all(g.kind not in lacking for g in op.gaps) for op in self.ops)

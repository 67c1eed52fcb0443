"""What the reader, verifier, printer and passes ask of an op's class, asked once."""

from dataclasses import dataclass
from functools import cache

from xdsl import traits
from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Operation
from xdsl.irdl import IRDLOperation

from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.traits import GraphRegions


@dataclass(frozen=True)
class Kind:
    dialect: str
    # Written by hand on xDSL, in any dialect but builtin.
    is_foreign: bool
    has_syntax: bool
    # The dialect whose prefix the ops in its regions leave out.
    default_dialect: str
    is_terminator: bool
    needs_terminators: bool
    is_isolated: bool
    has_graph_regions: bool
    is_symbol_table: bool
    # Whether its types and properties alone decide if it is valid.
    is_self_contained: bool
    # The names of its traits and interfaces in the `.td` file.
    interfaces: frozenset[str]
    # Which of the methods in `_OPTIONAL_METHODS` it has.
    methods: frozenset[str]


# The bundled dialects whose verifiers look at nothing around an op.
SELF_CONTAINED = ("amdgpu", "arith", "complex", "index", "math", "rocdl", "vector")

_OPTIONAL_METHODS = (
    "argument_names",
    "fold",
    "result_names",
    "verify_regions",
    "verify_symbol_uses",
)


@cache
def kind_of(cls: type[Operation]) -> Kind:
    def has(trait: type[traits.OpTrait]) -> bool:
        return cls.has_trait(trait, value_if_unregistered=False)

    dialect, is_generated = cls.name.partition(".")[0], issubclass(cls, Op)
    may_lack_terminators = has(traits.NoTerminator) or issubclass(cls, UnregisteredOp)
    default_dialect = dialect if cls.name in ("builtin.module", "func.func") else ""
    offered = _OPTIONAL_METHODS if is_generated else ()
    return Kind(
        dialect=dialect,
        is_foreign=not is_generated and dialect != "builtin",
        has_syntax=getattr(cls, "has_syntax", cls.print is not Operation.print),
        default_dialect=getattr(cls, "default_dialect", default_dialect),
        is_terminator=has(traits.IsTerminator),
        needs_terminators=not may_lack_terminators,
        is_isolated=has(traits.IsolatedFromAbove),
        # xDSL has no such trait, and its ops that need no terminator are the nearest.
        has_graph_regions=has(GraphRegions) if is_generated else may_lack_terminators,
        is_symbol_table=has(traits.SymbolTable),
        is_self_contained=_is_self_contained(cls),
        interfaces=frozenset(getattr(cls, "interfaces", ())),
        methods=frozenset(m for m in offered if callable(getattr(cls, m, None))),
    )


def _is_self_contained(cls: type[Operation]) -> bool:
    """A hook may look at anything, so this is only known of the bundled classes."""
    package = cls.__module__.rpartition(".")[0].removeprefix("tdgen.dialects.")
    if package not in SELF_CONTAINED or not issubclass(cls, Op):
        return False
    has_regions = bool(cls.layout.groups["region"].members)
    is_terminator = cls.has_trait(traits.IsTerminator)
    return cls.__module__.startswith("tdgen.dialects.") and not (
        has_regions or is_terminator
    )


def is_xdsls(cls: type) -> bool:
    return cls.__module__.startswith("xdsl.")


@cache
def properties_of(cls: type[Operation]) -> frozenset[str]:
    """The properties that a class written on xDSL declares."""
    if issubclass(cls, IRDLOperation):
        return frozenset(cls.get_irdl_definition().properties)
    return frozenset()

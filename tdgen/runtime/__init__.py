"""What generated packages import, as `rt`. docs/generated-api.md says what is public."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from xdsl import traits as xdsl_traits
from xdsl.dialects.builtin import LocationAttr as Location
from xdsl.ir import (
    Attribute,
    Block,
    Dialect,
    OpaqueSyntaxAttribute,
    Operation,
    OpResult,
    SSAValue,
    TypeAttribute,
)
from xdsl.ir import Region as Body
from xdsl.parser import AttrParser, Parser
from xdsl.printer import Printer

from tdgen.runtime import mlir
from tdgen.runtime.attributes import codecs
from tdgen.runtime.attributes.attribute_codecs import (
    ByHooks,
    DenseArray,
    Stripped,
    WholeAttribute,
    WholeType,
    WithoutType,
    WithType,
)
from tdgen.runtime.attributes.by_name import make
from tdgen.runtime.attributes.definition_syntax import (
    DefinitionParser,
    DefinitionPrinter,
)
from tdgen.runtime.attributes.definitions import (
    AttrDef,
    Definition,
    MemRefLayout,
    Parameter,
    TypeDef,
)
from tdgen.runtime.attributes.enums import Enum, Flag
from tdgen.runtime.distinct import DistinctAttr
from tdgen.runtime.errors import OpError
from tdgen.runtime.hook_modules import HookModules
from tdgen.runtime.llvm import llvm_types
from tdgen.runtime.llvm.bit_layout import BitField, BitLayout
from tdgen.runtime.llvm.intrinsics import Intrinsic
from tdgen.runtime.ops import checks
from tdgen.runtime.ops.base import Op, on_demand
from tdgen.runtime.ops.constraints import AttrKind, Constraint
from tdgen.runtime.ops.construction import (
    Value,
    construct,
    infer,
    one_or_all,
    outcome,
    set_attributes,
)
from tdgen.runtime.ops.draft import ATTR_DICT, OPERAND_TYPES, RESULT_TYPES, Draft, Use
from tdgen.runtime.ops.fields import (
    Attr,
    NestedOperand,
    Operand,
    OptionalAttr,
    OptionalOperand,
    OptionalResult,
    Region,
    Result,
    Successor,
    VariadicOperand,
    VariadicRegion,
    VariadicResult,
    VariadicSuccessor,
)
from tdgen.runtime.ops.format_input import (
    more_clauses,
    parse_function_type,
    parse_nested_types,
    parse_operands,
    parse_optional_operand,
    parse_optional_type,
    parse_regions,
    parse_successors,
    parse_types,
    starts,
)
from tdgen.runtime.ops.format_output import (
    attr_dict_entries,
    print_attr_dict,
    print_function_type,
    print_operands,
    print_prop_dict,
    print_region,
    print_regions,
    print_runs,
    print_successors,
    print_types,
    result_field_names,
    types_of,
)
from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.ops.hook_printer import OpPrinter
from tdgen.runtime.ops.interfaces import (
    AttrInterface,
    OpInterface,
    TypeInterface,
    call_own,
    own_method,
)
from tdgen.runtime.ops.invariants import (
    verify_blocks,
    verify_counts,
    verify_fields,
    verify_result_types,
    verify_that,
)
from tdgen.runtime.ops.property_list import print_property_list
from tdgen.runtime.ops.traits import (
    Canonicalizer,
    Effects,
    GraphRegions,
    HookEffects,
    OptionalSymbol,
    UnknownRegions,
    traits,
)
from tdgen.runtime.text.steps import clause
from tdgen.runtime.text.tokens import follows
from tdgen.runtime.version import require_format

if TYPE_CHECKING:
    from tdgen.runtime import functions as functions
    from tdgen.runtime import scopes as scopes

__all__ = [
    "ATTR_DICT",
    "Attr",
    "AttrDef",
    "AttrInterface",
    "AttrKind",
    "AttrParser",
    "Attribute",
    "BitField",
    "BitLayout",
    "Block",
    "Body",
    "ByHooks",
    "Canonicalizer",
    "Constraint",
    "Definition",
    "DefinitionParser",
    "DefinitionPrinter",
    "DenseArray",
    "Dialect",
    "DistinctAttr",
    "Draft",
    "Effects",
    "Enum",
    "Flag",
    "GraphRegions",
    "HookEffects",
    "HookModules",
    "Intrinsic",
    "Location",
    "MemRefLayout",
    "NestedOperand",
    "OPERAND_TYPES",
    "Op",
    "OpError",
    "OpInterface",
    "OpParser",
    "OpPrinter",
    "OpResult",
    "OpaqueSyntaxAttribute",
    "Operand",
    "Operation",
    "OptionalAttr",
    "OptionalOperand",
    "OptionalResult",
    "OptionalSymbol",
    "Parameter",
    "Parser",
    "Printer",
    "RESULT_TYPES",
    "Region",
    "Result",
    "SSAValue",
    "Stripped",
    "Successor",
    "TypeAttribute",
    "TypeDef",
    "TypeInterface",
    "Use",
    "UnknownRegions",
    "Value",
    "VariadicOperand",
    "VariadicRegion",
    "VariadicResult",
    "VariadicSuccessor",
    "WholeAttribute",
    "WholeType",
    "WithType",
    "WithoutType",
    "attr_dict_entries",
    "call_own",
    "checks",
    "clause",
    "codecs",
    "construct",
    "follows",
    "infer",
    "llvm_types",
    "make",
    "mlir",
    "more_clauses",
    "on_demand",
    "one_or_all",
    "outcome",
    "own_method",
    "parse_function_type",
    "parse_nested_types",
    "parse_operands",
    "parse_optional_operand",
    "parse_optional_type",
    "parse_regions",
    "parse_successors",
    "parse_types",
    "print_attr_dict",
    "print_function_type",
    "print_operands",
    "print_prop_dict",
    "print_property_list",
    "print_region",
    "print_regions",
    "print_runs",
    "print_successors",
    "print_types",
    "require_format",
    "result_field_names",
    "set_attributes",
    "starts",
    "traits",
    "types_of",
    "verify_blocks",
    "verify_counts",
    "verify_fields",
    "verify_result_types",
    "verify_that",
    "xdsl_traits",
]


def __getattr__(name: str) -> Any:
    """A module such as `rt.functions` loads when a package first needs it."""
    if name.isidentifier() and find_spec(f"{__name__}.{name}"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")

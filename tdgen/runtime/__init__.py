"""What generated packages import, as `rt`. docs/generated-api.md says what is public."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from xdsl import traits as xdsl_traits
from xdsl.ir import (
    Attribute,
    Block,
    Dialect,
    OpaqueSyntaxAttribute,
    Operation,
    TypeAttribute,
)
from xdsl.ir import Region as Body
from xdsl.parser import AttrParser, Parser
from xdsl.printer import Printer

from tdgen.runtime import checks, codecs, llvm_types, mlir
from tdgen.runtime.attribute_codecs import (
    DenseArray,
    Stripped,
    WholeAttribute,
    WholeType,
    WithoutType,
)
from tdgen.runtime.bit_layout import BitField, BitLayout
from tdgen.runtime.constraints import AttrKind, Constraint
from tdgen.runtime.definition_syntax import (
    DefinitionParser,
    DefinitionPrinter,
)
from tdgen.runtime.definitions import AttrDef, Definition, Parameter, TypeDef
from tdgen.runtime.distinct import DistinctAttr
from tdgen.runtime.enums import Enum, Flag
from tdgen.runtime.errors import OpError
from tdgen.runtime.fields import (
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
from tdgen.runtime.hook_modules import HookModules
from tdgen.runtime.intrinsics import Intrinsic
from tdgen.runtime.op import Op
from tdgen.runtime.op_parser import OpParser
from tdgen.runtime.op_printer import OpPrinter
from tdgen.runtime.op_traits import (
    Canonicalizer,
    Effects,
    GraphRegions,
    HookEffects,
    OptionalSymbol,
    traits,
)
from tdgen.runtime.op_verifier import OpVerifier
from tdgen.runtime.state import OpBuilder, Value
from tdgen.runtime.symbols import make
from tdgen.runtime.version import require_format

__all__ = [
    "Attr",
    "AttrDef",
    "AttrKind",
    "AttrParser",
    "Attribute",
    "BitField",
    "BitLayout",
    "Block",
    "Body",
    "Canonicalizer",
    "Constraint",
    "Definition",
    "DenseArray",
    "DefinitionParser",
    "DefinitionPrinter",
    "Dialect",
    "DistinctAttr",
    "Effects",
    "Enum",
    "Flag",
    "GraphRegions",
    "HookEffects",
    "HookModules",
    "Intrinsic",
    "NestedOperand",
    "Op",
    "OpBuilder",
    "OpError",
    "OpParser",
    "OpPrinter",
    "OpVerifier",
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
    "Region",
    "Result",
    "Stripped",
    "Successor",
    "TypeAttribute",
    "TypeDef",
    "Value",
    "VariadicOperand",
    "VariadicRegion",
    "VariadicResult",
    "VariadicSuccessor",
    "WholeAttribute",
    "WholeType",
    "WithoutType",
    "checks",
    "codecs",
    "llvm_types",
    "make",
    "mlir",
    "require_format",
    "traits",
    "xdsl_traits",
]


def __getattr__(name: str) -> Any:
    """A module such as `rt.functions` loads when a package first needs it."""
    if name.isidentifier() and find_spec(f"{__name__}.{name}"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")

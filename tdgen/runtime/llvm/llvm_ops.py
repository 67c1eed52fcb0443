"""Reading the fields of `llvm` ops, for both their hooks and the writer of LLVM IR."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen.runtime import mlir
from tdgen.runtime.attributes import codecs
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.attributes.enums import Enum, Flag
from tdgen.runtime.ops.base import Op

# Stands in `rawConstantIndices` for an index that is an operand.
DYNAMIC_INDEX = -(1 << 31)

# What each attribute is when no keyword is written.
UNWRITTEN = {
    "linkage": "external",
    "CConv": "ccc",
    "TailCallKind": "none",
    "visibility_": "",
    "unnamed_addr": "",
}

# The operand fields that feed an op's successors, in the successors' order.
_PASSED = {
    "llvm.br": ("destOperands",),
    "llvm.cond_br": ("trueDestOperands", "falseDestOperands"),
    "llvm.switch": ("defaultOperands", "caseOperands"),
    "llvm.invoke": ("normalDestOperands", "unwindDestOperands"),
    "llvm.indirectbr": ("succOperands",),
}


def keyword(attribute: Attribute | None, default: str = "") -> str:
    """What stands in the brackets of `#llvm.linkage<internal>` and its like."""
    if attribute is None:
        return default
    text = attribute.body_text if isinstance(attribute, Definition) else str(attribute)
    return text.partition("<")[2].removesuffix(">").strip('" ')


@cache
def enum_of(field: Any) -> Any:
    """The enum that an op's field holds, as an integer or inside an attribute."""
    codec: Any = field.kind.codec
    if not isinstance(codec, codecs.Case):
        wrapper: Any = field.kind.attribute(0)
        (parameter,) = wrapper.fields.values()
        codec = parameter.codec
    return codec.enum


def spelling(op: Op, name: str) -> str:
    """The keyword for one of the op's enum attributes; empty if it goes unwritten."""
    stored = op.properties.get(name)
    word = "" if stored is None else _word(op.layout.inherent[name], stored)
    return "" if word == UNWRITTEN.get(name) else word


@lru_cache(256)
def _word(field: Any, stored: Attribute) -> str:
    value = mlir.value_of(stored)
    return str(enum_of(field)(value)) if isinstance(value, int) else keyword(stored)


def immediate(attribute: Attribute | None) -> Any:
    """The number that an intrinsic is given for an attribute, which may be an enum's."""
    if isinstance(attribute, builtin.IntegerAttr | builtin.FloatAttr):
        return attribute
    if not isinstance(case := mlir.value_of(attribute), Enum | Flag):
        return None
    return builtin.IntegerAttr(
        int(case), getattr(case, "__width__", 32), truncate_bits=True
    )


def range_width(attribute: Definition) -> int:
    """Bounds that were given as plain integers are 32 bits wide."""
    return int(getattr(attribute.values["lower"], "width", 32))


def string_bytes(attribute: object) -> bytes | None:
    """xDSL holds a string that is not UTF-8 in a class of its own."""
    if isinstance(attribute, builtin.StringAttr):
        return attribute.data.encode(errors="surrogateescape")
    return attribute.data if isinstance(attribute, builtin.BytesAttr) else None


def passed_values(op: Op) -> list[Sequence[SSAValue]]:
    """The values for each successor's arguments."""
    runs: list[Sequence[SSAValue]] = []
    for name in _PASSED[op.name]:
        is_nested = op.layout.members[name].arity == "nested"
        runs += op.field(name) if is_nested else [op.field(name)]
    return runs


def split_callee(op: Op) -> tuple[Any, tuple[Any, ...]]:
    """The pointer that an indirect call goes through, or None, and the arguments."""
    operands = op.field("callee_operands")
    return (
        (None, operands) if "callee" in op.properties else (operands[0], operands[1:])
    )


def gep_indices(values: Sequence[Any], numbers: Any) -> list[Any]:
    """Every index of a GEP, as an integer or a value."""
    rest = iter(values)
    return [next(rest) if n == DYNAMIC_INDEX else n for n in mlir.elements(numbers)]

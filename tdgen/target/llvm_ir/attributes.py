"""LLVM's attributes of parameters and results."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, TypeAttribute

from tdgen.asm.attribute_printer import attribute_text
from tdgen.asm.parser import read_module
from tdgen.diagnostics import Source
from tdgen.ir.context import LayeredContext
from tdgen.runtime import Definition, mlir
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import range_width
from tdgen.target.llvm_ir.types import string_text, type_text
from tdgen.target.llvm_ir.values import Value, number

_FLAGS = (
    *("allocalign", "allocptr", "dead_on_return", "dead_on_unwind", "inreg", "nest"),
    *("noalias", "nofree", "nonnull", "noundef", "readnone", "readonly", "returned"),
    *("signext", "writable", "writeonly", "zeroext"),
)
_COUNTS = ("alignstack", "dereferenceable", "dereferenceable_or_null")
_TYPED = ("byref", "byval", "elementtype", "inalloca", "preallocated", "sret")


def understood(attribute: Any) -> Any:
    """A package without hooks keeps some attributes as text; the bundled one reads them."""
    if not (isinstance(attribute, Definition) and mlir.is_opaque(attribute)):
        return attribute
    text = f"module attributes {{llvm.held = {attribute_text(attribute)}}} {{}}"
    holder = read_module(LayeredContext(), Source("<attribute>", text), 0, len(text))
    return holder.attributes["llvm.held"]


def range_text(bounds: Any, type_: Attribute | None = None) -> str:
    """Bounds that are narrower than `type_` are extended with zeros."""
    bounds = understood(bounds)
    if not mlir.is_a(bounds, "#llvm.constant_range"):
        raise ValueError(f"expected a constant range, but got {attribute_text(bounds)}")
    width = range_width(bounds)
    integer = builtin.IntegerType(width) if type_ is None else types.scalar(type_)
    if not mlir.is_integer(integer) or integer.bitwidth < width:
        raise ValueError(
            f"has a range of i{width} for a value of '{attribute_text(integer)}'"
        )
    lower, upper = (bounds.values[end] % (1 << width) for end in ("lower", "upper"))
    if lower == upper:
        raise ValueError(
            "has a range whose bounds are equal, which LLVM IR cannot express"
        )
    if integer.bitwidth > width and lower > upper:
        lower, upper = (lower if not upper else 0), 1 << width
    return f"range(i{integer.bitwidth} {number(integer, lower).signed}, {number(integer, upper).signed})"


def words(dictionary: Mapping[str, Attribute]) -> list[str]:
    return [_word(key, value) for key, value in dictionary.items()]


def _word(key: str, value: Any) -> str:
    name = key.removeprefix("llvm.") if key.startswith("llvm.") else ""
    if isinstance(value, builtin.UnitAttr) and name in (*_FLAGS, "nocapture"):
        return "captures(none)" if name == "nocapture" else name
    if isinstance(value, builtin.IntegerAttr) and name in (*_COUNTS, "align"):
        count = value.value.data
        return f"align {count}" if name == "align" else f"{name}({count})"
    if isinstance(value, TypeAttribute) and name in _TYPED:
        return f"{name}({type_text(value)})"
    # LLVM defines none of these, and keeps them as it does any attribute in quotes.
    if name.startswith("mlir.") and isinstance(value, builtin.UnitAttr):
        return string_text(key)
    if name.startswith("mlir.") and isinstance(value, builtin.StringAttr):
        return f"{string_text(key)}={string_text(value.data)}"
    if name == "range":
        return range_text(value)
    raise ValueError(f"would lose the parameter attribute '{key}' in LLVM IR")


def parameters(
    listed: Sequence[Value], dictionaries: Sequence[Mapping[str, Attribute]]
) -> list[str]:
    """Each value as `type attributes name`. A declaration's have no name."""
    if len(dictionaries) > len(listed):
        raise ValueError(
            f"has attributes for {len(dictionaries)} arguments, but passes {len(listed)}"
        )
    return [
        " ".join([type_text(value.type), *words(entry or {}), value.text]).rstrip()
        for value, entry in zip_longest(listed, dictionaries)
    ]

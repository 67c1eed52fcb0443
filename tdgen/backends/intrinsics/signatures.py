"""The signatures that LLVM's `Intrinsic` records declare."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.diagnostics import Span
from tdgen.ods import fields
from tdgen.runtime import make, mlir
from tdgen.tablegen import Record, Records

_VALUE_TYPE = re.compile(r"(?:(nx)?v(\d+))?(?:i(\d+)|(bf16|f16|f32|f64|f80|f128))")
_FLOATS = {
    type_.name: type_
    for type_ in (
        builtin.bf16,
        builtin.f16,
        builtin.f32,
        builtin.f64,
        builtin.f80,
        builtin.f128,
    )
}
_FAMILIES = {
    "iAny": ("integer",),
    "fAny": ("float",),
    "vAny": ("vector",),
    "pAny": ("pointer", "scalar"),
}
# Since LLVM 23, an overload's encoding ends with these two, four bits each.
_ELEMENTS = {1: "integer", 2: "float", 3: "pointer"}
_SHAPES = {1: "vector", 2: "scalar"}


@dataclass(frozen=True)
class Slot:
    """What LLVM says of the type of one argument or result. It may say nothing usable."""

    fixed: Attribute | None = None
    # The number of the overload that this type is, or is the same as.
    overload: int | None = None
    # What the overload is limited to: integer, float or pointer; vector or scalar.
    families: tuple[str, ...] = ()


@dataclass(frozen=True)
class Signature:
    name: str
    results: tuple[Slot, ...]
    arguments: tuple[Slot, ...]
    overloads: int
    immediates: frozenset[int]
    is_variadic: bool
    span: Span


def _default_name(record: Record) -> str:
    return "llvm." + record.name.removeprefix("int_").replace("_", ".")


class Signatures:
    def __init__(self, records: Records) -> None:
        intrinsics = records.derived_from("Intrinsic")
        self.records = {
            fields.text(record, "LLVMName") or _default_name(record): record
            for record in intrinsics
        }
        # A row's name comes from the record's, which a few intrinsics do not go by.
        self.spellings = {_default_name(r): name for name, r in self.records.items()}

    def get(self, name: str) -> Signature | None:
        if (record := self.records.get(name)) is None:
            return None
        results = list(fields.children(record, "RetTypes"))
        arguments = list(fields.children(record, "ParamTypes"))
        is_variadic = bool(arguments) and _value_type(arguments[-1]) == "isVoid"
        numbers = count()
        slots = [
            _slot(t, numbers)
            for t in results + arguments[: len(arguments) - is_variadic]
        ]
        properties = fields.children(record, "IntrProperties")
        # Attribute positions count the result first.
        positions = [fields.number(p, "ArgNo") for p in properties if p.is_a("ImmArg")]
        return Signature(
            name,
            tuple(slots[: len(results)]),
            tuple(slots[len(results) :]),
            next(numbers),
            frozenset(position - 1 for position in positions),
            is_variadic,
            record.span,
        )


def _value_type(type_: Record) -> str:
    found = fields.child(type_, "VT")
    return found.name if found else ""


def _slot(type_: Record, numbers: Iterator[int]) -> Slot:
    encoding: Any = type_.get("Sig", ())
    if type_.is_a("LLVMAnyType"):
        families = _FAMILIES.get(_value_type(type_), ())
        if len(encoding) == 3:
            shape, element = divmod(encoding[2], 16)
            families = tuple(filter(None, (_ELEMENTS.get(element), _SHAPES.get(shape))))
        return Slot(overload=next(numbers), families=families)
    if type_.is_a("LLVMMatchTypeNextArg") or type_.is_a("LLVMPartiallyDependentType"):
        return Slot(overload=next(numbers))
    # Before LLVM 23, its subclasses derive another type from the overload.
    if type_.classes[-1] == "LLVMMatchType":
        number = type_.get("OverloadIndex", type_.get("Number"))
        return Slot(overload=number if isinstance(number, int) else None)
    if type_.is_a("LLVMQualPointerType"):
        return Slot(make("!llvm.ptr", *encoding[1:2]))
    if not (parts := _VALUE_TYPE.fullmatch(_value_type(type_))):
        return Slot()
    scalar = builtin.IntegerType(int(parts[3])) if parts[3] else _FLOATS[parts[4]]
    if parts[2]:
        return Slot(mlir.vector_type(int(parts[2]), scalar, [bool(parts[1])]))
    return Slot(scalar)

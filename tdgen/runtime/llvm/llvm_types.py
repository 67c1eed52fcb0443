"""Questions about LLVM's types, and which of MLIR's types LLVM IR can express."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.llvm.llvm_classes import struct_head
from tdgen.runtime.ops.constraints import Constraint

_FLOATS = (
    builtin.BFloat16Type,
    builtin.Float16Type,
    builtin.Float32Type,
    builtin.Float64Type,
    builtin.Float80Type,
    builtin.Float128Type,
)
MNEMONICS = {
    *("array", "func", "ptr", "struct", "void"),
    *("label", "metadata", "ppc_fp128", "target", "token", "x86_amx"),
}
UNSIZED = ("!llvm.void", "!llvm.func", "!llvm.label", "!llvm.metadata", "!llvm.token")
_TARGET_USES = {"aarch64.svcount": "memory", "amdgcn.named.barrier": "global"}
_INNER = {
    "!llvm.struct": ("body",),
    "!llvm.array": ("elementType",),
    "!llvm.func": ("returnType", "params"),
    "!llvm.target": ("typeParams",),
}


def is_float(type_: object) -> bool:
    return isinstance(type_, _FLOATS) or symbol_of(type_) == "!llvm.ppc_fp128"


def is_compatible_outer(type_: object) -> bool:
    if isinstance(type_, builtin.VectorType):
        return mlir.rank(type_) == 1
    return (
        mlir.is_signless_integer(type_)
        or is_float(type_)
        or symbol_of(type_).startswith("!llvm.")
    )


def is_compatible(type_: object) -> bool:
    return _COMPATIBLE.accepts(type_)


def _is_compatible(type_: object) -> bool:
    if not is_compatible_outer(type_):
        return symbol_of(type_) == "!ptr.ptr"
    if isinstance(type_, builtin.VectorType):
        return is_compatible(type_.element_type)
    return all(map(is_compatible, parts(type_)))


def parts(type_: object) -> list[Attribute]:
    """The types that one of LLVM's holds directly."""
    found = (mlir.parameter(type_, name) for name in _INNER.get(symbol_of(type_), ()))
    return [t for part in found for t in (part if isinstance(part, tuple) else (part,))]


# A constraint remembers its answers, and every signature asks this of each type.
_COMPATIBLE = Constraint("", _is_compatible)


def is_vector(type_: object) -> bool:
    if not (isinstance(type_, builtin.VectorType) and mlir.rank(type_) == 1):
        return False
    element = type_.element_type
    return (
        mlir.is_signless_integer(element)
        or is_float(element)
        or mlir.is_pointer_like(element)
        or symbol_of(element) == "!llvm.ptr"
    )


def is_loadable(type_: object) -> bool:
    if symbol_of(type_) in UNSIZED or mlir.is_opaque_struct(type_):
        return False
    if symbol_of(type_) == "!llvm.target":
        return target_allows(type_, "memory")
    return is_compatible_outer(type_) or symbol_of(type_) == "!ptr.ptr"


def target_allows(type_: object, use: str) -> bool:
    """False for a `!llvm.target` that may not be in "memory", a "global" or "zero"."""
    if symbol_of(type_) != "!llvm.target":
        return True
    name: str = mlir.parameter(type_, "extTypeName")
    return name.startswith("spirv.") or _TARGET_USES.get(name) == use


def is_pointer(type_: object) -> bool:
    return mlir.is_a(type_, "!llvm.ptr")


def is_void(type_: object) -> bool:
    return mlir.is_a(type_, "!llvm.void")


def address_space(pointer: Attribute) -> int:
    return int(mlir.parameter(pointer, "addressSpace"))


def members(type_: Any) -> tuple[Attribute, ...] | None:
    """A struct's members; None for any other type, and for a struct without a body."""
    if not mlir.is_a(type_, "!llvm.struct"):
        return None
    if struct_head(type_)[1] in ("opaque", "self"):
        return None
    return tuple(mlir.parameter(type_, "body"))


def scalar(type_: Any) -> Any:
    """A vector's element type, or else the type itself."""
    return type_.element_type if isinstance(type_, builtin.VectorType) else type_


def lanes(type_: object) -> tuple[int, bool] | None:
    """A vector's length, and whether it is scalable."""
    if not isinstance(type_, builtin.VectorType):
        return None
    return mlir.element_count(type_), mlir.is_scalable_vector(type_)


def member_at(container: Any, position: Sequence[int]) -> Attribute:
    """Raises ValueError for a position that the aggregate does not have."""
    found: Attribute = container
    for index in position:
        if mlir.is_a(found, "!llvm.array"):
            count, inner = mlir.element_count(found), None
        elif (inner := members(found)) is not None:
            count = len(inner)
        else:
            raise ValueError(f"expected LLVM IR structure/array type, got: '{found}'")
        if not 0 <= index < count:
            raise ValueError(f"position out of bounds: {index}")
        found = mlir.element_type(found) if inner is None else inner[index]
    return found


def result_types(function_type: Attribute) -> tuple[Attribute, ...]:
    result = mlir.parameter(function_type, "returnType")
    return () if is_void(result) else (result,)

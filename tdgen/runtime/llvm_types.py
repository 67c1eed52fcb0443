"""Which types LLVM IR can express."""

from xdsl.dialects import builtin

from tdgen.runtime import mlir
from tdgen.runtime.constraints import Constraint
from tdgen.runtime.symbols import symbol_of

_FLOATS = (
    builtin.BFloat16Type,
    builtin.Float16Type,
    builtin.Float32Type,
    builtin.Float64Type,
    builtin.Float80Type,
    builtin.Float128Type,
)
_UNSIZED = ("!llvm.void", "!llvm.func", "!llvm.label", "!llvm.metadata", "!llvm.token")
_INNER = {
    "!llvm.struct": ("body",),
    "!llvm.array": ("elementType",),
    "!llvm.func": ("returnType", "params"),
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
    # A struct that is kept as text may be recursive; its spelling was LLVM's anyway.
    if mlir.is_opaque(type_):
        return True
    parts = [mlir.parameter(type_, name) for name in _INNER.get(symbol_of(type_), ())]
    return all(
        is_compatible(inner)
        for part in parts
        for inner in (part if isinstance(part, tuple) else (part,))
    )


# A constraint remembers its answers, and every signature asks this of each type.
_COMPATIBLE = Constraint("", _is_compatible)


def is_vector(type_: object) -> bool:
    if not (isinstance(type_, builtin.VectorType) and mlir.rank(type_) == 1):
        return False
    element = type_.element_type
    return (
        mlir.is_signless_integer(element)
        or isinstance(element, _FLOATS)
        or mlir.is_pointer_like(element)
        or symbol_of(element) == "!llvm.ptr"
    )


def is_loadable(type_: object) -> bool:
    if symbol_of(type_) in _UNSIZED or mlir.is_opaque_struct(type_):
        return False
    return is_compatible_outer(type_) or symbol_of(type_) == "!ptr.ptr"

"""The types that stand for others once the `amdgpu` dialect is gone."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, ParametrizedAttribute
from xdsl.rewriter import Rewriter

from tdgen import runtime as rt
from tdgen.runtime import mlir
from tdgen.runtime.symbols import symbol_of

GROUP_TYPES = tuple(mlir.vector_type(words, builtin.i32) for words in (4, 8, 4, 4))

_AMDGPU_TYPES: dict[str, Attribute] = {
    "!amdgpu.tdm_base": GROUP_TYPES[0],
    "!amdgpu.tdm_gather_base": GROUP_TYPES[0],
    # One value, so that it passes through calls, loops and branches as it is.
    "!amdgpu.tdm_descriptor": rt.make("!llvm.struct", GROUP_TYPES),
    "!amdgpu.ds_barrier_state": builtin.i64,
}
_LLVM_FLOATS = ("bf16", "f16", "f32", "f64", "f80", "f128")


def llvm_type(type_: Any) -> Attribute | None:
    """What MLIR's conversion to LLVM makes of a scalar or a plain vector."""
    if symbol_of(type_) in _AMDGPU_TYPES:
        return _AMDGPU_TYPES[symbol_of(type_)]
    if isinstance(type_, builtin.IndexType):
        return builtin.i64
    if mlir.is_integer(type_) or mlir.is_float(type_) and mlir.bit_width(type_) <= 8:
        return mlir.integer_type(mlir.bit_width(type_))
    if mlir.is_fixed_vector(type_) and mlir.rank(type_) <= 1:
        element = llvm_type(type_.element_type)
        return element and mlir.vector_type(mlir.element_count(type_), element)
    if isinstance(type_, builtin.ComplexType):
        part = llvm_type(type_.element_type)
        return part and rt.make("!llvm.struct", (part, part))
    is_native = str(type_) in _LLVM_FLOATS or mlir.is_a(type_, "!llvm.ptr")
    return type_ if is_native else None


def memref_struct(rank: int, pointer: Attribute) -> Attribute:
    """Two pointers, the offset, and then the sizes and the strides."""
    arrays = [rt.make("!llvm.array", builtin.i64, rank)] * 2 if rank else []
    struct: Attribute = rt.make(
        "!llvm.struct", [pointer, pointer, builtin.i64, *arrays]
    )
    return struct


def replace_amdgpu_types(root: Operation) -> None:
    """In signatures, memrefs and the ops of other dialects: nothing after us knows them."""
    for op in root.walk():
        blocks = [block for region in op.regions for block in region.blocks]
        for value in (*op.results, *(arg for block in blocks for arg in block.args)):
            if (new := _replaced(value.type)) is not value.type:
                Rewriter.replace_value_with_new_type(value, new)
        for table in (op.properties, op.attributes):
            table.update({name: _replaced(held) for name, held in table.items()})


def _replaced(attribute: Any) -> Any:
    """The same object, unless an `amdgpu` type is somewhere inside."""
    if symbol_of(attribute) in _AMDGPU_TYPES:
        return _AMDGPU_TYPES[symbol_of(attribute)]
    if isinstance(attribute, builtin.ArrayAttr):
        parts, rebuild = attribute.data, builtin.ArrayAttr
    elif isinstance(attribute, ParametrizedAttribute):
        parts, rebuild = attribute.parameters, attribute.new  # type: ignore[assignment]
    else:
        return attribute
    new = [_replaced(part) for part in parts]
    is_same = all(a is b for a, b in zip(new, parts, strict=True))
    return attribute if is_same else rebuild(new)

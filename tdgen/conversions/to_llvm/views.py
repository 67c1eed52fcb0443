"""The rules for the `memref` ops that describe memory without touching it."""

from dataclasses import replace
from functools import reduce
from itertools import combinations
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.descriptors import MemRef, row_major, static_numbers
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits, Integer, product, total
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir, reassociation, slices

RULES = Rules()


def as_result(b: Builder, memref: MemRef) -> MemRef:
    """With the element of the op's result type, and every number that the type fixes."""
    type_ = b.op.results[0].type
    element = b.element_type(type_)
    given = zip(static_numbers(type_), memref.numbers, strict=True)
    numbers = [number if known is None else known for known, number in given]
    return MemRef.of(element, (memref.allocated, memref.aligned), numbers)


def _view(b: Builder, **changes: Any) -> MemRef:
    return as_result(b, replace(b.memref(b.op.operands[0]), **changes))


def result_sizes(b: Builder, dynamic: Any) -> tuple[Integer, ...]:
    """The shape of the op's result, from the operands that give each `?`."""
    return tuple(b.mixed(slices.mixed(mlir.shape(b.op.results[0].type), dynamic)))


@RULES.of("memref.cast")
def _cast(b: Builder, op: rt.Op) -> MemRef:
    return _view(b)


@RULES.of("memref.distinct_objects")
def _distinct(b: Builder, op: rt.Op) -> tuple[MemRef, ...]:
    memrefs = tuple(map(b.memref, op.operands))
    for pair in combinations((memref.aligned for memref in memrefs), 2):
        always = b.constant(1, builtin.i1)
        b.emit(llvm.AssumeOp(always, [pair], op_bundle_tags=["separate_storage"]))
    return memrefs


@RULES.of("memref.assume_alignment")
def _assume_alignment(b: Builder, op: rt.Op) -> MemRef:
    memref = b.memref(op.operands[0])
    address = Bits(b, b.value(llvm.PtrToIntOp(b.element_pointer(memref), types.INDEX)))
    low_bits = address & (op.field("alignment").value.data - 1)
    b.emit(llvm.AssumeOp(low_bits.compare("eq", 0)))
    return memref


@RULES.of("memref.memory_space_cast")
def _change_space(b: Builder, op: rt.Op) -> MemRef:
    memref, type_ = b.memref(op.operands[0]), b.pointer_type(op.results[0].type)
    allocated, aligned = (
        b.in_space(p, type_) for p in (memref.allocated, memref.aligned)
    )
    return _view(b, allocated=allocated, aligned=aligned)


@RULES.of("memref.reinterpret_cast")
def _reinterpret(b: Builder, op: rt.Op) -> MemRef:
    [offset], sizes, strides = map(b.mixed, slices.slice_of(op))
    return _view(b, offset=offset, sizes=sizes, strides=strides)


@RULES.of("memref.subview")
def _subview(b: Builder, op: rt.Op) -> MemRef:
    source, dropped = b.memref(op.operands[0]), slices.dropped_dims(op)
    starts, sizes, steps = map(b.mixed, slices.slice_of(op))
    kept = [dim for dim in range(len(sizes)) if dim not in dropped]
    return _view(
        b,
        offset=reduce(total, map(product, starts, source.strides), source.offset),
        sizes=[sizes[dim] for dim in kept],
        strides=[product(steps[dim], source.strides[dim]) for dim in kept],
    )


@RULES.of("memref.view")
def _view_bytes(b: Builder, op: rt.Op) -> MemRef:
    source, sizes = b.memref(op.operands[0]), result_sizes(b, op.field("sizes"))
    start = b.advanced(source.aligned, source.element, b.integer(op.operands[1]))
    return _view(b, aligned=start, offset=0, sizes=sizes, strides=row_major(sizes))


@RULES.of("memref.transpose")
def _transpose(b: Builder, op: rt.Op) -> MemRef:
    source = b.memref(op.operands[0])
    order = [dim.position for dim in op.field("permutation").data.results]
    sizes, strides = (
        [own[dim] for dim in order] for own in (source.sizes, source.strides)
    )
    return _view(b, sizes=sizes, strides=strides)


@RULES.of("memref.expand_shape")
def _expand(b: Builder, op: rt.Op) -> MemRef:
    source = b.memref(op.operands[0])
    sizes = b.mixed(
        slices.mixed(op.field("static_output_shape"), op.field("output_shape"))
    )
    strides: list[Integer] = [1] * len(sizes)
    groups = reassociation.groups(op.field("reassociation"))
    for group, stride in zip(groups, source.strides, strict=True):
        for dim in reversed(group):
            strides[dim], stride = stride, product(stride, sizes[dim])
    return _view(b, sizes=sizes, strides=strides)


@RULES.of("memref.collapse_shape")
def _collapse(b: Builder, op: rt.Op) -> MemRef:
    source, sizes, strides = b.memref(op.operands[0]), [], []
    for group in reassociation.groups(op.field("reassociation")):
        sizes.append(reduce(product, (source.sizes[dim] for dim in group)))
        # That of the innermost dimension with more than one element.
        stride = source.strides[group[0]]
        for dim in group[1:]:
            size, inner = source.sizes[dim], source.strides[dim]
            if isinstance(size, Bits):
                stride = b.typed(inner).replaced_if(size.compare("eq", 1), stride)
            elif size != 1:
                stride = inner
        strides.append(stride)
    return _view(b, sizes=sizes, strides=strides)


@RULES.of("memref.reshape")
def _reshape(b: Builder, op: rt.Op) -> MemRef:
    b.llvm_type(type_ := op.results[0].type)
    shape, sizes = b.memref(op.operands[1]), []
    for dim in range(mlir.rank(type_)):
        size = b.value(llvm.LoadOp(b.element_pointer(shape, [dim]), shape.element))
        sizes.append(Bits(b, size).resized(types.INDEX.bitwidth))
    return _view(b, sizes=sizes, strides=row_major(sizes))


@RULES.of("memref.dim")
def _dim(b: Builder, op: rt.Op) -> Any:
    sizes, position = b.memref(op.operands[0]).sizes, b.integer(op.operands[1])
    if isinstance(position, int):
        return sizes[position] if 0 <= position < len(sizes) else b.poison(types.INDEX)
    found = b.typed(sizes[0])
    for dim, size in enumerate(sizes[1:], 1):
        found = found.replaced_if(position.compare("eq", dim), size)
    return found


@RULES.of("memref.rank")
def _rank(b: Builder, op: rt.Op) -> int:
    return len(b.memref(op.operands[0]).sizes)


@RULES.of("memref.extract_aligned_pointer_as_index")
def _address(b: Builder, op: rt.Op) -> SSAValue:
    return b.value(llvm.PtrToIntOp(b.memref(op.operands[0]).aligned, types.INDEX))


@RULES.of("memref.extract_strided_metadata")
def _metadata(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    numbers = b.memref(op.operands[0]).numbers
    return _view(b, offset=0, sizes=(), strides=()), *numbers

"""Buffer resources, and the loads, stores and atomics that go through them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.amdgpu_to_rocdl import tables
from tdgen.conversions.builder import Builder
from tdgen.conversions.descriptors import MemRef
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits, Integer, product, total
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.support.amdgpu import memrefs
from tdgen.support.amdgpu.queries import element_of, flag, number, total_width

RULES = Rules()

_WIDEST_ACCESS = 128
# In a resource's stride, this bit turns on the cache's swizzling.
_CACHE_SWIZZLE = 1 << 14
# The float atomics that some chips lack, and what each computes.
_EMULATED: dict[str, Any] = {"fadd": llvm.FAddOp, "fmax": llvm.MaximumOp}
# The ops beside functions whose regions may have several blocks.
_HOLD_BLOCKS = ("gpu.launch", "scf.execute_region")


def _in_bytes(b: Builder, memref: MemRef, count: Integer) -> Integer:
    """The bytes that `count` elements take."""
    width = total_width(memref.element)
    if width is None:
        raise b.op.op_error(f"cannot be lowered with elements of '{memref.element}'")
    if width % 8 and width > 1:
        return total(product(count, width), 7) >> 3
    return product(count, 1 << (-(-width // 8) - 1).bit_length())


def _extent(memref: MemRef) -> Integer:
    """The elements from the first one to the end of the outermost dimension."""
    spans = list(map(product, memref.sizes, memref.strides))
    known = [span for span in spans if isinstance(span, int)]
    unknown = [span for span in spans if isinstance(span, Bits)]
    if not unknown:
        return max(known, default=1)
    others: list[Integer] = [*unknown[1:], *known]
    return reduce(lambda a, b: a.apply("umax", b), others, unknown[0])


def _resource(
    b: Builder,
    memref: MemRef,
    base: SSAValue,
    space: int,
    size: int | Bits | None = None,
    stride: Integer = 0,
) -> SSAValue:
    tables.require(b, "buffers")
    [row, *_] = tables.for_chip(b, tables.rows(b, "buffer_flags"))
    is_checked = flag(b.op, "boundsCheck")
    if size is None and not is_checked and row.unchecked_size:
        size = row.unchecked_size
    if size is None:
        size = _in_bytes(b, memref, _extent(memref))
    flags = tables.word(b, row.checked if is_checked else row.unchecked)
    operands = b.materialize(stride, 16), b.materialize(size, 64), flags
    return b.value(rocdl.MakeBufferRsrcOp(base, *operands, types.pointer_type(space)))


@RULES.of("amdgpu.fat_raw_buffer_cast")
def _view_as_buffer(b: Builder, op: rt.Op) -> MemRef:
    memref = b.memref(op.field("source"))
    base, size, swizzle = (
        memref.aligned,
        op.field("validBytes"),
        op.field("cacheSwizzleStride"),
    )
    if flag(op, "resetOffset"):
        base, memref = b.element_pointer(memref), replace(memref, offset=0)
    stride: Integer = 0
    if swizzle is not None and tables.has(b, "cache_swizzle"):
        stride = Bits(b, b.lowered(swizzle)).resized(16) | _CACHE_SWIZZLE
    size = None if size is None else b.integer(size)
    pointer = _resource(b, memref, base, memrefs.FAT_RAW_BUFFER, size, stride)
    return replace(memref, allocated=pointer, aligned=pointer)


def _place(b: Builder, op: rt.Op) -> list[SSAValue]:
    """The resource, the lane's and the wave's offsets in bytes, and the cache policy."""
    memref = b.memref(op.field("memref"))
    resource = _resource(b, memref, b.element_pointer(memref), memrefs.BUFFER_RESOURCE)
    position: Integer = 0
    for index, stride in zip(op.field("indices"), memref.strides, strict=True):
        narrow = stride.resized(32) if isinstance(stride, Bits) else stride
        position = total(position, product(b.integer(index), narrow))
    if op.field("indexOffset") is not None:
        position = total(position, number(op, "indexOffset"))
    shared = op.field("sgprOffset")
    offsets = position, 0 if shared is None else b.integer(shared)
    in_bytes = (b.materialize(_in_bytes(b, memref, n), 32) for n in offsets)
    return [resource, *in_bytes, tables.word(b, 0)]


def _moved_as(b: Builder, type_: Any) -> Attribute:
    """The type in which the instructions move a value: small elements go in words."""
    width = total_width(type_)
    if width is None or width > _WIDEST_ACCESS:
        raise b.op.op_error(
            f"can move no more than {_WIDEST_ACCESS} bits of numbers, but got '{type_}'"
        )
    if not mlir.is_shaped(type_):
        return type_  # type: ignore[no-any-return]
    if mlir.bit_width(type_.element_type) >= 32:
        return type_ if types.length(type_) > 1 else type_.element_type  # type: ignore[no-any-return]
    if width <= 32:
        return mlir.integer_type(width)
    if width % 32:
        raise b.op.op_error(f"must move whole words, but '{type_}' has {width} bits")
    return types.vector_type(width // 32, builtin.i32)  # type: ignore[no-any-return]


def _load(b: Builder, place: Sequence[SSAValue], type_: Attribute) -> SSAValue:
    name = "rocdl.raw.ptr.buffer.load"
    return b.bitcast(tables.instruction(b, name, place, _moved_as(b, type_)), type_)


def _swap(b: Builder, place: Sequence[SSAValue], new: SSAValue, old: SSAValue) -> Bits:
    """Store `new` if memory has the bits of `old`, and give the bits that it had."""
    if total_width(new.type) not in (32, 64):
        raise b.op.op_error(f"can swap only 32 or 64 bits, but got '{new.type}'")
    values = [b.bits_of(value).value for value in (new, old)]
    name = "rocdl.raw.ptr.buffer.atomic.cmpswap"
    return Bits(b, tables.instruction(b, name, [*values, *place], values[0].type))


@RULES.of("amdgpu.raw_buffer_load")
def _buffer_load(b: Builder, op: rt.Op) -> SSAValue:
    return _load(b, _place(b, op), b.llvm_type(op.results[0].type))


@RULES.of("amdgpu.raw_buffer_store")
def _buffer_store(b: Builder, op: rt.Op) -> None:
    value = b.operand("value")
    operands = [b.bitcast(value, _moved_as(b, value.type)), *_place(b, op)]
    tables.instruction(b, "rocdl.raw.ptr.buffer.store", operands)


@RULES.of("amdgpu.raw_buffer_atomic_cmpswap")
def _buffer_swap(b: Builder, op: rt.Op) -> SSAValue:
    found = _swap(b, _place(b, op), b.operand("src"), b.operand("cmp"))
    return b.bitcast(found.value, b.result_type())


@RULES.of(*(f"amdgpu.raw_buffer_atomic_{n}" for n in ("fadd", "fmax", "smax", "umin")))
def _buffer_update(b: Builder, op: rt.Op) -> None:
    kind, value, place = op.name.rpartition("_")[2], b.operand("value"), _place(b, op)
    if kind not in _EMULATED or tables.has(
        b, f"atomic_{kind}_{element_of(op, 'value')}"
    ):
        tables.instruction(b, f"rocdl.raw.ptr.buffer.atomic.{kind}", [value, *place])
        return
    owner: Any = b.block.parent_op()
    if owner and not mlir.implements(owner, "FunctionOpInterface", *_HOLD_BLOCKS):
        raise op.op_error(
            f"needs a loop on {b.chip}, but '{owner.name}' holds a single block; "
            "run convert-scf-to-cf first, or lower-to-llvm"
        )
    attempt, done = Block(arg_types=[value.type]), Block()
    b.jump(attempt, [_load(b, place, value.type)])
    [expected] = b.enter(attempt)
    found = _swap(b, place, b.value(_EMULATED[kind](value, expected)), expected)
    is_stored = found.compare("eq", b.bits_of(expected))
    b.fork(is_stored, done, attempt, (), [b.bitcast(found.value, value.type)])
    b.enter(done)

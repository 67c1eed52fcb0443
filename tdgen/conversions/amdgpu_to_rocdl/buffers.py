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
from tdgen.conversions.integers import Bits, Integer, product, total, wrapped
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.runtime.numbers import width_of
from tdgen.support.amdgpu import memrefs
from tdgen.support.amdgpu.queries import element_of, flag, number, total_width

RULES = Rules()

_WIDEST_ACCESS = 128
# In a resource's stride, this bit turns on the cache's swizzling.
_CACHE_SWIZZLE = 1 << 14
# The float atomics that some chips lack, and what each computes.
_EMULATED: dict[str, Any] = {"fadd": llvm.FAddOp, "fmax": llvm.MaxNumOp}
# The ops beside functions whose regions may have several blocks.
_HOLD_BLOCKS = ("gpu.launch", "scf.execute_region")


def _room(width: int) -> int:
    """The bits that an element takes in memory: whole bytes, and a power of two."""
    return 8 << (-(-width // 8) - 1).bit_length()


def _in_bytes(b: Builder, memref: MemRef, count: Integer) -> Integer:
    """The bytes that `count` elements take."""
    width = total_width(memref.element)
    if width is None:
        raise b.op.op_error(f"cannot be lowered with elements of '{memref.element}'")
    step = _room(width) // 8
    return count * step if isinstance(count, int) else product(count, step)


def _extent(b: Builder, memref: MemRef) -> Integer:
    """The elements from the first one to the end of the outermost dimension."""
    if any(isinstance(stride, int) and stride < 0 for stride in memref.strides):
        raise b.op.op_error("cannot make a buffer of a memref with a negative stride")
    pairs = [*zip(memref.sizes, memref.strides, strict=True)]
    known: Any = [pair for pair in pairs if all(isinstance(n, int) for n in pair)]
    spans = [product(*pair) for pair in pairs if pair not in known]
    unknown = [span for span in spans if isinstance(span, Bits)]
    if not unknown:
        return memrefs.extent(known)
    others: list[Integer] = [*unknown[1:], *[memrefs.extent(known)] * bool(known)]
    return reduce(lambda a, b: a.apply("umax", b), others, unknown[0])


def _resource(
    b: Builder,
    memref: MemRef,
    space: int,
    size: int | Bits | None = None,
    stride: Integer = 0,
) -> SSAValue:
    """It starts at the aligned pointer, so the memref's offset counts in its size."""
    tables.require(b, "buffers")
    [row, *_] = tables.for_chip(b, tables.rows(b, "buffer_flags"))
    is_checked = flag(b.op, "boundsCheck")
    most = (1 << (45 if tables.has(b, "large_buffers") else 32)) - 1
    if size is None and not is_checked and row.unchecked_size:
        size = row.unchecked_size
    if size is None:
        size = _in_bytes(b, memref, total(memref.offset, _extent(b, memref)))
        if isinstance(size, int) and size > most:
            raise b.op.op_error(
                f"needs a buffer of {size} bytes, but one on {b.chip} has at most {most}"
            )
    # LLVM would keep only the low bits.
    size = min(size, most) if isinstance(size, int) else size.apply("umin", most)
    flags = tables.word(b, row.checked if is_checked else row.unchecked)
    operands = b.materialize(stride, 16), b.materialize(size, 64), flags
    type_ = types.pointer_type(space)
    return b.value(rocdl.MakeBufferRsrcOp(memref.aligned, *operands, type_))


def _from_first_element(b: Builder, memref: MemRef) -> MemRef:
    return replace(memref, aligned=b.element_pointer(memref), offset=0)


@RULES.of("amdgpu.fat_raw_buffer_cast")
def _view_as_buffer(b: Builder, op: rt.Op) -> MemRef:
    memref = b.memref(op.field("source"))
    size, swizzle = op.field("validBytes"), op.field("cacheSwizzleStride")
    if flag(op, "resetOffset"):
        memref = _from_first_element(b, memref)
    stride: Integer = 0
    if swizzle is not None and tables.has(b, "cache_swizzle"):
        stride = Bits(b, b.lowered(swizzle)).resized(16) | _CACHE_SWIZZLE
    size = None if size is None else b.integer(size, unsigned=True)
    pointer = _resource(b, memref, memrefs.FAT_RAW_BUFFER, size, stride)
    return replace(memref, allocated=pointer, aligned=pointer)


def _place(b: Builder, op: rt.Op) -> list[SSAValue]:
    """The resource, the lane's and the wave's offsets in bytes, and the cache policy."""
    memref = _from_first_element(b, b.memref(op.field("memref")))
    resource = _resource(b, memref, memrefs.BUFFER_RESOURCE)
    position: Integer = 0
    for index, stride in zip(op.field("indices"), memref.strides, strict=True):
        narrow = stride.resized(32) if isinstance(stride, Bits) else stride
        position = total(position, product(b.integer(index), narrow))
    if op.field("indexOffset") is not None:
        position = total(position, wrapped(number(op, "indexOffset"), 32))
    shared = op.field("sgprOffset")
    offsets = position, 0 if shared is None else b.integer(shared)
    in_bytes = [_in_bytes(b, memref, n) for n in offsets]
    for n in in_bytes:
        if isinstance(n, int) and not -(1 << 31) <= n < 1 << 32:
            raise op.op_error(f"has an offset of {n} bytes, which needs over 32 bits")
    return [resource, *(b.materialize(n, 32) for n in in_bytes), tables.word(b, 0)]


def _as_stored(type_: Any) -> Any:
    """With each integer as wide as its room in a memref, so a byte for an `i4`."""
    element = mlir.element_type_or_self(type_)
    if not mlir.is_integer(element):
        return type_
    return types.with_element(type_, mlir.integer_type(_room(element.bitwidth)))


def _resized(b: Builder, value: SSAValue, type_: Attribute) -> SSAValue:
    return (
        value if value.type == type_ else Bits(b, value).resized(width_of(type_)).value
    )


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
    name, stored = "rocdl.raw.ptr.buffer.load", _as_stored(type_)
    loaded = tables.instruction(b, name, place, _moved_as(b, stored))
    return _resized(b, b.bitcast(loaded, stored), type_)


def _swap(b: Builder, place: Sequence[SSAValue], new: SSAValue, old: SSAValue) -> Bits:
    """Store `new` if memory has the bits of `old`, and give the bits that it had."""
    if total_width(new.type) not in (32, 64) or _as_stored(new.type) != new.type:
        raise b.op.op_error(
            f"can swap only 32 or 64 bits without gaps, but got '{new.type}'"
        )
    values = [b.bits_of(value).value for value in (new, old)]
    name = "rocdl.raw.ptr.buffer.atomic.cmpswap"
    return Bits(b, tables.instruction(b, name, [*values, *place], values[0].type))


@RULES.of("amdgpu.raw_buffer_load")
def _buffer_load(b: Builder, op: rt.Op) -> SSAValue:
    return _load(b, _place(b, op), b.llvm_type(op.results[0].type))


@RULES.of("amdgpu.raw_buffer_store")
def _buffer_store(b: Builder, op: rt.Op) -> None:
    value = b.operand("value")
    value = _resized(b, value, _as_stored(value.type))
    operands = [b.bitcast(value, _moved_as(b, value.type)), *_place(b, op)]
    tables.instruction(b, "rocdl.raw.ptr.buffer.store", operands)


@RULES.of("amdgpu.raw_buffer_atomic_cmpswap")
def _buffer_swap(b: Builder, op: rt.Op) -> SSAValue:
    found = _swap(b, _place(b, op), b.operand("src"), b.operand("cmp"))
    return b.bitcast(found.value, b.result_type())


@RULES.of(*(f"amdgpu.raw_buffer_atomic_{n}" for n in ("fadd", "fmax", "smax", "umin")))
def _buffer_update(b: Builder, op: rt.Op) -> tuple[SSAValue, ...]:
    """Definitions newer than MLIR 22's give the old value."""
    kind, value, place = op.name.rpartition("_")[2], b.operand("value"), _place(b, op)
    needs = [f"atomic_{kind}_{element_of(op, 'value')}"] * (kind in _EMULATED)
    needs += ["returning_fadd"] * (kind == "fadd" and any(r.uses for r in op.results))
    if all(tables.has(b, feature) for feature in needs):
        return _update(b, f"raw.ptr.buffer.atomic.{kind}", [value, *place])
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
    return (expected,) * len(op.results)


def _update(b: Builder, name: str, operands: list[SSAValue]) -> tuple[SSAValue, ...]:
    cls, type_ = tables.loaded(b, f"rocdl.{name}"), operands[0].type
    if "res" in cls.layout.members:
        # The cache policy may have become an attribute, whose default is the same.
        given = operands[: -1 if "aux" in cls.layout.inherent else None]
        update = cls.create(operands=given, result_types=[type_])
    elif b.op.results:
        intrinsic = f"llvm.amdgcn.{name}"
        update = llvm.CallIntrinsicOp(intrinsic, args=operands, results_type=type_)
    else:
        update = cls.create(operands=operands)
    return tuple(b.emit(update).results[: len(b.op.results)])

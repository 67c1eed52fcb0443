"""The rules for the `memref` ops that allocate, read or write."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from tdgen import runtime as rt
from tdgen.conversions import control_flow, types
from tdgen.conversions.builder import Builder
from tdgen.conversions.descriptors import MemRef
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits, Integer, product, total
from tdgen.conversions.to_llvm.arith import llvm_numbers, numbers_attr
from tdgen.conversions.to_llvm.one_to_one import computed
from tdgen.conversions.to_llvm.small_floats import is_small
from tdgen.conversions.to_llvm.views import result_sizes
from tdgen.ir.bundled import arith, llvm
from tdgen.runtime import mlir, strides
from tdgen.runtime.numbers import width_of

RULES = Rules()

WORKGROUP, PRIVATE = 3, 5

# LLVM's name for each kind of atomic update that it has.
_UPDATES = {
    **{"addf": "fadd", "addi": "add", "assign": "xchg"},
    **{"andi": "_and", "ori": "_or", "xori": "_xor"},
    **{"maxs": "max", "mins": "min", "maxu": "umax", "minu": "umin"},
    **{"maximumf": "fmaximum", "minimumf": "fminimum"},
    **{"maxnumf": "fmax", "minnumf": "fmin"},
}


def alignment_of(op: Operation) -> int | None:
    stored = op.get_attr_or_prop("alignment")
    return stored.value.data if isinstance(stored, builtin.IntegerAttr) else None


def _space(b: Builder, type_: Attribute) -> int:
    return int(mlir.parameter(b.pointer_type(type_), "addressSpace"))


def _verify_contiguous(b: Builder, type_: Attribute) -> None:
    b.llvm_type(type_)
    if not strides.has_identity_layout(type_):
        raise b.op.op_error(f"cannot be lowered with the layout of '{type_}'")


def _bytes(b: Builder, element: Attribute, count: Integer) -> Bits:
    """LLVM works this out from the target's data layout."""
    end = b.advanced(b.value(llvm.ZeroOp(types.pointer_type())), element, count)
    return Bits(b, b.value(llvm.PtrToIntOp(end, types.INDEX)))


def _count(sizes: Sequence[Integer]) -> Integer:
    one: Integer = 1
    return reduce(product, sizes, one)


# ---- Allocating


def workgroup_buffer(
    b: Builder, stem: str, type_: Any, alignment: int | None
) -> MemRef:
    """A memref of static shape, in a new global that each workgroup has a copy of."""
    _verify_contiguous(b, type_)
    if not mlir.has_static_shape(type_):
        raise b.op.op_error("needs a static shape to be lowered in workgroup memory")
    name, element = b.unused_name(stem), b.element_type(type_)
    array = types.array_type((math.prod(mlir.shape(type_)),), element)
    linkage = llvm.LinkageAttr(llvm.Linkage.from_spelling("internal"))
    settings: Any = {"addr_space": _space(b, type_), "alignment": alignment}
    b.declare(name, lambda: llvm.GlobalOp(array, name, linkage, **settings))
    return _global_memref(b, builtin.SymbolRefAttr(name), type_)


def _global_memref(b: Builder, name: builtin.SymbolRefAttr, type_: Any) -> MemRef:
    pointer = b.value(llvm.AddressOfOp(name, b.pointer_type(type_)))
    return MemRef.contiguous(b.element_type(type_), pointer, mlir.shape(type_))


def _lives_alone(b: Builder) -> bool:
    """Whether the op cannot run again before its scope frees what it has allocated."""
    for op in (b.op, *reversed(b.enclosing)):
        if mlir.implements(op, "AutomaticAllocationScope"):
            return True
        if op.name == "scf.while" or op.parent is None or op.parent.prev_block:
            break
    return False


def stack_buffer(
    b: Builder, type_: Any, sizes: Sequence[Integer], alignment: int | None
) -> MemRef:
    _verify_contiguous(b, type_)
    element, count, wanted = b.element_type(type_), _count(sizes), b.pointer_type(type_)
    if b.is_on_device and _space(b, type_) not in (0, PRIVATE):
        raise b.op.op_error(f"cannot put '{type_}' on a GPU's stack")
    own = types.pointer_type(PRIVATE) if b.is_on_device else wanted
    stored: Any = element
    region = b.block.parent
    assert region and region.first_block
    # LLVM gives a fixed place in the frame only to an alloca in the entry block.
    if isinstance(count, int) and _lives_alone(b):
        size = llvm.ConstantOp(mlir.integer_attr(types.INDEX, count), types.INDEX)
        room = llvm.AllocaOp(size, stored, own, alignment)
        size.location = room.location = b.op.location
        Rewriter.insert_op([size, room], InsertPoint.at_start(region.first_block))
    else:
        room = b.emit(llvm.AllocaOp(b.typed(count).value, stored, own, alignment))
    return MemRef.contiguous(element, b.in_space(room.results[0], wanted), sizes)


@RULES.of("memref.alloca")
def _alloca(b: Builder, op: rt.Op) -> MemRef:
    sizes = result_sizes(b, op.field("dynamicSizes"))
    return stack_buffer(b, op.results[0].type, sizes, alignment_of(op))


@RULES.of("memref.alloca_scope")
def _scope(b: Builder, op: rt.Op) -> tuple[Any, ...]:
    mark = b.value(llvm.StackSaveOp(types.pointer_type(PRIVATE * b.is_on_device)))
    results = tuple(map(b.get, b.inline(op.regions[0].block).operands))
    b.emit(llvm.StackRestoreOp(mark))
    return results


@RULES.of("memref.alloc")
def _alloc(b: Builder, op: rt.Op) -> MemRef:
    type_: Any = op.results[0].type
    alignment = alignment_of(op)
    if _space(b, type_) == WORKGROUP:
        buffer = workgroup_buffer(b, "__wg_alloc", type_, alignment)
        # What is said of the allocation is said of its global, the module's newest op.
        b.extra_attributes.hand_on(op, [*islice(b.module.regions[0].ops, 1)])
        op.attributes.clear()
        return buffer
    _verify_contiguous(b, type_)
    element, sizes = b.element_type(type_), result_sizes(b, op.field("dynamicSizes"))
    if alignment is None and isinstance(type_.element_type, builtin.VectorType):
        row = types.length(type_.element_type) * width_of(type_.element_type)
        alignment = 1 << (max(row // 8, 1) - 1).bit_length()
    size = b.typed(total(_bytes(b, element, _count(sizes)), alignment or 0))
    call = b.call("malloc", [size.value], types.pointer_type())
    aligned = start = b.in_space(call.results[0], b.pointer_type(type_))
    if alignment:
        address = Bits(b, b.value(llvm.PtrToIntOp(start, types.INDEX)))
        aligned = b.advanced(start, builtin.i8, (0 - address) & (alignment - 1))
    return replace(MemRef.contiguous(element, aligned, sizes), allocated=start)


@RULES.of("memref.dealloc")
def _dealloc(b: Builder, op: rt.Op) -> None:
    start = b.memref(op.operands[0]).allocated
    if _space(b, op.operands[0].type) != WORKGROUP:
        b.call("free", [b.in_space(start, types.pointer_type())])


@RULES.of("memref.global")
def _global(b: Builder, op: rt.Op) -> None:
    type_, given = op.field("type"), op.field("initial_value")
    _verify_contiguous(b, type_)
    element, shape, value = b.element_type(type_), mlir.shape(type_), None
    if given is not None and not isinstance(given, builtin.UnitAttr):
        stored = mlir.tensor_type(shape, element) if shape else element
        numbers = None if given.type == stored else llvm_numbers(given)
        value = given if numbers is None else numbers_attr(stored, numbers)
    is_public = op.field("sym_visibility") in (None, builtin.StringAttr("public"))
    is_extern = is_public or (given is None and _space(b, type_) != WORKGROUP)
    linkage = llvm.Linkage.from_spelling("external" if is_extern else "private")
    array = types.array_type(shape, element)
    new = llvm.GlobalOp(
        array,
        op.field("sym_name"),
        op.attributes.pop("llvm.linkage", llvm.LinkageAttr(linkage)),  # type: ignore[arg-type]
        constant=op.field("constant") is not None,
        value=value,
        addr_space=_space(b, type_),
        alignment=alignment_of(op),
    )
    if isinstance(given, builtin.UnitAttr):
        nothing = llvm.UndefOp(array)
        new.regions[0].add_block(Block([nothing, llvm.ReturnOp(nothing)]))
    b.emit(new)


@RULES.of("memref.get_global")
def _get_global(b: Builder, op: rt.Op) -> MemRef:
    return _global_memref(b, op.field("name"), op.results[0].type)


# ---- Reading and writing


def is_streaming(op: Operation) -> bool:
    return bool(mlir.value_of(op.properties.get("nontemporal")))


def _hints(op: rt.Op) -> Any:
    return {"alignment": alignment_of(op), "nontemporal": is_streaming(op)}


@RULES.of("memref.load")
def _load(b: Builder, op: rt.Op) -> Operation:
    address = b.pointer("memref", "indices", in_bounds=True)
    return b.emit(llvm.LoadOp(address, b.llvm_type(op.results[0].type), **_hints(op)))


@RULES.of("memref.store")
def _store(b: Builder, op: rt.Op) -> None:
    address = b.pointer("memref", "indices", in_bounds=True)
    b.emit(llvm.StoreOp(b.operand("value"), address, **_hints(op)))


@RULES.of("memref.prefetch")
def _prefetch(b: Builder, op: rt.Op) -> None:
    hints = (op.field(name) for name in ("isWrite", "localityHint", "isDataCache"))
    numbers = (abs(hint.value.data) for hint in hints)
    b.emit(llvm.Prefetch(b.pointer("memref", "indices"), *numbers))


@RULES.of("memref.copy")
def _copy(b: Builder, op: rt.Op) -> None:
    source, target = map(b.memref, op.operands)
    if all(map(strides.has_identity_layout, op.operand_types)):
        size = _bytes(b, source.element, _count(source.sizes)).value
        b.emit(llvm.MemcpyOp(target.aligned, source.aligned, size, False))
        return

    def move(indices: Sequence[Bits], _: Any) -> Any:
        element = llvm.LoadOp(b.element_pointer(source, indices), source.element)
        b.emit(llvm.StoreOp(b.value(element), b.element_pointer(target, indices)))
        return ()

    control_flow.loop_nest(b, [(0, size, 1) for size in source.sizes], (), move)


def _exchanged(b: Builder, update: Callable[[SSAValue], SSAValue]) -> SSAValue:
    """Retry until no other thread has written in between. Gives the value before."""
    address, type_ = b.pointer("memref", "indices"), b.result_type()
    bits = mlir.integer_type(width_of(type_) * types.length(type_))
    header, after = Block(arg_types=[bits]), Block()
    b.jump(header, [b.value(llvm.LoadOp(address, bits))])
    [seen] = b.enter(header)
    old = b.bitcast(seen, type_)
    orders = llvm.AtomicOrdering.acq_rel, llvm.AtomicOrdering.monotonic
    swap = llvm.AtomicCmpXchgOp(address, seen, b.bitcast(update(old), bits), *orders)
    outcome = b.value(swap)
    found, is_done = b.member(outcome, bits, 0), b.member(outcome, builtin.i1, 1)
    b.fork(is_done, after, header, (), [found])
    b.enter(after)
    return old


@RULES.of("memref.atomic_rmw")
def _atomic(b: Builder, op: rt.Op) -> Any:
    kind, value = str(arith.AtomicRMWKind(op.field("kind").value.data)), b.operand(
        "value"
    )
    if kind != "assign" and is_small(op.results[0].type):
        raise op.op_error(f"cannot be lowered with the type '{op.results[0].type}'")
    if kind not in _UPDATES:
        return _exchanged(b, lambda old: computed(b, f"arith.{kind}", [old, value]))
    update = llvm.AtomicBinOp.from_spelling(_UPDATES[kind])
    address, order = b.pointer("memref", "indices"), llvm.AtomicOrdering.acq_rel
    return b.emit(llvm.AtomicRMWOp(update, address, value, order))


@RULES.of("memref.generic_atomic_rmw")
def _generic_atomic(b: Builder, op: rt.Op) -> SSAValue:
    body = op.regions[0].block
    return _exchanged(b, lambda old: b.lowered(b.inline(body, [old]).operands[0]))

"""The rules for the `vector` ops that read and write memory."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue
from xdsl.ir.affine import AffineDimExpr

from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.descriptors import MemRef
from tdgen.conversions.integers import Bits, Integer, difference, total
from tdgen.conversions.to_llvm.memory import alignment_of, is_streaming
from tdgen.conversions.to_llvm.vector_lanes import (
    VectorRules,
    assembled,
    both,
    first_lanes,
    integers_row,
    is_below,
    lanes_of,
    mask_row,
)
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir
from tdgen.runtime.numbers import width_of
from tdgen.support.vector import transfers
from tdgen.support.vector.dims import bits, is_vector
from tdgen.support.vector.moves import shape_of

RULES = VectorRules()


class _Row(NamedTuple):
    """Where one row is in memory: its address, or a vector of one for each lane."""

    address: SSAValue
    alignment: int
    mask: SSAValue | None = None
    is_streaming: bool = False

    def read(self, b: Builder, type_: Any, others: SSAValue | None = None) -> SSAValue:
        """`others` gives the lanes that the mask leaves out."""
        if _is_narrow(type_):
            wide = others and Bits(b, others).resized(8).value
            row = self.read(b, types.with_element(type_, builtin.i8), wide)
            return Bits(b, row).resized(width_of(type_)).value
        where, alignment, rest = self.address, self.alignment, [*filter(None, [others])]
        if is_vector(where.type):
            mask = mask_row(b, self.mask, types.length(type_))
            return b.value(llvm.masked_gather(where, mask, alignment, type_, rest))
        if self.mask is None:
            return b.value(
                llvm.LoadOp(where, type_, alignment, nontemporal=self.is_streaming)
            )
        return b.value(llvm.MaskedLoadOp(where, self.mask, alignment, type_, others))

    def write(self, b: Builder, row: SSAValue) -> None:
        if _is_narrow(row.type):
            row = Bits(b, row).resized(8).value
        where, alignment = self.address, self.alignment
        if is_vector(where.type):
            mask = mask_row(b, self.mask, types.length(row.type))
            b.emit(llvm.masked_scatter(row, where, mask, alignment))
        elif self.mask is None:
            b.emit(llvm.StoreOp(row, where, alignment, nontemporal=self.is_streaming))
        else:
            b.emit(llvm.MaskedStoreOp(row, where, self.mask, alignment))


def _is_narrow(row: Any) -> bool:
    """LLVM packs the lanes of such a vector, but a memref gives each element a byte."""
    return mlir.is_integer(row.element_type) and width_of(row) < 8


def _is_padded(element: Attribute) -> bool:
    """Whether the target's data layout may put bytes between two of these in memory."""
    is_number = mlir.is_integer(element) or mlir.is_float(element)
    return is_number and width_of(element) > 8 and width_of(element).bit_count() > 1


def _natural_alignment(element: Attribute) -> int:
    """That of one scalar, which is all that a memref's type promises."""
    scalar = mlir.element_type_or_self(element)
    # The narrowest pointers of any target have 32 bits.
    width = 32 if mlir.is_a(scalar, "!llvm.ptr") else bits(scalar) or 8
    return 1 << ((width + 7) // 8 - 1).bit_length()


def _alignment(op: Any, is_first: bool = True) -> int:
    """What the op states holds for its first element only."""
    natural = _natural_alignment(op.base.type.element_type)
    stated = alignment_of(op) or natural
    return stated if is_first else min(stated, natural)


def _address(
    b: Builder, memref: MemRef, indices: Sequence[Integer], dim: int, length: int
) -> SSAValue:
    """Of a row that starts at `indices` and runs along `dim`."""
    start = b.element_pointer(memref, indices)
    if length == 1 or not indices:
        return start
    if memref.strides[dim] == 1 and not _is_padded(memref.element):
        return start
    places = Bits(b, integers_row(b, types.INDEX, range(length)))
    return _spread(b, memref, start, places, memref.strides[dim])


def _spread(
    b: Builder, memref: MemRef, start: SSAValue, places: Bits, stride: Integer
) -> SSAValue:
    if stride != 1:
        strides = b.splat(b.typed(stride).value, types.length(places.value.type))
        places = places.resized(64, signed=True).apply("mul", Bits(b, strides))
    return b.advanced(start, memref.element, places)


def _plain_rows(b: Builder, op: Any, vector: Attribute) -> Iterator[_Row]:
    """For an op whose vector lies along the last dimensions of its memref."""
    memref, starts = b.memref(op.base), b.integers(op.indices)
    outer, length = types.leading_shape(vector), types.length(vector)
    if len(outer) >= max(len(starts), 1):
        raise op.op_error("cannot be lowered, as its vector outranks its memref")
    masks = iter(b.rows(op.mask) if "mask" in op.layout.fields else ())
    for at in product(*map(range, outer)):
        steps = [*[0] * (len(starts) - len(at) - 1), *at, 0]
        address = _address(b, memref, [*map(total, starts, steps)], -1, length)
        if is_vector(address.type) and is_streaming(op):
            raise op.op_error("cannot be 'nontemporal' on elements that lie apart")
        alignment = _alignment(op, not any(at) and not is_vector(address.type))
        yield _Row(address, alignment, next(masks, None), is_streaming(op))


@RULES.of("vector.load", "vector.maskedload")
def _load(b: Builder, op: Any) -> Any:
    if is_vector(op.base.type.element_type):
        address, type_ = b.pointer("base", "indices"), b.llvm_type(op.result.type)
        return b.value(llvm.LoadOp(address, type_, **_whole_element_hints(op)))
    others = iter(b.rows(op.pass_thru) if op.name == "vector.maskedload" else ())
    rows, type_ = _plain_rows(b, op, op.result.type), b.result_type()
    return [row.read(b, type_, next(others, None)) for row in rows]


@RULES.of("vector.store", "vector.maskedstore")
def _store(b: Builder, op: Any) -> None:
    value = op.value_to_store
    if is_vector(op.base.type.element_type):
        address = b.pointer("base", "indices")
        b.emit(llvm.StoreOp(b.lowered(value), address, **_whole_element_hints(op)))
        return
    for row, lowered in zip(_plain_rows(b, op, value.type), b.rows(value), strict=True):
        row.write(b, lowered)


def _whole_element_hints(op: Any) -> Any:
    """For a memref whose elements are themselves the vectors."""
    return {"alignment": _alignment(op), "nontemporal": is_streaming(op)}


def _indexed_rows(b: Builder, op: Any) -> Iterator[_Row]:
    memref, start = b.memref(op.base), b.pointer("base", "offsets")
    alignment = _alignment(op)
    stride = memref.strides[-1] if memref.strides else 1
    for places, mask in zip(b.rows(op.indices), b.rows(op.mask), strict=True):
        yield _Row(_spread(b, memref, start, Bits(b, places), stride), alignment, mask)


@RULES.of("vector.gather")
def _gather(b: Builder, op: Any, mask: SSAValue | None = None) -> list[SSAValue]:
    rows = [*_indexed_rows(b, op)]
    for index, outer in enumerate(b.rows(mask) if mask else ()):
        rows[index] = rows[index]._replace(mask=both(b, rows[index].mask, outer))
    pairs = zip(rows, b.rows(op.pass_thru), strict=True)
    return [row.read(b, b.result_type(), others) for row, others in pairs]


@RULES.of("vector.scatter")
def _scatter(b: Builder, op: Any) -> None:
    for row, value in zip(_indexed_rows(b, op), b.rows(op.value_to_store), strict=True):
        row.write(b, value)


def _packed_row(b: Builder, op: Any) -> _Row:
    """Each set lane is at the place that counts the set lanes before it."""
    if len(shape_of(op.mask)) != 1:
        raise op.op_error("can only be lowered with vectors of one dimension")
    memref, mask = b.memref(op.base), b.lowered(op.mask)
    count, counts = b.typed(0, builtin.i32), []
    for flag in b.elements(mask):
        counts.append(count.value)
        count += Bits(b, flag).resized(32)
    stride = memref.strides[-1] if memref.strides else 1
    start, places = b.pointer("base", "indices"), Bits(b, b.vector(counts))
    alignment = _alignment(op, is_first=False)
    return _Row(_spread(b, memref, start, places, stride), alignment, mask)


@RULES.of("vector.expandload")
def _expand_load(b: Builder, op: Any) -> SSAValue:
    return _packed_row(b, op).read(b, b.result_type(), b.lowered(op.pass_thru))


@RULES.of("vector.compressstore")
def _compress_store(b: Builder, op: Any) -> None:
    _packed_row(b, op).write(b, b.lowered(op.value_to_store))


@RULES.of("vector.type_cast")
def _type_cast(b: Builder, op: Any) -> MemRef:
    source, type_ = b.memref(op.memref), op.result.type
    for element in (op.memref.type.element_type, type_.element_type):
        length = types.length(element)
        scalar = b.element_type(element)
        if _is_padded(scalar) or _is_narrow(types.vector_type(1, scalar)):
            raise op.op_error(
                f"cannot be lowered, as a vector packs '{scalar}' and a memref does not"
            )
        if length & (length - 1):
            raise op.op_error(
                f"cannot be lowered, as LLVM pads the rows of '{element}'"
            )
    element, sizes = b.element_type(type_), mlir.shape(type_)
    made = MemRef.contiguous(element, source.aligned, sizes)
    return MemRef.of(element, (source.allocated, source.aligned), made.numbers)


# Transfers


def _memory_dims(op: Any) -> list[int | None]:
    """The memref's dimension for each of the vector's. None is a broadcast."""
    results = op.permutation_map.data.results
    return [r.position if isinstance(r, AffineDimExpr) else None for r in results]


def _in_vector_order(b: Builder, op: Any, mask: SSAValue) -> list[SSAValue]:
    """A transfer's mask follows the order in memory, and skips broadcasts."""
    dims, vector = _memory_dims(op), transfers.vector_type(op)
    shape, lanes = vector.get_shape(), lanes_of(b, mask)
    order = sorted((dim, index) for index, dim in enumerate(dims) if dim is not None)
    picked = []
    for at in product(*map(range, shape)):
        place = 0
        for _, index in order:
            place = place * shape[index] + at[index]
        picked.append(lanes[place])
    return assembled(b, mlir.i1_same_shape(vector), picked)


def _transfer_rows(b: Builder, op: Any, mask: SSAValue | None) -> Iterator[_Row]:
    """A row that is broadcast has one lane in memory."""
    if is_vector(op.base.type.element_type):
        raise op.op_error("cannot be lowered on a memref of vectors")
    memref, starts = b.memref(op.base), b.integers(op.indices)
    vector, (*outer, last) = transfers.vector_type(op), _memory_dims(op) or [None]
    if vector.element_type != op.base.type.element_type:
        raise op.op_error("cannot be lowered, as it changes the element type")
    is_inside = [bool(flag.value.data) for flag in op.in_bounds]
    length, inside = 1 if last is None else types.length(vector), None
    if last is not None and not is_inside[-1]:
        inside = first_lanes(b, difference(memref.sizes[last], starts[last]), length)
    masks = [_in_vector_order(b, op, m) for m in (op.mask, mask) if m is not None]
    for number, at in enumerate(product(*map(range, types.leading_shape(vector)))):
        indices, exists, wanted = [*starts], None, inside
        for dim, step, is_sure in zip(outer, at, is_inside, strict=False):
            if dim is not None:
                indices[dim] = total(indices[dim], step)
                if not is_sure:
                    exists = both(
                        b, exists, is_below(b, indices[dim], memref.sizes[dim])
                    )
        for rows in masks:
            wanted = both(b, wanted, b.shuffle(rows[number], range(length)))
        wanted = both(b, wanted, exists and b.splat(exists, length))
        address = _address(b, memref, indices, last or 0, length)
        is_first = not number and not is_vector(address.type)
        yield _Row(address, _alignment(op, is_first), wanted)


@RULES.of(transfers.READ)
def _transfer_read(
    b: Builder, op: Any, mask: SSAValue | None = None, others: SSAValue | None = None
) -> list[SSAValue]:
    length, is_broadcast = types.length(op.vector.type), _memory_dims(op)[-1:] == [None]
    stored = 1 if is_broadcast else length
    type_ = types.vector_type(stored, b.element_type(op.vector.type))
    padding = b.splat(b.lowered(op.padding), stored)
    rows = [row.read(b, type_, padding) for row in _transfer_rows(b, op, mask)]
    if is_broadcast:
        rows = [b.shuffle(row, [0] * length) for row in rows]
    if mask is None or others is None:
        return rows
    return [*map(b.select, _in_vector_order(b, op, mask), rows, b.rows(others))]


@RULES.of(transfers.WRITE)
def _transfer_write(b: Builder, op: Any, mask: SSAValue | None = None) -> None:
    rows = _transfer_rows(b, op, mask)
    for row, value in zip(rows, b.rows(op.value_to_store), strict=True):
        row.write(b, value)


# The rules that also take the mask of a `vector.mask` around their op.
MASKABLE: dict[str, Any] = {
    "vector.gather": _gather,
    transfers.READ: _transfer_read,
    transfers.WRITE: _transfer_write,
}

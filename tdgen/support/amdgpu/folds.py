"""What `canonicalize` does to the ops of the `amdgpu` dialect."""

from collections.abc import Sequence
from itertools import groupby, product
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue
from xdsl.pattern_rewriter import PatternRewriter

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.folding import defined_by
from tdgen.runtime.siblings import make_op
from tdgen.runtime.strides import strided
from tdgen.support.amdgpu import memrefs
from tdgen.support.amdgpu.queries import (
    BUFFER_OPS,
    DESCRIPTOR_OPS,
    EXTENT_LISTS,
    constant,
    extents,
    flag,
    number,
    repeated,
    type_of,
    wait_limits,
)

hooks = Hooks()

_WORD = 1 << 32
# An MFMA picks its scale from a register that holds this many.
_PACKED_SCALES = 4


@hooks.canonicalizer(*BUFFER_OPS)
def fold_out_of_bounds(op: rt.Op, rewriter: PatternRewriter) -> None:
    """Such an access writes nothing, and reads zero."""
    if not _is_out_of_bounds(op):
        return
    if not op.results:
        rewriter.erase(op)
    elif (zero := _zero(op.results[0].type)) is not None:
        constant = make_op(op, "arith.constant", (), op.result_types, value=zero)
        rewriter.replace(op, _at(op, constant))


def _is_out_of_bounds(op: rt.Op) -> bool:
    memref = type_of(op, "memref")
    layout = strided(memref)
    if not (flag(op, "boundsCheck") and mlir.has_static_shape(memref) and layout):
        return False
    strides = [stride for stride in layout.strides if stride is not None]
    if layout.offset is None or len(strides) != len(layout.strides):
        return False
    steps = list(zip(op.field("indices"), strides, strict=True))
    if op.field("sgprOffset") is not None:
        steps.append((op.field("sgprOffset"), 1))
    position = 0 if op.field("indexOffset") is None else number(op, "indexOffset")
    for value, stride in steps:
        if (index := constant(value)) is None:
            return False
        position += index % _WORD * stride
    # Beyond 32 bits the hardware's address wraps, and may land inside again.
    extent = memrefs.extent([*zip(mlir.shape(memref), strides, strict=True)])
    return extent <= position < _WORD - layout.offset


def _zero(type_: Any) -> Any:
    element = mlir.element_type_or_self(type_)
    if mlir.is_signless_integer_or_index(element):
        zero: Any = mlir.integer_attr(element, 0)
    # f8E8M0FNU is all exponent, and has no zero.
    elif mlir.is_float(element) and str(element) != "f8E8M0FNU":
        zero = mlir.float_attr(element, 0)
    else:
        return None
    if isinstance(type_, builtin.VectorType):
        return mlir.dense_elements(type_, zero.value.data)
    return zero if type_ == element else None


@hooks.canonicalizer("amdgpu.lds_barrier")
def fold_repeated_barrier(op: rt.Op, rewriter: PatternRewriter) -> None:
    if repeated(op):
        rewriter.erase(op)


@hooks.canonicalizer("amdgpu.memory_counter_wait")
def merge_waits(op: rt.Op, rewriter: PatternRewriter) -> None:
    """Two waits in a row are one wait for the lower count of each kind."""
    if (following := repeated(op)) is None:
        return
    own = wait_limits(op)
    for counter, limit in wait_limits(following).items():
        if counter not in own or limit < own[counter]:
            op.properties[counter] = following.properties[counter]
    rewriter.erase(following)
    rewriter.notify_op_modified(op)


@hooks.canonicalizer("amdgpu.gather_to_lds")
def look_through_casts(op: rt.Op, rewriter: PatternRewriter) -> None:
    for name in ("src", "dst"):
        cast = defined_by(op.field(name), "memref.cast")
        if cast and _only_forgets(cast.operands[0].type, cast.results[0].type):
            _set_operands(op, rewriter, name, cast.operands)


def _only_forgets(source: Attribute, result: Attribute) -> bool:
    """Whether a cast's result knows no size, stride or offset that its source does not."""
    if not mlir.has_rank(source):
        return False
    before, after = _known_numbers(source), _known_numbers(result)
    if before is None or after is None:
        return False
    return all(new in (None, old) for old, new in zip(before, after, strict=True))


def _known_numbers(memref: Attribute) -> list[int | None] | None:
    layout = strided(memref)
    sizes = [None if size == mlir.DYNAMIC else size for size in mlir.shape(memref)]
    return None if layout is None else [*sizes, layout.offset, *layout.strides]


@hooks.canonicalizer("amdgpu.global_load_async_to_lds")
def fold_constant_mask(op: rt.Op, rewriter: PatternRewriter) -> None:
    mask = op.field("mask")
    if mask is None or (is_enabled := constant(mask)) is None:
        return
    if is_enabled:
        _set_operands(op, rewriter, "mask", ())
    else:
        rewriter.erase(op)


@hooks.canonicalizer(*DESCRIPTOR_OPS)
def make_extents_static(op: rt.Op, rewriter: PatternRewriter) -> None:
    for kind, (static, dynamic) in EXTENT_LISTS.items():
        entries = [_static_if_positive(entry) for entry in extents(op, kind)]
        operands = [entry for entry in entries if isinstance(entry, SSAValue)]
        if len(operands) < len(op.field(dynamic)):
            numbers = [n if isinstance(n, int) else mlir.DYNAMIC for n in entries]
            op.properties[static] = mlir.dense_array(builtin.i64, numbers)
            _set_operands(op, rewriter, dynamic, operands)


def _static_if_positive(entry: int | SSAValue) -> int | SSAValue:
    known = constant(entry) if isinstance(entry, SSAValue) else None
    return known if known is not None and known > 0 else entry


@hooks.canonicalizer("amdgpu.scaled_mfma")
def pack_scales(op: rt.Op, rewriter: PatternRewriter) -> None:
    """Take a scale along with its neighbours, so that products can share the register."""
    for scales, selector in (("scalesA", "scalesIdxA"), ("scalesB", "scalesIdxB")):
        origin = _origin_of_scale(op.field(scales), number(op, selector))
        if origin is None:
            return
        source, position = origin
        places = list(product(*map(range, mlir.shape(source.type))))
        index = places.index(position)
        start = min(index - index % _PACKED_SCALES, len(places) - _PACKED_SCALES)
        packed = _gather(op, rewriter, source, places[start : start + _PACKED_SCALES])
        op.properties[selector] = builtin.IntegerAttr(index - start, builtin.i32)
        _set_operands(op, rewriter, scales, [packed])


def _origin_of_scale(
    scales: SSAValue, selected: int
) -> tuple[SSAValue, tuple[int, ...]] | None:
    """The vector that the selected scale was extracted from, and its position there."""
    insert = defined_by(scales, "vector.insert")
    if not insert or _static_position(insert) != (selected,):
        return None
    extract = defined_by(insert.operands[0], "vector.extract")
    if not extract or not mlir.is_fixed_vector(extract.operands[0].type):
        return None
    source, position = extract.operands[0], _static_position(extract)
    shape = mlir.shape(source.type)
    is_inside = len(position) == len(shape) and all(
        0 <= index < size for index, size in zip(position, shape, strict=True)
    )
    is_long = mlir.element_count(source.type) > _PACKED_SCALES
    return (source, position) if is_inside and is_long else None


def _static_position(op: rt.Op) -> tuple[int, ...]:
    return mlir.elements(op.properties["static_position"])


def _gather(
    op: rt.Op,
    rewriter: PatternRewriter,
    source: SSAValue,
    places: Sequence[tuple[int, ...]],
) -> SSAValue:
    """A vector of the elements at `places`, joined a row at a time."""
    element, width = mlir.element_type(source.type), mlir.shape(source.type)[-1]
    joined: SSAValue | None = None
    count = 0
    for outer, in_row in groupby(places, key=lambda place: place[:-1]):
        row = source
        if outer:
            position = mlir.dense_array(builtin.i64, outer)
            row_type = mlir.vector_type(width, element)
            extract = make_op(
                op, "vector.extract", [source], [row_type], static_position=position
            )
            row = rewriter.insert(_at(op, extract)).results[0]
        picks = [*range(count), *(count + place[-1] for place in in_row)]
        count = len(picks)
        shuffle = make_op(
            op,
            "vector.shuffle",
            [row if joined is None else joined, row],
            [mlir.vector_type(count, element)],
            mask=mlir.dense_array(builtin.i64, picks),
        )
        joined = rewriter.insert(_at(op, shuffle)).results[0]
    assert joined is not None
    return joined


def _at(old: rt.Operation, new: rt.Operation) -> rt.Operation:
    new.location = old.location
    return new


def _set_operands(
    op: rt.Op, rewriter: PatternRewriter, name: str, values: Sequence[SSAValue]
) -> None:
    """Change one operand field in place."""
    group = op.layout.groups["operand"]
    runs = [values if m.name == name else m.items(op) for m in group.members]
    op.operands = [value for run in runs for value in run]
    if group.sizes:
        op.properties[group.sizes] = mlir.dense_array(builtin.i32, map(len, runs))
    rewriter.notify_op_modified(op)

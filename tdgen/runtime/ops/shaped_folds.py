"""Folds that the ops on tensors and on memrefs share."""

from collections.abc import Iterable, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen.runtime import mlir, slices
from tdgen.runtime.folding import defined_by
from tdgen.runtime.numbers import constant_integer
from tdgen.runtime.strides import known, strided


def index_attr(number: int) -> Attribute:
    return builtin.IntegerAttr(number, mlir.INDEX)


def with_constants(items: Iterable[int | SSAValue]) -> slices.Mixed:
    """A mixed list, with a number for each value that is a constant."""
    return tuple(
        n if isinstance(n, int) or (found := constant_integer(n)) is None else found
        for n in items
    )


def absorb_casts(op: Any) -> bool:
    """Use the source of each cast operand that only forgets what a type knows."""
    changed = False
    for index, operand in enumerate(op.operands):
        cast = defined_by(operand, "memref.cast", "tensor.cast")
        if cast is not None and only_forgets(cast.source.type, operand.type):
            op.operands[index], changed = cast.source, True
    return changed


def only_forgets(source: Any, result: Any) -> bool:
    """Whether every size, stride and offset that `result` states is in `source`."""
    if not mlir.has_rank(source):
        return False
    if not mlir.has_rank(result):
        return True
    facts = [[*map(known, type_.get_shape())] for type_ in (source, result)]
    if mlir.is_tensor(source):
        if source.encoding != result.encoding:
            return False
    elif source.layout != result.layout:
        for listed, layout in zip(facts, map(strided, (source, result)), strict=True):
            if layout is None:
                return False
            listed += (layout.offset, *layout.strides)
    return all(after in (None, before) for before, after in zip(*facts, strict=True))


def fold_rank(op: Any, _constants: Any) -> Attribute | None:
    type_ = op.operands[0].type
    return index_attr(mlir.rank(type_)) if mlir.has_rank(type_) else None


def fold_dim(op: Any, sizes: Sequence[int | SSAValue] | None) -> Any:
    """`sizes` are those that the source was made with, if they are known."""
    type_, dim = op.source.type, constant_integer(op.index)
    if dim is not None and mlir.has_rank(type_) and 0 <= dim < mlir.rank(type_):
        size = known(type_.get_shape()[dim])
        if size is not None:
            return index_attr(size)
        if sizes is not None:
            given = sizes[dim]
            return index_attr(given) if isinstance(given, int) else given
    return absorb_casts(op)


def sizes_from(type_: Any, dynamic: Iterable[SSAValue]) -> slices.Mixed:
    """A type's shape, with one of `dynamic` for each `?`."""
    rest = iter(dynamic)
    return tuple(next(rest) if n == mlir.DYNAMIC else n for n in type_.get_shape())


def slice_sizes(op: Any) -> slices.Mixed:
    """The sizes of a slicing op's result."""
    dropped = slices.dropped_dims(op)
    return tuple(n for d, n in enumerate(slices.slice_of(op).sizes) if d not in dropped)


def is_whole(op: Any, whole: Any, part: Any) -> bool:
    """Whether a slice of the type `part` is all of a value of the type `whole`."""
    offsets, _, strides = map(with_constants, slices.slice_of(op))
    is_same = whole == part and whole.has_static_shape()
    return is_same and set(offsets) <= {0} and set(strides) <= {1}


def fold_regrouping(op: Any, inverse: str) -> SSAValue | None:
    """`expand_shape` or `collapse_shape` that does nothing, or undoes an `inverse`."""
    source: SSAValue = op.src
    if source.type == op.result.type:
        return source
    inner = defined_by(source, inverse)
    if inner is None or inner.src.type != op.result.type:
        return None
    # Two unknown sizes in one group can be split in several ways.
    is_sure = op.result.type.has_static_shape() or (
        inner.reassociation == op.reassociation and inverse.endswith("expand_shape")
    )
    return inner.src if is_sure else None

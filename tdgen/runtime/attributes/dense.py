"""The elements of constants as their bytes, for folds that only move them about."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.irdl import irdl_attr_definition

from tdgen.runtime.attributes import floats
from tdgen.runtime.xdsl_private import Reopened

_LARGEST_WRITTEN_OUT = 1 << 20


@irdl_attr_definition
class LargeSplat(Reopened, builtin.DenseIntOrFPElementsAttr[Any]):
    """xDSL stores a splat element by element. The `data` of this one has only the first."""

    name = "builtin.large_splat"

    def __len__(self) -> int:
        return self.type.element_count()

    def is_splat(self) -> bool:
        return True

    def iter_values(self) -> Iterator[Any]:
        return repeat(next(super().iter_values()), len(self))

    def iter_attrs(self) -> Iterator[Any]:
        return repeat(next(super().iter_attrs()), len(self))

    def get_values(self) -> Any:
        return tuple(self.iter_values())

    def get_attrs(self) -> Any:
        return tuple(self.iter_attrs())


def items_of(constant: Attribute | None) -> list[bytes] | None:
    """One item for a scalar or a splat, else one for each element. None for others."""
    if isinstance(constant, builtin.DenseIntOrFPElementsAttr):
        data, size = constant.data.data, constant.type.element_type.compile_time_size
        if data.count(data[:size]) * size == len(data):
            return [data[:size]]
        return [data[i : i + size] for i in range(0, len(data), size)] or None
    if isinstance(constant, builtin.IntegerAttr | builtin.FloatAttr):
        type_, value = constant.type, constant.value.data
        if not is_storable(type_):
            return None
        if isinstance(type_, builtin.AnyFloat):
            bits = floats.to_bits(value, type_)
            return [bits.to_bytes(type_.compile_time_size, "little")]
        return [type_.pack((int(value),))]
    return None


def is_storable(element: Any) -> bool:
    if isinstance(element, builtin.IntegerType | builtin.AnyFloat):
        return 0 < element.bitwidth <= 64
    return isinstance(element, builtin.IndexType)


def constant_of_items(type_: Any, items: Sequence[bytes]) -> Attribute | None:
    """The inverse of `items_of`. None if no such constant can have this type."""
    if isinstance(type_, builtin.ShapedType):
        if not type_.has_static_shape():
            return None
        count = type_.element_count() if len(items) == 1 else 1
        if count > _LARGEST_WRITTEN_OUT:
            return LargeSplat.new((type_, builtin.BytesAttr(items[0])))
        data = builtin.BytesAttr(b"".join(items) * count)
        return builtin.DenseIntOrFPElementsAttr.new((type_, data))
    if not is_storable(type_):
        return None
    if isinstance(type_, builtin.AnyFloat):
        value = floats.from_bits(int.from_bytes(items[0], "little"), type_)
        assert value is not None
        return builtin.FloatAttr.new((builtin.FloatData(value), type_))
    return builtin.IntegerAttr(type_.unpack(items[0], 1)[0], type_)

"""The elements of constants as their bytes, for folds that only move them about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.irdl import irdl_attr_definition

from tdgen.runtime.attributes import floats
from tdgen.runtime.xdsl_private import Reopened, unchecked

_LARGEST_WRITTEN_OUT = 1 << 20
_SHAPED = {"shape", "elementType"}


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


@irdl_attr_definition
class OfOwnType(Reopened, builtin.DenseIntOrFPElementsAttr[Any]):
    """Elements of a dialect's own shaped type. xDSL's class takes only builtin ones."""

    name = "builtin.dense_of_own_type"

    # The same elements, of a tensor type.
    tensor: builtin.DenseIntOrFPElementsAttr

    @classmethod
    def of(cls, type_: Attribute, tensor: Any) -> "OfOwnType":
        return unchecked(cls, type=type_, data=tensor.data, tensor=tensor)

    def _verify(self) -> None:
        pass

    def __len__(self) -> int:
        return len(self.tensor)

    def get_shape(self) -> tuple[int, ...]:
        return self.tensor.get_shape()

    def get_element_type(self) -> Any:
        return self.tensor.get_element_type()

    def is_splat(self) -> bool:
        return self.tensor.is_splat()

    def iter_values(self) -> Iterator[Any]:
        return self.tensor.iter_values()

    def iter_attrs(self) -> Iterator[Any]:
        return self.tensor.iter_attrs()

    def get_values(self) -> Any:
        return self.tensor.get_values()

    def get_attrs(self) -> Any:
        return self.tensor.get_attrs()


def tensor_like(type_: Any) -> builtin.TensorType[Any] | None:
    """For a dialect's shaped type. None if its parameters do not tell the shape."""
    values = getattr(type_, "values", {})
    if "ShapedType" in getattr(type_, "interfaces", ()) and values.keys() >= _SHAPED:
        return builtin.TensorType(values["elementType"], values["shape"])
    return None


@dataclass(frozen=True)
class _Items(Sequence[bytes]):
    """Cut out on demand, as a large constant may have many users that need few."""

    data: bytes
    size: int

    def __len__(self) -> int:
        return len(self.data) // self.size

    def __getitem__(self, index: Any) -> Any:
        start = range(0, len(self.data), self.size)[index]
        return self.data[start : start + self.size]


def items_of(constant: Attribute | None) -> Sequence[bytes] | None:
    """One item for a scalar or a splat, else one for each element. None for others."""
    if isinstance(constant, builtin.DenseIntOrFPElementsAttr):
        data, size = constant.data.data, constant.get_element_type().compile_time_size
        # Kept on the constant, so that its data is searched only once.
        if (items := vars(constant).get("_items")) is None:
            is_splat = data.count(data[:size]) * size == len(data)
            items = [data[:size]] if is_splat else _Items(data, size)
            vars(constant)["_items"] = items
        return items or None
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


def of_bytes(type_: Attribute, data: bytes) -> builtin.DenseIntOrFPElementsAttr[Any]:
    """`data` holds all the elements of `type_`, which is a builtin shaped type."""
    cls = builtin.DenseIntOrFPElementsAttr
    return unchecked(cls, type=type_, data=builtin.BytesAttr(data))


def constant_of_items(type_: Any, items: Sequence[bytes]) -> Attribute | None:
    """The inverse of `items_of`. None if no such constant can have this type."""
    if tensor := tensor_like(type_):
        same = constant_of_items(tensor, items)
        return None if same is None else OfOwnType.of(type_, same)
    if isinstance(type_, builtin.ShapedType):
        if not type_.has_static_shape():
            return None
        count = type_.element_count() if len(items) == 1 else 1
        if count > _LARGEST_WRITTEN_OUT:
            return unchecked(LargeSplat, type=type_, data=builtin.BytesAttr(items[0]))
        return of_bytes(type_, b"".join(items) * count)
    if not is_storable(type_):
        return None
    if isinstance(type_, builtin.AnyFloat):
        return floats.attribute(int.from_bytes(items[0], "little"), type_)
    return builtin.IntegerAttr(type_.unpack(items[0], 1)[0], type_)

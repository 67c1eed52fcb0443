"""Memrefs as Python values, which become LLVM structs only where they leave a function."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from xdsl.ir import Attribute, SSAValue

from tdgen.conversions.integers import Integer, product
from tdgen.runtime import mlir
from tdgen.runtime.strides import strided


@dataclass(frozen=True)
class MemRef:
    """The offset and the strides count elements, whose LLVM type is `element`."""

    element: Attribute
    allocated: SSAValue
    aligned: SSAValue
    offset: Integer
    sizes: tuple[Integer, ...]
    strides: tuple[Integer, ...]

    @property
    def numbers(self) -> tuple[Integer, ...]:
        return (self.offset, *self.sizes, *self.strides)

    @staticmethod
    def of(
        element: Attribute, pointers: Sequence[SSAValue], numbers: Sequence[Integer]
    ) -> "MemRef":
        offset, *rest = numbers
        rank = len(rest) // 2
        sizes, strides = tuple(rest[:rank]), tuple(rest[rank:])
        return MemRef(element, pointers[0], pointers[1], offset, sizes, strides)

    @staticmethod
    def contiguous(
        element: Attribute, pointer: SSAValue, sizes: Sequence[Integer]
    ) -> "MemRef":
        return MemRef(element, pointer, pointer, 0, tuple(sizes), row_major(sizes))


def static_numbers(type_: Any) -> list[int | None]:
    """A memref type's offset, sizes and strides, with None for each dynamic one."""
    layout = strided(type_)
    assert layout is not None
    sizes = [None if size == mlir.DYNAMIC else size for size in mlir.shape(type_)]
    return [layout.offset, *sizes, *layout.strides]


def number_positions(rank: int) -> Iterator[tuple[int, ...]]:
    """Where the struct of a memref keeps the offset, the sizes and the strides."""
    yield (2,)
    yield from ((array, i) for array in (3, 4) for i in range(rank))


def row_major(sizes: Sequence[Integer]) -> tuple[Integer, ...]:
    strides: list[Integer] = [1]
    for size in reversed(sizes[1:]):
        strides.append(product(strides[-1], size))
    return tuple(reversed(strides[: len(sizes)]))

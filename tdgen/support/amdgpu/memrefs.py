"""The address space in which a memref lies."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin

# LLVM's numbers for the address spaces of AMD GPUs.
FLAT, GLOBAL, LDS, FAT_RAW_BUFFER, BUFFER_RESOURCE = 0, 1, 3, 7, 8

# By spelling, as the attribute may be of any package's class, or opaque text.
_NAMED_SPACES = {
    "#gpu.address_space<global>": GLOBAL,
    "#gpu.address_space<workgroup>": LDS,
    "#gpu.address_space<private>": 5,
    "#amdgpu.address_space<fat_raw_buffer>": FAT_RAW_BUFFER,
    "#amdgpu.address_space<buffer_rsrc>": BUFFER_RESOURCE,
    "#amdgpu.address_space<fat_structured_buffer>": 9,
}


def address_space(memref: Any) -> int | None:
    """None for a memory space that means nothing on an AMD GPU."""
    space = memref.memory_space
    if isinstance(space, builtin.NoneAttr):
        return FLAT
    if isinstance(space, builtin.IntegerAttr):
        return space.value.data
    return _NAMED_SPACES.get(str(space).replace(" ", ""))


def extent(dimensions: Sequence[tuple[int, int]]) -> int:
    """How far from its offset a buffer reaches, the gap after the end included.

    A dimension is a size and a stride.
    """
    if any(size == 0 for size, _ in dimensions):
        return 0
    last = sum((size - 1) * max(stride, 0) for size, stride in dimensions)
    return max([last + 1, *(size * stride for size, stride in dimensions)])


def may_be_global(memref: Any) -> bool:
    return address_space(memref) in (FLAT, GLOBAL)


def is_in_lds(memref: Any) -> bool:
    return address_space(memref) == LDS

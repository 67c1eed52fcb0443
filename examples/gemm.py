"""Build a tiled matrix product for gfx942 in Python, and write it as a code object.

    python examples/gemm.py gemm.hsaco

The kernel computes C = A * B^T from f16 matrices. Each workgroup of four waves makes one
32x32 tile of C. In each round of its loop it copies a tile of A and one of B into LDS, and
each wave multiplies its part of them on the matrix cores. Launch it with 256 threads in a
block and a grid of N/32 by M/32. Needs `pip install 'tdgen[isa]'` and a linker, `ld.lld`.
"""

import sys
from pathlib import Path

from tdgen.dialects import amdgpu, arith, gpu, memref, scf, vector
from xdsl.builder import ImplicitBuilder
from xdsl.dialects.builtin import IndexType, MemRefType, ModuleOp, VectorType, f16, f32

from tdgen.opt.isa import compile_module

TILE, THREADS, WAVE = 32, 256, 64
# One MFMA multiplies 16x16 matrices, of which each lane holds 4 elements.
MFMA, PER_LANE = 16, 4
FRAGMENT, SUMS = VectorType(f16, [PER_LANE]), VectorType(f32, [PER_LANE])


def index(number):
    return arith.build.constant(number, IndexType())


def split(value, size):
    """The quotient and the remainder."""
    return arith.build.divui(value, index(size)), arith.build.remui(value, index(size))


def times(value, factor):
    return arith.build.muli(value, index(factor))


def fill_kernel(a, b, c, a_tile, b_tile, depth):
    add = arith.build.addi
    thread = gpu.build.thread_id("x")
    top, left = (times(gpu.build.block_id(axis), TILE) for axis in "yx")

    # The four elements of each tile that this thread copies.
    row, chunk = split(thread, TILE // PER_LANE)
    column = times(chunk, PER_LANE)

    # The wave's quarter of the tile, and the lane's place in an MFMA.
    wave, lane = split(thread, WAVE)
    wave_top, wave_left = (times(half, MFMA) for half in split(wave, 2))
    group, line = split(lane, MFMA)
    first = times(group, PER_LANE)

    zeros = arith.build.constant(0.0, SUMS)
    loop = scf.build.for_(index(0), index(depth), index(TILE), [zeros])
    with loop as (k, sums):
        for matrix, start, tile in ((a, top, a_tile), (b, left, b_tile)):
            part = vector.build.load(
                matrix, FRAGMENT, [add(start, row), add(k, column)]
            )
            vector.build.store(part, tile, [row, column])
        amdgpu.build.lds_barrier()
        for step in range(0, TILE, MFMA):
            at = add(first, index(step))
            lhs = vector.build.load(a_tile, FRAGMENT, [add(wave_top, line), at])
            rhs = vector.build.load(b_tile, FRAGMENT, [add(wave_left, line), at])
            sums = amdgpu.build.mfma(MFMA, MFMA, MFMA, lhs, rhs, sums)
        # No wave may refill the tiles while another still reads them.
        amdgpu.build.lds_barrier()
        scf.build.yield_([sums])

    c_row, c_column = add(top, add(wave_top, first)), add(left, add(wave_left, line))
    for i in range(PER_LANE):
        element = vector.build.extract(loop.results[0], [i])
        memref.build.store(element, c, [add(c_row, index(i)), c_column])


def build(m=256, n=256, k=512):
    """Each size is a multiple of 32."""
    if m % TILE or n % TILE or k % TILE:
        raise ValueError(f"the sizes must be multiples of {TILE}")
    matrices = [
        MemRefType(f16, [m, k]),
        MemRefType(f16, [n, k]),
        MemRefType(f32, [m, n]),
    ]
    tile = MemRefType(f16, [TILE, TILE], memory_space=gpu.AddressSpaceAttr("workgroup"))
    module = ModuleOp([])
    with ImplicitBuilder(module.body), gpu.build.module("kernels"):
        kernel = gpu.build.func(
            "gemm",
            matrices,
            kernel=True,
            workgroup=[tile, tile],
            known_block_size=[THREADS, 1, 1],
        )
        with kernel as buffers:
            fill_kernel(*buffers, depth=k)
    return module


if __name__ == "__main__":
    [output] = sys.argv[1:] or ["gemm.hsaco"]
    Path(output).write_bytes(compile_module(build(), "gfx942", "hsaco"))

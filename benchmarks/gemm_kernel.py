"""A tiled GEMM for gfx942, unrolled as kernel compilers emit theirs."""

from itertools import count, product

CHIP = "gfx942"
_LDS = 3
_SUM = "vector<4xf32>"


def gemm(rows: int, columns: int, steps: int, size: int = 2048) -> str:
    """One wave makes `rows` by `columns` blocks of 16x16, from `steps` slices at a time."""
    lines, numbers = [], count()
    matrix, result = f"memref<{size}x{size}xf16>", f"memref<{size}x{size}xf32>"
    tiles = {
        side: f"memref<{16 * blocks}x{16 * steps + 4}xf16, {_LDS}>"
        for side, blocks in (("a", rows), ("b", columns))
    }
    blocks = [*product(range(rows), range(columns))]

    def value(op: str) -> str:
        lines.append(f"{(name := f'%{next(numbers)}')} = {op}")
        return name

    def index(expression: str, other: str = "%c0") -> str:
        """`s0` is the lane, and `s1` is `other`."""
        return value(
            f"affine.apply affine_map<()[s0, s1] -> ({expression})>()[%lane, {other}]"
        )

    def stage(side: str, block: int, step: int, count: int) -> None:
        row, column = f"s0 mod 16 + {16 * block}", f"(s0 floordiv 16) * 4 + {16 * step}"
        place = f"{index(f'{row} + s1 * {16 * count}', f'%{side}_tile')}, {index(f'{column} + s1', '%k')}"
        loaded = value(f"vector.load %{side}[{place}] : {matrix}, vector<4xf16>")
        lines.append(
            f"vector.store {loaded}, %{side}_lds[{index(row)}, {index(column)}] : {tiles[side]}, vector<4xf16>"
        )

    def fetch(side: str, block: int, step: int) -> str:
        place = f"{index(f's0 mod 16 + {16 * block}')}, {index(f'(s0 floordiv 16) * 4 + {16 * step}')}"
        return value(f"vector.load %{side}_lds[{place}] : {tiles[side]}, vector<4xf16>")

    lines += [
        "module attributes {gpu.container_module} {",
        "gpu.module @kernels {",
        f"gpu.func @gemm(%a: {matrix}, %b: {matrix}, %c: {result}, %scale: f32)",
        f"workgroup(%a_lds : {tiles['a']}, %b_lds : {tiles['b']}) kernel {{",
        "%c0 = arith.constant 0 : index",
        f"%depth = arith.constant {16 * steps} : index",
        f"%size = arith.constant {size} : index",
        f"%zero = arith.constant dense<0.0> : {_SUM}",
        "%lane = gpu.thread_id x upper_bound 64",
        "%a_tile = gpu.block_id x",
        "%b_tile = gpu.block_id y",
    ]
    sums = {block: f"%sum{number}" for number, block in enumerate(blocks)}
    types = ", ".join([_SUM] * len(blocks))
    starts = ", ".join(f"{name} = %zero" for name in sums.values())
    lines.append(
        f"%sums:{len(blocks)} = scf.for %k = %c0 to %size step %depth iter_args({starts}) -> ({types}) {{"
    )
    lines.append("amdgpu.lds_barrier")
    for side, extent in (("a", rows), ("b", columns)):
        for block, step in product(range(extent), range(steps)):
            stage(side, block, step, extent)
    lines.append("amdgpu.lds_barrier")
    for step in range(steps):
        left = [fetch("a", row, step) for row in range(rows)]
        right = [fetch("b", column, step) for column in range(columns)]
        for row, column in blocks:
            sums[row, column] = value(
                f"amdgpu.mfma 16x16x16 {left[row]} * {right[column]} + {sums[row, column]}"
                f" blgp = none : vector<4xf16>, vector<4xf16>, {_SUM}"
            )
    lines += [f"scf.yield {', '.join(sums.values())} : {types}", "}"]
    scale = value(f"vector.broadcast %scale : f32 to {_SUM}")
    for number, (row, column) in enumerate(blocks):
        scaled = value(f"arith.mulf %sums#{number}, {scale} : {_SUM}")
        clipped = value(f"arith.maximumf {scaled}, %zero : {_SUM}")
        across = index(f"s0 mod 16 + s1 * {16 * columns} + {16 * column}", "%b_tile")
        for lane in range(4):
            lists = f"{{offsets = [{lane}], sizes = [1], strides = [1]}}"
            one = value(
                f"vector.extract_strided_slice {clipped} {lists} : {_SUM} to vector<1xf32>"
            )
            down = index(
                f"(s0 floordiv 16) * 4 + s1 * {16 * rows} + {16 * row + lane}",
                "%a_tile",
            )
            lines.append(
                f"vector.store {one}, %c[{down}, {across}] : {result}, vector<1xf32>"
            )
    return "\n".join([*lines, "gpu.return", "}", "}", "}", ""])

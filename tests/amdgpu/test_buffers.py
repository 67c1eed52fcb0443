"""The size of a buffer, and where its elements lie."""

import re

import pytest

LOWER = "convert-amdgpu-to-rocdl{chipset=gfx942}"
MOST = 2**32 - 1


def cast(shape, layout="", options="", result=None):
    source = f"memref<{shape}{layout}, 1>"
    view = f"memref<{shape}{layout if result is None else result}, FAT>"
    return f"""func.func @f(%m: {source}, %n: i64) -> {view} {{
      %b = amdgpu.fat_raw_buffer_cast %m {options} : {source} to {view}
      return %b : {view}
    }}"""


@pytest.mark.parametrize(
    ("source", "numbers", "chip", "size"),
    [
        (cast("4x8xi4"), (0, 4, 8, 8, 1, 0), "gfx942", 32),
        (cast("?xf32"), (0, 100, 1, 0), "gfx942", 400),
        (cast("?xf32"), (0, 2**30, 1, 0), "gfx942", MOST),
        (cast("?xf32"), (0, 2**30, 1, 0), "gfx1250", 2**32),
        (cast("1073741824xf32"), (0, 2**30, 1, 0), "gfx1250", 2**32),
        (cast("8xf32", options="validBytes(%n)"), (0, 8, 1, 20), "gfx942", 20),
        (cast("8xf32", options="validBytes(%n)"), (0, 8, 1, 2**32), "gfx942", MOST),
        (cast("8xf32", ", strided<[1], offset: ?>"), (6, 8, 1, 0), "gfx942", 56),
        (cast("8xf32", ", strided<[1], offset: 6>", "resetOffset", ""), (6, 8, 1, 0), "gfx942", 32),
        (cast("4x4xi8", ", strided<[1, 1]>"), (0, 4, 4, 1, 1, 0), "gfx942", 7),
        (cast("4xi16", ", strided<[0]>"), (0, 4, 0, 0), "gfx942", 2),
        (cast("?x3xi8", ", strided<[?, ?]>"), (0, 2, 3, 1, 5, 0), "gfx942", 15),
    ],
)  # fmt: skip
def test_a_buffer_holds_every_element(source, numbers, chip, size, ours, llvm):
    """`numbers` are the offset, the sizes, the strides and %n."""
    lowered = ours.lower(source, chip)
    ir = llvm.finish(lowered.replace("#amdgpu.address_space<fat_raw_buffer>", "7"))
    result = re.search(r"define (.*) @f\(", ir)[1]
    arguments = ["ptr addrspace(1) %p"] * 2 + [f"i64 {n}" for n in numbers]
    ir += f"""define {result} @probe(ptr addrspace(1) %p) {{
      %r = call {result} @f({", ".join(arguments)})
      ret {result} %r
    }}"""
    probe = llvm.simplify(ir).partition("@probe")[2]
    assert re.search(r"make\.buffer\.rsrc.*, i16 0, i64 (\d+),", probe)[1] == str(size)


def load(memref, type_, index="%i"):
    return f"""%m: memref<{memref}>, %i: i32 | %c = arith.constant 1073741824 : i32
      %v = amdgpu.raw_buffer_load %m[{index}] : memref<{memref}>, i32 -> {type_}
      amdgpu.raw_buffer_store %v -> %m[%i] : {type_} -> memref<{memref}>, i32"""


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (load("1073741824xf32", "f32"), f"needs a buffer of {2**32} bytes, but one on gfx942 has at most {MOST}"),
        (cast("1073741824xf32"), f"needs a buffer of {2**32} bytes, but one on gfx942 has at most {MOST}"),
        (load("8xf32", "f32", "%c"), f"has an offset of {2**32} bytes, which needs over 32 bits"),
        (load("8xf32, strided<[-1], offset: 7>", "f32"), "cannot make a buffer of a memref with a negative stride"),
    ],
)  # fmt: skip
def test_what_a_buffer_cannot_reach_is_an_error(source, message, ours):
    assert ours.error(source, LOWER).endswith(message)


@pytest.mark.parametrize(
    ("element", "count", "moved"),
    [
        ("i4", 8, "v2i32"),
        ("i1", 4, "i32"),
        ("f4E2M1FN", 0, "i8"),
        ("f6E2M3FN", 2, "i16"),
    ],
)
def test_a_small_element_has_a_byte_as_for_memref_load(
    element, count, moved, ours, llvm
):
    type_ = f"vector<{count}x{element}>" if count else element
    ir = llvm.simplify(llvm.finish(ours.lower(load(f"64x{element}", type_), "gfx942")))
    # The last parameter is the index, which is the offset in bytes as it stands.
    index = re.search(r"i32 (%\d+)\) ", ir)[1]
    found = re.findall(rf"buffer\.(load|store)\.(\w+)\(.*, i32 {index}, i32 0", ir)
    assert found == [("load", moved), ("store", moved)]

"""Each hand-written rule with its message, and random ops against mlir-opt."""

import random
import re

import pytest
from tdgen.dialects import amdgpu
from xdsl.dialects import builtin
from xdsl.ir import Block

from tdgen import runtime as rt

STATE = "!amdgpu.ds_barrier_state"


def fat_cast(source, result, clause=""):
    return (
        f"%m: {source} | amdgpu.fat_raw_buffer_cast %m {clause} : {source} to {result}"
    )


def copy(op, transfer="f32", src="8xf32, 1", dst="8xf32, 3", at=("%i", "%i")):
    src, dst = f"memref<{src}>", f"memref<{dst}>"
    return (
        f"%s: {src}, %d: {dst}, %i: index | "
        f"amdgpu.{op} %s[{at[0]}], %d[{at[1]}] : {transfer}, {src}, {dst}"
    )


def gather(**changes):
    return copy("gather_to_lds", **changes)


def async_load(**changes):
    return copy("global_load_async_to_lds", **changes)


def transpose(result, source="64xi8, 3", at="%i"):
    return (
        f"%s: memref<{source}>, %i: index | "
        f"amdgpu.transpose_load %s[{at}] : memref<{source}> -> vector<{result}>"
    )


def buffer_load(memref, at="%i"):
    return (
        f"%m: memref<{memref}>, %i: i32 | amdgpu.raw_buffer_load %m[{at}] "
        f": memref<{memref}>{', i32' * at.count('%')} -> f32"
    )


def base(element="f32", spaces=(1, 3), at=("%i", "%i")):
    far, near = (f"memref<8x{element}, {space}>" for space in spaces)
    return (
        f"%g: {far}, %l: {near}, %i: index | amdgpu.make_dma_base "
        f"%g[{at[0]}], %l[{at[1]}] : {far}, {near} -> !amdgpu.tdm_base<{element}>"
    )


def descriptor(size="8", stride="1", tile="4", element="f32", barrier="", at="%i"):
    type_ = f"!amdgpu.tdm_base<{element}>"
    clause = barrier and f"atomicBarrier(%m[{at}] : memref<{barrier}>)"
    return (
        f"%b: {type_}, %i: index, %m: memref<{barrier or 'i8'}> | "
        f"amdgpu.make_dma_descriptor %b globalSize [{size}] globalStride [{stride}] "
        f"sharedSize [{tile}] {clause} : {type_} -> !amdgpu.tdm_descriptor"
    )


def gather_descriptor(shape, index):
    type_ = "!amdgpu.tdm_gather_base<f32, i32>"
    return (
        f"%b: {type_}, %r: vector<2x{index}> | amdgpu.make_gather_dma_descriptor %b[%r] "
        f"globalSize [{shape}] globalStride [{shape}] sharedSize [{shape}] "
        f": {type_}, vector<2x{index}> -> !amdgpu.tdm_descriptor"
    )


def generic_descriptor(segment, type_):
    """With one more operand, in a field that the custom form never fills alone."""
    sizes = ", ".join(str(int(i in (0, segment))) for i in range(13))
    lists = ("global_static_sizes", "global_static_strides", "shared_static_sizes")
    static = ", ".join(f"{name} = array<i64: 1>" for name in lists)
    return (
        f'%b: !amdgpu.tdm_base<f32>, %x: {type_} | "amdgpu.make_dma_descriptor"(%b, %x) '
        f"<{{{static}, operandSegmentSizes = array<i32: {sizes}>}}> "
        f": (!amdgpu.tdm_base<f32>, {type_}) -> !amdgpu.tdm_descriptor"
    )


def dpp(kind, type_="f32"):
    return f"%x: {type_} | amdgpu.dpp %x %x {kind} : {type_}"


def poll(space, at):
    memref = f"memref<2x{STATE}, {space}>"
    return (
        f"%m: {memref}, %i: index | "
        f"amdgpu.ds_barrier_poll_state %m[{at}] : {memref} -> {STATE}"
    )


# fmt: off
AS_IN_MLIR = [
    (fat_cast("memref<4xi8>", "memref<4xi8>"), "expected result type to be 'memref<4xi8, #amdgpu.address_space<fat_raw_buffer>>' but got 'memref<4xi8>'"),
    (fat_cast("memref<4x4xi8, affine_map<(d0, d1) -> (d1, d0)>>", "memref<4xi8, FAT>", "resetOffset"), "source type 'memref<4x4xi8, affine_map<(d0, d1) -> (d1, d0)>>' can't have its offset reset"),
    (fat_cast("memref<2x4xi8, strided<[4, 1], offset: 3>>", "memref<2x4xi8, FAT>", "resetOffset"), None),
    (fat_cast("memref<?xi8, strided<[1], offset: ?>>", "memref<?xi8, FAT>", "resetOffset"), None),
    (fat_cast("memref<i8, strided<[], offset: 2>>", "memref<i8, FAT>", "resetOffset"), None),
    (fat_cast("memref<2x4xi8, strided<[5, 1], offset: 3>>", "memref<2x4xi8, strided<[5, 1]>, FAT>", "resetOffset"), None),
    (fat_cast("memref<?x4xi8, strided<[4, 1], offset: 3>>", "memref<?x4xi8, strided<[4, 1]>, FAT>", "resetOffset"), None),
    (buffer_load("4xf32, LDS"), "Buffer ops must operate on a memref in global memory"),
    (buffer_load('4xf32, "far"'), "Buffer ops must operate on a memref in global memory"),
    (buffer_load("4xf32, #gpu.address_space<global>"), None),
    (gather(dst="8xf32, strided<[?]>, 3"), "destination type inner most dim must be contiguous"),
    (gather(dst="8xf32, affine_map<(d0) -> (d0 mod 4)>, 3"), "destination type inner most dim must be contiguous"),
    (gather(dst="8xf32, affine_map<(d0)[s0] -> (d0 + s0)>, 3"), None),
    (gather(dst="1xf32, strided<[4]>, LDS"), None),
    (gather(src="8xi32"), "source and destination element types must match"),
    (gather(transfer="f64"), "Transfering type size must be 8, 16, 32, 96 or 128 bits"),
    (gather(src="8xf32, 3"), "source memory address space must be global or fat raw buffer"),
    (gather(src="8xf32, 7", transfer="vector<3xf32>"), None),
    (gather(dst="8xf32, FAT"), "destination memory address space must be Workgroup"),
    (transpose("8xi8", "64xi8"), "source memory address space must be Workgroup"),
    (transpose("1xf64"), "Unsupported element type size for transpose load: 64 bits"),
    (transpose("8xi4"), "Transferring type size mismatch: expected num of elements: 16"),
    (base(spaces=(1, 1)), "lds memref must have workgroup address space attribute."),
    (base(spaces=("FAT", 3)), "global memref must have global address space attribute."),
    (base(spaces=(0, "LDS")), None),
    (base("i128"), "element type must be 1, 2, 4, or 8 bytes long but type was 128 bits long."),
    ("%b: !amdgpu.tdm_gather_base<i24, i16> |", "element type must be 1, 2, 4, or 8 bytes wide but type 'i24' is 3 bytes wide."),
    ("%b: !amdgpu.tdm_gather_base<i8, ui16> |", "index type must be i16 or i32 but index type is 'ui16'."),
    (descriptor(stride=""), "strides must not be empty."),
    (descriptor(stride="%i"), "strides for the innermost dimension must be 1."),
    (descriptor(size="1, 1, 1, 1, 1, 1"), "tensor and tile must be at most of rank 5."),
    (descriptor(stride="8, 1"), "strides and sizes must have same rank."),
    (descriptor(tile="2, 2"), "tensor must have same rank as tile."),
    (descriptor(element="i1"), "element type width must be 1, 2, 4 or 8 bytes, but was 1 bits long"),
    (descriptor(barrier="2xi64, 1"), "atomic barrier address must be in LDS."),
    (generic_descriptor(5, "i1"), "early timeout does not apply when workgroup_mask is not set."),
    (gather_descriptor("1, 1, 1", "i32"), "tensor and tile must be at most of rank two in gather mode."),
    (gather_descriptor("1", "i16"), "indices' element type must match base's element type."),
    (gather_descriptor("2", "i32"), "strides for the innermost dimension must be 1."),
    (dpp("row_mirror", "f80"), "integer and floating point types larger than 64 bits are not supported"),
    (dpp("quad_perm"), "quad_perm attribute must have exactly 4 elements"),
    (dpp("quad_perm([0, 1, 2, -1])"), "Each element of quad_perm must be in the range [0, 3]"),
    (dpp("row_ror"), "Attribute 'row_ror' value not specified"),
    (dpp("row_shl(0 : i32)"), "Attribute value must be between 1 and 15"),
    (dpp("row_bcast_15([])"), "Expected unit attribute for permArgument, but found non-trivial argument"),
    ("%x: f16 | amdgpu.permlane_swap %x 64 : f16", "row_length attribute must either be 16 or 32."),
    ("%x: f32, %e: vector<4xf8E5M2FNUZ> | amdgpu.packed_trunc_2xfp8 %x, undef into %e[word 0] : f32 to vector<4xf8E5M2> into vector<4xf8E5M2FNUZ>", "existing values must have same type as result"),
    ("%x: f32 | amdgpu.mfma 16x4 %x * %x + %x", "expected 3 dimensions in MNK dimension list"),
]

STRICTER_THAN_MLIR = [
    (buffer_load("4x4xf32"), "expected 2 buffer indices, got 1"),
    (gather(at=("", "%i")), "expected 1 source indices, got 0"),
    (gather(at=("%i", "%i, %i")), "expected 1 destination indices, got 2"),
    (gather(transfer="index"), "Transfering type size must be 8, 16, 32, 96 or 128 bits"),
    (transpose("8xi8", at=""), "expected 1 source indices, got 0"),
    (transpose("4xindex"), "Unsupported element type size for transpose load: 'index'"),
    (base(at=("", "%i")), "expected 1 global indices, got 0"),
    (base(at=("%i", "")), "expected 1 lds indices, got 0"),
    (base("index"), "element type must be 1, 2, 4, or 8 bytes long but type was 'index'."),
    ("%b: !amdgpu.tdm_gather_base<index, i16> |", "element type must be 1, 2, 4, or 8 bytes wide but type 'index' is no integer or float."),
    (descriptor(barrier="2xi64, 3", at=""), "expected 1 atomic barrier indices, got 0"),
    (generic_descriptor(1, "index"), "expected 0 global_dynamic_sizes operands, got 1"),
    (generic_descriptor(7, "i32"), "needs all or none of pad_amount, pad_interval"),
    (generic_descriptor(9, "index"), "atomic barrier indices require an atomic barrier address"),
    (generic_descriptor(11, "i32"), "needs all or none of global_increment, lds_increment, iteration_count"),
    (dpp("row_mirror", "index"), "expected an integer, a float or a vector of them, but got 'index'"),
    (dpp("row_mirror", "vector<2xi128>"), "integer and floating point types larger than 64 bits are not supported"),
    (dpp("row_mirror", "vector<2xf16>"), None),
    (dpp('quad_perm([0, 1, 2, "3"])'), "Each element of quad_perm must be in the range [0, 3]"),
    ("%x: f32 | amdgpu.mfma 16x?x4 %x * %x + %x", "expected static 32-bit sizes in MNK dimension list"),
]

NEWER_THAN_MLIR = [
    (async_load(transfer="vector<4xf32>", dst="8xf32, LDS"), None),
    (async_load(at=("", "%i")), "expected 1 source indices, got 0"),
    (async_load(at=("%i", "")), "expected 1 destination indices, got 0"),
    (async_load(dst="8xf16, 3"), "source and destination element types must match"),
    (async_load(transfer="f16"), "transfer type size must be 8, 32, 64, or 128 bits"),
    (async_load(src="8xf32"), "source memory address space must be global"),
    (async_load(dst="8xf32, 1"), "destination memory address space must be Workgroup"),
    (poll("LDS", "%i"), None),
    (poll(3, ""), "expected 1 barrier indices, got 0"),
    (poll(1, "%i"), "barrier must be in workgroup (LDS) memory"),
    (descriptor(barrier=f"2x{STATE}, 3"), None),
]
# fmt: on


def rule(message):
    """The message without the op's name."""
    return message and re.sub(r"^(custom op )?'amdgpu\.\w+' (op )?", "", message)


@pytest.mark.parametrize("source, message", AS_IN_MLIR + STRICTER_THAN_MLIR)
def test_rules(either, source, message):
    assert rule(either.error(source)) == message


@pytest.mark.parametrize("source, message", NEWER_THAN_MLIR)
def test_rules_of_the_newer_ops(ours, source, message):
    assert rule(ours.error(source)) == message


def test_mlir_opt_has_the_same_words(llvm):
    sources, messages = zip(*AS_IN_MLIR, strict=True)
    assert tuple(rule(error) for _, error in llvm.each(sources)) == messages


def test_a_fat_cast_infers_its_result():
    layout = builtin.StridedLayoutAttr([2], 5)
    [source] = Block(arg_types=[builtin.MemRefType(builtin.i8, [4], layout)]).args
    op = amdgpu.FatRawBufferCastOp(source, reset_offset=True)
    op.verify()
    space = "#amdgpu.address_space<fat_raw_buffer>"
    assert str(op.result.type) == f"memref<4xi8, strided<[2]>, {space}>"
    with pytest.raises(
        rt.OpError, match="source must be a ranked memref, but got 'i8'"
    ):
        amdgpu.FatRawBufferCastOp(Block(arg_types=[builtin.i8]).args[0])


# ---- Random ops. Each choice leans to the first, so that late rules are reached too.


def lean(rng, *choices):
    return choices[0] if rng.random() < 0.7 else rng.choice(choices)


def attributes(rng, *choices):
    return "{" + ", ".join(text for text in choices if rng.random() < 0.2) + "}"


def product(op, shape, types, rest, more=""):
    a, b, c = (f"vector<{t}>" if "x" in t else t for t in types)
    return (
        f"%a: {a}, %b: {b}, %c: {c}{more} | "
        f"amdgpu.{op} {shape} %a * %b + %c {rest} : {a}, {b}, {c}"
    )


def random_mfma(rng):
    factors = [("4xf16", 16), ("f64", 4), ("i32", 16), ("i64", 32), ("8xf8E5M2", 32)]
    a, k = rng.choice([*factors, ("32xf4E2M1FN", 128)])
    types = (
        a,
        lean(rng, a, "8xf8E4M3FN", "4xbf16"),
        lean(rng, "4xf32", "4xf64", "16xi32"),
    )
    numbers = ("abid = 1", "cbsz = 1", "blocks = 2")
    options = attributes(rng, "negateB", *(f"{text} : i32" for text in numbers))
    rest = f"{options} blgp = {lean(rng, 'none', 'bcast_first_32')}"
    return product("mfma", f"16x16x{lean(rng, k, 8)}", types, rest)


def random_sparse_mfma(rng):
    a, b, k, index = rng.choice(
        [("4xf16", "8xf16", 32, "4xi8"), ("8xf8E5M2", "16xf8E4M3FN", 64, "2xi16")]
    )
    types = a, lean(rng, b, "8xbf16", "16xi8"), lean(rng, "4xf32", "16xf32")
    index = f"vector<{lean(rng, index, '4xi8', '2xi16')}>"
    options = f"abid = {lean(rng, 1, 2, 4)} : i32, cbsz = {lean(rng, 0, 1)} : i32"
    shape, rest = f"16x16x{lean(rng, k, 16)}", f"sparse(%i : {index}) {{{options}}}"
    return product("sparse_mfma", shape, types, rest, f", %i: {index}")


def random_wmma(rng):
    factors = ["8xf16", "8xsi8", "8xi4", "8xf8E5M2", "16xbf16"]
    a = rng.choice(factors)
    types = a, lean(rng, a, *factors), rng.choice(["8xf32", "8xi32"])
    return product("wmma", "16x16x16", types, attributes(rng, "clamp", "unsignedA"))


def random_scaled_wmma(rng):
    m = rng.choice([16, 32])
    factors = ["64xf4E2M1FN", "128xf4E2M1FN", "64xf8E5M2", "64xf6E3M2FN"]
    a, b = lean(rng, factors[m // 32], *factors), lean(rng, *factors)
    x, y = (rng.choice(["4xf8E8M0FNU", "8xf8E4M3FN"]) for _ in "xy")
    x, a, y, b, c = (
        f"vector<{t}>" for t in (x, a, y, b, f"{lean(rng, m // 2, 8)}xf32")
    )
    lanes = ", ".join(f"{s}_first_scale_lane = {lean(rng, 0, 16)} : i32" for s in "ab")
    return (
        f"%x: {x}, %a: {a}, %y: {y}, %b: {b}, %c: {c} | amdgpu.scaled_wmma {m}x16x128 "
        f"(%x * %a) * (%y * %b) + %c {{{lanes}}} : {x}, {a}, {y}, {b}, {c}"
    )


def random_scaled_ext(rng):
    count, element = rng.choice([(8, "f4E2M1FN"), (8, "f8E5M2"), (16, "f6E2M3FN")])
    source, scale = f"vector<{count}x{element}>", "vector<4xf8E8M0FNU>"
    return (
        f"%x: {source}, %s: {scale} | amdgpu.scaled_ext_packed_matrix %x scale(%s) "
        f"blockSize({rng.choice([16, 32])}) firstScaleLane({rng.choice([0, 16])}) "
        f"firstScaleByte({rng.randrange(4)}) : {source}, {scale} -> vector<{count}xf16>"
    )


@pytest.mark.parametrize(
    "make, outcomes",
    [
        (random_mfma, 10),
        (random_sparse_mfma, 7),
        (random_wmma, 7),
        (random_scaled_wmma, 7),
        (random_scaled_ext, 4),
    ],
)
def test_random_ops_get_the_verdict_of_mlir_opt(ours, llvm, make, outcomes):
    rng = random.Random(1)
    sources = list(dict.fromkeys(make(rng) for _ in range(500)))
    expected = [error for _, error in llvm.each(sources)]
    for source, message in zip(sources, expected, strict=True):
        assert ours.error(source) == message, source
    kinds = {
        message and re.sub(r"'.*?'|\d+(?= [^f]|$)", "", message) for message in expected
    }
    assert None in kinds and len(kinds) >= outcomes

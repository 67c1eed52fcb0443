"""Each op's lowering against mlir-opt's, chip by chip.

Both results go through LLVM's simplifier, after which they must compute the same.
"""

import re
from itertools import product

import pytest
from tdgen.dialects import amdgpu

from tdgen import opt
from tdgen.conversions.passes import ConvertAMDGPUToROCDL
from tdgen.runtime import OpError

CHIPS = "gfx803 gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201 gfx1250"
BYTES = ("f8E4M3FN", "f8E5M2", "f8E4M3FNUZ", "f8E5M2FNUZ")
HALVES = ("f32", "f16", "bf16")
FORMATS = {
    "fp8": ("f8E4M3FN", "f8E4M3FNUZ"),
    "bf8": ("f8E5M2", "f8E5M2FNUZ"),
    "fp6": ("f6E2M3FN",),
    "bf6": ("f6E3M2FN",),
    "fp4": ("f4E2M1FN",),
    "xf32": ("f32",),
}
GLOBAL = "memref<6x5xT, strided<[16, 2], offset: ?>, 1>"


def vec(length, element):
    return f"vector<{length}x{element}>" if length > 1 else element


def case(op, result="", **parameters):
    """A function around `op`, in which `$a` stands for the type of `%a`."""
    op = re.sub(r"\$(\w+)", lambda use: parameters.get(use[1], result), op)
    listed = ", ".join(f"%{name}: {type_}" for name, type_ in parameters.items())
    if not result:
        return f"({listed}) {{\namdgpu.{op}\nreturn\n}}"
    return f"({listed}) -> {result} {{\n%r = amdgpu.{op}\nreturn %r : {result}\n}}"


def products():
    """Every row of the table, with the types that the op's verifier asks for."""
    for row in amdgpu.TABLES["matrix_product"]:
        m, n, k = map(int, row.shape.split("x"))
        factors = zip(
            *(FORMATS.get(f[i], f[i:][:1]) for f, i in ((row.a, 0), (row.b, -1))),
            strict=False,
        )
        for x, y in factors:
            if row.family == "wmma":
                yield from wmmas(row, x, y, k)
            elif not row.family.startswith("wmma"):
                depth, c = m * k * row.blocks // 64, vec(
                    m * n * row.blocks // 64, row.c
                )
                yield from mfmas(
                    row, vec(depth, x), vec(depth, y), c, vec(depth // 2, x)
                )


def mfmas(row, a, b, c, half):
    head, tail = f"{row.shape} %a * %b + %c", ": $a, $b, $c"
    if row.family == "smfmac":
        s = "vector<4xi8>" if "f16" in a else "vector<2xi16>"
        op = f"sparse_mfma {head} sparse(%s : $s) {{abid = 1 : i32}} {tail}"
        yield case(op, c, a=half, b=b, c=c, s=s)
        return
    options = f"blocks = {row.blocks} : i32" + ", reducePrecision" * ("xf32" in row.a)
    yield case(f"mfma {head} {{{options}}} blgp = none {tail}", c, a=a, b=b, c=c)
    if row.c == "f64":
        yield case(
            f"mfma {head} {{{options}, negateB}} blgp = none {tail}", c, a=a, b=b, c=c
        )
    elif row.blocks == 4:
        options += ", cbsz = 2 : i32, abid = 3 : i32"
        yield case(
            f"mfma {head} {{{options}}} blgp = rotate_16_right {tail}", c, a=a, b=b, c=c
        )
    elif row.family == "mfma.scale":
        op = f"scaled_mfma {row.shape} (%s[2] * %a) * (%t[0] * %b) + %c : $s, $a, $t, $b, $c"
        yield case(op, c, a=a, b=b, c=c, s="vector<4xf8E8M0FNU>", t="f8E8M0FNU")


def wmmas(row, x, y, k):
    options = "{unsignedA, clamp}" if row.c == "i32" else ""
    # gfx11 repeats the factors in each half of the wave, and spreads out small results.
    sizes = [(k // 2, 8, options)]
    if row.feature == "wmma":
        is_small = row.c.endswith("16")
        sizes += [(k, 16, "{subwordOffset = 1 : i32}") if is_small else (k, 8, options)]
    for depth, count, stated in sizes:
        op, c = f"wmma {row.shape} %a * %b + %c {stated} : $a, $b, $c", vec(
            count, row.c
        )
        if "FNUZ" not in x:
            yield case(op, c, a=vec(depth, x), b=vec(depth, y), c=c)


def conversions():
    for small in BYTES:
        four = vec(4, small)
        yield case("ext_packed_fp8 %a[3] : $a to $r", "f32", a=four)
        yield case("ext_packed_fp8 %a[1] : $a to $r", "vector<2xf32>", a=four)
        yield case(
            "packed_trunc_2xfp8 %a, undef into undef[word 0] : f32 to $r", four, a="f32"
        )
        op = "packed_trunc_2xfp8 %a, %b into %c[word 1] : f32 to $r into $r"
        yield case(op, four, a="f32", b="f32", c=four)
        op = "packed_stoch_round_fp8 %a + %b into %c[2] : f32 to $r into $r"
        yield case(op, four, a="f32", b="i32", c=four)
    words = (vec(4, "f8E4M3FN"), vec(4, "f8E5M2"), vec(8, "f4E2M1FN"))
    for word, wide in product(words, HALVES):
        pair = vec(2, wide)
        yield case("scaled_ext_packed %a[1], %s : $a to $r", pair, a=word, s="f32")
        op = "packed_scaled_trunc %a into %c[1], %s : $a to $r into $r"
        yield case(op, word, a=pair, c=word, s="f32")
        op = "packed_scaled_trunc %a into undef[0], %s : $a to $r"
        yield case(op, word, a=f"vector<1x{wide}>", s="f32")
    tiles = [
        (8, "f4E2M1FN"),
        (8, "f8E5M2"),
        (8, "f8E4M3FN"),
        (16, "f6E2M3FN"),
        (16, "f6E3M2FN"),
    ]
    settings = [("f32", 32, 0, 0), ("f16", 16, 16, 1), ("bf16", 32, 16, 2)]
    for (count, small), (wide, block, lane, byte) in product(tiles, settings):
        byte += small.startswith("f8") and lane == 16
        where = f"blockSize({block}) firstScaleLane({lane}) firstScaleByte({byte})"
        op = f"scaled_ext_packed_matrix %a scale(%s) {where} : $a, $s -> $r"
        yield case(op, vec(count, wide), a=vec(count, small), s="vector<4xf8E8M0FNU>")


def buffers():
    for count, element in [
        (1, "f32"),
        (4, "i32"),
        (2, "i8"),
        (8, "bf16"),
        (1, "f8E5M2"),
    ]:
        m, value = f"memref<4x16x{element}>", vec(count, element)
        op = "raw_buffer_load {indexOffset = 3 : i32} %m[%i, %j] sgprOffset %s : $m, i32, i32 -> $r"
        yield case(op, value, m=m, i="i32", j="i32", s="i32")
        op = "raw_buffer_store {boundsCheck = false} %v -> %m[%i, %i] : $v -> $m, i32, i32"
        yield case(op, v=value, m=m, i="i32")
    op = "raw_buffer_load %m[%i, %j] : $m, i32, i32 -> $r"
    yield case(op, "f32", m=GLOBAL.replace("T", "f32"), i="i32", j="i32")
    for kind, count, element in [
        *(("fadd", 1, "f32"), ("fadd", 2, "f16"), ("fadd", 2, "bf16")),
        *(
            ("fmax", 1, "f32"),
            ("fmax", 1, "f64"),
            ("smax", 1, "i32"),
            ("umin", 1, "i32"),
        ),
    ]:
        op = f"raw_buffer_atomic_{kind} %v -> %m[%i] : $v -> $m, i32"
        yield case(op, v=vec(count, element), m=f"memref<64x{element}>", i="i32")
    for t in ("f32", "i64"):
        op = "raw_buffer_atomic_cmpswap %a, %b -> %m[%i] : $r -> $m, i32"
        yield case(op, t, a=t, b=t, m=f"memref<64x{t}>", i="i32")
    # MLIR's other sizes can be wrong: test_buffers.py has the right ones.
    source = "memref<f16, strided<[], offset: ?>, 1>"
    view = "memref<f16, #amdgpu.address_space<fat_raw_buffer>>"
    for options in ("", "boundsCheck(false)", "cacheSwizzleStride(%z)"):
        op = f"fat_raw_buffer_cast %m {options} resetOffset : $m to $r"
        yield case(op, view, m=source, z="i14")


def others():
    for kind in [
        *("quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32])", "row_shl(1 : i32)"),
        *("row_shr(15 : i32)", "row_ror(4 : i32)", "wave_shl", "wave_shr", "wave_rol"),
        *("wave_ror", "row_mirror", "row_half_mirror", "row_bcast_15", "row_bcast_31"),
    ]:
        yield case(
            f"dpp %a %b {kind} {{row_mask = 10 : i32}} : $r", "f32", a="f32", b="f32"
        )
    yield case("dpp %a %b row_mirror {bound_ctrl = true} : $r", "i64", a="i64", b="i64")
    for t in ("i8", "f16", "f32"):
        yield case("swizzle_bitmode %a 31 2 16 : $r", t, a=t)
    for counts in (
        "",
        "load(0)",
        "load(9) exp(1)",
        "ds(3)",
        "ds(99)",
        "tensor(2)",
    ):
        yield case(f"memory_counter_wait {counts}")
    yield case("sched_barrier allow = <valu|ds_read>")
    yield case("lds_barrier")
    for count in (1, 2, 4, 12, 16):
        op = f"gather_to_lds %s[%i], %d[%j] : {vec(count, 'i8')}, $s, $d"
        yield case(op, s="memref<99xi8, 1>", d="memref<64xi8, 3>", i="index", j="index")
    for count, t, stored in [
        (4, "f16", "f16"),
        (8, "i8", "i8"),
        (16, "i4", "i8"),
        (16, "i6", "i8"),
    ]:
        op = "transpose_load %s[%i] : $s -> $r"
        yield case(op, vec(count, t), s=f"memref<64x{stored}, 3>", i="index")


def bodies(llvm, modules):
    """The simplified LLVM IR of each function, from modules that hold one each."""
    joined = "\n".join(text.strip()[len("module {") : -1] for text in modules)
    joined = joined.replace("#amdgpu.address_space<fat_raw_buffer>", "7")
    ir = llvm.simplify(llvm.finish(joined))
    found = dict(re.findall(r"^define .*? @(\w+)\(.*?\n(.*?)^}", ir, re.M | re.S))
    return {
        name: re.sub(r" #\d+|, !\w+ !\d+", "", text) for name, text in found.items()
    }


def as_trees(body):
    """Each value written out where it is used, so that the order of pure steps is lost.

    Of a loop, only the intrinsics and their constant arguments are left.
    """
    if " phi " in body:
        calls = re.findall(r"@llvm\..*", body.replace("maximum", "maxnum"))
        return [re.sub(r"%\d+", "%", call) for call in calls]
    known, effects = {}, []
    for name, text in re.findall(r"^ +(?:(%\d+) = )?(.*)", body, re.M):
        text = re.sub(r"%\d+", lambda use: known.get(use[0], use[0]), text)
        known[name] = f"({text})"
        if not name or ".atomic." in text:
            effects.append(text)
    return effects


def is_mlir_s_fault(source, chip):
    """Where MLIR 22 crashes, or picks an instruction that LLVM cannot give the chip,
    or lacks one that it can."""
    if "fp8 %a" in source:
        return ("FNUZ" in source) != (chip == "gfx942")
    if re.search("dpp .* (wave_|row_bcast)", source):
        return chip.startswith("gfx1")
    early = r"mfma ((32x32x[24]|16x16x[28]|4x4x2) .*<2xbf16|(32x32x8|16x16x16) .*xi8)"
    faults = {
        "gfx942": [early],
        "gfx803": ["fat_raw_buffer_cast"],
        "gfx950": [r"(?s)%a: vector<4xbf16>.*sparse_mfma", early, "reducePrecision"],
        "gfx1100": ["fmax .* f64"],
        "gfx1201": ["fmax .* f64", r"tensor\("],
        "gfx1250": [r"exp\(", r"transpose_load .*xi\d>"],
    }
    return any(re.search(pattern, source) for pattern in faults.get(chip, ()))


@pytest.fixture(scope="module")
def cases(ours):
    """For each function's name, its text and its module."""
    listed = enumerate((*products(), *conversions(), *buffers(), *others()))
    sources = {f"f{i}": f"func.func @f{i}{text}" for i, text in listed}
    context = ours.context.view(generated=True)
    return {n: (s, opt.parse(s, context)) for n, s in sources.items()}


@pytest.mark.parametrize("chip", CHIPS.split())
def test_each_op_lowers_as_in_mlir(chip, cases, ours, llvm):
    sources = {n: s for n, (s, _) in cases.items() if not is_mlir_s_fault(s, chip)}
    passes = ("amdgpu-emulate-atomics", "convert-amdgpu-to-rocdl")
    outcomes = llvm.each(sources.values(), *(f"--{p}=chipset={chip}" for p in passes))
    theirs = {n: text for n, (text, _) in zip(sources, outcomes, strict=True) if text}
    mine = {}
    for name, source in sources.items():
        module = cases[name][1].clone()
        try:
            ConvertAMDGPUToROCDL(chip).apply(ours.context, module)
        except OpError as problem:
            assert "is only supported on" in str(problem), source
        else:
            mine[name] = opt.to_text(module)
    assert [sources[name] for name in mine.keys() ^ theirs.keys()] == []

    found, wanted = bodies(llvm, mine.values()), bodies(llvm, theirs.values())
    assert found.keys() == mine.keys()
    for name, body in found.items():
        assert as_trees(body) == as_trees(wanted[name]), sources[name]


@pytest.mark.parametrize(
    ("source", "chip", "message"),
    [
        (
            case("ext_packed_fp8 %a[0] : $a to $r", "f32", a="f8E5M2"),
            "gfx942",
            "with 'f8E5M2' is only supported on gfx950 and gfx1200+, not on gfx942",
        ),
        (
            case("ext_packed_fp8 %a[2] : $a to $r", "vector<2xf32>", a="f8E5M2"),
            "gfx950",
            "has the index 2, but a word has only 2 places",
        ),
        (
            case(
                "mfma 16x16x4 %a * %a + %c blgp = none : $a, $a, $c",
                "vector<4xf32>",
                a="f32",
                c="vector<4xf32>",
            ),
            "gfx1100",
            "is only supported on gfx908, gfx90a and gfx942 to gfx950, not on gfx1100",
        ),
        (
            case("swizzle_bitmode %a 32 0 0 : $r", "f32", a="f32"),
            "gfx942",
            "has the and_mask 32, which must be 0 to 31",
        ),
        (
            case("dpp %a %a row_mirror {row_mask = 16 : i32} : $r", "f32", a="f32"),
            "gfx942",
            "has the row_mask 16, which must be 0 to 15",
        ),
        (
            case("dpp %a %a row_shl(unit) : $r", "f32", a="f32"),
            "gfx942",
            "needs a distance for row_shl, but has 'unit'",
        ),
        (
            case("dpp %a %a row_bcast_15 : $r", "f32", a="f32"),
            "gfx11-generic",
            "with row_bcast_15 is only supported on gfx801 to gfx950, not on gfx11-generic",
        ),
        (
            case(
                "gather_to_lds %s[], %d[] : vector<8xi4>, $s, $d",
                s="memref<i4, 1>",
                d="memref<i4, 3>",
            ),
            "gfx942",
            "a memref of 'i4' pads each element to whole bytes; use a memref of i8",
        ),
        (
            case("raw_buffer_load %m[] : $m -> $r", "vector<8xf32>", m="memref<f32>"),
            "gfx942",
            "can move no more than 128 bits of numbers, but got 'vector<8xf32>'",
        ),
    ],
)
def test_what_has_no_instruction_is_an_error(source, chip, message, ours):
    passes = f"convert-amdgpu-to-rocdl{{chipset={chip}}}"
    assert ours.error("func.func @f" + source, passes).endswith(message)


@pytest.mark.parametrize(
    ("counts", "chip", "wanted"),
    [
        ("load(0) store(5)", "gfx942", ["s_waitcnt vmcnt(0)"]),
        ("load(7) store(5)", "gfx9-generic", ["s_waitcnt vmcnt(5)"]),
        ("load(3) store(0)", "gfx1030", ["s_waitcnt vmcnt(3)", "s_waitcnt_vscnt null, 0"]),
        ("ds(1) store(99)", "gfx1100", ["s_waitcnt lgkmcnt(1)", "s_waitcnt_vscnt null, 63"]),
        ("store(2) exp(0)", "gfx1250", ["s_wait_storecnt 0x2"]),
    ],
)  # fmt: skip
def test_a_wait_covers_each_counter_that_it_names(counts, chip, wanted, ours, llvm):
    # Outside a kernel, and with nothing in flight, LLVM would add and drop waits.
    source = f"""llvm.func @k(%p: !llvm.ptr<1>, %x: i32) attributes {{rocdl.kernel}} {{
      llvm.store %x, %p : i32, !llvm.ptr<1>
      amdgpu.memory_counter_wait {counts}
      llvm.return
    }}"""
    found = llvm.instructions(ours.lower(source, chip), chip)
    [store] = [i for i, line in enumerate(found) if line.startswith("global_store")]
    assert [line for line in found[store:] if line.startswith("s_wait")] == wanted


def test_an_emulated_atomic_needs_room_for_its_loop(ours):
    source = """%v: f32, %m: memref<4xf32>, %i: i32, %c: i1 |
      scf.if %c { amdgpu.raw_buffer_atomic_fmax %v -> %m[%i] : f32 -> memref<4xf32>, i32 }"""
    assert "holds a single block" in ours.error(
        source, "convert-amdgpu-to-rocdl{chipset=gfx942}"
    )
    assert "cmpswap" in ours(source, "lower-to-llvm{chipset=gfx942}")

"""The hooks and the lowering serve the forms that ops have taken since MLIR 22."""

import re
from importlib.resources import files

import pytest

import tdgen
from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.opt.llvm_ir import translate

POLICIES = """
include "mlir/IR/EnumAttr.td"
let cppNamespace = "::mlir::ROCDL", genSpecializedAttr = 0 in {
  def Policy : I32BitEnumAttr<"Gfx12CachePolicy", "cache policy", [
      I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"nt", 0>,
      I32BitEnumAttrCaseBit<"scope_se", 3>]>;
  def Format : I32EnumAttr<"MatrixFormat", "format",
      !foreach(i, !range(5), I32EnumAttrCase<"format" # i, i>)>;
}
def PolicyAttr : EnumAttr<ROCDL_Dialect, Policy, "gfx12_cache_policy">;
def FormatAttr : EnumAttr<ROCDL_Dialect, Format, "matrix_format">;
def PolicyOrNumber : AnyAttrOf<[PolicyAttr, I32Attr]> { let constBuilderCall = "$0"; }
def AnyPolicy : DefaultValuedAttr<PolicyOrNumber, "$_builder.getI32IntegerAttr(0)">;
"""
# Each pair is a part of the bundled definitions, and what takes its place.
ROCDL = [
    ("// ---- Types", POLICIES),
    (r"I32Attr:\$aux\)", "AnyPolicy:$aux)"),
    (r"`,` \$aux ", "`,` custom<CachePolicy>($aux) "),
    (r"(ROCDL_place = .*)I32:\$aux", r"\1AnyPolicy:$aux"),
    (r'!eq\(value, "res"\)', '!ne(name, "raw.ptr.buffer.store")'),
    (r'"operands attr-dict `:` type\(\$" # value # "\)"', '"operands attr-dict `:` functional-type(operands, results)"'),
    (r"V4I32Type:\$dgroup3", "V4I32Type:$dgroup3, ROCDL_V8I32Type:$dgroup4"),
    (r'(ROCDL_Factors<!cast<Type>\(row\[1\]\)), "sign"', r"\1"),
    (r'I32Attr:\$mask\)', "PolicyAttr:$mask)"),
    (r'"fmt", I32Attr', '"fmt", FormatAttr'),
    (r'DefaultValuedAttr<kind, "0">', '!if(!eq(kind, FormatAttr), kind, DefaultValuedAttr<kind, "0">)'),
    (r'(def ROCDL_ # .*)\n +: ROCDL_MfmaOp<name, ("A \* B \+ C on.*)>;',
     r'\1 : ROCDL_IntrOp<name, \2, (ins LLVM_Type:$a, LLVM_Type:$b, LLVM_Type:$c, '
     r'I32Attr:$cbsz, I32Attr:$abid, I32Attr:$blgp), [LLVM_Type], ?>;'),
    ("// ---- Arithmetic", """def Later : ROCDL_CopyToLDSOp<"load.async.to.lds", "",
        LLVM_AnyPointer, (ins I32Attr:$size, I32Attr:$offset, AnyPolicy:$aux),
        "attr-dict `:` type($globalPtr)", ["globalPtr"]>;"""),
]  # fmt: skip
AMDGPU = [
    (r"(\[AttrSizedOperandSegments\]\))>;", r'\1>, Results<(outs AnyType:$oldValue)> { let assemblyFormat = ?; }'),
    (r'(consecutive places in LDS")', r'\1, (ins UnitAttr:$async)'),
    (r"// ---- Copies to and from LDS", 'def AMDGPU_SparseWMMAOp : AMDGPU_Op<"sparse_wmma", "">;'),
]  # fmt: skip


def generated(folder, name, changes):
    text = (files("tdgen.defs") / name).read_text()
    for old, new in changes:
        text, count = re.subn(old, new, text)
        assert count, old
    (folder / name).write_text(text)
    tdgen.generate(folder / name, folder / "out")
    return folder / "out"


@pytest.fixture(scope="module")
def rocdl(tmp_path_factory):
    return generated(tmp_path_factory.mktemp("rocdl"), "ROCDLOps.td", ROCDL)


@pytest.fixture(scope="module")
def amdgpu(tmp_path_factory):
    return generated(tmp_path_factory.mktemp("amdgpu"), "AMDGPUOps.td", AMDGPU)


def calls(source, chip, *load):
    """The intrinsics that are called, by way of the lowered text."""
    context = opt.make_context(load)
    module = opt.parse(f"func.func @f({PARAMETERS}) {{\n{source}\nreturn\n}}", context)
    opt.verify(module, context)
    opt.run_passes(module, f"lower-to-llvm{{chipset={chip}}}", context)
    ir = translate(opt.parse(opt.to_text(module, context), context), context)
    return [re.sub(r"%\w+", "%", line) for line in re.findall(r"call .*", ir)]


GLOBAL, LDS = "memref<8xf32, 1>", "memref<8xf32, 3>"
PARAMETERS = f"""%g: {GLOBAL}, %l: {LDS}, %n: index, %i: i32, %x: f32, %c: vector<4xf32>,
    %d: vector<8xf32>, %h: vector<16xf16>, %q: vector<64xf4E2M1FN>,
    %s: vector<4xf8E8M0FNU>, %t: !amdgpu.tdm_descriptor, %p: !llvm.ptr<1>, %w: !llvm.ptr<3>"""


@pytest.mark.parametrize(
    ("op", "chip"),
    [
        (f"%y = amdgpu.raw_buffer_load %g[%i] : {GLOBAL}, i32 -> f32", "gfx942"),
        (f"amdgpu.raw_buffer_atomic_fadd %x -> %g[%i] : f32 -> {GLOBAL}, i32", "gfx942"),
        (f"amdgpu.raw_buffer_atomic_fmax %x -> %g[%i] : f32 -> {GLOBAL}, i32", "gfx942"),
        ("amdgpu.sched_barrier allow = <non_mem_non_sideffect|mfma_wmma>", "gfx942"),
        (f"amdgpu.gather_to_lds %g[%n], %l[%n] : f32, {GLOBAL}, {LDS}", "gfx942"),
        ("%y = amdgpu.mfma 16x16x4 %x * %x + %c blgp = rotate_16_right : f32, f32, vector<4xf32>", "gfx942"),
        (f"amdgpu.global_load_async_to_lds %g[%n], %l[%n] : f32, {GLOBAL}, {LDS}", "gfx1250"),
        ("%y = amdgpu.scaled_wmma 16x16x128 (%s * %q) * (%s * %q) + %d {a_first_scale_lane = 16 : i32, b_first_scale_lane = 0 : i32}"
         " : vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>", "gfx1250"),
    ],
)  # fmt: skip
def test_a_newer_rocdl_gives_the_same_calls(op, chip, rocdl):
    assert calls(op, chip, rocdl) == calls(op, chip) != []


def test_an_intrinsic_may_gain_a_group_or_lose_its_signs(rocdl):
    op = "amdgpu.tensor_load_to_lds %t : !amdgpu.tdm_descriptor"
    [before], [after] = calls(op, "gfx1250"), calls(op, "gfx1250", rocdl)
    assert after == before.replace("i32 0)", "<8 x i32> zeroinitializer, i32 0)")
    op = "%y = amdgpu.wmma 16x16x32 %h * %h + %d : vector<16xf16>, vector<16xf16>, vector<8xf32>"
    [before], [after] = calls(op, "gfx1250"), calls(op, "gfx1250", rocdl)
    assert after == before.replace("i1 false, <16", "<16")


LOAD = "rocdl.global.load.async.to.lds.b8 %p, %w, 4, {} : !llvm.ptr<1>, !llvm.ptr<3>"


@pytest.mark.parametrize(
    ("policy", "bits"), [("2", 2), ("4294967295", -1), ("gfx12<nt|scope_se>", 9)]
)
def test_a_cache_policy_is_a_number_or_a_family_s_flags(policy, bits, rocdl):
    [call] = calls(LOAD.format(policy), "gfx1250", rocdl)
    assert call.endswith(f"i32 4, i32 {bits})")


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("-1", "integer value too large"),
        ("gfx99<nt>", "expected a cache policy family or a 32-bit integer"),
        ("gfx12<warm>", "warm"),
    ],
)
def test_a_wrong_cache_policy_is_named(policy, message, rocdl):
    with pytest.raises(TdgenError, match=f":4:46: error: .*{message}"):
        calls(LOAD.format(policy), "gfx1250", rocdl)


FADD = f"""%y = "amdgpu.raw_buffer_atomic_fadd"(%x, %g, %i)
    <{{operandSegmentSizes = array<i32: 1, 1, 1, 0>}}> : (f32, {GLOBAL}, i32) -> f32
    %z = math.sqrt %y : f32"""


def test_an_atomic_gives_the_old_value(amdgpu, rocdl):
    for load in ([amdgpu], [amdgpu, rocdl]):
        assert (
            "float @llvm.amdgcn.raw.ptr.buffer.atomic.fadd"
            in calls(FADD, "gfx942", *load)[1]
        )
    # gfx908's instruction gives nothing back.
    assert "cmpswap" in calls(FADD, "gfx908", amdgpu)[2]


def test_an_asynchronous_gather_needs_the_newer_rocdl(amdgpu, rocdl):
    op = f"amdgpu.gather_to_lds %g[%n], %l[%n] {{async}} : f32, {GLOBAL}, {LDS}"
    assert "@llvm.amdgcn.load.async.to.lds.p1(" in calls(op, "gfx950", amdgpu, rocdl)[0]
    with pytest.raises(
        TdgenError, match="'rocdl.load.async.to.lds' unless that is loaded"
    ):
        calls(op, "gfx950", amdgpu)


def test_gfx1250_transposes_eight_halves(amdgpu):
    op = f"%y = amdgpu.transpose_load %l[%n] : {LDS} -> vector<8xf16>"
    assert "@llvm.amdgcn.ds.load.tr16.b128.v8f16(" in calls(op, "gfx1250", amdgpu)[0]
    with pytest.raises(TdgenError, match="expected num of elements: 4"):
        calls(op, "gfx1250")


def test_an_atomic_that_gained_a_result_is_still_verified(amdgpu):
    twice = FADD.replace("%g, %i)", "%g, %i, %i)").replace("i32) ->", "i32, i32) ->")
    with pytest.raises(TdgenError, match="expected 1 buffer indices, got 2"):
        calls(twice.replace("1, 1, 1, 0", "1, 1, 2, 0"), "gfx942", amdgpu)

"""Rows, lowering hooks and refusals. Only the comparisons of rows need LLVM."""

import sys
from importlib.resources import files

import pytest
from tdgen.dialects import llvm
from xdsl.dialects import builtin
from xdsl.dialects import llvm as stock

import tdgen
from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.target.llvm_ir import translate
from tdgen.target.llvm_ir.instructions import BUILT_IN

KILN = """
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
def Kiln : Dialect { let name = "kiln"; }
def Kiln_ShiftOp : LLVM_IntrOpBase<Kiln, "shift", "kiln_shift", [0], [2], [], 1,
    immArgPositions = [3, 0], immArgAttrNames = ["wrap", "by"]>,
    Arguments<(ins LLVM_Type:$a, LLVM_Type:$b, I16Attr:$by, DefaultValuedAttr<I1Attr, "0">:$wrap,
                   OptionalAttr<I32Attr>:$spare)>;
def Kiln_SplitOp : LLVM_IntrOpBase<Kiln, "split", "kiln_split", [1], [], [], 1> {
  let results = (outs I32:$low, LLVM_Type:$high);
}
def Kiln_TwiceOp : Op<Kiln, "twice">, Arguments<(ins I32:$x, UnitAttr:$safe)>,
                   Results<(outs I32:$y)>;
def Kiln_FireOp : LLVM_IntrOpBase<Kiln, "fire", "kiln_fire", [], [], [], 0>,
                  Arguments<(ins DefaultValuedAttr<I32Attr, "3">:$cone)> {
  let llvmBuilder = baseLlvmBuilder # "if ($cone != 3) inst->heat($cone);" # baseLlvmBuilderCoda;
}
def Kiln_RestOp : Op<Kiln, "rest">;
"""
HOOKS = """
from tdgen.hooks import Hooks

hooks = Hooks()

@hooks.lowering("kiln.twice")
def twice(op, out):
    flags = ["nsw"] if out.take("safe") is not None else []
    return out.compute(op.y.type, "shl", *flags, f"{out.operands[0]}, 1")

@hooks.lowering("kiln")
def attribute(op, name, value, out):
    if name == "kiln.hot":
        out.attach("kiln.heat", out.constant(value))
    return name == "kiln.hot"
"""


def function(*ops, attributes=""):
    head = "llvm.func @f(%i: i32, %p: !llvm.ptr<1>, %v: vector<2xbf16>)"
    return "\n".join(
        [f"{head} attributes {{{attributes}}} {{", *ops, "llvm.return", "}"]
    )


def instructions(ir):
    return [line.strip() for line in ir.splitlines() if line.startswith("  ")][:-1]


@pytest.fixture(scope="module")
def kiln(tmp_path_factory):
    """Translate a function of these ops, with a dialect of one's own loaded."""
    folder = tmp_path_factory.mktemp("kiln")
    (folder / "Kiln.td").write_text(KILN)
    (folder / "kiln_lowering.py").write_text(HOOKS)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        tdgen.generate(["Kiln.td"], "out", hooks=["kiln_lowering"])
        context = opt.make_context([folder / "out"])
        yield lambda *ops: translate(opt.parse(function(*ops), context), context)
    sys.modules.pop("kiln_lowering", None)


SHIFT = '%0 = "kiln.shift"(%i, %p) <{{by = 5 : i16{}}}> : (i32, !llvm.ptr<1>) -> vector<2xbf16>'


def test_a_row_merges_immediates_and_counts_them_in_overloads(kiln):
    ir = kiln(SHIFT.format(""))
    callee = "<2 x bfloat> @llvm.kiln.shift.v2bf16.p1"
    assert instructions(ir) == [
        f"%v3 = call {callee}(i16 5, i32 %v0, ptr addrspace(1) %v1, i1 false)"
    ]
    assert f"declare {callee}(i16, i32, ptr addrspace(1), i1)" in ir


def test_several_results_come_out_of_a_struct(kiln):
    assert instructions(kiln('%0:2 = "kiln.split"() : () -> (i32, f16)')) == [
        "%v3 = call { i32, half } @llvm.kiln.split.f16()",
        "%v4 = extractvalue { i32, half } %v3, 0",
        "%v5 = extractvalue { i32, half } %v3, 1",
    ]


def test_a_row_serves_while_an_extra_step_has_nothing_to_do(kiln):
    assert instructions(kiln('"kiln.fire"() : () -> ()')) == [
        "call void @llvm.kiln.fire()"
    ]
    with pytest.raises(TdgenError, match="would lose its attribute 'cone'"):
        kiln('"kiln.fire"() <{cone = 6 : i32}> : () -> ()')


def test_each_op_of_llvm_is_translated_or_reported(tmp_path):
    hooked = {
        cls.name for cls in llvm.OPERATIONS if llvm.HOOKS.find("lowering", cls.name)
    }
    assert hooked == BUILT_IN.keys()
    rest = {cls.name for cls in llvm.OPERATIONS} - hooked - llvm.INTRINSICS.keys()
    [report] = tdgen.generate(files("tdgen.defs") / "LLVMOps.td", tmp_path).dialects
    gaps = {gap.owner for gap in report.gaps if gap.kind == "lowering"}
    symbols = {"func", "mlir.alias", "mlir.global", "comdat_selector"}
    assert rest - gaps == {f"llvm.{name}" for name in symbols}


def test_hooks_lower_an_op_and_an_attribute(kiln):
    ir = kiln('%0 = "kiln.twice"(%i) <{safe}> {kiln.hot = 9 : i8} : (i32) -> i32')
    assert instructions(ir) == ["%v3 = shl nsw i32 %v0, 1, !kiln.heat !1"]
    assert "!1 = !{i8 9}" in ir


@pytest.mark.parametrize(
    ("op", "words"),
    [
        (
            SHIFT.format(", spare = 1 : i32"),
            "'kiln.shift' op would lose its attribute 'spare'",
        ),
        ('"kiln.rest"() : () -> ()', "'kiln.rest' op has no translation to LLVM IR"),
        (
            "llvm.fence acquire {kiln.cold}",
            "'llvm.fence' op would lose its attribute 'kiln.cold'",
        ),
    ],
)
def test_what_no_row_or_hook_takes_is_refused(kiln, op, words):
    with pytest.raises(TdgenError, match=f"^<string>:2:[0-9]+: error: {words}"):
        kiln(op)


TAG = '#llvm.tbaa_tag<base_type = <id = "{0}", members = {{}}>, access_type = <id = "{0}", members = {{}}>, offset = 0>'
LOAD = "%0 = llvm.load %p {{{}}} : !llvm.ptr<1> -> i32"
REFUSED = [
    (
        function("%0 = arith.addi %i, %i : i32"),
        "2:6: error: 'arith.addi' op has no translation to LLVM IR",
    ),
    (
        "func.func private @f()",
        "1:1: error: 'func.func' op has no translation to LLVM IR",
    ),
    (
        function(LOAD.format("note")),
        "2:6: error: 'llvm.load' op would lose its attribute 'note' in LLVM IR",
    ),
    (
        function(LOAD.format("alignment = 3")),
        "has the alignment 3, which is no power of two",
    ),
    (
        function(LOAD.format(f"tbaa = [{TAG.format('a')}, {TAG.format('b')}]")),
        "has 2 TBAA tags, but LLVM IR keeps only one",
    ),
    (
        function(LOAD.format("rocdl.waves_per_eu = 2")),
        "rocdl.waves_per_eu is only supported on `llvm.func` operations",
    ),
    (
        function(attributes="rocdl.fast"),
        "1:1: error: 'llvm.func' op would lose its attribute 'rocdl.fast' in LLVM IR",
    ),
    (
        function(attributes='rocdl.waves_per_eu = "2"'),
        "rocdl.waves_per_eu must be an integer",
    ),
    (
        function(attributes="rocdl.reqd_work_group_size = [1]"),
        "rocdl.reqd_work_group_size must be a dense i32 array attribute",
    ),
    (
        function(attributes='passthrough = [["nounwind", "1"]]'),
        "gives a value to 'nounwind', which takes none",
    ),
    (
        function(attributes="passthrough = [1]"),
        "expected 'passthrough' to hold strings and pairs of strings",
    ),
    (
        "llvm.func @f(i32 {kiln.hot})",
        "would lose the parameter attribute 'kiln.hot' in LLVM IR",
    ),
    (
        "llvm.func @f() loc(fused<#llvm.di_subprogram<>>[unknown])",
        "would lose its debug information in LLVM IR",
    ),
    (
        function("%0 = rocdl.workitem.id.x range <i64, 0, 4> : i32"),
        "has a range of i64 for a value of 'i32'",
    ),
    (
        function("%0 = rocdl.workitem.id.x range <i32, 4, 4> : i32"),
        "has a range whose bounds are equal",
    ),
    (
        function("%0 = rocdl.grid.dim.x : f32"),
        "gives an integer of at most 64 bits, not 'f32'",
    ),
    (
        function(
            "%0 = llvm.mlir.poison : vector<2xindex>",
            "llvm.store %0, %p : vector<2xindex>, !llvm.ptr<1>",
        ),
        "uses the type 'index', which LLVM IR lacks",
    ),
    (
        function("%0 = llvm.mlir.zero {rocdl.last_use} : i32"),
        "becomes no instruction that could carry '!amdgpu.last.use'",
    ),
    (
        function("%0 = rocdl.workitem.id.x : i32", "%1 = rocdl.workitem.id.x : i64"),
        "3:6: error: 'rocdl.workitem.id.x' op calls @llvm.amdgcn.workitem.id.x as 'i64 ()', but an earlier op calls it as 'i32 ()'",
    ),
    (
        "llvm.func @__ockl_get_num_groups()\n"
        + function("%0 = rocdl.grid.dim.x : i64"),
        "1:1: error: 'llvm.func' op must be a function of type 'i64 (i32)'",
    ),
    (
        "llvm.mlir.global @g() : i32 {\n%0 = llvm.mlir.poison : i32\n%1 = llvm.freeze %0 : i32\nllvm.return %1 : i32\n}",
        "3:6: error: 'llvm.freeze' op gives no constant, as an initializer needs",
    ),
    (
        "llvm.mlir.global @g(1.0 : f32) : i8",
        "cannot make a constant of type 'i8' from f32",
    ),
    ("llvm.mlir.global extern_weak @g(1 : i32) : i32", "would lose its initializer"),
    (
        'llvm.func @f(!llvm.struct<"s", (i32)>, !llvm.struct<"s", (f32)>)',
        "gives the struct 's' a second, different body",
    ),
    (
        "gpu.module @a {}\ngpu.module @b {}",
        "1:1: error: 'gpu.module' op can be translated only when nothing stands beside it",
    ),
    (
        'module attributes {llvm.ident = "x"} {}',
        "'builtin.module' op would lose its attribute 'llvm.ident' in LLVM IR",
    ),
]


@pytest.mark.parametrize(
    ("text", "words"), REFUSED, ids=[words[-40:] for _, words in REFUSED]
)
def test_nothing_is_lost_in_silence(text, words, refusal):
    line = refusal(text)
    assert line.startswith("in.mlir:")
    assert words in line


def test_xdsl_s_own_llvm_ops_are_refused_with_the_remedy():
    declaration = stock.FuncOp(
        "f", stock.LLVMFunctionType([]), stock.LinkageAttr("external")
    )
    with pytest.raises(TdgenError, match="build it from tdgen.dialects.llvm"):
        translate(builtin.ModuleOp([declaration]))


def test_a_lone_gpu_module_stands_for_the_whole():
    inner = function("rocdl.s.barrier")
    nested = (
        f"module attributes {{gpu.container_module}} {{ gpu.module @m {{ {inner} }} }}"
    )
    assert translate(opt.parse(nested)) == translate(opt.parse(inner))


@pytest.mark.parametrize(
    ("ops", "expected"),
    [
        (
            ["%0 = rocdl.exp %x f32 -> f32"],
            ["%v3 = call float @llvm.exp.f32(float poison)"],
        ),
        (
            ["%0 = rocdl.workgroup.dim.z : i32", "%1 = llvm.add %0, %i : i32"],
            [
                "%v3 = call i64 @__ockl_get_local_size(i32 2)",
                "%v4 = trunc i64 %v3 to i32",
                "%v5 = add i32 %v4, %v0",
            ],
        ),
    ],
    ids=["exp", "a size as i32"],
)
def test_what_mlir_translate_cannot_translate(ops, expected):
    text = function("%x = llvm.mlir.poison : f32", *ops)
    assert instructions(translate(opt.parse(text))) == expected


def test_an_intrinsic_that_tdgen_does_not_know_is_completed_by_llvm(both_translations):
    call = '%{0} = llvm.call_intrinsic "llvm.amdgcn.softwqm"(%{1}) : ({2}) -> {2}'
    text = function(call.format(0, "i", "i32"), call.format(1, "v", "vector<2xbf16>"))
    ours, theirs = both_translations(text)
    assert ours == theirs


def test_every_calling_convention_is_mlir_translate_s(both_translations):
    text = "\n".join(f"llvm.func {case} @f{int(case)}()" for case in llvm.CConv)
    ours, theirs = both_translations(text)
    assert ours == theirs
    assert len(ours) > len(llvm.CConv)


def test_rocdl_hooks_and_struct_results_are_mlir_translate_s(both_translations):
    ours, theirs = both_translations(
        function(
            "%zero = llvm.mlir.constant(0 : i32) : i32",
            "%rsrc = llvm.mlir.poison : !llvm.ptr<8>",
            "rocdl.barrier",
            "rocdl.raw.ptr.buffer.atomic.fadd %v, %rsrc, %i, %i, %zero : vector<2xbf16>",
            "%0 = rocdl.permlane16.swap %i, %i, false, true : (i32, i32) -> !llvm.struct<(i32, i32)>",
            "%1 = rocdl.readfirstlane %0 : !llvm.struct<(i32, i32)>",
            "%2 = rocdl.mbcnt.lo %i, %i {arg_attrs = [{llvm.noundef}, {}], res_attrs = [{llvm.noundef}]} : (i32, i32) -> i32",
        )
    )
    assert ours == theirs

"""Lowerings make the ops of the packages that are loaded, whose fields may differ."""

import pytest

import tdgen
from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.opt.llvm_ir import translate

NEWER_ROCDL = """
include "mlir/IR/EnumAttr.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
def D : Dialect { let name = "rocdl"; let cppNamespace = "::mlir::ROCDL"; }
def Unit : I32BitEnumAttr<"Unit", "unit", [
    I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"valu", 1>]> {
  let genSpecializedAttr = 0;
}
def UnitMask : EnumAttr<D, Unit, "unit"> { let assemblyFormat = "`<` $value `>`"; }
class Call<string name, string intrinsic, int results, list<int> at, list<string> names>
    : LLVM_IntrOpBase<D, name, "amdgcn_" # intrinsic, [], [], [], results,
                      0, 0, 0, 0, 0, at, names>;

// An integer has become an enum, and there is a new field.
def Barrier : Call<"sched.barrier", "sched_barrier", 0, [0], ["units"]>,
    Arguments<(ins UnitMask:$units, UnitAttr:$strict)>;
// An operand has become an immediate.
def Swizzle : Call<"ds_swizzle", "ds_swizzle", 1, [1], ["pattern"]>,
    Arguments<(ins I32:$source, I32Attr:$pattern)>;
def Permute : Call<"ds_bpermute", "ds_bpermute", 1, [0], ["lane"]>,
    Arguments<(ins I32Attr:$lane, I32:$source)>;
def Future : Call<"future", "future", 0, [], []>;
"""
KERNEL = """func.func @f(%x: i32) -> i32 {
  amdgpu.sched_barrier allow = <valu>
  %y = amdgpu.swizzle_bitmode %x 31 0 1 : i32
  return %y : i32
}"""


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("newer")
    (folder / "ROCDL.td").write_text(NEWER_ROCDL)
    tdgen.generate(folder / "ROCDL.td", folder / "out")
    return opt.make_context(load=[folder / "out"], generated=True)


def lowered(text, context):
    module = opt.parse(text, context, name="in.mlir")
    opt.run_passes(module, "lower-to-llvm{chipset=gfx942}", context)
    return module


def test_the_new_ops_read_back_and_give_the_same_ir(newer, context):
    text = opt.to_text(lowered(KERNEL, newer), newer)
    assert "units = #rocdl.unit<valu>" in text and "pattern = 1055 : i32" in text
    assert "llvm.mlir.constant" not in text
    assert translate(opt.parse(text, newer), newer) == translate(
        lowered(KERNEL, context)
    )


@pytest.mark.parametrize(
    "op, problem",
    [
        ("amdgpu.sched_barrier allow = <salu>", "4 is not a valid Unit"),
        ("gpu.shuffle idx %x, %x, %x : i32", "that needs a constant for 'lane'"),
    ],
)
def test_an_op_that_does_not_fit_is_refused(op, problem, newer):
    with pytest.raises(
        TdgenError, match=f"in.mlir:2:1: .*loaded definition: {problem}"
    ):
        lowered(f"func.func @f(%x: i32) {{\n{op}\nreturn\n}}", newer)


def test_an_intrinsic_that_llvm_lacks_is_called(newer):
    module = lowered('func.func @f() { "rocdl.future"() : () -> ()\nreturn }', newer)
    assert "call void @llvm.amdgcn.future()" in translate(module, newer)

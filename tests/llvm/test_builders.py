"""An `llvmBuilder` that is no plain call becomes a lowering hook."""

import re
from pathlib import Path

import pytest

import tdgen
from tdgen import opt
from tdgen.diagnostics import TdgenError
from tdgen.opt.llvm_ir import translate

# As much of LLVM's list as the builders below need.
INTRINSICS = """
class ValueType;
def i16 : ValueType;
def iAny : ValueType;
class LLVMType<ValueType vt> { ValueType VT = vt; }
class LLVMAnyType : LLVMType<iAny>;
class Intrinsic<list<LLVMType> results, list<LLVMType> parameters = [], string name = ""> {
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = parameters;
  string LLVMName = name;
}
def int_kiln_pack_hot : Intrinsic<[LLVMType<i16>], [], "llvm.kiln.pack_hot">;
def int_kiln_pack : Intrinsic<[LLVMType<i16>]>;
def int_kiln_same : Intrinsic<[LLVMAnyType<>], [LLVMAnyType<>]>;
"""
KILN = """
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
def Kiln : Dialect { let name = "kiln"; let cppNamespace = "::mlir::kiln"; }
def Kiln_PackOp : LLVM_OpBase<Kiln, "pack">, Results<(outs LLVM_Type:$res)>,
    Arguments<(ins LLVM_Type:$a, Optional<I32>:$spare, I32Attr:$cone, UnitAttr:$quiet)> {
  let extraClassDeclaration = [{
    static llvm::Intrinsic::ID choose(unsigned cone) {
      if (cone > 10) return llvm::Intrinsic::not_intrinsic;
      return cone > 6 ? llvm::Intrinsic::kiln_pack_hot : llvm::Intrinsic::kiln_pack;
    }
  }];
  let llvmBuilder = [{
    if ($cone == 0) return op.emitOpError("is cold");
    llvm::Value *word = $a;
    if (word->getType() != builder.getInt32Ty()) word = builder.CreateZExt(word, builder.getInt32Ty());
    auto *packed = createIntrinsicCall(builder, PackOp::choose($cone), {builder.getInt8($cone), word});
    $res = $_resultType->isVectorTy() ? builder.CreateBitCast(packed, $_resultType) : packed;
  }];
}
def Kiln_SameOp : LLVM_OpBase<Kiln, "same">, Results<(outs LLVM_Type:$res)>,
                  Arguments<(ins LLVM_Type:$a)> {
  let llvmBuilder = [{
    $res = createIntrinsicCall(builder, llvm::Intrinsic::kiln_same, $_resultType, {$a});
  }];
}
def Kiln_MoreOp : LLVM_IntrOpBase<Kiln, "more", "kiln_pack", [], [], [], 0> {
  let llvmBuilder = baseLlvmBuilder # "createIntrinsicCall(builder, llvm::Intrinsic::kiln_pack);";
}
def Kiln_FarOp : LLVM_OpBase<Kiln, "far"> {
  let llvmBuilder = "createIntrinsicCall(builder, elsewhere(op));";
}
"""


def generated(folder, with_list=True, **options):
    (folder / "Kiln.td").write_text(KILN)
    if with_list:
        (folder / "llvm/IR").mkdir(parents=True)
        (folder / "llvm/IR/Intrinsics.td").write_text(INTRINSICS)
    [report] = tdgen.generate(folder / "Kiln.td", folder / "out", **options).dialects
    return {gap.owner: gap.what for gap in report.gaps if gap.kind == "lowering"}


@pytest.fixture(scope="module")
def kiln(tmp_path_factory):
    """The instructions for one op."""
    gaps = generated(folder := tmp_path_factory.mktemp("kiln"))
    assert [*gaps] == ["kiln.more", "kiln.far"]
    assert gaps["kiln.far"].endswith("needs `elsewhere`")
    context = opt.make_context([folder / "out"])

    def lower(op):
        text = f"llvm.func @f(%i: i32, %b: i8) {{\n%r = {op}\nllvm.return\n}}"
        ir = translate(opt.parse(text, context), context)
        return re.findall(r"^  %\w+ = (.*)", ir, re.M)

    return lower


def test_it_chooses_reorders_and_converts(kiln):
    assert kiln('"kiln.pack"(%i) <{cone = 3 : i32}> : (i32) -> i16') == [
        "call i16 @llvm.kiln.pack(i8 3, i32 %v0)"
    ]
    assert kiln('"kiln.pack"(%b) <{cone = 9 : i32}> : (i8) -> vector<2xi8>') == [
        "zext i8 %v1 to i32",
        "call i16 @llvm.kiln.pack_hot(i8 9, i32 %v2)",
        "bitcast i16 %v3 to <2 x i8>",
    ]


def test_overloads_follow_from_the_types(kiln):
    assert kiln('"kiln.same"(%b) : (i8) -> i64') == [
        "call i64 @llvm.kiln.same.i64.i8(i8 %v1)"
    ]


@pytest.mark.parametrize(
    "rest, message",
    [
        ("(%i) <{cone = 0 : i32}> : (i32) -> i16", "is cold"),
        ("(%i) <{cone = 11 : i32}> : (i32) -> i16", "has no intrinsic for these"),
        ("(%i) <{cone = 1 : i32}> : (i32) -> i64", "has a result of 'i64', but its"),
        ("(%i) <{cone = 1 : i32, quiet}> : (i32) -> i16", "would lose its attribute"),
        ("(%i, %i) <{cone = 1 : i32}> : (i32, i32) -> i16", "would lose its operand"),
    ],
)
def test_what_it_cannot_do_is_refused_at_the_op(rest, message, kiln):
    with pytest.raises(TdgenError, match=f":2:6: error: 'kiln.pack' op {message}"):
        kiln(f'"kiln.pack"{rest}')


FAR = """
static llvm::Intrinsic::ID elsewhere(mlir::kiln::FarOp op) {
  return llvm::Intrinsic::kiln_pack_hot;
}
"""


def test_a_helper_in_a_cpp_file_is_found(tmp_path):
    (tmp_path / "Far.cpp").write_text(FAR)
    assert "kiln.far" not in generated(tmp_path, cpp=[tmp_path])


def test_without_llvm_s_list_it_stays_a_gap(tmp_path):
    found = generated(tmp_path, with_list=False)["kiln.same"]
    assert found.endswith("needs llvm/IR/Intrinsics.td on the include path")


def test_nvvm_is_lowered_as_by_mlir_translate(llvm_root, tmp_path, both_translations):
    include = llvm_root / "include"
    source = include / "mlir/Dialect/LLVMIR/NVVMOps.td"
    tdgen.generate(source, tmp_path, include_dirs=[include])
    context = opt.make_context([tmp_path])
    text = Path(__file__).with_name("nvvm.mlir").read_text()
    package = next(context.packages("nvvm"))
    hooked = {
        c.name for c in package.OPERATIONS if package.HOOKS.find("lowering", c.name)
    }
    used = {op.name for op in opt.parse(text, context).walk()}
    assert hooked == {name for name in used if name.startswith("nvvm.")}
    ours, theirs = both_translations(text, context)
    assert ours == theirs

"""`--check-intrinsics`, on a small file of intrinsics and once on LLVM's."""

from pathlib import Path

import pytest

from tdgen.backends.intrinsics import check
from tdgen.backends.intrinsics.signatures import Signatures
from tdgen.cli import main
from tdgen.ods import read_dialects
from tdgen.tablegen import load
from tdgen.target.llvm_ir.unit import _WITHOUT_OPS

DEFS = Path(__file__).parents[2] / "defs"
INTRINSICS = """
class ValueType;
foreach name = ["i16", "i32", "f32", "iPTR", "iAny", "fAny", "OtherVT"] in
  def "" # name : ValueType;
class LLVMType<ValueType vt> { ValueType VT = vt; }
class LLVMAnyType<ValueType vt> : LLVMType<vt>;
class LLVMMatchType<int n> : LLVMType<OtherVT> { int Number = n; }
class LLVMQualPointerType<int space> : LLVMType<iPTR> { list<int> Sig = [0, space]; }
class ImmArg<int position> { int ArgNo = !add(position, 1); }
class Intrinsic<list<LLVMType> results, list<LLVMType> arguments, list<ImmArg> properties = [],
                string name = ""> {
  list<LLVMType> RetTypes = results;
  list<LLVMType> ParamTypes = arguments;
  list<ImmArg> IntrProperties = properties;
  string LLVMName = name;
}
defvar word = LLVMType<i32>;
def int_round : Intrinsic<[LLVMAnyType<fAny>], [LLVMMatchType<0>]>;
def int_scale : Intrinsic<[word], [LLVMAnyType<fAny>, LLVMAnyType<iAny>, word]>;
def int_nap : Intrinsic<[], [LLVMType<i16>], [ImmArg<0>]>;
def int_peek : Intrinsic<[word], [LLVMQualPointerType<3>]>;
def int_both : Intrinsic<[word, word], []>;
def int_takeover : Intrinsic<[], [], [], "llvm.take_over">;
"""
OP = """include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
def Kiln : Dialect {{ let name = "kiln"; }}
def Kiln_Op : LLVM_IntrOpBase<Kiln, "op", {}> {{
  let arguments = (ins {}); let results = (outs {});
}}"""
ANY, THREE = "LLVM_Type:$x", "LLVM_Type:$x, LLVM_Type:$n, I32:$k"
RESULT = "LLVM_Type:$res"
NAP = '"nap", [], [], [], 0'
TIMED = NAP + ', immArgPositions = [0], immArgAttrNames = ["t"]'


@pytest.fixture
def run(tmp_path, capsys):
    """The status, and what is said about `kiln.op` at its definition."""
    header = tmp_path / "include" / "llvm" / "IR" / "Intrinsics.td"
    header.parent.mkdir(parents=True)
    header.write_text(INTRINSICS)

    def run(*parts):
        source = tmp_path / "Kiln.td"
        source.write_text(OP.format(*parts))
        status = main(
            [str(source), "--check-intrinsics", "-I", str(tmp_path / "include")]
        )
        start = f"{source}:3:5: "
        lines = capsys.readouterr().err.splitlines()
        return status, [
            line.removeprefix(start) for line in lines if line.startswith(start)
        ]

    return run


@pytest.mark.parametrize(
    "op",
    [
        ('"round", [0], [], [], 1', ANY, RESULT),
        ('"round", [], [0], [], 1', "F32:$x", "F32:$res"),
        ('"round", [4], [], [], 1', ANY, RESULT),
        ('"scale", [], [0, 1], [], 1', THREE, RESULT),
        ('"scale", [], [0, 2], [], 1', "F32:$x, I32:$n, I32:$k", RESULT),
        ('"scale", [], [0, 2], [AllTypesMatch<["n", "k"]>], 1', THREE, RESULT),
        (TIMED, "I16Attr:$t", ""),
        ('"peek", [], [], [], 1', "LLVM_PointerInAddressSpace<3>:$p", "I32:$res"),
        ('"both", [], [], [], 1', "", "LLVM_AnyStruct:$res"),
        ('"both", [], [], [], 1', "", "I32:$a, I32:$b"),
    ],
)
def test_a_valid_row_passes_in_silence(run, op):
    assert run(*op) == (0, [])


@pytest.mark.parametrize(
    ("op", "words"),
    [
        (
            ('"rond", [0], [], [], 1', ANY, RESULT),
            "calls llvm.rond, which LLVM does not have",
        ),
        (
            ('"takeover", [], [], [], 0', "", ""),
            "calls llvm.takeover, which LLVM does not have",
        ),
        (
            ('"scale", [], [0, 1], [], 1', ANY, RESULT),
            "passes 1 argument, but llvm.scale takes 3",
        ),
        (
            ('"round", [0], [0], [], 1', ANY, RESULT),
            "lists 2 overloaded types, but llvm.round has 1",
        ),
        (
            ('"round", [], [3], [], 1', ANY, RESULT),
            "overloads argument 3, which llvm.round lacks",
        ),
        ((TIMED, "I16Attr:$t", RESULT), "has 1 result, but llvm.nap returns none"),
        (
            (TIMED, "I32Attr:$t", ""),
            "has 't' as i32, but argument 0 of llvm.nap is i16",
        ),
        (
            ('"peek", [], [], [], 1', "LLVM_PointerInAddressSpace<1>:$p", RESULT),
            "has 'p' as !llvm.ptr<1>, but argument 0 of llvm.peek is !llvm.ptr<3>",
        ),
        (
            ('"peek", [], [], [], 1', ANY, "AnyFloat:$res"),
            "has 'res' as floating-point, but the result of llvm.peek is i32",
        ),
        (
            ('"round", [0], [], [], 1', ANY, "I32:$res"),
            "has 'res' as i32, but the result of llvm.round must be of float type",
        ),
        (
            ('"round", [0], [], [], 1', "F16:$x", "F32:$res"),
            "has 'x' as f16, but argument 0 of llvm.round has the type of 'res', f32",
        ),
        (
            ('"both", [], [], [], 1', "", "I64:$res"),
            "gives 64-bit signless integer, but llvm.both returns a struct of 2 values",
        ),
        (
            ('"scale", [], [2, 1], [], 1', THREE, RESULT),
            "overloads argument 2, but llvm.scale overloads argument 0",
        ),
    ],
)
def test_a_call_that_can_never_be_valid_is_an_error(run, op, words):
    assert run(*op) == (1, [f"error: kiln.op {words}"])


@pytest.mark.parametrize(
    ("op", "words"),
    [
        (
            (NAP, "I16:$t", ""),
            "takes 't' as an operand, but it must be a constant: argument 0 of llvm.nap is an immarg",
        ),
        (
            ('"peek", [], [], [], 0', ANY, ""),
            "drops the result of llvm.peek, so it needs a lowering hook",
        ),
        (
            ('"scale", [], [0, 2], [], 1', THREE, RESULT),
            "overloads argument 2, but llvm.scale overloads argument 1; the call is valid only when they have one type",
        ),
    ],
)
def test_a_call_that_is_valid_only_sometimes_is_a_warning(run, op, words):
    assert run(*op) == (0, [f"warning: kiln.op {words}"])


@pytest.mark.parametrize(
    ("operand", "result", "said"),
    [
        ("F32", "F32", None),
        ("I32", "I32", "the result of llvm.round must be of float type"),
        ("F32", "F16", "argument 0 of llvm.round has the type of 'res', f16"),
    ],
)
def test_llvm_23_spells_overloads_another_way(run, tmp_path, operand, result, said):
    newer = INTRINSICS.replace("int Number", "int OverloadIndex").replace(
        "def int_round : Intrinsic<[LLVMAnyType<fAny>]",
        "def scalar_float : LLVMAnyType<iAny> { list<int> Sig = [0, 0, 0x22]; }"
        "def int_round : Intrinsic<[scalar_float]",
    )
    (tmp_path / "include/llvm/IR/Intrinsics.td").write_text(newer)
    status, lines = run('"round", [0], [], [], 1', f"{operand}:$x", f"{result}:$res")
    assert status == bool(said)
    assert [line.partition(", but ")[2] for line in lines] == [said] * bool(said)


def test_a_missing_file_explains_the_flag(tmp_path, capsys):
    source = tmp_path / "Kiln.td"
    source.write_text(OP.format(NAP, ANY, ""))
    assert main([str(source), "--check-intrinsics"]) == 1
    said = capsys.readouterr().err
    assert "cannot find 'llvm/IR/Intrinsics.td'" in said
    assert "add LLVM's include folder with -I" in said


def test_our_rows_are_valid_and_mlir_s_rocdl_exp_is_not(llvm_root):
    include = llvm_root / "include"
    ours = read_dialects([load(DEFS / "ROCDLOps.td"), load(DEFS / "LLVMOps.td")])
    theirs = read_dialects(
        [load(include / "mlir/Dialect/LLVMIR/ROCDLOps.td", [include])]
    )
    findings, records = check([*ours, *theirs], [include])
    end, fault = [finding for finding in findings if finding.severity == "error"]
    # The op's result is MLIR's, and IR that is written for MLIR has it.
    assert end.message.endswith("has 1 result, but llvm.coro.end returns none")
    assert fault.message == "rocdl.exp passes 1 argument, but llvm.amdgcn.exp takes 8"
    assert Path(fault.span.source.path).is_relative_to(include)

    # The rows that serve llvm.call_intrinsic belong to no op, so `check` does not see them.
    signatures = Signatures(records)
    for row in _WITHOUT_OPS:
        signature = signatures.get(row.name)
        slots = [signature.results[i] for i in row.overloaded_results]
        slots += [signature.arguments[i] for i in row.overloaded_operands]
        assert [slot.overload for slot in slots] == list(
            range(signature.overloads)
        ), row

"""defs/LLVMOps.td and defs/GPUOps.td against MLIR's own files."""

from pathlib import Path

import pytest

import tdgen
from tdgen import opt
from tdgen.ods import read_dialects
from tdgen.ods.model import PredicateTrait
from tdgen.tablegen import load
from tdgen.target.llvm_ir import translate

DEFS = Path(__file__).parents[2] / "defs"
UPSTREAM = {
    "LLVMOps.td": ["LLVMIR/LLVMOps.td", "LLVMIR/LLVMIntrinsicOps.td"],
    "GPUOps.td": ["GPU/IR/GPUOps.td"],
}
# These lack attributes of other targets and of debug information, or check one in a hook.
PARTIAL = {"llvm.func", "llvm.mlir.global", "gpu.module"}


def facts(op):
    """What shows in the IR and in diagnostics. MLIR leaves a few operands unnamed."""
    members = (*op.operands, *op.results, *op.regions, *op.successors)
    return {
        "class": op.class_name,
        "members": [(m.role, m.arity, m.constraint.summary) for m in members],
        "checks": {t.summary for t in op.traits if isinstance(t, PredicateTrait)},
        "format": op.format,
        "row": op.intrinsic,
        "custom syntax": op.has_custom_syntax,
    }


def attributes(op):
    return {(a.name, a.constraint.summary, a.may_be_omitted) for a in op.attributes}


@pytest.mark.parametrize("name", UPSTREAM)
def test_each_op_is_mlir_s(name, llvm_root, tool):
    include = llvm_root / "include"
    files = [include / "mlir/Dialect" / file for file in UPSTREAM[name]]
    (real,) = read_dialects([load(file, [include]) for file in files])
    (ours,) = read_dialects([load(DEFS / name)])
    theirs = {op.name: op for op in real.ops}
    for op in ours.ops:
        assert facts(op) == facts(theirs[op.name]), op.name
        if op.name not in PARTIAL:
            assert attributes(op) == attributes(theirs[op.name]), op.name
    text = (DEFS / name).read_text()
    assert tool("mlir-tblgen", text, "-gen-op-defs", "-I", include, "-I", DEFS)


def test_a_package_without_hooks_translates_as_the_bundled_one(tmp_path):
    tdgen.generate([DEFS / "LLVMOps.td"], tmp_path)
    context = opt.make_context([tmp_path])
    for text in Path(__file__).with_name("programs.mlir").read_text().split("// -----"):
        assert translate(opt.parse(text, context)) == translate(opt.parse(text))

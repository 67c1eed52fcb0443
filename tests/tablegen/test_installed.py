"""A representative part of the files that LLVM installs. TDGEN_ALL_TD=1 takes all."""

import os
from pathlib import Path

import pytest

from tdgen.tablegen import load

FILES = [
    "llvm/CodeGen/ValueTypes.td",
    "llvm/Frontend/OpenMP/OMP.td",
    "llvm/IR/RuntimeLibcalls.td",
    "llvm/TableGen/SearchableTable.td",
    "mlir/Dialect/AMDGPU/IR/AMDGPU.td",
    "mlir/Dialect/LLVMIR/NVVMOps.td",
    "mlir/Dialect/LLVMIR/ROCDLOps.td",
    "mlir/Dialect/OpenMP/OpenMPOps.td",
    "mlir/Transforms/Passes.td",
]


@pytest.mark.parametrize("name", FILES)
def test_installed_file(oracle, llvm_root, name):
    include = llvm_root / "include"
    records = load(include / name, [include], fallback_dirs=())
    oracle.assert_same(records, "-I", include)


def test_the_intrinsic_machinery(td, oracle, llvm_root):
    """Intrinsics.td, without the targets that make it take ten seconds."""
    include = llvm_root / "include"
    text = (include / "llvm/IR/Intrinsics.td").read_text()
    generic = text[: text.index('include "llvm/IR/IntrinsicsPowerPC.td"')]
    closing = "#endif\n" * (generic.count("\n#if") - generic.count("\n#endif"))
    records = td.load(generic + closing, include_dirs=[include])
    assert records["int_memcpy"].is_a("Intrinsic")
    oracle.assert_same(records, "-I", include)


if os.environ.get("TDGEN_ALL_TD"):

    def test_every_installed_file(oracle, llvm_root):
        include = llvm_root / "include"
        for folder, _, names in os.walk(include, followlinks=True):
            flags = ["-I", include, "-I", folder]
            for path in [Path(folder, name) for name in names if name.endswith(".td")]:
                if oracle.json(path, *flags) is not None:
                    oracle.assert_same(load(path, [include, folder]), *flags)

"""The bundled dialects against MLIR 22's."""

import subprocess
from functools import cache
from pathlib import Path

import pytest

from tdgen.ods import read_dialects
from tdgen.tablegen import load

DEFS = Path(__file__).parents[2] / "defs"
FILES = {path.name[:-6].lower(): path for path in sorted(DEFS.glob("*Ops.td"))}
# MLIR's files for each dialect, below mlir/Dialect. It installs none for `test`.
UPSTREAM = {
    "affine": "Affine/IR/AffineOps.td",
    "amdgpu": "AMDGPU/IR/AMDGPU.td",
    "arith": "Arith/IR/ArithOps.td",
    "bufferization": "Bufferization/IR/BufferizationOps.td",
    "cf": "ControlFlow/IR/ControlFlowOps.td",
    "complex": "Complex/IR/ComplexOps.td Complex/IR/ComplexAttributes.td",
    "dlti": "DLTI/DLTIAttrs.td",
    "func": "Func/IR/FuncOps.td",
    "gpu": "GPU/IR/GPUOps.td",
    "index": "Index/IR/IndexOps.td",
    "linalg": "Linalg/IR/LinalgDoc.td",
    "llvm": "LLVMIR/LLVMOps.td LLVMIR/LLVMIntrinsicOps.td",
    "math": "Math/IR/MathOps.td",
    "memref": "MemRef/IR/MemRefOps.td",
    "rocdl": "LLVMIR/ROCDLOps.td",
    "scf": "SCF/IR/SCFOps.td",
    "tensor": "Tensor/IR/TensorOps.td",
    "ub": "UB/IR/UBOps.td",
    "vector": "Vector/IR/VectorOps.td",
}
BARRIER_OPS = {
    "ds_barrier_init": (["base", "indices", "participants"], []),
    "ds_barrier_poll_state": (["base", "indices"], ["out"]),
    "ds_async_barrier_arrive": (["base", "indices"], []),
    "ds_barrier_arrive": (["base", "indices", "count"], ["out"]),
}
STATE_FIELDS = {"phase": 32, "pending_count": 32, "init_count": 32, "phase_parity": 1}
ADDITIONS = {
    "affine": {"affine.dma_start", "affine.dma_wait"},
    "gpu": {
        *("!gpu.async.token", "!gpu.mma_matrix"),
        *(f"!gpu.sparse.{name}_handle" for name in ("dntensor", "spgemmop", "spmat")),
    },
    "llvm": {
        f"!llvm.{name}"
        for name in ("label", "metadata", "ppc_fp128", "target", "token", "x86_amx")
    },
    "amdgpu": {
        *("amdgpu.permlane", "#amdgpu.permlane_perm", "PermlanePerm"),
        *("amdgpu.global_load_async_to_lds", "!amdgpu.ds_barrier_state"),
        *(f"amdgpu.{name}" for name in BARRIER_OPS),
        *(f"amdgpu.ds_barrier_state_{name}" for name in STATE_FIELDS),
    },
}


@cache
def read(path, *include_dirs):
    (dialect,) = read_dialects([load(path, include_dirs)])
    return dialect


def contents(dialect):
    named = {item.name: item for item in (*dialect.ops, *dialect.definitions)}
    return named | {enum.path[-1]: enum for enum in dialect.enums}


@cache
def read_upstream(name, include):
    paths = (include / "mlir/Dialect" / file for file in UPSTREAM[name].split())
    (dialect,) = read_dialects([load(path, [include]) for path in paths], name)
    return dialect


def without_sizes(item):
    """Our C++ about sizes is worded differently; tests/core runs it."""
    if isinstance(item, dict):
        return {name: without_sizes(part) for name, part in item.items()}
    if isinstance(item, list):
        return [*map(without_sizes, item)]
    is_size = isinstance(item, str) and ("getDimSize" in item or "getPos()" in item)
    return "size" if is_size else item


def in_any_order(item):
    """The order of traits says nothing about what an op accepts."""
    return item | {"traits": sorted(item.get("traits", ()), key=str)}


@pytest.mark.parametrize("headers", ["embedded", "real"])
@pytest.mark.parametrize("name", [name for name in FILES if name != "test"])
def test_models_equal_upstream(name, headers, llvm_root, meaning):
    include = llvm_root / "include"
    upstream = read_upstream(name, include)
    ours = read(FILES[name], *([include] if headers == "real" else []))
    expected, found = contents(upstream), contents(ours)

    assert found.keys() == expected.keys() | ADDITIONS.get(name, set())
    assert ours.verifies_attributes == upstream.verifies_attributes
    assert ours.materializes_constants == upstream.materializes_constants
    for key, item in expected.items():
        wanted = meaning(item)
        if key == "rocdl.exp":
            assert wanted["intrinsic"]["name"] == "llvm.amdgcn.exp"
            wanted["intrinsic"]["name"] = "llvm.exp"
        if name == "llvm" and key.startswith("llvm."):
            # tdgen's writer of LLVM IR knows these ops, but for debug records.
            wanted["has_custom_lowering"] = ".dbg." in key
        if key.endswith(".with.overflow"):
            # MLIR leaves these operands unnamed.
            wanted["arguments"][0]["name"], wanted["arguments"][1]["name"] = "ab"
        given = meaning(found[key])
        if key.startswith("vector.") and ("interleave" in key or "scalable" in key):
            given, wanted = map(without_sizes, (given, wanted))
        assert in_any_order(given) == in_any_order(wanted), key


def test_additions_mean_the_same_on_real_headers(llvm_root, meaning):
    path = DEFS / "AMDGPUOps.td"
    embedded, real = contents(read(path)), contents(read(path, llvm_root / "include"))
    for key in ADDITIONS["amdgpu"]:
        assert meaning(embedded[key]) == meaning(real[key]), key


@pytest.mark.parametrize(
    ("name", "action"),
    [
        *((name, "op-defs") for name in FILES if name != "dlti"),
        *(("rocdl", action) for action in ("attrdef-defs", "llvmir-conversions")),
        *(("amdgpu", f"{kind}-defs") for kind in ("enum", "attrdef", "typedef")),
    ],
)
def test_mlir_tblgen_accepts(name, action, llvm_root):
    command = [llvm_root / "bin/mlir-tblgen", f"-gen-{action}", FILES[name]]
    command += [f"-attrdefs-dialect={name}", "-I", llvm_root / "include", "-I", DEFS]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert name in result.stdout.lower()


@pytest.mark.parametrize("name", FILES)
def test_every_op_loads_without_llvm_and_has_a_summary(name):
    dialect = read(FILES[name])
    assert (dialect.name, dialect.warnings) == (name, ())
    assert [op.name for op in dialect.ops if not op.summary] == []


def test_positions_count_the_arguments_of_the_call():
    op = contents(read(DEFS / "ROCDLOps.td"))["rocdl.wmma.scale.f32.16x16x128.f8f6f4"]
    assert op.intrinsic.overloaded_operands == (1, 3)
    assert op.intrinsic.immediates[:3] == ((0, "fmtA"), (2, "fmtB"), (4, "modC"))


def test_ops_that_mlir_22_lacks():
    items = contents(read(DEFS / "AMDGPUOps.td"))
    for name, signature in BARRIER_OPS.items():
        op = items[f"amdgpu.{name}"]
        assert (
            [m.name for m in op.operands],
            [m.name for m in op.results],
        ) == signature
        assert {(e.kind, e.target) for e in op.effects} == {
            ("read", "base"),
            ("write", "base"),
        }
    for name, width in STATE_FIELDS.items():
        op = items[f"amdgpu.ds_barrier_state_{name}"]
        assert op.results[0].constraint.summary == f"{width}-bit signless integer"
        assert op.effects == ()
    mask = items["amdgpu.global_load_async_to_lds"].operands[-1]
    assert (mask.name, mask.arity) == ("mask", "optional")
    cases = items["PermlanePerm"].cases
    assert [(case.text, case.value) for case in cases] == [
        ("swap_16", 0),
        ("swap_32", 1),
    ]

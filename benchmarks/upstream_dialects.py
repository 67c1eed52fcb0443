"""Where MLIR 22 defines each of its dialects."""

from pathlib import Path

_TRANSFORM_OPS = " ".join(
    f"{name}/TransformOps/{name}{'Vector' * name.startswith('Arm')}TransformOps"
    for name in [
        "Affine",
        "ArmNeon",
        "ArmSVE",
        "Bufferization",
        "DLTI",
        "Func",
        "GPU",
        "Linalg",
        "MemRef",
        "NVGPU",
        "SCF",
        "SparseTensor",
        "Tensor",
        "Vector",
        "X86Vector",
        "XeGPU",
    ]
)
_TRANSFORM_EXTENSIONS = " ".join(
    f"Transform/{name}Extension/{name}ExtensionOps"
    for name in ("Debug", "IRDL", "Loop", "PDL", "SMT", "Tune")
)
# Below mlir/Dialect, and without `.td`.
FILES = {
    "acc": "OpenACC/OpenACCOps",
    "affine": "Affine/IR/AffineOps",
    "amdgpu": "AMDGPU/IR/AMDGPU",
    "amx": "AMX/AMX",
    "arith": "Arith/IR/ArithOps",
    "arm_neon": "ArmNeon/ArmNeon",
    "arm_sme": "ArmSME/IR/ArmSMEIntrinsicOps ArmSME/IR/ArmSMEOps",
    "arm_sve": "ArmSVE/IR/ArmSVE",
    "async": "Async/IR/AsyncOps",
    "bufferization": "Bufferization/IR/BufferizationOps",
    "builtin": "../IR/BuiltinOps",
    "cf": "ControlFlow/IR/ControlFlowOps",
    "complex": "Complex/IR/ComplexOps",
    "emitc": "EmitC/IR/EmitC",
    "func": "Func/IR/FuncOps",
    "gpu": "GPU/IR/GPUOps",
    "index": "Index/IR/IndexOps",
    "irdl": "IRDL/IR/IRDLOps",
    "linalg": "Linalg/IR/LinalgDoc",
    "llvm": "LLVMIR/LLVMIntrinsicOps LLVMIR/LLVMOps",
    "math": "Math/IR/MathOps",
    "memref": "MemRef/IR/MemRefOps",
    "ml_program": "MLProgram/IR/MLProgramOps",
    "mpi": "MPI/IR/MPIOps",
    "nvgpu": "NVGPU/IR/NVGPUOps",
    "nvvm": "LLVMIR/NVVMOps",
    "omp": "OpenMP/OpenMPOps",
    "pdl": "PDL/IR/PDLOps",
    "pdl_interp": "PDLInterp/IR/PDLInterpOps",
    "ptr": "Ptr/IR/PtrOps",
    "quant": "Quant/IR/QuantOps",
    "rocdl": "LLVMIR/ROCDLOps",
    "scf": "SCF/IR/SCFOps",
    "shape": "Shape/IR/ShapeOps",
    "shard": "Shard/IR/ShardOps",
    "smt": "SMT/IR/SMT",
    "sparse_tensor": "SparseTensor/IR/SparseTensorOps",
    "spirv": "SPIRV/IR/SPIRVOps",
    "tensor": "Tensor/IR/TensorOps",
    "tosa": "Tosa/IR/TosaOps",
    "transform": f"Transform/IR/TransformOps Linalg/TransformOps/LinalgMatchOps {_TRANSFORM_OPS} {_TRANSFORM_EXTENSIONS}",
    "ub": "UB/IR/UBOps",
    "vcix": "LLVMIR/VCIXOps",
    "vector": "Vector/IR/VectorOps",
    "wasmssa": "WasmSSA/IR/WasmSSAOps",
    "x86vector": "X86Vector/X86Vector",
    "xegpu": "XeGPU/IR/XeGPUOps",
    "xevm": "LLVMIR/XeVMOps",
}


def job(name: str, headers: Path) -> tuple[list[Path], list[Path]]:
    """A dialect's input files and include folders."""
    inputs = [headers / "mlir/Dialect" / f"{file}.td" for file in FILES[name].split()]
    return inputs, [headers, *dict.fromkeys(path.parent for path in inputs)]

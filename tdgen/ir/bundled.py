"""The bundled packages, each imported on first use.

Type checkers know them only by their folder in the source.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from generated import affine as affine
    from generated import amdgpu as amdgpu
    from generated import amdgpu_patterns as amdgpu_patterns
    from generated import arith as arith
    from generated import bufferization as bufferization
    from generated import cf as cf
    from generated import complex as complex
    from generated import conversion_passes as conversion_passes
    from generated import dlti as dlti
    from generated import func as func
    from generated import gpu as gpu
    from generated import index as index
    from generated import linalg as linalg
    from generated import llvm as llvm
    from generated import lowering_patterns as lowering_patterns
    from generated import math as math
    from generated import memref as memref
    from generated import passes as passes
    from generated import rocdl as rocdl
    from generated import scf as scf
    from generated import tensor as tensor
    from generated import ub as ub
    from generated import vector as vector
else:

    def __getattr__(name):
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"tdgen.dialects.{name}")

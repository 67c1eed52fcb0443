"""Translation to LLVM IR text. docs/lowering.md describes what is public."""

from tdgen.target.llvm_ir.lowering import Lowering
from tdgen.target.llvm_ir.module import translate
from tdgen.target.llvm_ir.values import Value

__all__ = ["Lowering", "Value", "translate"]

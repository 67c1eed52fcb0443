"""Translation to LLVM IR text. docs/lowering.md describes what is public."""

from tdgen.opt.llvm_ir.lowering import Lowering
from tdgen.opt.llvm_ir.module import translate
from tdgen.opt.llvm_ir.values import Value

__all__ = ["Lowering", "Value", "translate"]

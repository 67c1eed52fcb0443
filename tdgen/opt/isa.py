"""Machine code from a module or from LLVM IR."""

from tdgen.opt.targets import compile_ir, compile_module

__all__ = ["compile_ir", "compile_module"]

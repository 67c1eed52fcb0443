"""A released name of `tdgen.target.llvm_ir`."""

from tdgen.target.llvm_ir import Lowering, Value, translate

__all__ = ["Lowering", "Value", "translate"]

"""A released name of `tdgen.target.isa`."""

from tdgen.target.isa import compile_ir, compile_module

__all__ = ["compile_ir", "compile_module"]

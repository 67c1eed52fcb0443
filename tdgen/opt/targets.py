"""What `-t` writes, when that is not MLIR."""

from argparse import Namespace

from xdsl.dialects.builtin import ModuleOp

from tdgen.conversions.passes import LowerToLLVM
from tdgen.diagnostics import error
from tdgen.ir.context import LayeredContext


def compile_for(module: ModuleOp, context: LayeredContext, options: Namespace) -> bytes:
    LowerToLLVM(chipset=(options.mcpu or "").partition(":")[0]).apply(context, module)
    if options.target == "llvm":
        from tdgen.target.llvm_ir import translate

        return translate(module, context).encode()
    if not options.mcpu:
        raise error(f"-t {options.target} needs --mcpu, such as --mcpu gfx1250")
    from tdgen.target.isa import compile_module

    return compile_module(module, options.mcpu, options.target, context)

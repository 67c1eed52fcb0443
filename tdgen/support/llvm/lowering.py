"""Which ops the writer of LLVM IR serves without a row, so that they are no gaps."""

from typing import Any

from tdgen import runtime as rt
from tdgen.hooks import Hooks

hooks = Hooks()

_WRITTEN = """
    add addrspacecast alloca and ashr atomicrmw bitcast blockaddress blocktag br call
    call_intrinsic cmpxchg comdat cond_br dso_local_equivalent extractelement
    extractvalue fadd fcmp fdiv fence fmul fneg fpext fptosi fptoui fptrunc freeze frem
    fsub getelementptr icmp indirectbr inline_asm insertelement insertvalue
    intr.experimental.constrained.fpext intr.experimental.constrained.fptrunc
    intr.experimental.constrained.sitofp intr.experimental.constrained.uitofp
    intr.experimental.noalias.scope.decl intr.masked.gather intr.masked.load
    intr.masked.scatter intr.masked.store intr.matrix.column.major.load
    intr.matrix.column.major.store intr.matrix.multiply intr.matrix.transpose inttoptr
    invoke landingpad linker_options load lshr mlir.addressof mlir.constant
    mlir.global_ctors mlir.global_dtors mlir.ifunc mlir.none mlir.poison mlir.undef
    mlir.zero module_flags mul or ptrtoint resume return sdiv select sext shl
    shufflevector sitofp srem store sub switch trunc udiv uitofp unreachable urem va_arg
    xor zext
"""


@hooks.lowering(*(f"llvm.{mnemonic}" for mnemonic in _WRITTEN.split()))
def write(op: rt.Op, out: Any) -> Any:
    # Reading and printing should not wait for the writer to load.
    from tdgen.target.llvm_ir.instructions import BUILT_IN

    return BUILT_IN[op.name](op, out)

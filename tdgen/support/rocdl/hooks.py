"""The hooks of the `rocdl` dialect: what MLIR writes in C++ for it."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.utils.exceptions import VerifyException

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.support.rocdl import builders, lowering

hooks = Hooks(builders.hooks, lowering.hooks)

_BUFFER_OPS = [
    f"rocdl.raw.buffer.{name}"
    for name in (
        "load",
        "store",
        "atomic.fadd",
        "atomic.fmax",
        "atomic.smax",
        "atomic.umin",
    )
]


@hooks.parser(*_BUFFER_OPS)
def parse_buffer_op(p: rt.OpParser[Any]) -> None:
    """`%vdata, %rsrc, %offset, %soffset, %aux : type`, where a load has no `%vdata`."""
    p.all("operand")
    p.literal(":")
    p.type("vdata" if "vdata" in p.layout.members else "res")
    p.set_type("rsrc", mlir.vector_type(4, builtin.i32))
    for name in ("offset", "soffset", "aux"):
        p.set_type(name, builtin.i32)


@hooks.printer(*_BUFFER_OPS)
def print_buffer_op(p: rt.OpPrinter) -> None:
    # MLIR's own printer drops attributes and other types without a word.
    implied = (mlir.vector_type(4, builtin.i32), *[builtin.i32] * 3)
    if p.op.attributes or tuple(p.op.operand_types[-4:]) != implied:
        p.generic()
        return
    p.text(" ")
    p.all("operand")
    p.text(" : ")
    p.type("vdata" if "vdata" in p.op.layout.members else "res")


@hooks.verifier("#rocdl.target")
def verify_target(target: rt.Definition) -> None:
    values = target.values
    if not 0 <= values["O"] <= 3:
        raise VerifyException(
            "The optimization level must be a number between 0 and 3."
        )
    for name in ("triple", "chip"):
        if not values[name]:
            raise VerifyException(f"The target {name} cannot be empty.")
    if values["abi"] not in ("400", "500", "600"):
        raise VerifyException("Invalid ABI version, it must be `400`, `500` or '600'.")
    if not all(isinstance(file, builtin.StringAttr) for file in values["link"] or ()):
        raise VerifyException("All the elements in the `link` array must be strings.")


@hooks.attribute_verifier("rocdl")
def verify_attribute(op: rt.Operation, name: str, _value: rt.Attribute) -> None:
    if name == "rocdl.kernel" and op.name != "llvm.func":
        raise rt.OpError(op, f"'{name}' attribute attached to unexpected op")

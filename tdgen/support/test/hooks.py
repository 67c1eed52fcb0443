"""The verifiers of the ops that ask for bounds."""

from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.ops.base import Op
from tdgen.support.affine.operands import input_count

hooks = Hooks()


@hooks.verifier("test.reify_bound")
def verify_reify_bound(op: Op) -> None:
    type_, given = op.field("var").type, op.properties
    if mlir.is_shaped(type_):
        if "dim" not in given:
            raise op.op_error("expected 'dim' attribute for shaped type variable")
    elif type_ != mlir.INDEX:
        raise op.op_error("expected index-typed variable or shape type variable")
    elif "dim" in given:
        raise op.op_error("unexpected 'dim' attribute for index variable")
    if "scalable" in given and "constant" in given:
        raise op.op_error("'scalable' and 'constant' are mutually exclusive")
    for name in ("vscale_min", "vscale_max"):
        if (name in given) != ("scalable" in given):
            raise op.op_error(f"expected '{name}' if and only if 'scalable'")


@hooks.verifier("test.compare")
def verify_compare(op: Op) -> None:
    maps = [op.field("lhs_map"), op.field("rhs_map")]
    if "compose" in op.properties and maps != [None, None]:
        raise op.op_error(
            "'compose' not supported when 'lhs_map' or 'rhs_map' is present"
        )
    wanted = sum(1 if m is None else input_count(m.data) for m in maps)
    if len(op.operands) != wanted:
        raise op.op_error(f"expected {wanted} operands, but got {len(op.operands)}")

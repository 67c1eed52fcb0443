"""The `memref` dialect: custom forms and properties that xDSL lacks."""

from xdsl.dialects import memref
from xdsl.dialects.builtin import IndexType, MemRefType, UnrankedMemRefType

from tdgen.opt.hosts import Repair
from tdgen.opt.hosts.builtin import verify_shape
from tdgen.opt.hosts.forms import CAST, Form, Signature
from tdgen.runtime.errors import OpError

_COPY = Signature("to", lambda inputs, _: inputs, lambda t: (t, ()), (2,))
_QUERY = Signature(",", lambda inputs, _: inputs, lambda t: (t, (IndexType(),)))
_ADDRESS = Signature("->", CAST.shown, CAST.implied, (2,))
_Address = memref.ExtractAlignedPointerAsIndexOp


def _verify_rank(op: memref.RankOp) -> None:
    """xDSL refuses an unranked operand, which is the op's purpose."""
    verify_shape(op, 0, ())
    operands = [
        isinstance(t, MemRefType | UnrankedMemRefType) for t in op.operand_types
    ]
    if operands != [True] or op.result_types != (IndexType(),):
        raise OpError(op, "requires one memref operand and one index result")


REPAIRS = {
    memref.CastOp: Form(memref.CastOp, CAST).repair(),
    memref.MemorySpaceCastOp: Form(memref.MemorySpaceCastOp, CAST).repair(),
    memref.CopyOp: Form(memref.CopyOp, _COPY).repair(),
    memref.RankOp: Form(memref.RankOp, _QUERY).repair(_verify_rank),
    _Address: Form(_Address, _ADDRESS, attributes_last=True).repair(),
    memref.LoadOp: Repair(extra_properties=("alignment",)),
    memref.StoreOp: Repair(extra_properties=("alignment",)),
    # xDSL would print the attributes where mlir-opt does not look for them.
    memref.DimOp: Repair(is_printable=lambda op: not op.attributes),
}

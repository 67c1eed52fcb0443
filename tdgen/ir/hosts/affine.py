"""The `affine` dialect. xDSL prints the wrong value for a symbol in a subscript."""

from xdsl.dialects import affine

from tdgen.ir.hosts import Repair

_ACCESSES = (affine.LoadOp, affine.StoreOp, affine.VectorLoadOp, affine.VectorStoreOp)

REPAIRS = dict.fromkeys(
    _ACCESSES, Repair(is_printable=lambda op: not op.map.data.num_symbols)
)

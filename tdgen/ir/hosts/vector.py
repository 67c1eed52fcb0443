"""The `vector` dialect: properties that xDSL lacks."""

from xdsl.dialects import vector

from tdgen.ir.hosts import Repair

_ACCESSES = (vector.LoadOp, vector.StoreOp, vector.MaskedLoadOp, vector.MaskedStoreOp)

REPAIRS = dict.fromkeys(_ACCESSES, Repair(extra_properties=("alignment",)))

// Casts between memory spaces, and the ops that can look through them.

#ifndef MLIR_INTERFACES_MEMOPINTERFACES_TD
#define MLIR_INTERFACES_MEMOPINTERFACES_TD

include "mlir/IR/OpBase.td"

def MemorySpaceCastConsumerOpInterface : _OpInterface;
def MemorySpaceCastOpInterface : _OpInterface, _Verified;

#endif

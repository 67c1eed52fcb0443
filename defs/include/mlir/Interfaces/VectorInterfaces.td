// Ops on vectors that can be split up, and those that move vectors to or from memory.

#ifndef MLIR_INTERFACES_VECTORINTERFACES
#define MLIR_INTERFACES_VECTORINTERFACES

include "mlir/IR/OpBase.td"

def VectorUnrollOpInterface : _OpInterface;
def VectorTransferOpInterface : _OpInterface;

#endif

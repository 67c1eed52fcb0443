// Calls, and the ops that they call.

#ifndef MLIR_INTERFACES_CALLINTERFACES
#define MLIR_INTERFACES_CALLINTERFACES

include "mlir/IR/OpBase.td"

def ArgAndResultAttrsOpInterface : _OpInterface;
def CallOpInterface : _OpInterface<[ArgAndResultAttrsOpInterface]>;
def CallableOpInterface : _OpInterface<[ArgAndResultAttrsOpInterface]>;

#endif

// Ops whose tensor results each start as a copy of an operand.

#ifndef MLIR_DESTINATIONSTYLEOPINTERFACE
#define MLIR_DESTINATIONSTYLEOPINTERFACE

include "mlir/IR/OpBase.td"

def DestinationStyleOpInterface : _OpInterface, _Verified {
  let verifyWithRegions = 1;
}

#endif

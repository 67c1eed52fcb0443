// Ops that repeat a region.

#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE
#define MLIR_INTERFACES_LOOPLIKEINTERFACE

include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : _OpInterface, _Verified { let verifyWithRegions = 1; }
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif

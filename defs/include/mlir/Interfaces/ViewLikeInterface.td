// Ops whose result is another view of an operand's memory.

#ifndef MLIR_INTERFACES_VIEWLIKEINTERFACE
#define MLIR_INTERFACES_VIEWLIKEINTERFACE

include "mlir/IR/OpBase.td"

def ViewLikeOpInterface : _OpInterface;
def OffsetSizeAndStrideOpInterface : _OpInterface, _Verified;

// No two results of the op alias.
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

#endif

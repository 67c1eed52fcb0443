// The terminator that gathers a parallel loop's results, and the ops inside it.

#ifndef MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
#define MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE

include "mlir/IR/OpBase.td"

def InParallelOpInterface : _OpInterface, _Verified;
def ParallelCombiningOpInterface : _OpInterface;

#endif

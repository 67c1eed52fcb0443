// Ops on tensors that MLIR can rewrite to work on buffers.

#ifndef BUFFERIZABLE_OP_INTERFACE
#define BUFFERIZABLE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization" in
  def BufferizableOpInterface : _OpInterface;

#endif

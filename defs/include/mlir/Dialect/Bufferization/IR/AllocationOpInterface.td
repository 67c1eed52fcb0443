// Allocations that know which op frees or copies their buffer.

#ifndef ALLOCATION_OP_INTERFACE
#define ALLOCATION_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization" in
  def AllocationOpInterface : _OpInterface;

#endif

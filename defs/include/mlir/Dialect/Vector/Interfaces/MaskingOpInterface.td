// Ops that apply a mask to the op in their region.

#ifndef MLIR_DIALECT_VECTOR_INTERFACES_MASKINGOPINTERFACE_TD
#define MLIR_DIALECT_VECTOR_INTERFACES_MASKINGOPINTERFACE_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::vector" in
  def MaskingOpInterface : _OpInterface;

#endif

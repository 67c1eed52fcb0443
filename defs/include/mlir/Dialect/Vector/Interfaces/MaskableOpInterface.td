// Ops that `vector.mask` may hold.

#ifndef MLIR_DIALECT_VECTOR_INTERFACES_MASKABLEOPINTERFACE_TD
#define MLIR_DIALECT_VECTOR_INTERFACES_MASKABLEOPINTERFACE_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::vector" in
  def MaskableOpInterface : _OpInterface;

#endif

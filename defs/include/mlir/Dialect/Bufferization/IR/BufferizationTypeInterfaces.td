// The types that bufferization starts from and ends with: tensors, memrefs and their kin.

#ifndef BUFFERIZATION_TYPE_INTERFACES
#define BUFFERIZATION_TYPE_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization" in {
  def Bufferization_TensorLikeTypeInterface : TypeInterface<"TensorLikeType">;
  def Bufferization_BufferLikeTypeInterface : TypeInterface<"BufferLikeType">;
}

#endif

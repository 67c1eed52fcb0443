// Ops that carry LLVM's flags and metadata.

#ifndef LLVMIR_INTERFACES
#define LLVMIR_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::LLVM" in {
  def AccessGroupOpInterface : _OpInterface, _Verified;
  def AliasAnalysisOpInterface : _OpInterface, _Verified;
  def FastmathFlagsInterface : _OpInterface;
  def IntegerOverflowFlagsInterface : _OpInterface;
  def LLVM_PointerElementTypeInterface : _TypeInterface<[], "PointerElementTypeInterface">;
}

#endif

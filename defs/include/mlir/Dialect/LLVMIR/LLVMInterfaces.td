// Ops that carry LLVM's flags and metadata, and the families of its attributes.

#ifndef LLVMIR_INTERFACES
#define LLVMIR_INTERFACES

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

let cppNamespace = "::mlir::LLVM" in {
  def AccessGroupOpInterface : _OpInterface, _Verified;
  def AliasAnalysisOpInterface : _OpInterface, _Verified;
  def DereferenceableOpInterface : _OpInterface, _Verified;
  def DisjointFlagInterface : _OpInterface;
  def ExactFlagInterface : _OpInterface;
  def FPExceptionBehaviorOpInterface : _OpInterface;
  def FastmathFlagsInterface : _OpInterface;
  def IntegerOverflowFlagsInterface : _OpInterface;
  def NonNegFlagInterface : _OpInterface;
  def RoundingModeOpInterface : _OpInterface;
  def LLVM_PointerElementTypeInterface : _TypeInterface<[], "PointerElementTypeInterface">;
  def LLVM_DIRecursiveTypeAttrInterface : _AttrInterface<[], "DIRecursiveTypeAttrInterface">;
  def LLVM_LLVMAddrSpaceAttrInterface : _AttrInterface<[], "LLVMAddrSpaceAttrInterface">;
  def LLVM_TargetAttrInterface : _AttrInterface<[DLTIQueryInterface], "TargetAttrInterface">;
}

#endif

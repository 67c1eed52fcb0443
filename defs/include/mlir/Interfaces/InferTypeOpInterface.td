// Ops whose result types follow from their operands and attributes.

#ifndef MLIR_INFERTYPEOPINTERFACE
#define MLIR_INFERTYPEOPINTERFACE

include "mlir/IR/OpBase.td"

def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;

def InferTypeOpInterface : _OpInterface, _Verified;
def InferShapedTypeOpInterface : _OpInterface;
def ReifyRankedShapedTypeOpInterface : _OpInterface;

// The op decides for itself which result types are as good as the inferred ones.
defvar _comparesResults = "static bool isCompatibleReturnTypes(TypeRange, TypeRange);";

class InferTypeOpAdaptorBase<code additionalDecls = "">
    : TraitList<[InferTypeOpInterface,
                 NativeOpTrait<"InferTypeOpAdaptor", [], additionalDecls>]>;
def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible : InferTypeOpAdaptorBase<_comparesResults>;

// Each pair differs only in the C++ methods that it declares.
foreach suffix = ["", "WithReify"] in {
  def "InferTensorType" # suffix : TraitList<[
      InferTypeOpInterface, InferShapedTypeOpInterface, NativeOpTrait<"InferTensorType">]>;
  def "InferShapedTypeOpAdaptor" # suffix
      : TraitList<[InferShapedTypeOpInterface, NativeOpTrait<"InferShapedTypeOpAdaptor">]>;
  def "InferTensorTypeAdaptor" # suffix : TraitList<[
      InferTypeOpInterface, !cast<Trait>("InferShapedTypeOpAdaptor"),
      NativeOpTrait<"InferTensorType">]>;
}

#endif

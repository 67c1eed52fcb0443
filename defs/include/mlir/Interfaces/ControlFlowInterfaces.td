// Ops that pass control to blocks or regions.

#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES

include "mlir/IR/OpBase.td"

def BranchOpInterface : _OpInterface, _Verified;
def WeightedBranchOpInterface : _OpInterface, _Verified;
def RegionBranchOpInterface : _OpInterface, _Verified { let verifyWithRegions = 1; }
def WeightedRegionBranchOpInterface : _OpInterface, _Verified;
def RegionBranchTerminatorOpInterface : _OpInterface, _Verified;
def SelectLikeOpInterface : _OpInterface;

def ReturnLike : TraitList<[RegionBranchTerminatorOpInterface, NativeOpTrait<"ReturnLike">]>;

#endif

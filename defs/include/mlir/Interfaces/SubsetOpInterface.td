// Ops that read or replace a part of a tensor.

#ifndef SUBSET_OP_INTERFACE
#define SUBSET_OP_INTERFACE

include "mlir/IR/OpBase.td"

def SubsetOpInterface : _OpInterface, _Verified;
def SubsetExtractionOpInterface : _OpInterface<[SubsetOpInterface]>, _Verified;
def SubsetInsertionOpInterface : _OpInterface<[SubsetOpInterface]>;

#endif

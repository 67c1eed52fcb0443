// What MLIR's mem2reg and SROA passes ask of allocations and their users.

#ifndef MLIR_INTERFACES_MEMORYSLOTINTERFACES
#define MLIR_INTERFACES_MEMORYSLOTINTERFACES

include "mlir/IR/OpBase.td"

def PromotableAllocationOpInterface : _OpInterface;
def PromotableMemOpInterface : _OpInterface;
def PromotableOpInterface : _OpInterface;
def DestructurableAllocationOpInterface : _OpInterface;
def DestructurableAccessorOpInterface : _OpInterface;
def SafeMemorySlotAccessOpInterface : _OpInterface;
def DestructurableTypeInterface : _TypeInterface;

#endif

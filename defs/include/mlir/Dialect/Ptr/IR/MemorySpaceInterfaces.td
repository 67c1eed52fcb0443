// Attributes that say where a pointer points.

#ifndef PTR_MEMORYSPACEINTERFACES
#define PTR_MEMORYSPACEINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::ptr" in
def MemorySpaceAttrInterface : _AttrInterface;

#endif

// Data layouts: the attributes that state one, and the ops and types that have one.

#ifndef MLIR_DATALAYOUTINTERFACES
#define MLIR_DATALAYOUTINTERFACES

include "mlir/IR/OpBase.td"

def DLTIQueryInterface : _AttrInterface;
def DataLayoutEntryInterface : _AttrInterface;
def DataLayoutSpecInterface : _AttrInterface<[DLTIQueryInterface]>;
def TargetDeviceSpecInterface : _AttrInterface<[DLTIQueryInterface]>;
def TargetSystemSpecInterface : _AttrInterface<[DLTIQueryInterface]>;
def DataLayoutOpInterface : _OpInterface, _Verified;
def DataLayoutTypeInterface : _TypeInterface;

#endif

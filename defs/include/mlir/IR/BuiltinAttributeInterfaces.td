// Attributes that have a type, hold elements, or lay out a memref.

#ifndef MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_
#define MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_

include "mlir/IR/OpBase.td"

def TypedAttrInterface : _AttrInterface<[], "TypedAttr">;
def ElementsAttrInterface : _AttrInterface<[TypedAttrInterface], "ElementsAttr">;
def BlobAttrInterface : _AttrInterface<[], "BlobAttr">;
def MemRefLayoutAttrInterface : _AttrInterface;

#endif

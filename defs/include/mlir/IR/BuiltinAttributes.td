// A builtin attribute that dialects name by its definition, not by a constraint.

#ifndef BUILTIN_ATTRIBUTES
#define BUILTIN_ATTRIBUTES

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"

def Builtin_StringAttr : _Stored<"StringAttr", "An Attribute containing a string">;

#endif

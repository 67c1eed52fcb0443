// What a type may say about itself to the builtin types.

#ifndef MLIR_IR_BUILTINTYPEINTERFACES_TD_
#define MLIR_IR_BUILTINTYPEINTERFACES_TD_

include "mlir/IR/OpBase.td"

def VectorElementTypeInterface : _TypeInterface;
def MemRefElementTypeInterface : _TypeInterface;
def PtrLikeTypeInterface : _TypeInterface;
def FloatTypeInterface : _TypeInterface<[VectorElementTypeInterface], "FloatType">;
def ShapedTypeInterface : _TypeInterface<[], "ShapedType">;

#endif

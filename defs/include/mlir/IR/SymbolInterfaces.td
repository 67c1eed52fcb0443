// Ops that define, hold or use symbols.

#ifndef MLIR_IR_SYMBOLINTERFACES
#define MLIR_IR_SYMBOLINTERFACES

include "mlir/IR/OpBase.td"

def Symbol : _OpInterface<[], "SymbolOpInterface">, _Verified;
def SymbolTable : NativeOpTrait<"SymbolTable">;
def SymbolUserOpInterface : _OpInterface;
def SymbolUserAttrInterface : _AttrInterface;

#endif

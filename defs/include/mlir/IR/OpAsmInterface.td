// Hints to the printer: value names, aliases and a region's default dialect.

#ifndef MLIR_IR_OPASMINTERFACE_TD
#define MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/OpBase.td"

def OpAsmOpInterface : _OpInterface;
def OpAsmTypeInterface : _TypeInterface;
def OpAsmAttrInterface : _AttrInterface;

#endif

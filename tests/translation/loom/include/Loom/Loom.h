#ifndef LOOM_LOOM_H
#define LOOM_LOOM_H

#include "Loom/Sums.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

namespace loom {
mlir::LogicalResult verifyWeight(mlir::Operation *op);

template <typename Op>
class EvenOperands : public mlir::OpTrait::TraitBase<Op, EvenOperands> {
public:
  static mlir::LogicalResult verifyTrait(mlir::Operation *op) {
    if (op->getNumOperands() % 2)
      return op->emitOpError("needs pairs, but has ") << op->getNumOperands() << " operands";
    return mlir::success();
  }
};
} // namespace loom

#include "dialect-decls.inc"
#include "enum-decls.inc"
#include "op-interface-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"

#endif

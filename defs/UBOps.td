// The ub dialect. Names, arguments and syntax are those of MLIR 22.

#ifndef UB_OPS
#define UB_OPS

include "mlir/Dialect/UB/IR/UBOpsInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let cppNamespace = "::mlir::ub";
  let summary = "Values and places that a correct program never relies on";
  let hasConstantMaterializer = 1;
}

def PoisonAttr : AttrDef<UB_Dialect, "Poison", [PoisonAttrInterface]> {
  let summary = "A value that is poison throughout";
  let mnemonic = "poison";
}

def PoisonOp : Op<UB_Dialect, "poison", [ConstantLike, Pure]> {
  let summary = "A value that spoils whatever is computed from it";
  let arguments = (ins DefaultValuedAttr<PoisonAttrInterface, "{}">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
  let hasFolder = 1;
}

def UnreachableOp : Op<UB_Dialect, "unreachable", [Terminator]> {
  let summary = "End a block that never runs";
  let assemblyFormat = "attr-dict";
}

#endif

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Dye_Dialect : Dialect {
  let name = "dye";
  let cppNamespace = "::dye";
  let useDefaultTypePrinterParser = 1;
}

def Dye_Cloth : TypeDef<Dye_Dialect, "Cloth"> {
  let mnemonic = "cloth";
  let summary = "cloth";
  let parameters = (ins "int64_t":$length, "int64_t":$width);
  let hasCustomAssemblyFormat = 1;
}

def Dye_DipOp : Op<Dye_Dialect, "dip", [Pure, AllTypesMatch<["cloth", "dyed"]>]> {
  let summary = "Leave a cloth in a vat";
  let arguments = (ins Dye_Cloth:$cloth, StrAttr:$colour, I32Attr:$minutes);
  let results = (outs Dye_Cloth:$dyed);
  let assemblyFormat = [{
    $cloth `in` $colour `for` custom<Time>($minutes) attr-dict `:` qualified(type($cloth))
  }];
  let extraClassDeclaration = [{ bool isOvernight(); }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Dye_SewOp : Op<Dye_Dialect, "sew", [Pure]> {
  let summary = "Join two cloths end to end";
  let arguments = (ins Dye_Cloth:$first, Dye_Cloth:$second);
  let results = (outs Dye_Cloth:$joined);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

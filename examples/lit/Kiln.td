include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Kiln_Dialect : Dialect {
  let name = "kiln";
}

def Kiln_GlazeAttr : AttrDef<Kiln_Dialect, "Glaze"> {
  let mnemonic = "glaze";
  let parameters = (ins "int64_t":$coats);
  let assemblyFormat = "`<` struct(params) `>`";
  let genMnemonicAlias = 1;
}

def Kiln_DipOp : Op<Kiln_Dialect, "dip", [Pure]> {
  let summary = "The weight of a pot once it is glazed";
  let arguments = (ins F32:$weight, Kiln_GlazeAttr:$glaze);
  let results = (outs F32:$glazed);
  let assemblyFormat = "$weight `in` $glaze attr-dict";
}

include "mlir/IR/OpBase.td"

def Kiln_Dialect : Dialect {
  let name = "kiln";
  let summary = "Firing schedules";
}

def Kiln_HoldOp : Op<Kiln_Dialect, "hold"> {
  let summary = "Keep the temperature steady";
  let arguments = (ins I32Attr:$minutes);
  let assemblyFormat = "$minutes attr-dict";
}

include "mlir/IR/OpBase.td"

def Vat_Dialect : Dialect {
  let name = "vat";
  let summary = "Dyeing cloth";
}

class Vat_Op<string mnemonic> : Op<Vat_Dialect, mnemonic> {
  let arguments = (ins I32Attr:$minutes);
  let assemblyFormat = "$minutes attr-dict";
}

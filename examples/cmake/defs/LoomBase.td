include "mlir/IR/OpBase.td"

def Loom_Dialect : Dialect {
  let name = "loom";
  let summary = "Weaving patterns";
}

class Loom_Op<string mnemonic> : Op<Loom_Dialect, mnemonic> {
  let arguments = (ins I32Attr:$threads);
  let assemblyFormat = "$threads attr-dict";
}

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Kiln_Dialect : Dialect {
  let name = "kiln";
  let cppNamespace = "::kiln";
}

class Kiln_Op<string mnemonic, list<Trait> traits = []>
    : Op<Kiln_Dialect, mnemonic, traits>;

def Kiln_Clay : I32EnumAttr<"Clay", "kind of clay", [
    I32EnumAttrCase<"Stoneware", 0, "stoneware">,
    I32EnumAttrCase<"Porcelain", 1, "porcelain">]> {
  let cppNamespace = "::kiln";
}

def Kiln_Pot : TypeDef<Kiln_Dialect, "Pot"> {
  let mnemonic = "pot";
  let summary = "pot";
  let parameters = (ins "unsigned":$litres);
  let assemblyFormat = "`<` $litres `>`";
}

def Kiln_ThrowOp : Kiln_Op<"throw", [Pure]> {
  let summary = "Shape a pot";
  let arguments = (ins Kiln_Clay:$clay);
  let results = (outs Kiln_Pot:$pot);
  let assemblyFormat = "$clay attr-dict `:` type($pot)";
}

def Kiln_FireOp : Kiln_Op<"fire", [NoTerminator, SingleBlock]> {
  let summary = "Hold the kiln at a heat while the body runs";
  let arguments = (ins I32Attr:$celsius);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "`at` custom<Heat>($celsius) $body attr-dict";
  let hasVerifier = 1;
}

def Kiln_LoadOp : Kiln_Op<"load", [HasParent<"FireOp">]> {
  let summary = "Put a pot into the kiln";
  let arguments = (ins Kiln_Pot:$pot, DefaultValuedAttr<I32Attr, "1">:$shelf);
  let assemblyFormat = "$pot (`on` $shelf^)? attr-dict `:` type($pot)";
}

include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

// The class of this dialect is written by hand, under another name.
def Mill_Dialect : Dialect {
  let name = "mill";
  let cppNamespace = "::mill";
}
class Mill_Op<string name, list<Trait> traits = []> : Op<Mill_Dialect, name, traits>;

def Grain : Type<CPred<"::llvm::isa<::mill::GrainType>($_self)">, "grain", "::mill::GrainType">;

def GrindOp : Mill_Op<"grind"> {
  let results = (outs Grain:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def LabelOp : Mill_Op<"label"> {
  let arguments = (ins StrAttr:$name, AnyAttr:$value);
  let assemblyFormat = "$name `:` $value attr-dict";
  let hasVerifier = 1;
}

def SackOp : Mill_Op<"sack"> {
  let arguments = (ins I32Attr:$weight);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def SiftOp : Mill_Op<"sift", [SingleBlock]> {
  let regions = (region MaxSizedRegion<1>:$body);
  let assemblyFormat = "attr-dict (`through` $body^)?";
}

def WeighOp : Mill_Op<"weigh"> {
  let arguments = (ins AnyType:$load);
  let hasVerifier = 1;
}

def BlendOp : Mill_Op<"blend"> {
  let arguments = (ins DenseI64ArrayAttr:$parts);
  let assemblyFormat = "$parts attr-dict";
  let hasVerifier = 1;
}

def SwapOp : Mill_Op<"swap"> {
  let arguments = (ins I8:$load);
  let assemblyFormat = "$load attr-dict";
  let hasVerifier = 1;
}

def TollAttr : AttrDef<Mill_Dialect, "Toll"> {
  let mnemonic = "toll";
  let parameters = (ins "const ::llvm::DenseMap<::mlir::StringAttr, int64_t> *":$rates);
  let hasCustomAssemblyFormat = 1;
}

def TagOp : Mill_Op<"tag"> {
  let arguments = (ins StrAttr:$text);
  let assemblyFormat = "custom<Tag>($text) attr-dict";
}

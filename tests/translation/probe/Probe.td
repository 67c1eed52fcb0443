// A dialect whose C++ leans on MLIR's own interfaces and dialects.
include "mlir/IR/OpBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/IR/TensorEncoding.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"

def Probe_Dialect : Dialect {
  let name = "probe";
  let cppNamespace = "::probe";
}
class Probe_Op<string mnemonic, list<Trait> traits = []> : Op<Probe_Dialect, mnemonic, traits>;

def Probe_AskOp : Probe_Op<"ask"> {
  let summary = "Fails with the answer to a question";
  let arguments = (ins StrAttr:$question, OptionalAttr<AnyAttr>:$about, Variadic<AnyType>:$values);
  let hasVerifier = 1;
}
def Probe_PickOp : Probe_Op<"pick"> {
  let arguments = (ins Variadic<Index>:$values, DenseI64ArrayAttr:$numbers, DenseBoolArrayAttr:$scalable);
  let hasCustomAssemblyFormat = 1;
}
def Probe_WidenOp : Probe_Op<"widen", [DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyInteger:$input);
  let results = (outs AnyInteger:$output);
}
def Probe_JumpOp : Probe_Op<"jump", [Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$passed);
  let successors = (successor AnySuccessor:$dest);
}
def Probe_WeaveOp : Probe_Op<"weave", [DestinationStyleOpInterface, IndexingMapOpInterface]> {
  let arguments = (ins AnyType:$input, AnyType:$init, AffineMapArrayAttr:$indexing_maps);
  let results = (outs Variadic<AnyType>:$woven);
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() { return getInitMutable(); }
    ::llvm::ArrayRef<int64_t> getShape(::mlir::OpOperand *use) {
      return ::llvm::cast<::mlir::ShapedType>(use->get().getType()).getShape();
    }
  }];
}
def Probe_OnceOp : Probe_Op<"once", [DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region AnyRegion:$body);
}
def Probe_RepeatOp : Probe_Op<"repeat", [
    DeclareOpInterfaceMethods<LoopLikeOpInterface, ["getInitsMutable", "getRegionIterArgs"]>]> {
  let arguments = (ins Variadic<AnyType>:$firsts);
  let regions = (region SizedRegion<1>:$body);
}
def Probe_YieldOp : Probe_Op<"yield", [Terminator, ReturnLike]> {
  let arguments = (ins Variadic<AnyType>:$values);
}

class Probe_Attr<string name, string spelled, Trait trait> : AttrDef<Probe_Dialect, name, [trait]> {
  let mnemonic = spelled;
}
def Probe_FlatAttr : Probe_Attr<"Flat", "flat", DeclareAttrInterfaceMethods<VerifiableTensorEncoding>>;
def Probe_HeapAttr : Probe_Attr<"Heap", "heap", DeclareAttrInterfaceMethods<MemRefLayoutAttrInterface, ["verifyLayout"]>>;
def Probe_OwnerAttr : Probe_Attr<"Owner", "owner", DeclareAttrInterfaceMethods<SymbolUserAttrInterface>> {
  let parameters = (ins "::mlir::FlatSymbolRefAttr":$who);
  let assemblyFormat = "`<` $who `>`";
}

// A dialect that keeps as much as it can in C++.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Loom_Dialect : Dialect {
  let name = "loom";
  let cppNamespace = "::loom";
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let extraClassDeclaration = [{
    ::mlir::Type parseType(::mlir::DialectAsmParser &parser) const override;
    void printType(::mlir::Type type, ::mlir::DialectAsmPrinter &printer) const override;
  }];
}

def Fibre : I32Enum<"Fibre", "a fibre", [
    I32EnumCase<"Wool", 0, "wool">, I32EnumCase<"Silk", 1, "silk">, I32EnumCase<"Flax", 4, "flax">]> {
  let cppNamespace = "::loom";
}

// Types

def Yarn : TypeDef<Loom_Dialect, "Yarn"> {
  let mnemonic = "yarn";
  let parameters = (ins EnumParameter<Fibre>:$fibre, "unsigned":$plies);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Cloth : TypeDef<Loom_Dialect, "Cloth"> {
  let mnemonic = "cloth";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$thread);
  let assemblyFormat = "`<` custom<Extent>($shape, $thread) `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    int64_t getRank() const { return getShape().size(); }
  }];
}

// The dialect spells it: !loom.spool12
def Spool : TypeDef<Loom_Dialect, "Spool"> {
  let typeName = "loom.spool";
  let parameters = (ins "unsigned":$turns);
}

// Attributes

def Stripes : AttrDef<Loom_Dialect, "Stripes"> {
  let mnemonic = "stripes";
  let parameters = (ins ArrayRefParameter<"int64_t">:$widths, "bool":$mirrored);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Span : AttrDef<Loom_Dialect, "Span"> {
  let mnemonic = "span";
  let parameters = (ins "int64_t":$low, "int64_t":$high);
  let assemblyFormat = "`<` $low `,` $high `>`";
  let skipDefaultBuilders = 1;
  let builders = [AttrBuilder<(ins "int64_t":$low, "int64_t":$high), [{
    return Base::get($_ctxt, std::min(low, high), std::max(low, high));
  }]>];
}

// Traits and interfaces

def EvenOperands : NativeOpTrait<"EvenOperands"> { let cppNamespace = "::loom"; }

def Weighed : OpInterface<"Weighed"> {
  let cppNamespace = "::loom";
  let methods = [
    InterfaceMethod<"In grams.", "int64_t", "getWeight", (ins), "", [{
      return 10 * $_op->getNumOperands();
    }]>
  ];
  let verify = [{ return ::loom::verifyWeight($_op); }];
}

// Ops

class Loom_Op<string name, list<Trait> traits = []> : Op<Loom_Dialect, name, traits>;

def SpinOp : Loom_Op<"spin", [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins I64Attr:$length, OptionalAttr<StrAttr>:$label);
  let results = (outs Yarn:$yarn);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def TwistOp : Loom_Op<"twist", [EvenOperands, Weighed, InferTypeOpAdaptor]> {
  let arguments = (ins Variadic<Yarn>:$strands);
  let results = (outs Yarn:$yarn);
  let assemblyFormat = "$strands attr-dict `:` type($strands)";
}

def WeaveOp : Loom_Op<"weave", [
    DeclareOpInterfaceMethods<Weighed, ["getWeight"]>, InferTypeOpAdaptorWithIsCompatible]> {
  let arguments = (ins Yarn:$warp, Stripes:$stripes, DefaultValuedAttr<I64Attr, "1">:$rows);
  let results = (outs Cloth:$cloth);
  let assemblyFormat = "$warp $stripes attr-dict `:` type($warp) `->` type($cloth)";
}

def FlipOp : Loom_Op<"flip", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Cloth:$cloth);
  let results = (outs Cloth:$flipped);
  let assemblyFormat = "$cloth attr-dict `:` type($cloth)";
}

def CutOp : Loom_Op<"cut"> {
  let arguments = (ins Cloth:$cloth, Variadic<Index>:$sizes, DenseI64ArrayAttr:$fixed);
  let results = (outs Cloth:$piece);
  let assemblyFormat = [{
    $cloth custom<Sizes>($sizes, $fixed) attr-dict `:` type($cloth)
    `` custom<UnlessSame>(ref(type($cloth)), type($piece))
  }];
  let hasVerifier = 1;
}

def PatternOp : Loom_Op<"pattern", [Symbol, IsolatedFromAbove,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect", "getAsmBlockArgumentNames"]>]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def KnotOp : Loom_Op<"knot", [Terminator, HasParent<"PatternOp">]> {
  let arguments = (ins Variadic<AnyType>:$ends);
  let assemblyFormat = "attr-dict ($ends^ `:` type($ends))?";
}

def RepeatOp : Loom_Op<"repeat", [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$pattern, Variadic<AnyType>:$inputs, OptionalAttr<Span>:$span);
  let assemblyFormat = "$pattern `(` $inputs `)` (`over` $span^)? attr-dict `:` `(` type($inputs) `)`";
}

// Its verifier always fails, with what a function of Sums.cpp makes of the numbers.
def SumOp : Loom_Op<"sum"> {
  let arguments = (ins StrAttr:$kind, DenseI64ArrayAttr:$numbers);
  let assemblyFormat = "$kind $numbers attr-dict";
  let hasVerifier = 1;
}

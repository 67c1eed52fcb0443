// A dialect whose package uses every runtime name and hook kind of format 1.
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

def Forge : Dialect {
  let name = "forge";
  let cppNamespace = "::forge";
  let hasOperationAttrVerify = 1;
}

// Enums, types and attributes

let cppNamespace = "::forge" in {
  def Metal : I32EnumAttr<"Metal", "a metal",
      [I32EnumAttrCase<"Iron", 0, "iron">, I32EnumAttrCase<"Tin", 1, "tin">]>;
  def Tools : I32BitEnumAttr<"Tools", "tools in hand",
      [I32BitEnumAttrCaseNone<"None", "bare">, I32BitEnumAttrCaseBit<"Tongs", 0, "tongs">,
       I32BitEnumAttrCaseBit<"Hammer", 1, "hammer">]> {
    let genSpecializedAttr = 0;
  }
}
def ToolsAttr : EnumAttr<Forge, Tools, "tools">;
def Weighty : TypeInterface<"Weighty"> { let cppNamespace = "::forge"; }

def Bar : TypeDef<Forge, "Bar", [Weighty, PredTypeTrait<"it is short", CPred<"$length < 100">>]> {
  let mnemonic = "bar";
  let parameters = (ins "unsigned":$length, AnyFloat:$stuff,
                        DefaultValuedParameter<"bool", "false">:$hot);
  let assemblyFormat = "`<` $length `of` $stuff (`,` $hot^)? `>`";
  let genVerifyDecl = 1;
}
def Mould : TypeDef<Forge, "Mould"> {
  let mnemonic = "mould";
  let parameters = (ins "int":$depth);
  let hasCustomAssemblyFormat = 1;
}
def Slag : TypeDef<Forge, "Slag"> {
  let mnemonic = "slag";
  let parameters = (ins "int":$grains);
  let hasCustomAssemblyFormat = 1;
}
def Recipe : AttrDef<Forge, "Recipe"> {
  let mnemonic = "recipe";
  let parameters = (ins StringRefParameter<>:$title, "double":$carbon,
                        OptionalParameter<"std::optional<int>">:$hours,
                        OptionalParameter<"::mlir::Attribute">:$note);
  let assemblyFormat = "`<` struct(params) `>`";
}
def Stamp : AttrDef<Forge, "Stamp"> {
  let mnemonic = "stamp";
  let parameters = (ins "int":$year, ArrayRefParameter<"int">:$marks);
  let assemblyFormat = "`<` params `>`";
}
def Grid : AttrDef<Forge, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` custom<DimensionList>($sizes) `>`";
}

class Forge_Op<string mnemonic, dag in_, dag out_, list<Trait> traits = [], string format = "">
    : Op<Forge, mnemonic, traits> {
  let arguments = in_;
  let results = out_;
  let assemblyFormat = !if(!empty(format), ?, format);
}

// Formats

def Forge_CastOp : Forge_Op<"cast",
    (ins Metal:$metal, DefaultValuedAttr<I32Attr, "7">:$heat, OptionalAttr<Recipe>:$recipe,
         UnitAttr:$quench, OptionalAttr<ToolsAttr>:$tools),
    (outs Bar:$bar), [ConstantLike, NoMemoryEffect],
    "$metal ($recipe^)? oilist(`at` $heat | `quench` $quench | `with` $tools) attr-dict `:` type($bar)">;
def Forge_WeldOp : Forge_Op<"weld", (ins AnyType:$left, AnyType:$right), (outs AnyType:$joint),
    [Pure, Commutative, SameOperandsAndResultType], "operands attr-dict `:` type($joint)"> {
  let hasCanonicalizer = 1;
}
def Forge_PackOp : Forge_Op<"pack",
    (ins Optional<I32>:$lid, Variadic<AnyType>:$items, VariadicOfVariadic<I32, "rowSizes">:$rows,
         DenseI32ArrayAttr:$rowSizes),
    (outs Optional<I1>:$full, Variadic<I32>:$spare),
    [AttrSizedOperandSegments, AttrSizedResultSegments],
    "(`lid` $lid^)? `[` $items `:` type($items) `]` $rows attr-dict `:` `(` type($full) `)` type($spare)">;
def Forge_MeltOp : Forge_Op<"melt", (ins Variadic<AnyType>:$scrap), (outs Variadic<AnyType>:$ingots), [],
    "operands attr-dict-with-keyword `:` functional-type(operands, results)">;
def Forge_SortOp : Forge_Op<"sort", (ins Variadic<AnyType>:$scrap, OptionalAttr<I32Attr>:$first,
                                         OptionalAttr<I32Attr>:$last), (outs), [],
    "operands `:` type(operands) (`by` `first` $first^)? (`by` `last` $last^)? attr-dict">;
def Forge_GaugeOp : Forge_Op<"gauge",
    (ins I64Prop:$size, StringProp:$label, OptionalProp<I32Prop>:$slack,
         IntArrayProp<I32Prop>:$steps, DefaultValuedProp<BoolProp, "false">:$fine,
         DenseI64ArrayAttr:$marks, TypeAttr:$unit, AnyAttr:$extra),
    (outs), [], "$size $label $marks $unit `,` qualified($extra) prop-dict attr-dict">;
def Forge_CutOp : Forge_Op<"cut", (ins AnyType:$stock, Variadic<Index>:$at, DenseI64ArrayAttr:$fixed),
    (outs AnyType:$piece), [DeclareOpInterfaceMethods<InferTypeOpInterface>],
    "$stock custom<DynamicIndexList>($at, $fixed) `:` type($stock) custom<Tag>(ref(type($stock)), ref($fixed), attr-dict)">;
def Forge_WeighOp : Forge_Op<"weigh", (ins Arg<AnyMemRef, "", [MemRead]>:$pan), (outs AnyType:$mass),
    [TypesMatchWith<"the mass is an element", "pan", "mass", "getElementTypeOrSelf($_self)">],
    "$pan prop-dict attr-dict custom<Scale>(ref(attr-dict), ref(prop-dict)) `:` type($pan)">;
def Forge_RingOp : Forge_Op<"ring", (ins I32:$bell, I32Attr:$times, OptionalAttr<StrAttr>:$tone),
    (outs I32:$echo), [NativeOpTrait<"Loud">]> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  string llvmBuilder = "ring the bell";
}

// Regions and successors

def Forge_DoneOp : Forge_Op<"done", (ins), (outs), [Terminator, ReturnLike, HasParent<"ShiftOp">], "attr-dict">;
let regions = (region SizedRegion<1>:$body) in {
  def Forge_ShiftOp : Forge_Op<"shift", (ins OptionalAttr<SymbolNameAttr>:$sym_name), (outs),
      [SingleBlockImplicitTerminator<"DoneOp">, Symbol, RecursiveMemoryEffects,
       RecursivelySpeculatable, NoRegionArguments], "($sym_name^)? $body attr-dict">;
  def Forge_ShopOp : Forge_Op<"shop", (ins SymbolNameAttr:$sym_name), (outs),
      [SingleBlock, NoTerminator, Symbol, SymbolTable, IsolatedFromAbove, HasOnlyGraphRegion],
      "$sym_name $body attr-dict">;
}
def Forge_BaysOp : Forge_Op<"bays", (ins), (outs), [NoTerminator, AlwaysSpeculatable], "regions attr-dict"> {
  let regions = (region VariadicRegion<AnyRegion>:$bays);
}
def Forge_HopOp : Forge_Op<"hop", (ins), (outs), [Terminator], "$first `or` $others attr-dict"> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
}

// Traits

class Forge_TraitOp<string mnemonic, list<Trait> traits>
    : Forge_Op<mnemonic, (ins Variadic<AnyType>:$from), (outs AnyType:$to), traits>;
def Forge_AlikeOp : Forge_TraitOp<"alike",
    [SameTypeOperands, SameOperandsShape, SameOperandsAndResultShape, SameOperandsElementType,
     SameOperandsAndResultElementType, SameOperandsAndResultRank, Elementwise,
     ResultsBroadcastableShape, NativeOpTrait<"OperandsAreFloatLike">, NativeOpTrait<"ResultsAreFloatLike">]>;
def Forge_BitsOp : Forge_TraitOp<"bits",
    [NativeOpTrait<"OperandsAreSignlessIntegerLike">, NativeOpTrait<"ResultsAreBoolLike">,
     NativeOpTrait<"ResultsAreSignlessIntegerLike">]>;

// Lowering

def Forge_FenceOp : LLVM_IntrOpBase<Forge, "fence", "amdgcn_s_sleep", [], [], [], 0,
    /*requiresAccessGroup=*/1, /*requiresAliasAnalysis=*/1, 0, 0, 0, [0], ["ticks"]> {
  let arguments = !con((ins I32Attr:$ticks), baseArgs);
}

class BitEncoding { bit log2 = 0; int shift = 0; int bias = 1; }
class BitField<string name_, int offset_> {
  string name = name_;
  int group = 0;
  int offset = offset_;
  int width = 4;
  BitEncoding encoding = BitEncoding<>;
}
class BitLayout;
def Hallmark : BitLayout {
  Dialect dialect = Forge;
  string name = "hallmark";
  int wordWidth = 32;
  list<int> groups = [1];
  list<BitField> fields = [BitField<"town", 0>, BitField<"maker", 4>];
}

// Translated C++. Each fact holds for the `forge.facts` in valid.mlir.

defvar facts = [
  "isa<ShapedType>($vec.getType()) && isa<FixedVectorType>($vec.getType()) && !isa<ScalableVectorType>($vec.getType())",
  "isa<TensorType>($ten.getType()) && isa<BaseMemRefType>($mem.getType()) && isa<PtrLikeTypeInterface>($mem.getType())",
  "isa<FloatType>($ten.getType().getElementType()) && isa<VectorElementTypeInterface>($_builder.getI8Type())",
  "$ten.getType().hasTrait<ValueSemantics>() && isa<Weighty>($bar.getType()) && isa<BarType>($bar.getType())",
  "$_builder.getI8Type().isInteger(8) && $_builder.getI8Type().isSignlessInteger() && $_builder.getI8Type().isIntOrIndex()",
  "$_builder.getI8Type().isSignlessIntOrIndex() && !$_builder.getI8Type().isSigned() && !$_builder.getI8Type().isUnsigned()",
  "$ten.getType().hasRank() && !$ten.getType().hasStaticShape() && $ten.getType().isDynamicDim(0) && $ten.getType().getRank() == 2",
  "$vec.getType().getNumElements() == 6 && $vec.getType().getElementTypeBitWidth() == 8 && !$vec.getType().allDimsScalable()",
  "$mem.getType().isStrided() && $mem.getType().getLayout().isIdentity() && $mem.getType().getMemorySpaceAsInt() == 3",
  "succeeded(verifyCompatibleShape($ten.getType(), RankedTensorType::get({5, 3}, $_builder.getF32Type())))",
  "$vec.getType().clone($_builder.getF32Type()) == VectorType::get({2, 3}, $_builder.getF32Type())",
  "$vec.getType().setDim(0, 4).getDimSize(0) == 4 && $vec.getType().dropDim(0).getRank() == 1",
  "$_builder.getI8Type().scaleElementBitwidth(2) == $_builder.getI16Type()",
  "getElementTypeOrSelf(getI1SameShape($vec.getType())).isInteger(1)",
  "$vec.getType().getTypeID() != $ten.getType().getTypeID() && std::equal_to<>()($vec.getType(), $vec.getType())",
  "getOperandTypes().size() == 5 && getNumResults() == 0",
  "cast<BarType>($bar.getType()).getLength() / 2 == 4 && -7 % 2 == -1",
  "LLVM::isCompatibleType($ptr.getType()) && LLVM::isCompatibleOuterType($ptr.getType()) && LLVM::isLoadableType($ptr.getType())",
  "LLVM::isCompatibleFloatingPointType($_builder.getF32Type()) && !LLVM::isCompatibleVectorType($vec.getType())",
  "!$ptr.getType().isOpaque() && $ptr.getType() == LLVM::LLVMPointerType::get($_ctxt, 1)",
  "is_sorted($list) && is_contained($list, 2) && !all_equal($list) && isPowerOf2_64($list.back())",
  "$list.drop_front().front() == 2 && $list.drop_back().size() == 2",
  "APInt(8, -1).getZExtValue() == 255 && getAnyAttr()",
  "isa<BoolAttr>($_builder.getBoolAttr(true)) && isa<TypedAttr>($_builder.getFloatAttr($_builder.getF32Type(), 1.5))",
  "!isa<LocationAttr>($_builder.getStringAttr(\"a\")) && !isa<DistinctAttr>($_builder.getI32ArrayAttr({1}))",
  "getListAttr() == $_builder.getDenseI64ArrayAttr({1, 2, 4}) && isa<FlatSymbolRefAttr>(getAnyAttr())",
  "isa<DenseIntElementsAttr>(DenseElementsAttr::get($vec.getType(), 1))",
  "!isa<DenseFPElementsAttr>(getAnyAttr()) && !isa<ElementsAttr>(getAnyAttr()) && !isa<MetalAttr>(getAnyAttr())",
  "isTempered($bar.getType())"];
def Forge_FactsOp : Forge_Op<"facts",
    (ins AnyType:$vec, AnyType:$mem, AnyType:$ten, AnyType:$bar, AnyType:$ptr,
         DenseI64ArrayAttr:$list, AnyAttr:$any),
    (outs), !foreach(index, !range(facts), PredOpTrait<"fact " # index # " holds", CPred<facts[index]>>)>;

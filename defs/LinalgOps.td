// The linalg dialect: loop nests over whole tensors and buffers.
//
// Op names, class names, arguments and syntax are those of MLIR 22, and so are the phrases
// that diagnostics quote.

#ifndef LINALG_OPS
#define LINALG_OPS

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let cppNamespace = "::mlir::linalg";
  let summary = "Linear algebra: loop nests over whole tensors and buffers";
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasConstantMaterializer = 1;
}

// ---- Enums

class Linalg_Enum<string name, list<string> cases, string phrase = "", int first = 0>
    : I32EnumAttr<name, phrase,
                  !foreach(i, !range(cases), I32EnumAttrCase<cases[i], !add(first, i)>)> {
  let cppNamespace = "::mlir::linalg";
  let genSpecializedAttr = 0;
}
class Linalg_EnumAttr<Linalg_Enum cases, string mnemonic>
    : EnumAttr<Linalg_Dialect, cases, mnemonic> {
  let assemblyFormat = "`<` $value `>`";
}

defvar unary = ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt",
                "rsqrt", "square", "tanh", "erf"];
defvar binary = ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed",
                 "max_unsigned", "min_unsigned", "powf"];
defvar ternary = ["select"];

def UnaryFn : Linalg_Enum<"UnaryFn", unary>;
def BinaryFn : Linalg_Enum<"BinaryFn", binary>;
def TernaryFn : Linalg_Enum<"TernaryFn", ternary>;
def TypeFn : Linalg_Enum<"TypeFn", ["cast_signed", "cast_unsigned"]>;
def ElementwiseKind : Linalg_Enum<"ElementwiseKind", unary # binary # ternary>;
def ElementwiseArityGroup
    : Linalg_Enum<"ElementwiseArityGroup", ["Unary", "Binary", "Ternary"], "", 1>;
def ElementwiseCaseLimits : Linalg_Enum<"ElementwiseCaseLimits", []> {
  let enumerants = [I32EnumAttrCase<"LastUnary", !size(unary)>,
                    I32EnumAttrCase<"LastBinary", !size(unary # binary)>,
                    I32EnumAttrCase<"LastTernary", !size(unary # binary # ternary)>];
}
let cppNamespace = "::mlir::utils" in
  def IteratorType : Linalg_Enum<"IteratorType", ["parallel", "reduction"], "Iterator type">;
// `F_m_r` makes tiles of m results with a filter of size r.
let genSpecializedAttr = 1 in
  def WinogradConv2DFmr : Linalg_Enum<"WinogradConv2DFmr", ["F_2_3", "F_4_3", "F_2_5"]>;

def ElementwiseKindAttr : Linalg_EnumAttr<ElementwiseKind, "elementwise_kind">;
def UnaryFnAttr : Linalg_EnumAttr<UnaryFn, "unary_fn">;
def BinaryFnAttr : Linalg_EnumAttr<BinaryFn, "binary_fn">;
def TernaryFnAttr : Linalg_EnumAttr<TernaryFn, "ternary_fn">;
def TypeFnAttr : Linalg_EnumAttr<TypeFn, "type_fn">;
def IteratorTypeEnum : Linalg_EnumAttr<IteratorType, "iterator_type">;

// ---- Interfaces

class Linalg_Interface<string name, list<Interface> bases = []> : OpInterface<name, bases> {
  let cppNamespace = "::mlir::linalg";
}
let verify = "/* A hook verifies this interface. */" in {
  let verifyWithRegions = 1 in {
    def LinalgStructuredInterface
        : Linalg_Interface<"LinalgOp", [DestinationStyleOpInterface, IndexingMapOpInterface]>;
    def LinalgContractionOpInterface : Linalg_Interface<"ContractionOpInterface">;
  }
  def LinalgConvolutionOpInterface : Linalg_Interface<"ConvolutionOpInterface">;
  def LinalgFillOpInterface : Linalg_Interface<"FillOpInterface">;
}
def LinalgRelayoutOpInterface : Linalg_Interface<"RelayoutOpInterface">;
def AggregatedOpInterface : Linalg_Interface<"AggregatedOpInterface">;
let cppNamespace = "::mlir" in def TilingInterface : Linalg_Interface<"TilingInterface">;

class Linalg_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<Linalg_Dialect, mnemonic, traits> {
  let summary = doc;
}

defvar NamesValues = OpAsmOpInterface;
defvar KnowsShape = ReifyRankedShapedTypeOpInterface;

// ---- Inside a loop nest

let hasVerifier = 1 in {
  def Linalg_YieldOp : Linalg_Op<"yield", "Gives the new element of each output",
                                 [Pure, ReturnLike, Terminator]> {
    let arguments = (ins Variadic<AnyType>:$values);
    let hasCustomAssemblyFormat = 1;
  }

  def Linalg_IndexOp : Linalg_Op<"index", "Gives the counter of one loop", [Pure]> {
    let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
    let results = (outs Index:$result);
    let assemblyFormat = "$dim attr-dict `:` type($result)";
    let hasFolder = 1;
  }
}

// ---- Loop nests

// The body runs once for each point of the loops, on one element of each operand. The hooks
// find these ops by this class, which is why it has MLIR's name.
class LinalgStructuredBase_Op<string mnemonic, string doc, list<Trait> traits>
    : Linalg_Op<mnemonic, doc,
                [SingleBlockImplicitTerminator<"YieldOp">, MemoryEffectsOpInterface,
                 ConditionallySpeculatable, RecursiveMemoryEffects, LinalgStructuredInterface,
                 KnowsShape] # traits> {
  let hasCustomAssemblyFormat = 1;
}

class Linalg_InsAndOuts<string mnemonic, string doc, dag attributes, list<Trait> traits>
    : LinalgStructuredBase_Op<mnemonic, doc, traits # [AttrSizedOperandSegments]> {
  let arguments = !con((ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs), attributes);
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region AnyRegion:$region);
  let hasFolder = 1;
}

let hasCanonicalizer = 1 in
  def Linalg_GenericOp : Linalg_InsAndOuts<
      "generic", "A loop nest that spells out its loops, indexing maps and body",
      (ins AffineMapArrayAttr:$indexing_maps,
           TypedArrayAttrBase<IteratorTypeEnum, "Iterator type should be an enum.">:$iterator_types,
           OptionalAttr<StrAttr>:$doc, OptionalAttr<StrAttr>:$library_call),
      [NamesValues]>;

def Linalg_ElementwiseOp : Linalg_InsAndOuts<
    "elementwise", "Applies the function that `kind` names to each element",
    (ins ElementwiseKindAttr:$kind,
         DefaultValuedOptionalAttr<AffineMapArrayAttr, "{}">:$indexing_maps), []>;

def Linalg_Array : AnyTypeOf<[AnyMemRef, AnyRankedTensor], "", "::mlir::ShapedType">;

let results = (outs Variadic<AnyTensor>:$result), hasVerifier = 1 in {
  def Linalg_MapOp : LinalgStructuredBase_Op<
      "map", "Applies its body to the elements at each position", [NamesValues]> {
    let arguments = (ins Variadic<Linalg_Array>:$inputs, Linalg_Array:$init);
    let regions = (region SizedRegion<1>:$mapper);
  }

  class Linalg_Move<string mnemonic, string doc, dag dims>
      : LinalgStructuredBase_Op<mnemonic, doc, [NamesValues]> {
    let arguments = !con((ins Linalg_Array:$input, Linalg_Array:$init), dims);
    let regions = (region SizedRegion<1>:$region);
    let hasCanonicalizer = 1;
  }
}
def Linalg_BroadcastOp : Linalg_Move<"broadcast", "Repeats its input along new dimensions",
                                     (ins DenseI64ArrayAttr:$dimensions)>;
let hasFolder = 1 in
  def Linalg_TransposeOp : Linalg_Move<"transpose", "Reorders the dimensions of its input",
                                       (ins DenseI64ArrayAttr:$permutation)>;

def Linalg_ReduceOp : LinalgStructuredBase_Op<
    "reduce", "Combines the elements along some dimensions",
    [NamesValues, SameVariadicOperandSize]> {
  let arguments = (ins Variadic<Linalg_Array>:$inputs, Variadic<Linalg_Array>:$inits,
                       ConfinedAttr<DenseI64ArrayAttr,
                                    [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$dimensions);
  let results = (outs Variadic<AnyTensor>);
  let regions = (region SizedRegion<1>:$combiner);
  let hasVerifier = 1;
}

include "LinalgNamedOps.inc.td"

// ---- Tiled layouts

class Linalg_Relayout<string mnemonic, string doc, dag padding, string syntax, list<Trait> traits>
    : Linalg_Op<mnemonic, doc, traits # [
        NamesValues, DestinationStyleOpInterface, LinalgRelayoutOpInterface,
        ConditionallySpeculatable, NoMemoryEffect, KnowsShape,
        TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">]> {
  let arguments = !con(
      (ins AnyRankedTensor:$source, AnyRankedTensor:$dest), padding,
      (ins DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">:$outer_dims_perm,
           DenseI64ArrayAttr:$inner_dims_pos, Variadic<Index>:$inner_tiles,
           DenseI64ArrayAttr:$static_inner_tiles));
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$source " # syntax # " (`outer_dims_perm` `=` $outer_dims_perm^)? "
      # "`inner_dims_pos` `=` $inner_dims_pos "
      # "`inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) "
      # "`into` $dest attr-dict `:` type($source) `->` type($dest)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}
def Linalg_PackOp : Linalg_Relayout<
    "pack", "Cuts a tensor into tiles, which become its last dimensions",
    (ins Optional<AnyType>:$padding_value),
    "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?",
    [AttrSizedOperandSegments]>;
def Linalg_UnPackOp : Linalg_Relayout<"unpack", "Joins the tiles that `pack` made", (ins), "", []>;

// ---- Ops that stand for several loop nests

class Linalg_Composite<string mnemonic, string doc, string setting, string input,
                       list<Trait> traits>
    : Linalg_Op<mnemonic, doc, traits # [DestinationStyleOpInterface, TilingInterface]> {
  string operandFormat = "attr-dict `" # setting # "` `(` $" # setting # " `)` `ins` `(` $"
      # input # " `:` type($" # input # ") `)` `outs` `(` $output `:` type($output) `)` ";
  let hasVerifier = 1;
}

def Linalg_SoftmaxOp : Linalg_Composite<
    "softmax", "Exponentials that sum to 1 along a dimension", "dimension", "input",
    [PredOpTrait<"input and output have same element type", TCopVTEtIsSameAs<0, 1>>, KnowsShape,
     AggregatedOpInterface, MemoryEffectsOpInterface]> {
  let arguments = (ins AnyShaped:$input, AnyShaped:$output, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$result);
  let assemblyFormat = operandFormat # "(`->` type($result)^)?";
  let hasFolder = 1;
}

class Linalg_Winograd<string mnemonic, string doc, string input, int from, int to>
    : Linalg_Composite<mnemonic, doc, "fmr", input, [AllElementTypesMatch<[input, "output"]>]> {
  let arguments = !con(!dag(ins, [TensorRankOf<[AnyType], [from]>], [input]),
                       (ins TensorRankOf<[AnyType], [to]>:$output, WinogradConv2DFmr:$fmr));
  let results = (outs TensorRankOf<[AnyType], [to]>:$result);
  let assemblyFormat = operandFormat # "`->` type($result)";
}
def Linalg_WinogradFilterTransformOp : Linalg_Winograd<
    "winograd_filter_transform", "Prepares the filter of a Winograd convolution", "filter", 4, 4>;
def Linalg_WinogradInputTransformOp : Linalg_Winograd<
    "winograd_input_transform", "Prepares the image of a Winograd convolution", "input", 4, 6>;
def Linalg_WinogradOutputTransformOp : Linalg_Winograd<
    "winograd_output_transform", "Finishes a Winograd convolution", "value", 6, 4>;

#endif

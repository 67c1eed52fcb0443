// The tensor dialect: making, slicing and reshaping arrays that are values, not memory.
//
// Op names, class names, arguments and syntax are those of MLIR 22, and so are the phrases
// that diagnostics quote.

#ifndef TENSOR_OPS
#define TENSOR_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let cppNamespace = "::mlir::tensor";
  let summary = "Tensors: creation, elements, slices and shapes";
  let hasConstantMaterializer = 1;
}

class Tensor_Op<string mnemonic, string doc, list<Trait> traits = []>
    : Op<Tensor_Dialect, mnemonic, traits> {
  let summary = doc;
}

defvar NamesResults = OpAsmOpInterface;
defvar KnowsShape = ReifyRankedShapedTypeOpInterface;
defvar Ranked = AnyRankedTensor;
defvar Yields = SingleBlockImplicitTerminator<"mlir::tensor::YieldOp">;
defvar rankedResult = (outs Ranked:$result);

class Tensor_Functional<string start>
    : StrFunc<start # " attr-dict `:` functional-type(operands, results)">;

class Tensor_Element<string phrase, string tensor, string element>
    : TypesMatchWith<phrase, tensor, element,
                     "::llvm::cast<TensorType>($_self).getElementType()">;

// A list such as `[%i, 4]`: the values, and an attribute with the constants among them.
class Tensor_MixedList<string name>
    : StrFunc<" custom<DynamicIndexList>($" # name # ", $static_" # name # ") ">;

// ---- Creation

def Tensor_EmptyOp : Tensor_Op<"empty", "A tensor of which only the shape is known",
                               [Pure, KnowsShape]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = rankedResult;
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Tensor_SplatOp : Tensor_Op<"splat", "A tensor with one value throughout",
    [NamesResults, KnowsShape, Pure,
     Tensor_Element<"operand type matches element type of result", "aggregate", "input">]> {
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs Ranked:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

defvar rankedSelf = "::llvm::cast<RankedTensorType>($_self)";
def Tensor_FromElementsOp : Tensor_Op<"from_elements", "Makes a tensor of scalars",
    [NamesResults, Pure,
     TypesMatchWith<"operand types match result element type", "result", "elements",
                    !strconcat("SmallVector<Type, 2>(", rankedSelf, ".getNumElements(), ",
                               rankedSelf, ".getElementType())")>]> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat = "$elements attr-dict `:` type($result)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

let results = rankedResult, hasVerifier = 1, hasRegionVerifier = 1, hasCanonicalizer = 1 in {
  def Tensor_GenerateOp : Tensor_Op<"generate", "Computes each element from its indices",
      [NamesResults, RecursiveMemoryEffects, KnowsShape, Yields]> {
    let arguments = (ins Variadic<Index>:$dynamicExtents);
    let regions = (region SizedRegion<1>:$body);
    let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  }

  def Tensor_PadOp : Tensor_Op<"pad", "Surrounds a tensor with elements that a region gives",
      [NamesResults, KnowsShape, AttrSizedOperandSegments, Pure, Yields]> {
    let arguments = (ins Ranked:$source, Variadic<Index>:$low, Variadic<Index>:$high,
                         DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high,
                         UnitAttr:$nofold);
    let regions = (region SizedRegion<1>:$region);
    let assemblyFormat = "$source (`nofold` $nofold^)? `low` ``"
        # Tensor_MixedList<"low">.result # "`high` ``" # Tensor_MixedList<"high">.result
        # "$region attr-dict `:` type($source) `to` type($result)";
    let hasFolder = 1;
  }
}

def Tensor_YieldOp : Tensor_Op<"yield", "Gives one element of the tensor being made",
    [Pure, ReturnLike, Terminator,
     ParentOneOf<["::mlir::tensor::GenerateOp", "::mlir::tensor::PadOp"]>]> {
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Tensor_ConcatOp : Tensor_Op<"concat", "Joins tensors along one dimension",
                                [Pure, NamesResults, KnowsShape]> {
  let arguments = (ins I64Attr:$dim, Variadic<Ranked>:$inputs);
  let results = rankedResult;
  let assemblyFormat = Tensor_Functional<"`dim` `(` $dim `)` $inputs">.result;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

// ---- Elements

let hasVerifier = 1, hasFolder = 1 in {
  def Tensor_ExtractOp : Tensor_Op<"extract", "Gives one element",
      [NamesResults, Pure,
       Tensor_Element<"result type matches element type of tensor", "tensor", "result">]> {
    let arguments = (ins Ranked:$tensor, Variadic<Index>:$indices);
    let results = (outs AnyType:$result);
    let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
    let hasCanonicalizer = 1;
  }

  def Tensor_InsertOp : Tensor_Op<"insert", "Replaces one element",
      [NamesResults, DestinationStyleOpInterface, Pure,
       TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">,
       Tensor_Element<"scalar type matches element type of dest", "dest", "scalar">]> {
    let arguments = (ins AnyType:$scalar, Ranked:$dest, Variadic<Index>:$indices);
    let results = rankedResult;
    let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  }
}

class Tensor_Indexed<string mnemonic, string doc, dag tensors, string syntax>
    : Tensor_Op<mnemonic, doc, [NamesResults, Pure]> {
  defvar dims = mnemonic # "_dims";
  let arguments = !con(
      tensors, (ins RankedTensorOf<[AnySignlessIntegerOrIndex]>:$indices),
      !dag(ins, [DenseI64ArrayAttr], [dims]), (ins UnitAttr:$unique));
  let results = rankedResult;
  let assemblyFormat = Tensor_Functional<
      syntax # " `[` $indices `]` `" # dims # "` `(` $" # dims # " `)` (`unique` $unique^)?">.result;
  let hasVerifier = 1;
}
let hasFolder = 1 in
  def Tensor_GatherOp : Tensor_Indexed<
      "gather", "Collects the slices at a tensor of coordinates",
      (ins Ranked:$source), "$source">;
def Tensor_ScatterOp : Tensor_Indexed<
    "scatter", "Replaces the slices at a tensor of coordinates",
    (ins Ranked:$source, Ranked:$dest), "$source `into` $dest">;

// ---- Slices

class Tensor_Slice<string mnemonic, string doc, dag tensors, string syntax, string types,
                   list<Trait> traits>
    : Tensor_Op<mnemonic, doc, traits> {
  let arguments = !con(tensors, (ins
      Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
      DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
      DenseI64ArrayAttr:$static_strides));
  let assemblyFormat = syntax # " ``" # Tensor_MixedList<"offsets">.result
      # Tensor_MixedList<"sizes">.result # Tensor_MixedList<"strides">.result
      # "attr-dict `:` type($source) " # types;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}
class Tensor_SliceInsertion<string mnemonic, string doc, list<Trait> traits>
    : Tensor_Slice<mnemonic, doc, (ins Ranked:$source, Ranked:$dest), "$source `into` $dest",
                   "`into` type($dest)", traits>;

let results = rankedResult, hasFolder = 1 in {
  def Tensor_ExtractSliceOp : Tensor_Slice<
      "extract_slice", "Gives a strided slice, perhaps without its dimensions of size 1",
      (ins Ranked:$source), "$source", "`to` type($result)",
      [NamesResults, KnowsShape, AttrSizedOperandSegments, Pure,
       OffsetSizeAndStrideOpInterface]>;
  def Tensor_InsertSliceOp : Tensor_SliceInsertion<"insert_slice", "Replaces a strided slice",
      [NamesResults, KnowsShape, AttrSizedOperandSegments, DestinationStyleOpInterface, Pure,
       OffsetSizeAndStrideOpInterface,
       TypesMatchWith<"expected result type to match dest type", "dest", "result", "$_self">]>;
}
def Tensor_ParallelInsertSliceOp : Tensor_SliceInsertion<
    "parallel_insert_slice", "Puts one thread's slice into the result of a parallel loop",
    [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface, ParallelCombiningOpInterface]>;

// ---- Shapes and types

let hasFolder = 1 in {
  def Tensor_DimOp : Tensor_Op<"dim", "Gives the size of one dimension",
      [NamesResults, ConditionallySpeculatable, NoMemoryEffect, ShapedDimOpInterface,
       InferIntRangeInterface]> {
    let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
    let results = (outs Index:$result);
    let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
    let hasCanonicalizer = 1;
  }

  def Tensor_RankOp : Tensor_Op<"rank", "Gives the number of dimensions", [NamesResults, Pure]> {
    let arguments = (ins AnyTensor:$tensor);
    let results = (outs Index);
    let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  }
}

class Tensor_Cast<string mnemonic, string doc, Type type, list<Trait> traits>
    : Tensor_Op<mnemonic, doc, traits> {
  let arguments = (ins type:$source);
  let results = (outs type:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasCanonicalizer = 1;
}
def Tensor_CastOp : Tensor_Cast<"cast", "Forgets or asserts the rank or sizes", AnyTensor,
                                [CastOpInterface, NamesResults, Pure]>;
def Tensor_BitcastOp : Tensor_Cast<
    "bitcast", "Reads each element as another type of the same width",
    TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>,
    [CastOpInterface, Pure]>;

let results = (outs AnyTensor:$result), hasVerifier = 1, hasFolder = 1 in {
  def Tensor_ReshapeOp : Tensor_Op<
      "reshape", "Gives the elements the shape that another tensor holds",
      [NamesResults, Pure]> {
    let arguments = (ins AnyTensor:$source, 1DTensorOf<[AnySignlessInteger, Index]>:$shape);
    let assemblyFormat = Tensor_Functional<"$source `(` $shape `)`">.result;
  }

  class Tensor_Regrouping<string mnemonic, string doc, dag more = (ins), string syntax = "">
      : Tensor_Op<mnemonic, doc, [NamesResults, Pure]> {
    let arguments = !con((ins AnyTensor:$src, IndexListArrayAttr:$reassociation), more);
    let assemblyFormat =
        "$src $reassociation " # syntax # "attr-dict `:` type($src) `into` type($result)";
    let hasCanonicalizer = 1;
  }
}
def Tensor_CollapseShapeOp
    : Tensor_Regrouping<"collapse_shape", "Merges each group of dimensions into one">;
def Tensor_ExpandShapeOp : Tensor_Regrouping<
    "expand_shape", "Splits each dimension into a group of them",
    (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape),
    "`output_shape`" # Tensor_MixedList<"output_shape">.result>;

#endif

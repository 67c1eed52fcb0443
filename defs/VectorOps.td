// The vector dialect: values of many dimensions that live in registers.
//
// Op names, class names, arguments and syntax are those of MLIR 22, and so are the phrases
// that diagnostics quote.

#ifndef VECTOR_OPS
#define VECTOR_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Dialect/Vector/Interfaces/MaskableOpInterface.td"
include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.td"
include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/AlignmentAttrInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Vector_Dialect : Dialect {
  let name = "vector";
  let cppNamespace = "::mlir::vector";
  let summary = "Vectors of any rank: shuffling, arithmetic, masks and memory access";
  let hasConstantMaterializer = 1;
}

class Vector_Op<string mnemonic, string doc, list<Trait> traits = []>
    : Op<Vector_Dialect, mnemonic, traits> {
  let summary = doc;
}

defvar Vector = AnyVectorOfAnyRank;
// "N-D" is one dimension or more.
defvar VectorND = AnyVectorOfNonZeroRank;
defvar MaskND = VectorOfNonZeroRankOf<[I1]>;
defvar Unrolls = VectorUnrollOpInterface;
defvar KnowsRange = InferIntRangeInterface;

// The result has the element type of the operand at `position`.
class Vector_KeepsElements<string subject, int position = 0>
    : PredOpTrait<subject # " and result have same element type",
                  TCresVTEtIsSameAsOpBase<0, position>>;

// ---- Enums

let cppNamespace = "::mlir::vector", genSpecializedAttr = 0 in {
  defvar kinds = ["add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf",
                  "and", "or", "xor", "minimumf", "maximumf"];
  def CombiningKind : I32EnumAttr<
      "CombiningKind", "Kind of combining function for contractions and reductions",
      !foreach(i, !range(11) # [12, 11], I32EnumAttrCase<!toupper(kinds[i]), i, kinds[i]>)>;
  def Vector_IteratorType : I32EnumAttr<"IteratorType", "Iterator type",
      [I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>]>;
  def PrintPunctuation : I32EnumAttr<
      "PrintPunctuation", "Punctuation for separating vectors or vector elements",
      [I32EnumAttrCase<"NoPunctuation", 0, "no_punctuation">,
       I32EnumAttrCase<"NewLine", 1, "newline">, I32EnumAttrCase<"Comma", 2, "comma">,
       I32EnumAttrCase<"Open", 3, "open">, I32EnumAttrCase<"Close", 4, "close">]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Vector_CombiningKindAttr : EnumAttr<Vector_Dialect, CombiningKind, "kind">;
  def Vector_IteratorTypeEnum : EnumAttr<Vector_Dialect, Vector_IteratorType, "iterator_type">;
  def Vector_PrintPunctuation : EnumAttr<Vector_Dialect, PrintPunctuation, "punctuation">;
}

include "VectorElements.inc.td"
include "VectorMemory.inc.td"

// ---- Arithmetic

defvar kindOrAdd =
    (ins DefaultValuedAttr<Vector_CombiningKindAttr, "CombiningKind::ADD">:$kind);

def Vector_FMAOp : Vector_Op<"fma", "Multiplies and adds, rounding once",
    [Pure, AllTypesMatch<["lhs", "rhs", "acc", "result"]>, Unrolls, ElementwiseMappable]> {
  defvar Floats = VectorOfAnyRankOf<[AnyFloat]>;
  let arguments = (ins Floats:$lhs, Floats:$rhs, Floats:$acc);
  let results = (outs Floats:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
}

let hasVerifier = 1 in {
  def Vector_ContractionOp : Vector_Op<
      "contract", "Multiplies two vectors and reduces the products into an accumulator",
      [IndexingMapOpInterface, Pure,
       PredOpTrait<"lhs and rhs have same element type", TCopVTEtIsSameAs<0, 1>>,
       Vector_KeepsElements<"third operand acc", 2>, MaskableOpInterface, Unrolls]> {
    defvar Iterators =
        TypedArrayAttrBase<Vector_IteratorTypeEnum, "Iterator type should be an enum.">;
    let arguments = !con((ins VectorND:$lhs, VectorND:$rhs, AnyType:$acc,
                              ArrayAttr:$indexing_maps, Iterators:$iterator_types), kindOrAdd);
    let results = (outs AnyType);
    let hasCustomAssemblyFormat = 1;
    let hasCanonicalizer = 1;
  }

  def Vector_OuterProductOp : Vector_Op<
      "outerproduct", "Multiplies each element of a vector by a vector or a scalar",
      [Pure, Vector_KeepsElements<"lhs operand">, Vector_KeepsElements<"rhs operand", 1>,
       MaskableOpInterface]> {
    let arguments = !con((ins VectorND:$lhs, AnyType:$rhs, Optional<VectorND>:$acc), kindOrAdd);
    let results = (outs VectorND);
    let hasCustomAssemblyFormat = 1;
  }

  def Vector_ReductionOp : Vector_Op<"reduction", "Combines all the elements into a scalar",
      [Pure, Vector_KeepsElements<"source operand">,
       OptionalTypesMatchWith<"dest and acc have the same type", "dest", "acc",
                              "::llvm::cast<Type>($_self)">,
       ArithFastMathInterface, MaskableOpInterface, Unrolls]> {
    let arguments = (ins
        Vector_CombiningKindAttr:$kind, Vector:$vector, Optional<AnyType>:$acc,
        DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
    let results = (outs AnyType:$dest);
    let assemblyFormat = [{
      $kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($vector) `into` type($dest)
    }];
    let hasCanonicalizer = 1;
  }

  def Vector_MultiDimReductionOp : Vector_Op<
      "multi_reduction", "Combines the elements along some dimensions",
      [Pure, AllTypesMatch<["dest", "acc"]>, Vector_KeepsElements<"source operand">,
       InferTypeOpInterface, MaskableOpInterface, Unrolls]> {
    let arguments = (ins Vector_CombiningKindAttr:$kind, VectorND:$source, AnyType:$acc,
                         DenseI64ArrayAttr:$reduction_dims);
    let results = (outs AnyType:$dest);
    let assemblyFormat = [{
      $kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)
    }];
    let hasFolder = 1;
    let hasCanonicalizer = 1;
  }

  def Vector_ScanOp : Vector_Op<"scan", "Gives the running totals along one dimension",
      [Pure, AllTypesMatch<["source", "dest"]>,
       AllTypesMatch<["initial_value", "accumulated_value"]>]> {
    let arguments = (ins Vector_CombiningKindAttr:$kind, VectorND:$source,
                         Vector:$initial_value, I64Attr:$reduction_dim, BoolAttr:$inclusive);
    let results = (outs VectorND:$dest, Vector:$accumulated_value);
    let assemblyFormat = [{
      $kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)
    }];
  }
}

// ---- Masks

let hasVerifier = 1, results = (outs VectorOfAnyRankOf<[I1]>) in {
  def Vector_ConstantMaskOp : Vector_Op<
      "constant_mask", "A mask that is set below a constant bound in each dimension",
      [Pure, Unrolls]> {
    let arguments = (ins DenseI64ArrayAttr:$mask_dim_sizes);
    let assemblyFormat = "$mask_dim_sizes attr-dict `:` type(results)";
    let hasFolder = 1;
  }

  def Vector_CreateMaskOp : Vector_Op<
      "create_mask", "A mask that is set below a given bound in each dimension",
      [Pure, Unrolls]> {
    let arguments = (ins Variadic<Index>:$operands);
    let assemblyFormat = "$operands attr-dict `:` type(results)";
    let hasCanonicalizer = 1;
  }
}

def Vector_MaskOp : Vector_Op<"mask", "Runs the op in its region on the lanes of a mask",
    [SingleBlockImplicitTerminator<"vector::YieldOp">, MaskingOpInterface,
     RecursiveMemoryEffects, NoRegionArguments]> {
  let arguments = (ins MaskND:$mask, Optional<AnyType>:$passthru);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$maskRegion);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Vector_YieldOp : Vector_Op<"yield", "Gives the op around it its results",
                               [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

// ---- The rest

def Vector_StepOp : Vector_Op<"step", "The vector 0, 1, 2, ...", [Pure, Unrolls, KnowsRange]> {
  let results = (outs VectorOfRankAndType<[1], [Index]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
  let hasCanonicalizer = 1;
}

def Vector_VectorScaleOp : Vector_Op<
    "vscale", "The factor by which this machine multiplies scalable dimensions",
    [Pure, OpAsmOpInterface]> {
  let results = (outs Index:$res);
  let assemblyFormat = "attr-dict";
}

def Vector_PrintOp : Vector_Op<"print", "Prints a value, a string or punctuation",
    [MemoryEffects<[MemWrite]>,
     PredOpTrait<"`source` or `punctuation` are not set when printing strings",
                 CPred<"!getStringLiteral() || "
                       # "(!getSource() && getPunctuation() == PrintPunctuation::NewLine)">>]> {
  defvar Printable = Type<Or<[Vector.predicate, AnyInteger.predicate, Index.predicate,
                              AnyFloat.predicate]>>;
  let arguments = (ins
      Optional<Printable>:$source,
      DefaultValuedAttr<Vector_PrintPunctuation,
                        "::mlir::vector::PrintPunctuation::NewLine">:$punctuation,
      OptionalAttr<Builtin_StringAttr>:$stringLiteral);
  let assemblyFormat = [{
    ($source^ `:` type($source))?
    oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict
  }];
}

#endif

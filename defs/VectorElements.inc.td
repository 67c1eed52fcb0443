// The vector ops that move elements about without computing on them.

defvar sourceToResult = "$source attr-dict `:` type($source) `to` type($result)";
defvar intoDest = " attr-dict `:` type($valueToStore) `into` type($dest)";
defvar fromSource = " attr-dict `:` type($result) `from` type($source)";
defvar position = (ins Variadic<Index>:$dynamic_position, DenseI64ArrayAttr:$static_position);
defvar positionList = " custom<DynamicIndexList>($dynamic_position, $static_position)";
defvar UpdatesDest = AllTypesMatch<["dest", "result"]>;

let hasVerifier = 1, hasFolder = 1, hasCanonicalizer = 1 in {
  def Vector_ExtractOp : Vector_Op<
      "extract", "Gives the element, or the inner vector, at a position",
      [Pure, KnowsRange, Vector_KeepsElements<"operand">,
       InferTypeOpAdaptorWithIsCompatible]> {
    let arguments = !con((ins Vector:$source), position);
    let results = (outs AnyType:$result);
    let assemblyFormat = !strconcat("$source ``", positionList, fromSource);
  }

  def Vector_InsertOp : Vector_Op<
      "insert", "Replaces the element, or the inner vector, at a position",
      [Pure, KnowsRange, Vector_KeepsElements<"source operand">, UpdatesDest]> {
    let arguments = !con((ins AnyType:$valueToStore, Vector:$dest), position);
    let results = (outs Vector:$result);
    let assemblyFormat = !strconcat("$valueToStore `,` $dest", positionList, intoDest);
  }

  def Vector_ExtractStridedSliceOp : Vector_Op<
      "extract_strided_slice", "Gives a block of the elements",
      [Pure, Vector_KeepsElements<"operand">]> {
    let arguments = (ins VectorND:$source, I64ArrayAttr:$offsets, I64ArrayAttr:$sizes,
                         I64ArrayAttr:$strides);
    let results = (outs VectorND);
    let assemblyFormat = "$source attr-dict `:` type($source) `to` type(results)";
  }

  def Vector_InsertStridedSliceOp : Vector_Op<
      "insert_strided_slice", "Replaces a block of the elements",
      [Pure, Vector_KeepsElements<"operand #0">, UpdatesDest]> {
    let arguments = (ins VectorND:$valueToStore, VectorND:$dest, I64ArrayAttr:$offsets,
                         I64ArrayAttr:$strides);
    let results = (outs VectorND:$result);
    let assemblyFormat = !strconcat("$valueToStore `,` $dest", intoDest);
  }

  def Vector_BroadcastOp : Vector_Op<
      "broadcast", "Repeats a value along new dimensions and those of size 1",
      [Pure, Unrolls, KnowsRange, Vector_KeepsElements<"source operand">]> {
    let arguments = (ins AnyType:$source);
    let results = (outs Vector:$vector);
    let assemblyFormat = "$source attr-dict `:` type($source) `to` type($vector)";
  }

  def Vector_ShuffleOp : Vector_Op<
      "shuffle", "Picks from two vectors joined along their first dimension",
      [Pure, Vector_KeepsElements<"first operand v1">,
       Vector_KeepsElements<"second operand v2", 1>, InferTypeOpAdaptor]> {
    let arguments = (ins AnyFixedVectorOfAnyRank:$v1, AnyFixedVectorOfAnyRank:$v2,
                         DenseI64ArrayAttr:$mask);
    let results = (outs VectorND:$vector);
    let assemblyFormat = "operands $mask attr-dict `:` type(operands)";
  }

  def Vector_TransposeOp : Vector_Op<"transpose", "Puts the dimensions in another order",
      [Pure, KnowsRange, Unrolls, Vector_KeepsElements<"operand">]> {
    let arguments = (ins Vector:$vector, DenseI64ArrayAttr:$permutation);
    let results = (outs Vector:$result);
    let assemblyFormat =
        "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)";
  }
}

let arguments = (ins Vector:$source), results = (outs Vector:$result),
    assemblyFormat = sourceToResult, hasVerifier = 1, hasFolder = 1 in {
  let hasCanonicalizer = 1 in
    def Vector_ShapeCastOp : Vector_Op<
        "shape_cast", "Gives the same elements, in order, another shape",
        [Pure, Unrolls, KnowsRange]>;
  def Vector_BitCastOp : Vector_Op<
      "bitcast", "Reads the bits of the last dimension as another element type",
      [Pure, AllRanksMatch<["source", "result"]>]>;
}

let hasFolder = 1, hasCanonicalizer = 1 in {
  def Vector_FromElementsOp : Vector_Op<"from_elements", "Makes a vector of scalars",
      [Pure, ShapedTypeMatchesElementCountAndTypes<"dest", "elements">]> {
    let arguments = (ins Variadic<AnyType>:$elements);
    let results = (outs AnyFixedVectorOfAnyRank:$dest);
    let assemblyFormat = "$elements attr-dict `:` type($dest)";
  }

  def Vector_ToElementsOp : Vector_Op<"to_elements", "Gives each element as a scalar",
      [InferTypeOpAdaptor, Pure, ShapedTypeMatchesElementCountAndTypes<"source", "elements">]> {
    let arguments = (ins Vector:$source);
    let results = (outs Variadic<AnyType>:$elements);
    let assemblyFormat = "$source attr-dict `:` type($source)";
  }
}

// ---- Interleaving, along the last dimension

// C++ about the last dimension of a vector type.
class Vector_Last<string type> {
  string vector = "::llvm::cast<::mlir::VectorType>(" # type # ")";
  string index = vector # ".getRank() - 1";
  string size = vector # ".getDimSize(" # index # ")";
  string builder = "::mlir::VectorType::Builder(" # vector # ")";
}
defvar last = Vector_Last<"$_self">;
class Vector_Resized<string condition, string otherwise, string size>
    : StrFunc<!strconcat("(", condition, " ? ::mlir::VectorType(", last.builder, ".setDim(",
                         last.index, ", ", size, ")) : ", otherwise, ")")>;

def Vector_InterleaveOp : Vector_Op<"interleave", "Takes elements from two vectors in turn",
    [Pure, AllTypesMatch<["lhs", "rhs"]>,
     TypesMatchWith<"type of 'result' is double the width of the inputs", "lhs", "result",
         Vector_Resized<last.index # " >= 0",
                        !strconcat("::mlir::VectorType::get({2}, ", last.vector,
                                   ".getElementType())"),
                        last.size # " * 2">.result>]> {
  let arguments = (ins Vector:$lhs, Vector:$rhs);
  let results = (outs VectorND:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
}

def Vector_DeinterleaveOp : Vector_Op<
    "deinterleave", "Parts the elements at even places from those at odd ones",
    [Pure,
     PredOpTrait<"the trailing dimension of the source vector has an even number of elements",
                 CPred<Vector_Last<"$source.getType()">.size # " % 2 == 0">>,
     TypesMatchWith<"the trailing dimension of the results is half the width of source "
                        # "trailing dimension", "source", "res1",
         Vector_Resized<last.size # " > 1", last.vector, last.size # " / 2">.result>,
     AllTypesMatch<["res1", "res2"]>]> {
  let arguments = (ins VectorND:$source);
  let results = (outs VectorND:$res1, VectorND:$res2);
  let assemblyFormat = "$source attr-dict `:` type($source) `->` type($res1)";
}

// ---- Parts of scalable vectors

class Vector_WholeSteps<string noun, string part>
    : PredOpTrait<"position is a multiple of the " # noun # " length.",
                  CPred<"getPos() % " # ElementCount<part>.result # " == 0">>;

def Vector_ScalableExtractOp : Vector_Op<
    "scalable.extract", "Gives a run of the elements of a scalable vector",
    [Pure, AllElementTypesMatch<["source", "result"]>, Vector_WholeSteps<"result", "result">]> {
  let arguments = (ins ScalableVectorOfRank<[1]>:$source, I64Attr:$pos);
  let results = (outs VectorOfRank<[1]>:$result);
  let assemblyFormat = !strconcat("$source `[` $pos `]`", fromSource);
}

def Vector_ScalableInsertOp : Vector_Op<
    "scalable.insert", "Replaces a run of the elements of a scalable vector",
    [Pure, AllElementTypesMatch<["valueToStore", "dest"]>, UpdatesDest,
     Vector_WholeSteps<"source", "valueToStore">]> {
  let arguments = (ins VectorOfRank<[1]>:$valueToStore, ScalableVectorOfRank<[1]>:$dest,
                       I64Attr:$pos);
  let results = (outs ScalableVectorOfRank<[1]>:$result);
  let assemblyFormat = !strconcat("$valueToStore `,` $dest `[` $pos `]`", intoDest);
}

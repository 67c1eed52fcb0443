// The gpu ops on matrices that a subgroup holds together. GPUOps.td includes this file.

defvar GPU_element = "::llvm::cast<::mlir::gpu::MMAMatrixType>($_self).getElementType()";
class GPU_MatrixOf<list<Type> elements>
    : ContainerType<AnyTypeOf<elements>, GPU_Matrix.predicate, GPU_element, "gpu.mma_matrix",
                    "::mlir::gpu::MMAMatrixType">;
class GPU_IsElement<string matrix, string value>
    : TypesMatchWith<"value type matches element type of mma_matrix", matrix, value, GPU_element>;

defvar GPU_bytes = [SI8, UI8];
defvar GPU_floats = [F16, F32, F64];
defvar GPU_stored = [I8, I32, F16, F32, F64];
def GPU_MatrixMemory : MemRefOf<GPU_stored # [VectorOfRankAndType<[1], GPU_stored>]>;
defvar GPU_placed = (ins Variadic<Index>:$indices, IndexAttr:$leadDimension,
                         OptionalAttr<UnitAttr>:$transpose);

class GPU_MatrixOp<string mnemonic, string doc, dag args, string format, list<Trait> traits,
                   dag res = (outs GPU_Matrix:$res)>
    : GPU_Op<mnemonic, doc, args, res, format, traits>;

let hasVerifier = 1 in {
  def GPU_SubgroupMmaLoadMatrixOp : GPU_MatrixOp<"subgroup_mma_load_matrix",
      "Read a matrix",
      !con((ins Arg<GPU_MatrixMemory, "", [MemRead]>:$srcMemref), GPU_placed),
      "$srcMemref `[` $indices `]` attr-dict `:` type($srcMemref) `->` type($res)",
      [MemoryEffects<[MemRead]>]>;
  def GPU_SubgroupMmaStoreMatrixOp : GPU_MatrixOp<"subgroup_mma_store_matrix",
      "Write a matrix",
      !con((ins GPU_MatrixOf<!listconcat(GPU_bytes, [I32], GPU_floats)>:$src,
                Arg<GPU_MatrixMemory, "", [MemWrite]>:$dstMemref), GPU_placed),
      "$src `,` $dstMemref `[` $indices `]` attr-dict `:` type($src) `,` "
          # "type($dstMemref)",
      [MemoryEffects<[MemWrite]>], (outs)>;
  def GPU_SubgroupMmaComputeOp : GPU_MatrixOp<"subgroup_mma_compute",
      "A times B, plus C",
      !con(GPU_Each<GPU_MatrixOf<!listconcat(GPU_bytes, GPU_floats)>, ["opA", "opB"]>.args,
           (ins GPU_MatrixOf<!listconcat([I32], GPU_floats)>:$opC),
           GPU_Each<OptionalAttr<UnitAttr>, ["a_transpose", "b_transpose"]>.args),
      "$opA `,` $opB `,` $opC attr-dict `:` type($opA) `,` type($opB) "
          # "`->` type($res)",
      [Pure, AllTypesMatch<["opC", "res"]>]>;
}

def GPU_SubgroupMmaConstantMatrixOp : GPU_MatrixOp<"subgroup_mma_constant_matrix",
    "A matrix of one value",
    (ins AnyTypeOf<GPU_bytes # [I32, F16, F32]>:$value),
    "$value attr-dict `:` type($res)", [Pure, GPU_IsElement<"res", "value">]>;
def GPU_SubgroupMmaElementwiseOp : GPU_MatrixOp<"subgroup_mma_elementwise",
    "A function of each element",
    (ins Variadic<GPU_Matrix>:$args, GPU_MatrixFunctionAttr:$opType),
    "$opType $args attr-dict `:` functional-type($args, $res)", [Pure, AllTypesMatch<["args"]>]>;
def GPU_SubgroupMmaExtractThreadLocalOp : GPU_MatrixOp<"subgroup_mma_extract_thread_local",
    "One of the elements that this lane holds", (ins GPU_Matrix:$matrix, Variadic<Index>:$indices),
    "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($res)",
    [Pure, GPU_IsElement<"matrix", "res">], (outs GPU_Number:$res)>;
def GPU_SubgroupMmaInsertThreadLocalOp : GPU_MatrixOp<"subgroup_mma_insert_thread_local",
    "A matrix with one of this lane's elements changed",
    (ins GPU_Number:$value, GPU_Matrix:$matrix, Variadic<Index>:$indices),
    "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` "
        # "type($matrix) `->` type($res)",
    [Pure, GPU_IsElement<"matrix", "value">]>;

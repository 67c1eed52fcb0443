// The llvm.intr ops on matrices, and on vectors under a mask and a length.
// LLVMOps.td includes this file.

// ---- Matrices, as flat vectors by column

defvar LLVM_sized = (ins I32Attr:$rows, I32Attr:$columns);
defvar LLVM_strided = !con(
    (ins LLVM_AnyPointer:$data, AnySignlessInteger:$stride, I1Attr:$isVolatile), LLVM_sized);
defvar LLVM_stride = "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` ";
defvar LLVM_strideTypes = " qualified(type($data)) `stride` type($stride)";
defvar LLVM_matrix = (ins LLVM_AnyVector:$matrix);

class LLVM_MatrixOp<string mnemonic, string doc, dag args, string format,
                    dag res = (outs LLVM_AnyVector:$res)>
    : LLVM_Instruction<"intr." # mnemonic, doc, args, res, format>;
def LLVM_MatrixColumnMajorLoadOp : LLVM_MatrixOp<"matrix.column.major.load", "Read a matrix",
    LLVM_strided, !strconcat(LLVM_stride, "type($res) `from`", LLVM_strideTypes)>;
def LLVM_MatrixColumnMajorStoreOp : LLVM_MatrixOp<"matrix.column.major.store", "Write a matrix",
    !con(LLVM_matrix, LLVM_strided),
    !strconcat("$matrix `,` ", LLVM_stride, "type($matrix) `to`", LLVM_strideTypes), (outs)>;
def LLVM_MatrixMultiplyOp : LLVM_MatrixOp<"matrix.multiply", "The product of two matrices",
    (ins LLVM_AnyVector:$lhs, LLVM_AnyVector:$rhs, I32Attr:$lhs_rows, I32Attr:$lhs_columns,
         I32Attr:$rhs_columns),
    "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)">;
def LLVM_MatrixTransposeOp : LLVM_MatrixOp<"matrix.transpose", "A matrix with its rows as columns",
    !con(LLVM_matrix, LLVM_sized), "$matrix attr-dict `:` type($matrix) `into` type($res)">;

// ---- Masks and lanes

def LLVM_vscale : LLVM_Intrinsic<"vscale", (ins), 1, [0], [], "">;
def LLVM_GetActiveLaneMaskOp : LLVM_Intrinsic<"get.active.lane.mask",
    (ins AnySignlessInteger:$base, AnySignlessInteger:$n), 1, [0], [0],
    "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)", [Pure]>;
def LLVM_masked_expandload : LLVM_Intrinsic<"masked.expandload",
    (ins LLVM_AnyPointer:$ptr, LLVM_Mask:$mask, LLVM_AnyVector:$passthru), 1, [0], [], "",
    hasParameterAttrs = true>;
def LLVM_masked_compressstore : LLVM_Intrinsic<"masked.compressstore",
    (ins LLVM_AnyVector:$value, LLVM_AnyPointer:$ptr, LLVM_Mask:$mask), 0, [], [0], "",
    hasParameterAttrs = true>;

def LLVM_vector_interleave2 : LLVM_Intrinsic<"vector.interleave2",
    (ins LLVM_AnyVector:$vec1, LLVM_AnyVector:$vec2), 1, [0], [], "",
    [Pure, AllTypesMatch<["vec1", "vec2"]>,
     PredOpTrait<"result has twice as many elements as 'vec1'", And<[
         CPred<"getVectorNumElements($res.getType()) == getVectorNumElements($vec1.getType()) * 2">,
         CPred<LLVM_AsVector<"vec1">.result # ".getElementType() == "
               # LLVM_AsVector<"res">.result # ".getElementType()">]>>]>;
def LLVM_vector_deinterleave2
    : LLVM_Intrinsic<"vector.deinterleave2", (ins LLVM_AnyVector:$vec), 1, [], [0], "", [Pure]>;

// ---- Only the lanes that the mask chooses, among the first `evl`

class LLVM_Predicated<string mnemonic, dag args, list<int> overloadedResults,
                      list<int> overloadedOperands, list<Trait> traits = [Pure],
                      int numResults = 1>
    : LLVM_Intrinsic<mnemonic, !con(args, (ins LLVM_Mask:$mask, I32:$evl)), numResults,
                     overloadedResults, overloadedOperands, "", traits>;

multiclass LLVM_LaneWise<Type element, list<string> operands, list<list<string>> ops> {
  foreach op = ops in
    def op[0] # Op
        : LLVM_Predicated<op[1], LLVM_Each<LLVM_VectorOf<element>, operands>.args, [0], []>;
}
defm LLVM_VP : LLVM_LaneWise<AnySignlessInteger, ["lhs", "rhs"],
    [["Add", "vp.add"], ["Sub", "vp.sub"], ["Mul", "vp.mul"], ["SDiv", "vp.sdiv"],
     ["UDiv", "vp.udiv"], ["SRem", "vp.srem"], ["URem", "vp.urem"], ["AShr", "vp.ashr"],
     ["LShr", "vp.lshr"], ["Shl", "vp.shl"], ["Or", "vp.or"], ["And", "vp.and"],
     ["Xor", "vp.xor"], ["SMax", "vp.smax"], ["SMin", "vp.smin"], ["UMax", "vp.umax"],
     ["UMin", "vp.umin"]]>;
defm LLVM_VP : LLVM_LaneWise<AnyFloat, ["lhs", "rhs"],
    [["FAdd", "vp.fadd"], ["FSub", "vp.fsub"], ["FMul", "vp.fmul"], ["FDiv", "vp.fdiv"],
     ["FRem", "vp.frem"]]>;
defm LLVM_VP : LLVM_LaneWise<AnyFloat, ["op"],
    [["FNeg", "vp.fneg"]]>;
defm LLVM_VP : LLVM_LaneWise<AnyFloat, ["op1", "op2", "op3"],
    [["FMulAdd", "vp.fmuladd"], ["Fma", "vp.fma"]]>;

// `satrt_value` is spelled as in MLIR.
multiclass LLVM_Reductions<Type element, list<list<string>> ops> {
  foreach op = ops in
    def op[0] # Op : LLVM_Predicated<op[1],
        (ins element:$satrt_value, LLVM_VectorOf<element>:$val), [], [1]>;
}
defm LLVM_VPReduce : LLVM_Reductions<AnySignlessInteger,
    [["Add", "vp.reduce.add"], ["Mul", "vp.reduce.mul"], ["And", "vp.reduce.and"],
     ["Or", "vp.reduce.or"], ["Xor", "vp.reduce.xor"], ["SMax", "vp.reduce.smax"],
     ["SMin", "vp.reduce.smin"], ["UMax", "vp.reduce.umax"], ["UMin", "vp.reduce.umin"]]>;
defm LLVM_VPReduce : LLVM_Reductions<AnyFloat,
    [["FAdd", "vp.reduce.fadd"], ["FMul", "vp.reduce.fmul"], ["FMax", "vp.reduce.fmax"],
     ["FMin", "vp.reduce.fmin"]]>;

multiclass LLVM_Casts<Type element, list<list<string>> ops> {
  foreach op = ops in
    def op[0] # Op : LLVM_Predicated<op[1], (ins LLVM_VectorOf<element>:$src), [0], [0]>;
}
defm LLVM_VP : LLVM_Casts<AnySignlessInteger,
    [["Trunc", "vp.trunc"], ["ZExt", "vp.zext"], ["SExt", "vp.sext"], ["UIToFP", "vp.uitofp"],
     ["SIToFP", "vp.sitofp"], ["IntToPtr", "vp.inttoptr"]]>;
defm LLVM_VP : LLVM_Casts<AnyFloat,
    [["FPTrunc", "vp.fptrunc"], ["FPExt", "vp.fpext"], ["FPToUI", "vp.fptoui"],
     ["FPToSI", "vp.fptosi"]]>;
defm LLVM_VP : LLVM_Casts<LLVM_AnyPointer,
    [["PtrToInt", "vp.ptrtoint"]]>;

foreach op = [["Select", "vp.select"], ["Merge", "vp.merge"]] in
  def LLVM_VP # op[0] # MinOp : LLVM_Intrinsic<op[1],
      (ins LLVM_Mask:$cond, LLVM_AnyVector:$true_val, LLVM_AnyVector:$false_val, I32:$evl),
      1, [], [1], "", [Pure]>;

defvar LLVM_stepped = (ins LLVM_AnyPointer:$ptr, AnySignlessInteger:$stride);
def LLVM_VPLoadOp : LLVM_Predicated<"vp.load", (ins LLVM_AnyPointer:$ptr), [0], [0], []>;
def LLVM_VPStoreOp
    : LLVM_Predicated<"vp.store", (ins LLVM_AnyVector:$val, LLVM_AnyPointer:$ptr), [], [0, 1], [], 0>;
def LLVM_VPStridedLoadOp
    : LLVM_Predicated<"experimental.vp.strided.load", LLVM_stepped, [0], [0, 1], []>;
def LLVM_VPStridedStoreOp : LLVM_Predicated<"experimental.vp.strided.store",
    !con((ins LLVM_AnyVector:$val), LLVM_stepped), [], [0, 1, 2], [], 0>;

// The ops of arith, index and math that each become one op of llvm.
//
// lower-to-llvm applies these rules to operands that already have LLVM's types: an index is
// an i64, and a vector has one dimension.

include "ArithOps.td"
include "IndexOps.td"
include "LLVMOps.td"
include "MathOps.td"
include "mlir/IR/PatternBase.td"

// Function hooks, which give LLVM's number for the same flags or predicate.
def Wrapping : NativeCodeCall<"wrapFlags($0)">;
def FastMath : NativeCodeCall<"fastMathFlags($0)">;
def Predicate : NativeCodeCall<"predicateNumber($0)">;
def Unset : NativeCodeCall<"noFlags()">;
defvar No = ConstantAttr<I1Attr, "false">;

class Unary<Op from, Op to> : Pat<(from $a), (to $a)>;
class Binary<Op from, Op to> : Pat<(from $a, $b), (to $a, $b)>;
// The LLVM op has flags that the source cannot set.
class Unflagged<Op from, Op to> : Pat<(from $a, $b), (to $a, $b, (Unset))>;
class Wraps<Op from, Op to> : Pat<(from $a, $b, $flags), (to $a, $b, (Wrapping $flags))>;
class Exact<Op from, Op to> : Pat<(from $a, $b, $exact), (to $a, $b, $exact)>;
class Float1<Op from, Op to> : Pat<(from $a, $flags), (to $a, (FastMath $flags))>;
class Float2<Op from, Op to> : Pat<(from $a, $b, $flags), (to $a, $b, (FastMath $flags))>;

// ---- arith

def AddI : Wraps<Arith_AddIOp, LLVM_AddOp>;
def SubI : Wraps<Arith_SubIOp, LLVM_SubOp>;
def MulI : Wraps<Arith_MulIOp, LLVM_MulOp>;
def ShLI : Wraps<Arith_ShLIOp, LLVM_ShlOp>;
def DivSI : Exact<Arith_DivSIOp, LLVM_SDivOp>;
def DivUI : Exact<Arith_DivUIOp, LLVM_UDivOp>;
def ShRSI : Exact<Arith_ShRSIOp, LLVM_AShrOp>;
def ShRUI : Exact<Arith_ShRUIOp, LLVM_LShrOp>;
def RemSI : Binary<Arith_RemSIOp, LLVM_SRemOp>;
def RemUI : Binary<Arith_RemUIOp, LLVM_URemOp>;
def AndI : Binary<Arith_AndIOp, LLVM_AndOp>;
def OrI : Unflagged<Arith_OrIOp, LLVM_OrOp>;
def XOrI : Binary<Arith_XOrIOp, LLVM_XOrOp>;
def MaxSI : Binary<Arith_MaxSIOp, LLVM_SMaxOp>;
def MaxUI : Binary<Arith_MaxUIOp, LLVM_UMaxOp>;
def MinSI : Binary<Arith_MinSIOp, LLVM_SMinOp>;
def MinUI : Binary<Arith_MinUIOp, LLVM_UMinOp>;

def NegF : Float1<Arith_NegFOp, LLVM_FNegOp>;
def AddF : Float2<Arith_AddFOp, LLVM_FAddOp>;
def SubF : Float2<Arith_SubFOp, LLVM_FSubOp>;
def MulF : Float2<Arith_MulFOp, LLVM_FMulOp>;
def DivF : Float2<Arith_DivFOp, LLVM_FDivOp>;
def RemF : Float2<Arith_RemFOp, LLVM_FRemOp>;
def MaximumF : Float2<Arith_MaximumFOp, LLVM_MaximumOp>;
def MinimumF : Float2<Arith_MinimumFOp, LLVM_MinimumOp>;
def MaxNumF : Float2<Arith_MaxNumFOp, LLVM_MaxNumOp>;
def MinNumF : Float2<Arith_MinNumFOp, LLVM_MinNumOp>;

def ExtSI : Unary<Arith_ExtSIOp, LLVM_SExtOp>;
def ExtUI : Pat<(Arith_ExtUIOp $a), (LLVM_ZExtOp $a, (Unset))>;
def TruncI : Pat<(Arith_TruncIOp $a, $flags), (LLVM_TruncOp $a, (Wrapping $flags))>;
def SIToFP : Unary<Arith_SIToFPOp, LLVM_SIToFPOp>;
def UIToFP : Pat<(Arith_UIToFPOp $a), (LLVM_UIToFPOp $a, (Unset))>;
def FPToSI : Unary<Arith_FPToSIOp, LLVM_FPToSIOp>;
def FPToUI : Unary<Arith_FPToUIOp, LLVM_FPToUIOp>;

def CmpI : Pat<(Arith_CmpIOp $test, $a, $b), (LLVM_ICmpOp (Predicate $test), $a, $b)>;
def CmpF : Pat<(Arith_CmpFOp $test, $a, $b, $flags),
               (LLVM_FCmpOp (Predicate $test), $a, $b, (FastMath $flags))>;

// ---- index

def IndexAdd : Unflagged<Index_AddOp, LLVM_AddOp>;
def IndexSub : Unflagged<Index_SubOp, LLVM_SubOp>;
def IndexMul : Unflagged<Index_MulOp, LLVM_MulOp>;
def IndexDivS : Unflagged<Index_DivSOp, LLVM_SDivOp>;
def IndexDivU : Unflagged<Index_DivUOp, LLVM_UDivOp>;
def IndexShl : Unflagged<Index_ShlOp, LLVM_ShlOp>;
def IndexShrS : Unflagged<Index_ShrSOp, LLVM_AShrOp>;
def IndexShrU : Unflagged<Index_ShrUOp, LLVM_LShrOp>;
def IndexOr : Unflagged<Index_OrOp, LLVM_OrOp>;
def IndexAnd : Binary<Index_AndOp, LLVM_AndOp>;
def IndexXOr : Binary<Index_XOrOp, LLVM_XOrOp>;
def IndexRemS : Binary<Index_RemSOp, LLVM_SRemOp>;
def IndexRemU : Binary<Index_RemUOp, LLVM_URemOp>;
def IndexMaxS : Binary<Index_MaxSOp, LLVM_SMaxOp>;
def IndexMaxU : Binary<Index_MaxUOp, LLVM_UMaxOp>;
def IndexMinS : Binary<Index_MinSOp, LLVM_SMinOp>;
def IndexMinU : Binary<Index_MinUOp, LLVM_UMinOp>;
def IndexCmp : Pat<(Index_CmpOp $test, $a, $b), (LLVM_ICmpOp (Predicate $test), $a, $b)>;

// ---- math. These are the functions that LLVM's AMDGPU back end expands by itself.

def AbsI : Pat<(Math_AbsIOp $a), (LLVM_AbsOp $a, No)>;
def LeadingZeros : Pat<(Math_CountLeadingZerosOp $a), (LLVM_CountLeadingZerosOp $a, No)>;
def TrailingZeros : Pat<(Math_CountTrailingZerosOp $a), (LLVM_CountTrailingZerosOp $a, No)>;
def CtPop : Unary<Math_CtPopOp, LLVM_CtPopOp>;

def AbsF : Float1<Math_AbsFOp, LLVM_FAbsOp>;
def Ceil : Float1<Math_CeilOp, LLVM_FCeilOp>;
def Floor : Float1<Math_FloorOp, LLVM_FFloorOp>;
def Trunc : Float1<Math_TruncOp, LLVM_FTruncOp>;
def Round : Float1<Math_RoundOp, LLVM_RoundOp>;
def RoundEven : Float1<Math_RoundEvenOp, LLVM_RoundEvenOp>;
def Sqrt : Float1<Math_SqrtOp, LLVM_SqrtOp>;
def Exp : Float1<Math_ExpOp, LLVM_ExpOp>;
def Exp2 : Float1<Math_Exp2Op, LLVM_Exp2Op>;
def Log : Float1<Math_LogOp, LLVM_LogOp>;
def Log2 : Float1<Math_Log2Op, LLVM_Log2Op>;
def Log10 : Float1<Math_Log10Op, LLVM_Log10Op>;
def Sin : Float1<Math_SinOp, LLVM_SinOp>;
def Cos : Float1<Math_CosOp, LLVM_CosOp>;
def CopySign : Float2<Math_CopySignOp, LLVM_CopySignOp>;
def Fma : Pat<(Math_FmaOp $a, $b, $c, $flags), (LLVM_FMAOp $a, $b, $c, (FastMath $flags))>;

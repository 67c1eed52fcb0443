// The rewrites that `canonicalize` applies to the arith dialect, besides its folds.

include "ArithOps.td"
include "mlir/IR/PatternBase.td"

// These are function hooks. The flags of merged ops are dropped: what held for each step
// need not hold for the whole.
defvar NoFlags = ConstantAttr<Arith_IntegerOverflowAttr,
                              "::mlir::arith::IntegerOverflowFlags::none">;
def Sum : NativeCodeCall<"sumOf($0, $1)">;
def Difference : NativeCodeCall<"differenceOf($0, $1)">;
def Product : NativeCodeCall<"productOf($0, $1)">;
def Opposite : NativeCodeCall<"oppositeTest($0)">;
def AllOnes : AttrConstraint<CPred<"isAllOnes($_self)">, "every bit is set">;

// ---- Two constants become one

def AddTwice : Pat<
    (Arith_AddIOp (Arith_AddIOp $x, (Arith_ConstantOp APIntAttr:$a), $_),
                  (Arith_ConstantOp APIntAttr:$b), $_),
    (Arith_AddIOp $x, (Arith_ConstantOp (Sum $a, $b)), NoFlags)>;
def AddAfterSubtracting : Pat<
    (Arith_AddIOp (Arith_SubIOp $x, (Arith_ConstantOp APIntAttr:$a), $_),
                  (Arith_ConstantOp APIntAttr:$b), $_),
    (Arith_AddIOp $x, (Arith_ConstantOp (Difference $b, $a)), NoFlags)>;
def SubtractAfterAdding : Pat<
    (Arith_SubIOp (Arith_AddIOp $x, (Arith_ConstantOp APIntAttr:$a), $_),
                  (Arith_ConstantOp APIntAttr:$b), $_),
    (Arith_AddIOp $x, (Arith_ConstantOp (Difference $a, $b)), NoFlags)>;
def SubtractTwice : Pat<
    (Arith_SubIOp (Arith_SubIOp $x, (Arith_ConstantOp APIntAttr:$a), $_),
                  (Arith_ConstantOp APIntAttr:$b), $_),
    (Arith_SubIOp $x, (Arith_ConstantOp (Sum $a, $b)), NoFlags)>;
def MultiplyTwice : Pat<
    (Arith_MulIOp (Arith_MulIOp $x, (Arith_ConstantOp APIntAttr:$a), $_),
                  (Arith_ConstantOp APIntAttr:$b), $_),
    (Arith_MulIOp $x, (Arith_ConstantOp (Product $a, $b)), NoFlags)>;

// ---- Tests and choices

def NegatedTest : Pat<
    (Arith_XOrIOp (Arith_CmpIOp $test, $a, $b), (Arith_ConstantOp AllOnes:$ones)),
    (Arith_CmpIOp (Opposite $test), $a, $b)>;
def NegatedChoice : Pat<
    (SelectOp (Arith_XOrIOp $c, (Arith_ConstantOp AllOnes:$ones)), $a, $b),
    (SelectOp $c, $b, $a)>;
def ChosenAgainIfTrue : Pat<(SelectOp $c, (SelectOp $c, $a, $_), $b), (SelectOp $c, $a, $b)>;
def ChosenAgainIfFalse : Pat<(SelectOp $c, $a, (SelectOp $c, $_, $b)), (SelectOp $c, $a, $b)>;

// ---- Widths and signs

// The sign bit of a value that was widened with zeros is clear.
def SignOfWidened : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
def IndexOfWidenedSigned : Pat<(Arith_IndexCastOp (Arith_ExtSIOp $x)), (Arith_IndexCastOp $x)>;
def IndexOfWidenedUnsigned
    : Pat<(Arith_IndexCastUIOp (Arith_ExtUIOp $x)), (Arith_IndexCastUIOp $x)>;

foreach op = [Arith_MulFOp, Arith_DivFOp] in
  def SignsCancelIn # op : Pat<(op (Arith_NegFOp $a, $_), (Arith_NegFOp $b, $_), $flags),
                               (op $a, $b, $flags)>;

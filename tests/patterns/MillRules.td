include "Mill.td"
include "mlir/IR/PatternBase.td"

def OneUse : Constraint<CPred<"$0.hasOneUse()">>;
def Above : Constraint<CPred<"$0.getInt() > $1.getInt()">>;
def Product : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() * $1.getInt())">;
def TypeOf : NativeCodeCall<"$0.getType()">;
def Second : NativeCodeCall<"$1">;
def Even : AttrConstraint<CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getInt() % 2 == 0">>;
def Commutes : Constraint<CPred<
    "$0.getDefiningOp() && $0.getDefiningOp()->hasTrait<::mlir::OpTrait::IsCommutative>()">>;

def Twice : Pat<(Mill_R1Op (Mill_AddOp $x, $x)), (Mill_ScaleOp $x, ConstantAttr<I32Attr, "2">)>;
def Ignored : Pat<(Mill_R2Op (Mill_PairOp $_, F32:$y)), (replaceWithValue $y)>;
def EvenOnly : Pat<(Mill_R3Op (Mill_ScaleOp $x, Even:$n)), (Mill_ScaleOp $x, (Product $n, $n))>;
def Either : Pat<(Mill_R4Op (Mill_PairOp (either (Mill_NegOp:$n $x), I32:$y))),
                 (Mill_AddOp $x, $y), [(OneUse $n)]>;
def Refine : Pat<(Mill_R5Op (Mill_GrindOp $x, Mill_Coarse)), (Mill_GrindOp $x, Mill_Fine)>;
def Defaults : Pat<(Mill_R6Op (Mill_TagOp $x, $label, $rank)),
                   (Mill_TagOp (Mill_ScaleOp $x, $rank), $label, ConstantAttr<I32Attr, "1">)>;
def Named : Pat<(Mill_R7Op (Mill_TagOp $x, ConstantStrAttr<StrAttr, "a">, $_)),
                (Mill_TagOp $x, (NativeCodeCall<"::mlir::StringAttr()">),
                            ConstantAttr<I32Attr, "3">)>;
def Each : Pat<(Mill_R8Op (Mill_JoinOp (variadic:$all $a, (Mill_NegOp $b)))),
               (Mill_PackOp $all, $b)>;
def Gather : Pat<(Mill_R9Op (Mill_PackOp $parts, $_)), (Mill_JoinOp $parts)>;
def Auxiliary : Pattern<(Mill_R10Op:$root $x),
    [(Mill_SplitOp:$parts $x, (returnType $root, "$_builder.getI64Type()")),
     (Mill_LogOp $parts__1, ConstantStrAttr<StrAttr, "high">),
     (replaceWithValue $parts__0)]>;
def Supplement : Pattern<(Mill_R11Op $x), [(Mill_NegOp:$made $x)], [],
                         [(Mill_LogOp $made, ConstantStrAttr<StrAttr, "made">)]>;
def Low : Pat<(Mill_R12Op (Mill_NegOp $x)), (replaceWithValue $x)>;
def High : Pat<(Mill_R12Op $x), (Mill_CastOp $x), [], [], (addBenefit 5)>;
def Built : Pat<(Mill_R13Op $x), (Mill_PairOp (Mill_TestOp $x),
                                              (Mill_CastOp $x, (returnType (TypeOf $x))))>;
def Ordered : Pat<(Mill_R14Op (Mill_ScaleOp (Mill_ScaleOp $x, $m), $n)),
                  (Mill_ScaleOp $x, (Second $m, $n)), [(Above $m, $n), (I32 $x)]>;
def FromSplit : Pat<(Mill_R15Op (Mill_SplitOp:$parts $_)), (Mill_PairOp $parts__1, $parts__0)>;
def Located : Pat<(Mill_R16Op:$root (Mill_NegOp:$inner $x)),
                  (Mill_AddOp (Mill_NegOp $x, (location "why")),
                              (Mill_ScaleOp $x, ConstantAttr<I32Attr, "1">, (location $inner)))>;
def OfTrait : Pat<(Mill_R17Op $x), (Mill_NegOp $x), [(Commutes $x)]>;
def Several : Pattern<(Mill_TwoOp $x), [(Mill_CastOp $x), (Mill_PairOp $x, $x)]>;
def Whole : Pat<(Mill_ManyOp $x), (Mill_FanOp $x)>;
def NoResults : Pattern<(Mill_SinkOp (Mill_NegOp $x)),
                        [(Mill_LogOp $x, ConstantStrAttr<StrAttr, "sunk">)]>;

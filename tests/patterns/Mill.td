include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Mill_Dialect : Dialect { let name = "mill"; let cppNamespace = "::mill"; }
class Mill_Op<string mnemonic, dag takes, dag gives = (outs AnyType:$out),
              list<Trait> traits = []> : Op<Mill_Dialect, mnemonic, traits> {
  let arguments = takes;
  let results = gives;
}
class Mill_SameOp<string mnemonic, dag takes, list<Trait> traits = []>
    : Mill_Op<mnemonic, takes, (outs AnyType:$out), traits # [Pure, SameOperandsAndResultType]>;

def Mill_Coarse : I32EnumAttrCase<"Coarse", 0, "coarse">;
def Mill_Fine : I32EnumAttrCase<"Fine", 1, "fine">;
def Mill_Grade : I32EnumAttr<"Grade", "a grade", [Mill_Coarse, Mill_Fine]> {
  let cppNamespace = "::mill";
}

def Mill_AddOp : Mill_SameOp<"add", (ins AnyType:$lhs, AnyType:$rhs), [Commutative]>;
def Mill_NegOp : Mill_SameOp<"neg", (ins AnyType:$in)>;
def Mill_ScaleOp : Mill_SameOp<"scale", (ins AnyType:$in, I32Attr:$by)>;
def Mill_GrindOp : Mill_SameOp<"grind", (ins AnyType:$in, Mill_Grade:$grade)>;
def Mill_TagOp : Mill_SameOp<"tag", (ins AnyType:$in, OptionalAttr<StrAttr>:$label,
                                         DefaultValuedOptionalAttr<I32Attr, "7">:$rank)>;
def Mill_CastOp : Mill_Op<"cast", (ins AnyType:$in), (outs AnyType:$out), [Pure]>;
def Mill_TestOp : Mill_Op<"test", (ins AnyType:$in), (outs I1:$out), [Pure]>;
def Mill_SplitOp : Mill_Op<"split", (ins AnyType:$in), (outs AnyType:$low, AnyType:$high)>;
def Mill_JoinOp : Mill_Op<"join", (ins Variadic<AnyType>:$parts)>;
def Mill_PackOp : Mill_Op<"pack", (ins Variadic<AnyType>:$parts, Optional<AnyType>:$lid),
                          (outs AnyType:$out), [AttrSizedOperandSegments]>;
def Mill_FanOp : Mill_Op<"fan", (ins AnyType:$in), (outs Variadic<AnyType>:$outs)>;
def Mill_LogOp : Mill_Op<"log", (ins AnyType:$in, StrAttr:$text), (outs)>;
def Mill_PairOp : Mill_Op<"pair", (ins AnyType:$first, AnyType:$second)>;

// Roots for the rules, so that no two of them compete by accident.
foreach n = 1...20 in def Mill_R#n#Op : Mill_Op<"r" # n, (ins AnyType:$in)>;
def Mill_TwoOp : Mill_Op<"two", (ins AnyType:$in), (outs AnyType:$low, AnyType:$high)>;
def Mill_ManyOp : Mill_Op<"many", (ins AnyType:$in), (outs Variadic<AnyType>:$outs)>;
def Mill_SinkOp : Mill_Op<"sink", (ins AnyType:$in), (outs)>;

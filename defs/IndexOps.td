// The index dialect. Names, arguments and syntax are those of MLIR 22.

#ifndef INDEX_OPS
#define INDEX_OPS

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def IndexDialect : Dialect {
  let name = "index";
  let cppNamespace = "::mlir::index";
  let summary = "Arithmetic on indices, whose width only the target knows";
  let hasConstantMaterializer = 1;
}

defvar Index_Tests = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
let cppNamespace = IndexDialect.cppNamespace, genSpecializedAttr = 0 in
  def IndexCmpPredicate : I32EnumAttr<"IndexCmpPredicate", "index comparison predicate kind",
      !foreach(i, !range(Index_Tests),
               I32EnumAttrCase<!toupper(Index_Tests[i]), i, Index_Tests[i]>)>;
def IndexCmpPredicateAttr : EnumAttr<IndexDialect, IndexCmpPredicate, "cmp_predicate">;

class Index_Op<string mnemonic, string doc, list<Trait> traits = [Pure]>
    : Op<IndexDialect, mnemonic, [InferIntRangeInterface] # traits> {
  let summary = doc;
  let results = (outs Index:$result);
  let hasFolder = 1;
}

class Index_Binary<string stem, string doc, list<Trait> traits = [Pure]>
    : Index_Op<!tolower(stem), doc, traits> {
  let arguments = (ins Index:$lhs, Index:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}
class Index_Commutative<string stem, string doc> : Index_Binary<stem, doc, [Commutative, Pure]> {
  let hasCanonicalizeMethod = 1;
}
// Dividing by zero is undefined, so these may not be moved to where they would not have run.
class Index_Division<string stem, string doc> : Index_Binary<stem, doc, [NoMemoryEffect]>;

foreach row = [["Add", "Add indices"], ["Mul", "Multiply indices"], ["And", "Bitwise and"],
               ["Or", "Bitwise or"], ["XOr", "Bitwise exclusive or"]] in
  def Index_ # row[0] # Op : Index_Commutative<row[0], row[1]>;
def Index_SubOp : Index_Binary<"sub", "Subtract indices">;
def Index_ShlOp : Index_Binary<"shl", "Shift left">;
def Index_FloorDivSOp : Index_Division<"floordivs", "Divide signed indices, rounding down">;

foreach sign = [["S", "signed"], ["U", "unsigned"]] in {
  defvar s = !tolower(sign[0]);
  defvar S = sign[0] # "Op";
  defvar indices = sign[1] # " indices";
  def Index_Div # S : Index_Division<"div" # s, "Divide " # indices # ", rounding toward zero">;
  def Index_CeilDiv # S : Index_Division<"ceildiv" # s, "Divide " # indices # ", rounding up">;
  def Index_Rem # S : Index_Division<"rem" # s, "What `div" # s # "` leaves over">;
  def Index_Max # S : Index_Commutative<"max" # s, "The greater of two " # indices>;
  def Index_Min # S : Index_Commutative<"min" # s, "The lesser of two " # indices>;
  def Index_Shr # S : Index_Binary<"shr" # s, "Shift " # indices # " right">;

  def Index_Cast # S : Index_Op<"cast" # s, "Convert between integers and " # indices,
                                [Pure, CastOpInterface]> {
    let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
    let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
    let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  }
}

def Index_CmpOp : Index_Op<"cmp", "Compare indices"> {
  let arguments = (ins IndexCmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
  let hasCanonicalizeMethod = 1;
}

def Index_SizeOfOp : Index_Op<"sizeof", "The number of bits in an index"> {
  let assemblyFormat = "attr-dict";
  let hasFolder = 0;
}

class Index_Constant<string mnemonic, string doc, Attr attr, Type type>
    : Index_Op<mnemonic, doc,
               [ConstantLike, Pure,
                DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins attr:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}
def Index_ConstantOp : Index_Constant<"constant", "A constant index", IndexAttr, Index>;
def Index_BoolConstantOp : Index_Constant<"bool.constant", "True or false", BoolAttr, I1>;

#endif

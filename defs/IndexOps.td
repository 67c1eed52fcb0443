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

class Index_Binary<string mnemonic, string doc, list<Trait> traits = [Pure]>
    : Index_Op<mnemonic, doc, traits> {
  let arguments = (ins Index:$lhs, Index:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}
class Index_Commutative<string mnemonic, string doc>
    : Index_Binary<mnemonic, doc, [Commutative, Pure]> {
  let hasCanonicalizeMethod = 1;
}
// Dividing by zero is undefined, so these may not be moved to where they would not have run.
class Index_Division<string mnemonic, string doc> : Index_Binary<mnemonic, doc, [NoMemoryEffect]>;

def Index_AddOp : Index_Commutative<"add", "Add indices">;
def Index_MulOp : Index_Commutative<"mul", "Multiply indices">;
def Index_AndOp : Index_Commutative<"and", "Bitwise and">;
def Index_OrOp : Index_Commutative<"or", "Bitwise or">;
def Index_XOrOp : Index_Commutative<"xor", "Bitwise exclusive or">;
def Index_SubOp : Index_Binary<"sub", "Subtract indices">;
def Index_ShlOp : Index_Binary<"shl", "Shift left">;
def Index_FloorDivSOp : Index_Division<"floordivs", "Divide signed indices, rounding down">;
def Index_DivSOp : Index_Division<"divs", "Divide signed indices, rounding toward zero">;
def Index_DivUOp : Index_Division<"divu", "Divide unsigned indices, rounding toward zero">;
def Index_CeilDivSOp : Index_Division<"ceildivs", "Divide signed indices, rounding up">;
def Index_CeilDivUOp : Index_Division<"ceildivu", "Divide unsigned indices, rounding up">;
def Index_RemSOp : Index_Division<"rems", "What `divs` leaves over">;
def Index_RemUOp : Index_Division<"remu", "What `divu` leaves over">;
def Index_MaxSOp : Index_Commutative<"maxs", "The greater of two signed indices">;
def Index_MaxUOp : Index_Commutative<"maxu", "The greater of two unsigned indices">;
def Index_MinSOp : Index_Commutative<"mins", "The lesser of two signed indices">;
def Index_MinUOp : Index_Commutative<"minu", "The lesser of two unsigned indices">;
def Index_ShrSOp : Index_Binary<"shrs", "Shift signed indices right">;
def Index_ShrUOp : Index_Binary<"shru", "Shift unsigned indices right">;

class Index_Cast<string mnemonic, string indices>
    : Index_Op<mnemonic, "Convert between integers and " # indices, [Pure, CastOpInterface]> {
  let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
  let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}
def Index_CastSOp : Index_Cast<"casts", "signed indices">;
def Index_CastUOp : Index_Cast<"castu", "unsigned indices">;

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

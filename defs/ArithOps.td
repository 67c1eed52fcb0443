// The arith dialect. Names, arguments and syntax are those of MLIR 22.

#ifndef ARITH_OPS
#define ARITH_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"

// ---- Optional flags: each is an attribute, and its place in a format

class Arith_Flag<dag attribute = (ins), string format = ""> {
  dag arguments = attribute;
  string spelling = format;
}
defvar Arith_FastMathFormat = "(`fastmath` `` $fastmath^)?";
def Arith_NoFlag : Arith_Flag;
def Arith_Exact : Arith_Flag<(ins UnitAttr:$isExact), "(`exact` $isExact^)?">;
def Arith_Overflow : Arith_Flag<
    (ins DefaultValuedAttr<Arith_IntegerOverflowAttr,
                           "::mlir::arith::IntegerOverflowFlags::none">:$overflowFlags),
    "(`overflow` `` $overflowFlags^)?">;
def Arith_FastMath : Arith_Flag<
    (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath),
    Arith_FastMathFormat>;
def Arith_MaybeFastMath
    : Arith_Flag<(ins OptionalAttr<Arith_FastMathAttr>:$fastmath), Arith_FastMathFormat>;
def Arith_Rounding : Arith_Flag<
    !con((ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), Arith_MaybeFastMath.arguments),
    !strconcat("($roundingmode^)? ", Arith_FastMathFormat)>;

// ---- What the ops share

// The ops that have rewrites besides their folds.
defvar Arith_Rewritten = [
    "addi", "addui_extended", "andi", "bitcast", "cmpf", "cmpi", "divf", "extsi", "index_cast",
    "index_castui", "mulf", "muli", "mulsi_extended", "mului_extended", "ori", "select", "subi",
    "truncf", "trunci", "xori"];

// An op that applies to each element of a vector or tensor.
class Arith_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<Arith_Dialect, mnemonic,
         traits # [VectorUnrollOpInterface, NoMemoryEffect, ElementwiseMappable]> {
  let summary = doc;
  let hasFolder = 1;
  let hasCanonicalizer = !not(!empty(!filter(m, Arith_Rewritten, !eq(m, mnemonic))));
}

defvar Arith_Integers = SignlessIntegerOrIndexLike;
defvar Arith_NamesResult = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

def Arith_ConstantOp : Op<Arith_Dialect, "constant",
    [ConstantLike, Pure, Arith_NamesResult, AllTypesMatch<["value", "result"]>,
     InferIntRangeInterface]> {
  let summary = "A number, or a vector or tensor of numbers";
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
  let hasVerifier = 1;
}

class Arith_Binary<string mnemonic, string doc, Type type, Arith_Flag flag, list<Trait> traits>
    : Arith_Op<mnemonic, doc, traits # [SameOperandsAndResultType]> {
  let arguments = !con((ins type:$lhs, type:$rhs), flag.arguments);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs " # flag.spelling # " attr-dict `:` type($result)";
}

// ---- Integers

class Arith_Wrapping<string mnemonic, string doc, list<Trait> traits = []>
    : Arith_Binary<mnemonic, doc, Arith_Integers, Arith_Overflow,
                   traits # [Pure, InferIntRangeInterface, ArithIntegerOverflowFlagsInterface]>;
def Arith_AddIOp : Arith_Wrapping<"addi", "Add integers", [Commutative]>;
def Arith_SubIOp : Arith_Wrapping<"subi", "Subtract integers">;
def Arith_MulIOp : Arith_Wrapping<"muli", "Multiply integers", [Commutative, Arith_NamesResult]>;
def Arith_ShLIOp : Arith_Wrapping<"shli", "Shift left">;

class Arith_Integer<string mnemonic, string doc, list<Trait> traits, Arith_Flag flag = Arith_NoFlag>
    : Arith_Binary<mnemonic, doc, Arith_Integers, flag, traits # [InferIntRangeInterface]>;

def Arith_DivSIOp : Arith_Integer<"divsi", "Divide signed integers, rounding toward zero",
                                  [ConditionallySpeculatable], Arith_Exact>;
def Arith_DivUIOp : Arith_Integer<"divui", "Divide unsigned integers, rounding toward zero",
                                  [ConditionallySpeculatable], Arith_Exact>;
def Arith_CeilDivSIOp : Arith_Integer<"ceildivsi", "Divide signed integers, rounding up",
                                      [ConditionallySpeculatable]>;
def Arith_CeilDivUIOp : Arith_Integer<"ceildivui", "Divide unsigned integers, rounding up",
                                      [ConditionallySpeculatable]>;
def Arith_RemSIOp : Arith_Integer<"remsi", "What `divsi` leaves over", [Pure]>;
def Arith_RemUIOp : Arith_Integer<"remui", "What `divui` leaves over", [Pure]>;
def Arith_ShRSIOp : Arith_Integer<"shrsi", "Shift signed integers right", [Pure], Arith_Exact>;
def Arith_ShRUIOp : Arith_Integer<"shrui", "Shift unsigned integers right", [Pure], Arith_Exact>;
def Arith_MaxSIOp
    : Arith_Integer<"maxsi", "The greater of two signed integers", [Commutative, Pure]>;
def Arith_MaxUIOp
    : Arith_Integer<"maxui", "The greater of two unsigned integers", [Commutative, Pure]>;
def Arith_MinSIOp
    : Arith_Integer<"minsi", "The lesser of two signed integers", [Commutative, Pure]>;
def Arith_MinUIOp
    : Arith_Integer<"minui", "The lesser of two unsigned integers", [Commutative, Pure]>;
def Arith_FloorDivSIOp
    : Arith_Integer<"floordivsi", "Divide signed integers, rounding down", [Pure]>;
def Arith_AndIOp : Arith_Integer<"andi", "Bitwise and", [Commutative, Idempotent, Pure]>;
def Arith_OrIOp : Arith_Integer<"ori", "Bitwise or", [Commutative, Idempotent, Pure]>;
def Arith_XOrIOp : Arith_Integer<"xori", "Bitwise exclusive or", [Commutative, Pure]>;

class Arith_WideProduct<string mnemonic, string integers>
    : Arith_Op<mnemonic, "Both halves of the product of " # integers,
               [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]> {
  let arguments = (ins Arith_Integers:$lhs, Arith_Integers:$rhs);
  let results = (outs Arith_Integers:$low, Arith_Integers:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}
def Arith_MulSIExtendedOp : Arith_WideProduct<"mulsi_extended", "signed integers">;
def Arith_MulUIExtendedOp : Arith_WideProduct<"mului_extended", "unsigned integers">;

def Arith_AddUIExtendedOp : Arith_Op<"addui_extended", "The sum of unsigned integers, and its carry",
    [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let arguments = (ins Arith_Integers:$lhs, Arith_Integers:$rhs);
  let results = (outs Arith_Integers:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
}

// ---- Floats

class Arith_Float<string mnemonic, string doc, list<Trait> traits = []>
    : Arith_Binary<mnemonic, doc, FloatLike, Arith_FastMath,
                   [Pure, ArithFastMathInterface] # traits>;

def Arith_SubFOp : Arith_Float<"subf", "Subtract floats">;
def Arith_DivFOp : Arith_Float<"divf", "Divide floats">;
def Arith_RemFOp : Arith_Float<"remf", "The remainder of floats, with the sign of the dividend">;
def Arith_AddFOp : Arith_Float<"addf", "Add floats", [Commutative]>;
def Arith_MulFOp : Arith_Float<"mulf", "Multiply floats", [Commutative]>;
def Arith_MaximumFOp
    : Arith_Float<"maximumf", "The greater of two floats, or NaN if either is NaN", [Commutative]>;
def Arith_MinimumFOp
    : Arith_Float<"minimumf", "The lesser of two floats, or NaN if either is NaN", [Commutative]>;
def Arith_MaxNumFOp
    : Arith_Float<"maxnumf", "The greater of two floats, passing over a NaN", [Commutative]>;
def Arith_MinNumFOp
    : Arith_Float<"minnumf", "The lesser of two floats, passing over a NaN", [Commutative]>;

def Arith_NegFOp : Arith_Op<"negf", "Flip a float's sign",
                            [ArithFastMathInterface, Pure, SameOperandsAndResultType]> {
  let arguments = !con((ins FloatLike:$operand), Arith_FastMath.arguments);
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat("$operand ", Arith_FastMathFormat, " attr-dict `:` type($result)");
}

// ---- Casts

defvar Arith_FixedWidth = TypeConstraint<
    AnyTypeOf<[AnySignlessInteger, VectorOfAnyRankOf<[AnySignlessInteger]>,
               TensorOf<[AnySignlessInteger]>]>.predicate,
    "signless-fixed-width-integer-like">;
defvar Arith_Bits = TypeConstraint<
    Or<[SignlessIntegerOrFloatLike.predicate, MemRefOf<[AnySignlessInteger, AnyFloat]>.predicate]>,
    "signless-integer-or-float-like or memref of signless-integer or float">;
defvar Arith_Indices = TypeConstraint<
    Or<[Arith_Integers.predicate, MemRefOf<[AnySignlessInteger, Index]>.predicate]>,
    "signless-integer-like or memref of signless-integer">;

// Unlike SameOperandsAndResultShape, this tells `?` from a number.
class Arith_TensorShape<string value> : StrFunc<
    "(::llvm::isa<::mlir::TensorType>($" # value # ".getType()) ? ::llvm::cast<::mlir::TensorType>($"
    # value # ".getType()).getShape() : ::llvm::ArrayRef<int64_t>{})">;
def Arith_SameDims : AllMatch<[Arith_TensorShape<"in">.result, Arith_TensorShape<"out">.result],
                              "input and output have the same tensor dimensions">;
defvar Arith_KeepsShape = [Pure, SameOperandsAndResultShape, Arith_SameDims];

class Arith_Cast<string mnemonic, string doc, TypeConstraint from, TypeConstraint to,
                 list<Trait> traits = Arith_KeepsShape # [CastOpInterface],
                 Arith_Flag flag = Arith_NoFlag>
    : Arith_Op<mnemonic, doc, traits> {
  let arguments = !con((ins from:$in), flag.arguments);
  let results = (outs to:$out);
  let assemblyFormat = "$in " # flag.spelling # " attr-dict `:` type($in) `to` type($out)";
}

defvar Arith_RangedCast = [InferIntRangeInterface] # Arith_KeepsShape # [CastOpInterface];
defvar Arith_Rounds = [ArithRoundingModeInterface, ArithFastMathInterface, CastOpInterface];

def Arith_BitcastOp
    : Arith_Cast<"bitcast", "Read the same bits as another type", Arith_Bits, Arith_Bits>;
def Arith_IndexCastOp : Arith_Cast<"index_cast", "Convert a signed integer to or from an index",
                                   Arith_Indices, Arith_Indices, Arith_RangedCast>;
def Arith_IndexCastUIOp
    : Arith_Cast<"index_castui", "Convert an unsigned integer to or from an index",
                 Arith_Indices, Arith_Indices, Arith_RangedCast>;

def Arith_SIToFPOp
    : Arith_Cast<"sitofp", "The float nearest to a signed integer", Arith_FixedWidth, FloatLike>;
def Arith_UIToFPOp
    : Arith_Cast<"uitofp", "The float nearest to an unsigned integer", Arith_FixedWidth, FloatLike>;
def Arith_FPToSIOp : Arith_Cast<"fptosi", "A float's whole part, as a signed integer",
                                FloatLike, Arith_FixedWidth>;
def Arith_FPToUIOp : Arith_Cast<"fptoui", "A float's whole part, as an unsigned integer",
                                FloatLike, Arith_FixedWidth>;

let hasVerifier = 1 in {
  def Arith_ExtSIOp : Arith_Cast<"extsi", "Widen a signed integer",
                                 Arith_FixedWidth, Arith_FixedWidth, Arith_RangedCast>;
  def Arith_ExtUIOp : Arith_Cast<"extui", "Widen an unsigned integer",
                                 Arith_FixedWidth, Arith_FixedWidth, Arith_RangedCast>;
  def Arith_TruncIOp : Arith_Cast<"trunci", "Keep an integer's low bits",
      Arith_FixedWidth, Arith_FixedWidth,
      Arith_KeepsShape # [CastOpInterface, InferIntRangeInterface,
                          ArithIntegerOverflowFlagsInterface],
      Arith_Overflow>;
  def Arith_ExtFOp : Arith_Cast<"extf", "Widen a float", FloatLike, FloatLike,
      [ArithFastMathInterface] # Arith_KeepsShape # [CastOpInterface], Arith_MaybeFastMath>;
  def Arith_TruncFOp : Arith_Cast<"truncf", "Round a float to a narrower type",
      FloatLike, FloatLike, Arith_KeepsShape # Arith_Rounds, Arith_Rounding>;
}

class Arith_ScalingCast<string mnemonic, string doc, list<Trait> traits, Arith_Flag flag>
    : Arith_Op<mnemonic, doc, [Pure, Arith_SameDims] # traits> {
  let arguments = !con((ins FloatLike:$in, FloatLike:$scale), flag.arguments);
  let results = (outs FloatLike:$out);
  let assemblyFormat = "$in `,` $scale " # flag.spelling
                       # " attr-dict `:` type($in) `,` type($scale) `to` type($out)";
  let hasFolder = 0;
  let hasVerifier = 1;
}
def Arith_ScalingExtFOp
    : Arith_ScalingCast<"scaling_extf", "Widen a float and multiply it by a power of two",
                        [ArithFastMathInterface, CastOpInterface], Arith_MaybeFastMath>;
def Arith_ScalingTruncFOp
    : Arith_ScalingCast<"scaling_truncf", "Divide a float by a power of two and narrow it",
                        Arith_Rounds, Arith_Rounding>;

// ---- Comparing and choosing

class Arith_Compare<string mnemonic, string doc, Attr predicate, Type type, Trait interface,
                    Arith_Flag flag>
    : Arith_Op<mnemonic, doc,
               [interface, Pure, SameTypeOperands,
                TypesMatchWith<"result type has i1 element type and same shape as operands",
                               "lhs", "result", "::getI1SameShape($_self)">]> {
  let arguments = !con((ins predicate:$predicate, type:$lhs, type:$rhs), flag.arguments);
  let results = (outs BoolLike:$result);
  let assemblyFormat =
      "$predicate `,` $lhs `,` $rhs " # flag.spelling # " attr-dict `:` type($lhs)";
}
def Arith_CmpIOp : Arith_Compare<"cmpi", "Compare integers", Arith_CmpIPredicateAttr,
                                 Arith_Integers, InferIntRangeInterface, Arith_NoFlag>;
def Arith_CmpFOp : Arith_Compare<"cmpf", "Compare floats", Arith_CmpFPredicateAttr, FloatLike,
                                 ArithFastMathInterface, Arith_FastMath>;

def SelectOp : Arith_Op<"select", "Choose between two values, whole or element by element",
    [Pure, AllTypesMatch<["true_value", "false_value", "result"]>,
     PredOpTrait<"condition is signless i1 or has matching shape",
                 Or<[TypeIsPred<"condition", I1>,
                     AllMatchPred<[Shape<"condition">.result, Shape<"result">.result]>]>>,
     InferIntRangeInterface, SelectLikeOpInterface]> {
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

include "ArithMeanings.inc.td"

#endif

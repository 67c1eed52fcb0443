// The math dialect. Names, arguments and syntax are those of MLIR 22.

#ifndef MATH_OPS
#define MATH_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"

def Math_Dialect : Dialect {
  let name = "math";
  let cppNamespace = "::mlir::math";
  let summary = "Functions of numbers beyond arithmetic";
  let hasConstantMaterializer = 1;
}

class Math_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<Math_Dialect, mnemonic, traits # [Pure, VectorUnrollOpInterface, ElementwiseMappable]> {
  let summary = doc;
}

// The format of some operands, with commas between them.
class Math_Listed<list<string> names> : StrFunc<"$" # !interleave(names, " `,` $")>;

// ---- Integers

class Math_Integer<string mnemonic, string doc, list<string> names = ["operand"]>
    : Math_Op<mnemonic, doc, [SameOperandsAndResultType]> {
  let arguments = !dag(ins, !listsplat(SignlessIntegerOrIndexLike, !size(names)), names);
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = Math_Listed<names>.result # " attr-dict `:` type($result)";
  let hasFolder = 1;
}
def Math_AbsIOp : Math_Integer<"absi", "The magnitude of a signed integer">;
def Math_CountLeadingZerosOp : Math_Integer<"ctlz", "Count the zeros above the highest one bit">;
def Math_CountTrailingZerosOp : Math_Integer<"cttz", "Count the zeros below the lowest one bit">;
def Math_CtPopOp : Math_Integer<"ctpop", "Count the one bits">;
def Math_IPowIOp : Math_Integer<"ipowi", "A signed integer to a signed power", ["lhs", "rhs"]>;

// ---- Floats

defvar Math_Flags = (ins DefaultValuedAttr<Arith_FastMathAttr,
                                           "::mlir::arith::FastMathFlags::none">:$fastmath);
class Math_Format<string operands, string types>
    : StrFunc<operands # " (`fastmath` `` $fastmath^)? attr-dict `:` " # types>;

class Math_Float<string mnemonic, string doc, list<string> names = ["operand"],
                 list<Trait> traits = [SameOperandsAndResultType, ArithFastMathInterface]>
    : Math_Op<mnemonic, doc, traits> {
  let arguments = !con(!dag(ins, !listsplat(FloatLike, !size(names)), names), Math_Flags);
  let results = (outs FloatLike:$result);
  let assemblyFormat = Math_Format<Math_Listed<names>.result, "type($result)">.result;
}

class Math_Test<string mnemonic, string what>
    : Math_Float<mnemonic, "Whether a float is " # what, ["operand"],
        [ArithFastMathInterface,
         TypesMatchWith<"result type has i1 element type and same shape as operands",
                        "operand", "result", "::getI1SameShape($_self)">]> {
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
}

let hasFolder = 1 in {
  def Math_AbsFOp : Math_Float<"absf", "The magnitude of a float">;
  def Math_SqrtOp : Math_Float<"sqrt", "The square root">;
  def Math_CeilOp : Math_Float<"ceil", "Round up">;
  def Math_FloorOp : Math_Float<"floor", "Round down">;
  def Math_TruncOp : Math_Float<"trunc", "Round toward zero">;
  def Math_RoundOp : Math_Float<"round", "Round to the nearest integer, halves away from zero">;
  def Math_RoundEvenOp : Math_Float<"roundeven", "Round to the nearest integer, halves to even">;
  def Math_ExpOp : Math_Float<"exp", "e to a power">;
  def Math_Exp2Op : Math_Float<"exp2", "2 to a power">;
  def Math_ExpM1Op : Math_Float<"expm1", "e to a power, less 1">;
  def Math_LogOp : Math_Float<"log", "The logarithm to base e">;
  def Math_Log2Op : Math_Float<"log2", "The logarithm to base 2">;
  def Math_Log10Op : Math_Float<"log10", "The logarithm to base 10">;
  def Math_Log1pOp : Math_Float<"log1p", "The logarithm of 1 more than the operand">;
  def Math_ErfOp : Math_Float<"erf", "The error function">;
  def Math_ErfcOp : Math_Float<"erfc", "1 less the error function">;

  def Math_SinOp : Math_Float<"sin", "The sine">;
  def Math_SinhOp : Math_Float<"sinh", "The hyperbolic sine">;
  def Math_AsinOp : Math_Float<"asin", "The inverse sine">;
  def Math_AsinhOp : Math_Float<"asinh", "The inverse hyperbolic sine">;
  def Math_CosOp : Math_Float<"cos", "The cosine">;
  def Math_CoshOp : Math_Float<"cosh", "The hyperbolic cosine">;
  def Math_AcosOp : Math_Float<"acos", "The inverse cosine">;
  def Math_AcoshOp : Math_Float<"acosh", "The inverse hyperbolic cosine">;
  def Math_TanOp : Math_Float<"tan", "The tangent">;
  def Math_TanhOp : Math_Float<"tanh", "The hyperbolic tangent">;
  def Math_AtanOp : Math_Float<"atan", "The inverse tangent">;
  def Math_AtanhOp : Math_Float<"atanh", "The inverse hyperbolic tangent">;

  def Math_Atan2Op
      : Math_Float<"atan2", "The angle of the point at x = rhs, y = lhs", ["lhs", "rhs"]>;
  def Math_CopySignOp
      : Math_Float<"copysign", "The magnitude of lhs with the sign of rhs", ["lhs", "rhs"]>;
  def Math_PowFOp : Math_Float<"powf", "A float to a float power", ["lhs", "rhs"]>;

  def Math_IsFiniteOp : Math_Test<"isfinite", "neither infinite nor NaN">;
  def Math_IsInfOp : Math_Test<"isinf", "infinite">;
  def Math_IsNaNOp : Math_Test<"isnan", "NaN">;
  def Math_IsNormalOp : Math_Test<"isnormal", "finite, and neither zero nor subnormal">;
}

def Math_CbrtOp : Math_Float<"cbrt", "The cube root">;
def Math_RsqrtOp : Math_Float<"rsqrt", "1 over the square root">;
def Math_FmaOp : Math_Float<"fma", "a * b + c, rounded once", ["a", "b", "c"]>;

def Math_ClampFOp : Math_Float<"clampf", "Limit a float to a range", ["value", "min", "max"]> {
  let assemblyFormat = Math_Format<"$value `to` ` ` `[` $min `,` $max `]`", "type($result)">.result;
}

def Math_SincosOp : Math_Float<"sincos", "The sine and the cosine together", ["operand"],
    [SameOperandsAndResultShape, ArithFastMathInterface,
     AllTypesMatch<["operand", "sin", "cos"]>]> {
  let results = (outs FloatLike:$sin, FloatLike:$cos);
  let assemblyFormat = Math_Format<"$operand", "type($operand)">.result;
}

def Math_FPowIOp : Math_Op<"fpowi", "A float to a signed integer power",
    [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>, ArithFastMathInterface]> {
  let arguments = !con((ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs), Math_Flags);
  let results = (outs FloatLike:$result);
  let assemblyFormat = Math_Format<"$lhs `,` $rhs", "type($lhs) `,` type($rhs)">.result;
}

#endif

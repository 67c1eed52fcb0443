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

let hasFolder = 1 in {
  foreach row = [["AbsF", "The magnitude of a float"], ["Sqrt", "The square root"],
                 ["Ceil", "Round up"], ["Floor", "Round down"], ["Trunc", "Round toward zero"],
                 ["Round", "Round to the nearest integer, halves away from zero"],
                 ["RoundEven", "Round to the nearest integer, halves to even"],
                 ["Exp", "e to a power"], ["Exp2", "2 to a power"],
                 ["ExpM1", "e to a power, less 1"], ["Log", "The logarithm to base e"],
                 ["Log2", "The logarithm to base 2"], ["Log10", "The logarithm to base 10"],
                 ["Log1p", "The logarithm of 1 more than the operand"],
                 ["Erf", "The error function"], ["Erfc", "1 less the error function"]] in
    def Math_ # row[0] # Op : Math_Float<!tolower(row[0]), row[1]>;

  foreach row = [["Sin", "sine"], ["Cos", "cosine"], ["Tan", "tangent"]] in {
    defvar stem = !tolower(row[0]);
    def Math_ # row[0] # Op : Math_Float<stem, "The " # row[1]>;
    def Math_ # row[0] # hOp : Math_Float<stem # "h", "The hyperbolic " # row[1]>;
    def Math_A # stem # Op : Math_Float<"a" # stem, "The inverse " # row[1]>;
    def Math_A # stem # hOp : Math_Float<"a" # stem # "h", "The inverse hyperbolic " # row[1]>;
  }

  foreach row = [["Atan2", "The angle of the point at x = rhs, y = lhs"],
                 ["CopySign", "The magnitude of lhs with the sign of rhs"],
                 ["PowF", "A float to a float power"]] in
    def Math_ # row[0] # Op : Math_Float<!tolower(row[0]), row[1], ["lhs", "rhs"]>;

  foreach row = [["Finite", "neither infinite nor NaN"], ["Inf", "infinite"], ["NaN", "NaN"],
                 ["Normal", "finite, and neither zero nor subnormal"]] in
    def Math_Is # row[0] # Op : Math_Float<"is" # !tolower(row[0]),
        "Whether a float is " # row[1], ["operand"],
        [ArithFastMathInterface,
         TypesMatchWith<"result type has i1 element type and same shape as operands",
                        "operand", "result", "::getI1SameShape($_self)">]> {
      let results = (outs BoolLike:$result);
      let assemblyFormat = "$operand attr-dict `:` type($operand)";
    }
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

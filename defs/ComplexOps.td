// The complex dialect. Names, arguments and syntax are those of MLIR 22.

#ifndef COMPLEX_OPS
#define COMPLEX_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Complex_Dialect : Dialect {
  let name = "complex";
  let cppNamespace = "::mlir::complex";
  let summary = "Complex numbers";
  let hasConstantMaterializer = 1;
}

def Complex_ComplexRangeFlags : I32BitEnumAttr<"ComplexRangeFlags", "Complex range flags",
    [I32BitEnumAttrCaseBit<"improved", 0>, I32BitEnumAttrCaseBit<"basic", 1>,
     I32BitEnumAttrCaseBit<"none", 2>]> {
  let cppNamespace = Complex_Dialect.cppNamespace;
}

def Complex_NumberAttr : AttrDef<Complex_Dialect, "Number", [TypedAttrInterface]> {
  let summary = "A complex number, as in `#complex.number<:f64 1.0, 2.0>`";
  let mnemonic = "number";
  let parameters = (ins APFloatParameter<"">:$real, APFloatParameter<"">:$imag,
                        AttributeSelfTypeParameter<"">:$type);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

// The ops that have folds.
defvar Complex_Folded = ["add", "bitcast", "conj", "constant", "create", "div", "exp", "im",
                         "log", "mul", "neg", "re", "sub"];

class Complex_Op<string stem, string doc, list<Trait> traits>
    : Op<Complex_Dialect, !tolower(stem), traits> {
  let summary = doc;
  let hasFolder = !not(!empty(!filter(m, Complex_Folded, !eq(m, opName))));
}

defvar Complex_Value = Complex<AnyFloat>;
defvar Complex_Flags = (ins DefaultValuedAttr<Arith_FastMathAttr,
                                              "::mlir::arith::FastMathFlags::none">:$fastmath);
class Complex_Format<string operands, string types>
    : StrFunc<operands # " (`fastmath` `` $fastmath^)? attr-dict `:` " # types>;

class Complex_IsPart<string part, string noun>
    : TypesMatchWith<"complex element type matches " # noun # " type", "complex", part,
                     "::llvm::cast<ComplexType>($_self).getElementType()">;

// ---- Making complex numbers

def ConstantOp : Complex_Op<"constant", "A constant, as its real and imaginary parts",
    [ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins ArrayAttr:$value);
  let results = (outs AnyComplex:$complex);
  let assemblyFormat = "$value attr-dict `:` type($complex)";
  let hasVerifier = 1;
}

def CreateOp : Complex_Op<"create", "Join a real and an imaginary part",
    [Pure, AllTypesMatch<["real", "imaginary"]>, Complex_IsPart<"real", "real operand">,
     Complex_IsPart<"imaginary", "imaginary operand">]> {
  let arguments = (ins AnyFloat:$real, AnyFloat:$imaginary);
  let results = (outs Complex_Value:$complex);
  let assemblyFormat = "$real `,` $imaginary attr-dict `:` type($complex)";
}

def BitcastOp : Complex_Op<"bitcast", "Read a complex number as one wide number, or the reverse",
                           [Pure]> {
  let arguments = (ins AnyType:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

// ---- Functions of one

class Complex_Unary<string stem, string doc, Trait typing, dag result>
    : Complex_Op<stem, doc, [typing, Pure, Elementwise, ArithFastMathInterface]> {
  let arguments = !con((ins Complex_Value:$complex), Complex_Flags);
  let results = result;
  let assemblyFormat = Complex_Format<"$complex", "type($complex)">.result;
}

foreach row = [["Neg", "Flip the sign of both parts"], ["Conj", "Flip the imaginary part's sign"],
               ["Sign", "The number scaled to a magnitude of 1, or zero"],
               ["Sqrt", "The square root"], ["Rsqrt", "1 over the square root"],
               ["Exp", "e to a power"], ["Expm1", "e to a power, less 1"],
               ["Log", "The logarithm to base e"],
               ["Log1p", "The logarithm of 1 more than the operand"], ["Sin", "The sine"],
               ["Cos", "The cosine"], ["Tan", "The tangent"],
               ["Tanh", "The hyperbolic tangent"]] in
  def row[0] # Op : Complex_Unary<row[0], row[1], SameOperandsAndResultType,
                                  (outs Complex_Value:$result)>;

class Complex_ToFloat<string stem, string doc, string part = "result">
    : Complex_Unary<stem, doc, Complex_IsPart<part, "result">, !dag(outs, [AnyFloat], [part])>;
def AbsOp : Complex_ToFloat<"abs", "The distance from zero">;
def AngleOp : Complex_ToFloat<"angle", "The angle to the positive real axis">;
let hasCanonicalizer = 1 in {
  def ReOp : Complex_ToFloat<"re", "The real part", "real">;
  def ImOp : Complex_ToFloat<"im", "The imaginary part", "imaginary">;
}

// ---- Functions of two

foreach row = [["Add", "Add complex numbers"], ["Sub", "Subtract complex numbers"],
               ["Mul", "Multiply complex numbers"], ["Div", "Divide complex numbers"],
               ["Pow", "A complex number to a complex power"],
               ["Atan2", "The inverse tangent of lhs over rhs"]] in
  def row[0] # Op : Complex_Op<row[0], row[1],
      [Pure, SameOperandsAndResultType, Elementwise, ArithFastMathInterface]> {
    let arguments = !con((ins Complex_Value:$lhs, Complex_Value:$rhs), Complex_Flags);
    let results = (outs Complex_Value:$result);
    let assemblyFormat = Complex_Format<"$lhs `,` $rhs", "type($result)">.result;
  }

def PowiOp : Complex_Op<"powi", "A complex number to a signed integer power",
    [Pure, Elementwise, SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>,
     ArithFastMathInterface]> {
  let arguments = (ins Complex_Value:$lhs, AnySignlessInteger:$rhs,
                       OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let results = (outs Complex_Value:$result);
  let assemblyFormat = Complex_Format<"$lhs `,` $rhs", "type($result) `,` type($rhs)">.result;
}

class Complex_Compare<string mnemonic, string doc>
    : Complex_Op<mnemonic, doc, [Pure, AllTypesMatch<["lhs", "rhs"]>, Elementwise]> {
  let arguments = (ins Complex_Value:$lhs, Complex_Value:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}
def EqualOp : Complex_Compare<"eq", "Whether both parts are equal">;
def NotEqualOp : Complex_Compare<"neq", "Whether either part differs">;

#endif

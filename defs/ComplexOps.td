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

class Complex_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<Complex_Dialect, mnemonic, traits> {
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

class Complex_Unary<string mnemonic, string doc, Trait typing, dag result>
    : Complex_Op<mnemonic, doc, [typing, Pure, Elementwise, ArithFastMathInterface]> {
  let arguments = !con((ins Complex_Value:$complex), Complex_Flags);
  let results = result;
  let assemblyFormat = Complex_Format<"$complex", "type($complex)">.result;
}

class Complex_Function<string mnemonic, string doc>
    : Complex_Unary<mnemonic, doc, SameOperandsAndResultType, (outs Complex_Value:$result)>;
def NegOp : Complex_Function<"neg", "Flip the sign of both parts">;
def ConjOp : Complex_Function<"conj", "Flip the imaginary part's sign">;
def SignOp : Complex_Function<"sign", "The number scaled to a magnitude of 1, or zero">;
def SqrtOp : Complex_Function<"sqrt", "The square root">;
def RsqrtOp : Complex_Function<"rsqrt", "1 over the square root">;
def ExpOp : Complex_Function<"exp", "e to a power">;
def Expm1Op : Complex_Function<"expm1", "e to a power, less 1">;
def LogOp : Complex_Function<"log", "The logarithm to base e">;
def Log1pOp : Complex_Function<"log1p", "The logarithm of 1 more than the operand">;
def SinOp : Complex_Function<"sin", "The sine">;
def CosOp : Complex_Function<"cos", "The cosine">;
def TanOp : Complex_Function<"tan", "The tangent">;
def TanhOp : Complex_Function<"tanh", "The hyperbolic tangent">;

class Complex_ToFloat<string mnemonic, string doc, string part = "result">
    : Complex_Unary<mnemonic, doc, Complex_IsPart<part, "result">, !dag(outs, [AnyFloat], [part])>;
def AbsOp : Complex_ToFloat<"abs", "The distance from zero">;
def AngleOp : Complex_ToFloat<"angle", "The angle to the positive real axis">;
let hasCanonicalizer = 1 in {
  def ReOp : Complex_ToFloat<"re", "The real part", "real">;
  def ImOp : Complex_ToFloat<"im", "The imaginary part", "imaginary">;
}

// ---- Functions of two

class Complex_Binary<string mnemonic, string doc>
    : Complex_Op<mnemonic, doc,
                 [Pure, SameOperandsAndResultType, Elementwise, ArithFastMathInterface]> {
  let arguments = !con((ins Complex_Value:$lhs, Complex_Value:$rhs), Complex_Flags);
  let results = (outs Complex_Value:$result);
  let assemblyFormat = Complex_Format<"$lhs `,` $rhs", "type($result)">.result;
}
def AddOp : Complex_Binary<"add", "Add complex numbers">;
def SubOp : Complex_Binary<"sub", "Subtract complex numbers">;
def MulOp : Complex_Binary<"mul", "Multiply complex numbers">;
def DivOp : Complex_Binary<"div", "Divide complex numbers">;
def PowOp : Complex_Binary<"pow", "A complex number to a complex power">;
def Atan2Op : Complex_Binary<"atan2", "The inverse tangent of lhs over rhs">;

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

// Constraints on builtin types. Summaries are MLIR's diagnostic phrases, oddities included.

#ifndef COMMON_TYPE_CONSTRAINTS_TD
#define COMMON_TYPE_CONSTRAINTS_TD

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // Set when only one type fits, so that formats and constructors may leave it out.
  string builderCall = "";
}
class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> {
  code builderCall = !if(!empty(type.builderCall), "", builder);
}
class TypeAlias<Type t, string summary = t.summary>
    : Type<t.predicate, summary, t.cppType> {
  let description = t.description;
  let builderCall = t.builderCall;
}
class DialectType<Dialect d, Pred condition, string descr = "",
                  string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}

// Any type of one C++ class.
class _TypeOfClass<string cls, string phrase> : Type<_Is<cls>, phrase, "::mlir::" # cls>;

// ---- How many values

class _Repeated<Type type, string prefix>
    : TypeConstraint<type.predicate, prefix # type.summary, type.cppType> {
  Type baseType = type;
}
class Optional<Type type> : _Repeated<type, "">;
class Variadic<Type type> : _Repeated<type, "variadic of "> { int minSize = 0; }
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}

// ---- Combinations

def AnyType : Type<CPred<"true">, "any type">;

class AnyTypeOf<list<Type> allowedTypeList, string summary = "",
                string cppType = "::mlir::Type">
    : Type<Or<_Joined<allowedTypeList, " or ", summary>.predicates>,
           _Joined<allowedTypeList, " or ", summary>.summary, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class AllOfType<list<Type> allowedTypeList, string summary = "",
                string cppType = "::mlir::Type">
    : Type<And<_Joined<allowedTypeList, " and ", summary>.predicates>,
           _Joined<allowedTypeList, " and ", summary>.summary, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}
class ConfinedType<Type type, list<Pred> predicates, string summary = "",
                   string cppType = type.cppType>
    : Type<And<[type.predicate] # predicates>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

// ---- Integers

class AnyI<int width>
    : Type<CPred<"$_self.isInteger(" # width # ")">, width # "-bit integer"> {
  int bitwidth = width;
}
class _Integer<int width, string sign, string signArgument>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">,
           width # "-bit " # !tolower(sign) # " integer", "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # signArgument # ")"> {
  int bitwidth = width;
}
class I<int width> : _Integer<width, "Signless", "">;
class SI<int width> : _Integer<width, "Signed", ", true">;
class UI<int width> : _Integer<width, "Unsigned", ", false">;

foreach width = [1, 8, 16, 32, 64] in {
  def "AnyI" # width : AnyI<width>;
  def "I" # width : I<width>;
  def "SI" # width : SI<width>;
  def "UI" # width : UI<width>;
}
def I128 : I<128>;

def AnyInteger : _TypeOfClass<"IntegerType", "integer">;
def AnySignlessInteger
    : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def Index : _TypeOfClass<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;
def AnySignlessIntegerOrIndex
    : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;

class _OfWidths<list<int> widths, list<Type> types, string noun,
                string cppType = "::mlir::Type">
    : AnyTypeOf<types, !interleave(widths, "/") # "-bit " # noun, cppType>;
class AnyIntOfWidths<list<int> widths>
    : _OfWidths<widths, !foreach(w, widths, AnyI<w>), "integer", "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths>
    : _OfWidths<widths, !foreach(w, widths, I<w>), "signless integer">;
class SignedIntOfWidths<list<int> widths>
    : _OfWidths<widths, !foreach(w, widths, SI<w>), "signed integer">;
class UnsignedIntOfWidths<list<int> widths>
    : _OfWidths<widths, !foreach(w, widths, UI<w>), "unsigned integer">;

// ---- Floats

def AnyFloat : _TypeOfClass<"FloatType", "floating-point">;

class F<int width>
    : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "::mlir::FloatType">,
      BuildableType<"$_builder.getF" # width # "Type()"> {
  int bitwidth = width;
}
foreach width = [16, 32, 64, 80, 128] in
  def "F" # width : F<width>;
class FloatOfWidths<list<int> widths>
    : _OfWidths<widths, !foreach(w, widths, F<w>), "float">;

class _FloatFormat<string cls, string name>
    : Type<_Is<cls>, name # " type">, BuildableType<"$_builder.getType<" # cls # ">()">;
def BF16 : _FloatFormat<"BFloat16Type", "bfloat16">;
def TF32 : _FloatFormat<"FloatTF32Type", "tf32">;
foreach format = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ",
                  "8E4M3FN", "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
  def "F" # format : _FloatFormat<"Float" # format # "Type", "f" # format>;

// ---- Other unshaped types

def NoneType : _TypeOfClass<"NoneType", "none type">,
               BuildableType<"$_builder.getType<::mlir::NoneType>()">;
def FunctionType : _TypeOfClass<"FunctionType", "function type">;

def AnyComplex : _TypeOfClass<"ComplexType", "complex-type">;
class Complex<Type elType>
    : ConfinedType<AnyComplex,
          [_On<"::llvm::cast<::mlir::ComplexType>($_self).getElementType()",
               elType.predicate>],
          "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get(" # elType.builderCall # ")"> {
  Type elementType = elType;
}

class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type">
    : Type<And<[containerPred, _On<elementTypeCall, etype.predicate>]>,
           descr # " of " # etype.summary # " values", cppType>;
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall,
                         string descr>
    : Type<And<[containerPred,
                Concat<"::llvm::all_of(" # elementTypesCall
                           # ", [](::mlir::Type t) { return t && (",
                       _On<"t", etype.predicate>, "); })">]>,
           descr # " with any combination of " # etype.summary # " values"> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}

def IsTupleTypePred : _Is<"TupleType">;
def AnyTuple : _TypeOfClass<"TupleType", "tuple">;
class TupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "::llvm::cast<::mlir::TupleType>($_self).getTypes()", "tuple">;
class NestedTupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "getFlattenedTypes(::llvm::cast<::mlir::TupleType>($_self))",
                         "nested tuple">;

include "mlir/IR/ShapedTypeConstraints.inc.td"

#endif

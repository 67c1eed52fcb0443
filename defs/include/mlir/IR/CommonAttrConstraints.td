// Constraints on builtin attributes. Summaries are MLIR's diagnostic phrases.

#ifndef COMMON_ATTR_CONSTRAINTS_TD
#define COMMON_ATTR_CONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  // The attribute's C++ class, and the plain value that it holds.
  code storageType = ?;
  code returnType = ?;
  // From the attribute to the plain value, and from a plain $0 to the attribute.
  code convertFromStorage = "$_self.getValue()";
  code constBuilderCall = ?;
  // The attribute's own type. Formats leave it out when it is buildable.
  Type valueType = ?;
  code defaultValue = ?;
  bit isOptional = 0;
  // The attribute that this one wraps.
  Attr baseAttr = ?;
  string cppNamespace = "";
  string description = "";
}

class DialectAttr<Dialect d, Pred condition, string summary = "">
    : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}

// An attribute stored as a class in MLIR's namespace.
class _Stored<string cls, string phrase, Pred condition = _Is<cls>>
    : Attr<condition, phrase> {
  let storageType = "::mlir::" # cls;
  let returnType = storageType;
  let convertFromStorage = !if(!eq(returnType, storageType), "$_self", "$_self.getValue()");
}

// One that has no type of its own, and that a method of the builder makes.
class _Untyped<string cls, string phrase, string method, Pred condition = _Is<cls>>
    : _Stored<cls, phrase, condition> {
  let constBuilderCall = "$_builder." # method # "($0)";
  let valueType = NoneType;
}

// ---- Wrappers

class _Wrapper<Attr attr, Pred condition = attr.predicate, string phrase = attr.summary>
    : Attr<condition, phrase> {
  let storageType = attr.storageType;
  let returnType = attr.returnType;
  let convertFromStorage = attr.convertFromStorage;
  let constBuilderCall = attr.constBuilderCall;
  let valueType = attr.valueType;
  let baseAttr = attr;
}

class OptionalAttr<Attr attr> : _Wrapper<attr> {
  let returnType = "::std::optional<" # attr.returnType # ">";
  let convertFromStorage = "$_self ? " # returnType # "(" # attr.convertFromStorage
                           # ") : (::std::nullopt)";
  let constBuilderCall = ?;
  let isOptional = 1;
}
class DefaultValuedAttr<Attr attr, string val> : _Wrapper<attr> {
  let defaultValue = val;
}
class DefaultValuedOptionalAttr<Attr attr, string val> : _Wrapper<attr> {
  let defaultValue = val;
  let isOptional = 1;
}
class DefaultValuedStrAttr<Attr attr, string val>
    : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val>
    : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;

class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : _Wrapper<attr, And<[attr.predicate] # _Joined<constraints, " ">.predicates>,
               !foldl(attr.summary, constraints, text, c, text # " " # c.summary)> {
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
  list<AttrConstraint> attrConstraints = constraints;
}

def AnyAttr : _Stored<"Attribute", "any attribute", CPred<"true">> {
  let constBuilderCall = "$0";
}
class AnyAttrOf<list<Attr> allowedAttrs, string summary = "",
                string cppType = "::mlir::Attribute", string fromStorage = "$_self">
    : Attr<Or<_Joined<allowedAttrs, " or ", summary>.predicates>,
           _Joined<allowedAttrs, " or ", summary>.summary> {
  let returnType = cppType;
  let convertFromStorage = fromStorage;
  list<Attr> allowedAttributes = allowedAttrs;
}

// ---- Numbers

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : Attr<condition, descr> {
  let storageType = "::mlir::" # attrKind;
  let constBuilderCall = "$_builder.get" # attrKind # "(" # attrValType.builderCall # ", $0)";
  let valueType = attrValType;
}

class _Number<Type type, string cls, string phrase, string plain = "::llvm::APInt">
    : TypedAttrBase<type, cls,
                    And<[_Is<cls>, _On<"::llvm::cast<::mlir::" # cls # ">($_self).getType()",
                                       type.predicate>]>,
                    phrase> {
  let returnType = plain;
  let convertFromStorage = "$_self.getValue()" # !cond(
      !ge(!find(returnType, "::llvm::AP"), 0): "",
      !isa<SI>(type): ".getSExtValue()",
      true: ".getZExtValue()");
}
class AnyIntegerAttrBase<AnyI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", descr> {
  let constBuilderCall = ?;
}
class SignlessIntegerAttrBase<I attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", descr>;
class SignedIntegerAttrBase<SI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", descr>;
class FloatAttrBase<F attrValType, string descr>
    : _Number<attrValType, "FloatAttr", descr, "::llvm::APFloat">;
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
    : SignlessIntegerAttrBase<attrValType, descr> {
  let returnType = retType;
}

foreach width = [1, 8, 16, 32, 64] in {
  defvar prefix = width # "-bit ";
  def "AnyI" # width # "Attr"
      : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # width), prefix # "integer attribute">;
  let returnType = !if(!eq(width, 1), "bool", "uint" # width # "_t") in {
    def "I" # width # "Attr" : SignlessIntegerAttrBase<
        !cast<I>("I" # width), prefix # "signless integer attribute">;
    def "UI" # width # "Attr" : UnsignedIntegerAttrBase<
        !cast<UI>("UI" # width), prefix # "unsigned integer attribute">;
  }
  let returnType = !if(!eq(width, 1), "bool", "int" # width # "_t") in
    def "SI" # width # "Attr" : SignedIntegerAttrBase<
        !cast<SI>("SI" # width), prefix # "signed integer attribute">;
}
def IndexAttr : _Number<Index, "IntegerAttr", "index attribute">;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;
def APIntAttr : _Stored<"IntegerAttr", "arbitrary integer attribute"> {
  let returnType = "::llvm::APInt";
}
def BoolAttr : _Stored<"BoolAttr", "bool attribute"> {
  let returnType = "bool";
  let constBuilderCall = "$_builder.getBoolAttr($0)";
  let valueType = I1;
}

// ---- Strings, symbols, types and the like

def StrAttrPred : _Is<"StringAttr">;
class StringBasedAttr<Pred condition, string descr>
    : _Untyped<"StringAttr", descr, "getStringAttr", condition> {
  let returnType = "::llvm::StringRef";
}
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
// Formats spell this one @name.
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;

let constBuilderCall = "::mlir::SymbolRefAttr::get($_builder.getContext(), $0)",
    valueType = NoneType in {
  def SymbolRefAttr : _Stored<"SymbolRefAttr", "symbol reference attribute">;
  let returnType = "::llvm::StringRef" in
    def FlatSymbolRefAttr : _Stored<"FlatSymbolRefAttr", "flat symbol reference attribute">;
}

def UnitAttr : _Stored<"UnitAttr", "unit attribute"> {
  let returnType = "bool";
  let convertFromStorage = "$_self != nullptr";
  let constBuilderCall = "(($0) ? $_builder.getUnitAttr() : nullptr)";
  let valueType = NoneType;
  let defaultValue = "false";
  let isOptional = 1;
}

class TypeAttrBase<string retType, string summary, Pred typePred = CPred<"true">>
    : _Stored<"TypeAttr", summary,
              And<[_Is<"TypeAttr">,
                   _On<"::llvm::cast<::mlir::TypeAttr>($_self).getValue()",
                       And<[CPred<"::llvm::isa<" # retType # ">($_self)">, typePred]>>]>> {
  let returnType = retType;
  let convertFromStorage = "::llvm::cast<" # retType # ">($_self.getValue())";
  let valueType = NoneType;
}
let constBuilderCall = "::mlir::TypeAttr::get($0)" in {
  def TypeAttr : TypeAttrBase<"::mlir::Type", "any type attribute">;
  class TypeAttrOf<Type ty>
      : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;
}

def LocationAttr : _Stored<"LocationAttr", "location attribute"> {
  let returnType = "::mlir::Location";
  let convertFromStorage = "::mlir::Location($_self)";
  let constBuilderCall = "(::mlir::LocationAttr)$0";
}

class _Affine<string cls, Type type> : _Stored<cls # "Attr", cls # " attribute"> {
  let returnType = "::mlir::" # cls;
  let constBuilderCall = storageType # "::get($0)";
  let valueType = type;
}
def AffineMapAttr : _Affine<"AffineMap", Index>;
def IntegerSetAttr : _Affine<"IntegerSet", NoneType>;

class DictionaryAttrBase<Pred condition, string summary>
    : _Untyped<"DictionaryAttr", summary, "getDictionaryAttr", condition>;
def DictionaryAttr
    : DictionaryAttrBase<_Is<"DictionaryAttr">, "dictionary of named attribute values">;

// ---- Arrays of attributes

class ArrayAttrBase<Pred condition, string summary>
    : _Untyped<"ArrayAttr", summary, "getArrayAttr", condition>;
def ArrayAttr : ArrayAttrBase<_Is<"ArrayAttr">, "array attribute">;

class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<
          And<[_Is<"ArrayAttr">,
               Concat<"::llvm::all_of(::llvm::cast<::mlir::ArrayAttr>($_self), "
                          # "[&](::mlir::Attribute attr) { return attr && (",
                      _On<"attr", element.predicate>, "); })">]>,
          summary> {
  Attr elementAttr = element;
}

// An array that the builder makes from plain values.
class _ArrayOf<string kind, Attr element, string noun>
    : TypedArrayAttrBase<element, noun # " array attribute"> {
  let constBuilderCall = "$_builder.get" # kind # "ArrayAttr($0)";
}
def BoolArrayAttr : _ArrayOf<"Bool", BoolAttr, "1-bit boolean">;
def I32ArrayAttr : _ArrayOf<"I32", I32Attr, "32-bit integer">;
def I64ArrayAttr : _ArrayOf<"I64", I64Attr, "64-bit integer">;
def I64SmallVectorArrayAttr : _ArrayOf<"I64", I64Attr, "64-bit integer"> {
  let returnType = "::llvm::SmallVector<int64_t, 8>";
}
def F32ArrayAttr : _ArrayOf<"F32", F32Attr, "32-bit float">;
def F64ArrayAttr : _ArrayOf<"F64", F64Attr, "64-bit float">;
def StrArrayAttr : _ArrayOf<"Str", StrAttr, "string">;
def TypeArrayAttr : _ArrayOf<"Type", TypeAttr, "type">;
def AffineMapArrayAttr : _ArrayOf<"AffineMap", AffineMapAttr, "AffineMap">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
def IndexListArrayAttr
    : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;
let constBuilderCall = ? in {
  def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
  def FlatSymbolRefArrayAttr
      : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
}

// ---- Dense arrays and elements

class ElementsAttrBase<Pred condition, string summary>
    : _Stored<"ElementsAttr", summary, condition>;
def ElementsAttr : ElementsAttrBase<_Is<"ElementsAttr">, "constant vector/tensor attribute">;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : ElementsAttrBase<_Is<denseAttrName>, summaryName # " dense array attribute"> {
  let convertFromStorage = "$_self";
  let storageType = "::mlir::" # denseAttrName;
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
  let constBuilderCall = "$_builder.get" # denseAttrName # "($0)";
}
def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
foreach width = [8, 16, 32, 64] in {
  defvar name = "DenseI" # width # "ArrayAttr";
  def "" # name : DenseArrayAttrBase<name, "int" # width # "_t", "i" # width>;
}
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;

class IntElementsAttrBase<Pred condition, string summary>
    : ElementsAttrBase<And<[_Is<"DenseIntElementsAttr">, condition]>, summary> {
  let storageType = "::mlir::DenseIntElementsAttr";
}
class _IntElements<string test, string noun>
    : IntElementsAttrBase<_As<"DenseIntElementsAttr", "getType().getElementType()." # test>,
                          noun # " elements attribute">;
// C++ for a rank-0 tensor that holds $0.
class _Splat<Type type>
    : StrFunc<"::mlir::DenseElementsAttr::get(::mlir::RankedTensorType::get({}, "
              # type.builderCall # "), ::llvm::ArrayRef($0))">;

class IntElementsAttrOf<int width>
    : _IntElements<"isInteger(" # width # ")", AnyI<width>.summary>;
class SignlessIntElementsAttr<int width>
    : _IntElements<"isSignlessInteger(" # width # ")", I<width>.summary> {
  let constBuilderCall = "::llvm::cast<" # storageType # ">(" # _Splat<I<width>>.result # ")";
}
class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  defvar any = SignlessIntElementsAttr<width>;
  defvar shape = !interleave(dims, ", ");
  let predicate = And<[any.predicate, _As<"DenseIntElementsAttr",
      "getType().getShape() == ::mlir::ArrayRef<int64_t>({" # shape # "})">]>;
  let summary = width # "-bit signless int elements attribute of shape [" # shape # "]";
  let constBuilderCall = storageType # "::get(::mlir::RankedTensorType::get({" # shape
      # "}, $_builder.getIntegerType(" # width # ")), ::llvm::ArrayRef($0))";
}
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class FloatElementsAttr<int width>
    : ElementsAttrBase<
          CPred<"::llvm::isa<::mlir::DenseFPElementsAttr>($_self) && "
                # "::llvm::cast<::mlir::DenseElementsAttr>($_self)"
                # ".getType().getElementType().isF" # width # "()">,
          F<width>.summary # " elements attribute"> {
  let storageType = "::mlir::DenseElementsAttr";
  let constBuilderCall = _Splat<F<width>>.result;
}

def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "integer elements attribute">;
def IndexElementsAttr : _IntElements<"isIndex()", "index">;
foreach width = [32, 64] in {
  def "AnyI" # width # "ElementsAttr" : IntElementsAttrOf<width>;
  def "I" # width # "ElementsAttr" : SignlessIntElementsAttr<width>;
}
def F64ElementsAttr : FloatElementsAttr<64>;

// ---- Values that C++ computes from the op. They are no part of the IR.

class DerivedAttr<code ret, code b, code convert = "">
    : Attr<CPred<"true">, "derived attribute"> {
  let returnType = ret;
  let convertFromStorage = convert;
  code body = b;
}
class DerivedTypeAttr<code body>
    : DerivedAttr<"::mlir::Type", body, "::mlir::TypeAttr::get($_self)">;

// ---- One particular attribute, or none

class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>,
                     "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val>
    : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "empty attribute (for optional attributes)">;

// ---- Conditions for ConfinedAttr

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<_Joined<constraints, " and ">.predicates>,
                     _Joined<constraints, " and ">.summary>;

class _IntWhose<string test, string phrase>
    : AttrConstraint<_As<"IntegerAttr", test>, "whose " # phrase>;
class IntMinValue<int n> : _IntWhose<"getInt() >= " # n, "minimum value is " # n>;
class IntMaxValue<int n> : _IntWhose<"getInt() <= " # n, "maximum value is " # n>;
class IntNEQValue<int n> : _IntWhose<"getInt() != " # n, "value is not " # n>;
def IntPositive : _IntWhose<"getValue().isStrictlyPositive()", "value is positive">;
def IntPowerOf2 : _IntWhose<"getValue().isPowerOf2()", "value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
def IntNonNegative : AttrConstraint<
    CPred<"!::llvm::cast<::mlir::IntegerAttr>($_self).getValue().isNegative()">,
    "whose value is non-negative">;
class IntIsOneOf<list<int> values> : AttrConstraint<
    CPred<"::llvm::is_contained({" # !interleave(values, ", ")
          # "}, ::llvm::cast<::mlir::IntegerAttr>($_self).getInt())">,
    "whose value is one of {" # !interleave(values, ", ") # "}">;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class _Count<string cls, string relation, string words, int n>
    : AttrConstraint<_As<cls, "size() " # relation # " " # n>,
                     "with " # words # " " # n # " elements">;
class ArrayCount<int n> : _Count<"ArrayAttr", "==", "exactly", n>;
class ArrayMinCount<int n> : _Count<"ArrayAttr", ">=", "at least", n>;
class ArrayMaxCount<int n> : _Count<"ArrayAttr", "<=", "at most", n>;
class DenseArrayCount<int n> : _Count<"DenseArrayAttr", "==", "exactly", n>;
class DenseArrayMinCt<int n> : _Count<"DenseArrayAttr", ">=", "at least", n>;
class DenseArrayMaxCt<int n> : _Count<"DenseArrayAttr", "<=", "at most", n>;

class _NthElement<int index, string test, string phrase>
    : AttrConstraint<And<[_As<"ArrayAttr", "size() > " # index>,
                          _On<"::llvm::cast<::mlir::ArrayAttr>($_self)[" # index # "]",
                              _As<"IntegerAttr", "getInt() " # test>>]>,
                     "whose " # index # "-th element must be " # phrase>;
class IntArrayNthElemEq<int index, int value> : _NthElement<index, "== " # value, "" # value>;
class IntArrayNthElemMinValue<int index, int min>
    : _NthElement<index, ">= " # min, "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max>
    : _NthElement<index, "<= " # max, "at most " # max>;

class _Values<DenseArrayAttrBase array>
    : StrFunc<"::llvm::cast<" # array.storageType # ">($_self).asArrayRef()">;
class _EachValue<DenseArrayAttrBase array, string test, string adjective>
    : AttrConstraint<CPred<"::llvm::all_of(" # _Values<array>.result
                           # ", [&](auto v) { return v " # test # "; })">,
                     "whose value is " # adjective>;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : _EachValue<arrayType, ">= 0", "non-negative">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : _EachValue<arrayType, "> 0", "positive">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<CPred<"::llvm::is_sorted(" # _Values<arrayType>.result # ")">,
                     "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<
          And<[DenseArraySorted<arrayType>.predicate,
               CPred<"[](" # arrayType.returnType # " a) { return std::adjacent_find("
                     # "std::begin(a), std::end(a)) == std::end(a); }("
                     # _Values<arrayType>.result # ")">]>,
          "should be in increasing order">;

#endif

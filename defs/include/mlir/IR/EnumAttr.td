// Enums and bit enums, and their uses as attributes, parameters and properties.

#ifndef ENUMATTR_TD
#define ENUMATTR_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

// ---- Cases

class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  // The name in code, and the spelling in IR.
  string symbol = sym;
  string str = strVal;
  int value = intVal;
  int width = widthVal;
}

class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal>
    : EnumCase<sym, intVal, strVal, intType.bitwidth>,
      SignlessIntegerAttrBase<intType, "case " # strVal> {
  let predicate = _As<"IntegerAttr", "getValue().eq(::llvm::APInt(" # intType.bitwidth
                                     # ", " # intVal # "))">;
}

class _Union<list<EnumCase> cases> {
  int mask = !foldl(0, cases, sum, case, !or(sum, case.value));
}

class BitEnumCaseBase<string sym, int val, string str, int width>
    : EnumCase<sym, val, str, width>;
class BitEnumCaseNone<string sym, string str, int width>
    : BitEnumCaseBase<sym, 0, str, width>;
class BitEnumCaseBit<string sym, int pos, string str, int width>
    : BitEnumCaseBase<sym, !shl(1, pos), str, width> {
  assert !and(!ge(pos, 0), !lt(pos, width)),
      "bit " # pos # " of case '" # sym # "' is outside the enum's " # width # " bits";
}
class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumCaseBase<sym, _Union<cases>.mask, str, !head(cases).width>;

class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, intType.bitwidth>,
      SignlessIntegerAttrBase<intType, "case " # str>;
class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym>
    : BitEnumAttrCaseBase<intType, sym,
                          BitEnumCaseBit<sym, pos, str, intType.bitwidth>.value, str>;
class BitEnumAttrCaseGroup<I intType, string sym, list<BitEnumCaseBase> cases,
                           string str = sym>
    : BitEnumAttrCaseBase<intType, sym, _Union<cases>.mask, str>;

// ---- Enums

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string className = name;
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # name;
  string summary = summaryValue;
  string description = "";
  list<EnumCase> enumerants = cases;
  int bitwidth = width;

  // The rest shapes only C++.
  string underlyingType = "uint" # width # "_t";
  string maxEnumValFnName = "";
  string stringToSymbolFnName = "";
  string symbolToStringFnName = "";
  string symbolToStringFnRetType = "";
  string underlyingToSymbolFnName = "";
}

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = _Union<cases>.mask;
  string separator = "|";
  // Print a group's name in place of its bits.
  bit printBitEnumPrimaryGroups = 0;
  bit printBitEnumQuoted = 0;
}

// An enum without a summary is described by its values.
class _CasesPhrase<string summary, string type, list<EnumCase> cases>
    : StrFunc<!if(!empty(summary),
                  "allowed " # type # " cases: "
                      # !interleave(!foreach(case, cases, case.value), ", "),
                  summary)>;

class IntEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, _CasesPhrase<summary, "i" # width, cases>.result, cases, width>;
class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;

// ---- Enums that are also attributes, stored as integers

class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>,
      Attr<TruePred, baseClass.summary> {
  // Turn this off when an EnumAttr of the same name wraps the enum.
  bit genSpecializedAttr = 1;
  string specializedAttrClassName = name # "Attr";
  SignlessIntegerAttrBase baseAttrClass = baseClass;

  let storageType = !if(genSpecializedAttr, cppType # "Attr", baseClass.storageType);
  let returnType = !if(genSpecializedAttr, cppType, baseClass.returnType);
  let convertFromStorage = !if(genSpecializedAttr, "$_self.getValue()",
                               baseClass.convertFromStorage);
  let predicate = !if(genSpecializedAttr, CPred<"::llvm::isa<" # storageType # ">($_self)">,
                      baseClass.predicate);
  let constBuilderCall = !if(genSpecializedAttr,
                             storageType # "::get($_builder.getContext(), $0)",
                             baseClass.constBuilderCall);
  let valueType = baseClass.valueType;

  // As a parameter, such an enum is spelled without quotes.
  string parameterParser = "$_parser.parseKeyword()";
  string parameterPrinter = "$_printer << stringifyEnum($_self)";
}

class _IntegerWhere<I type, string phrase, Pred condition>
    : SignlessIntegerAttrBase<type, phrase> {
  let predicate = And<[SignlessIntegerAttrBase<type, "">.predicate, condition]>;
}
class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
    : EnumAttrInfo<name, cases,
                   _IntegerWhere<intType, _CasesPhrase<summary, intType.summary, cases>.result,
                                 Or<!foreach(case, cases, case.predicate)>>>;
class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<name, cases, _IntegerWhere<intType, summary, CPred<
          "!(::llvm::cast<::mlir::IntegerAttr>($_self).getValue().getZExtValue() & (~("
          # !interleave(!foreach(case, cases, case.value # "u"), "|") # ")))">>>,
      BitEnumBase<cases> {
  let printBitEnumQuoted = 1;
  string parseSeparatorFn = "";
}

class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case>
    : DefaultValuedAttr<attr, attr.cppType # "::" # case.symbol>;

// ---- Enums as a dialect's attributes

class EnumParameter<EnumInfo enumInfo>
    : AttrParameter<enumInfo.cppType, "an enum of type " # enumInfo.className> {
  let parser = !if(!isa<EnumAttrInfo>(enumInfo),
                   !cast<EnumAttrInfo>(enumInfo).parameterParser, ?);
  let printer = !if(!isa<EnumAttrInfo>(enumInfo),
                    !cast<EnumAttrInfo>(enumInfo).parameterPrinter, ?);
}

class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let summary = enumInfo.summary;
  let cppNamespace = enumInfo.cppNamespace;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
  let returnType = enumInfo.cppType;
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = cppNamespace # "::" # cppClassName
                         # "::get($_builder.getContext(), $0)";
}

// One case of an enum attribute, named by its spelling.
class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case>
    : ConstantAttr<attribute,
                   enumInfo.cppType # "::"
                   # !head(!filter(c, enumInfo.enumerants, !eq(c.str, case))).symbol>;
class ConstantEnumCase<Attr attribute, string case>
    : ConstantEnumCaseBase<attribute,
                           !if(!isa<EnumInfo>(attribute), !cast<EnumInfo>(attribute),
                               !cast<EnumAttr>(attribute).enum), case>;

// ---- Enums as properties

class EnumProp<EnumInfo enumInfo>
    : Property<enumInfo.cppType, enumInfo.summary>, _Recognizable {
  EnumInfo enum = enumInfo;
  let predicate = !if(!isa<BitEnumBase>(enumInfo),
      CPred<"(static_cast<" # enumInfo.underlyingType # ">($_self) & ~"
            # _Union<enumInfo.enumerants>.mask # ") == 0">,
      Or<!foreach(case, enumInfo.enumerants,
                  CPred<"$_self == " # enumInfo.cppType # "::" # case.symbol>)>);
}
// Also read from an attribute.
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  Attr attrForm = attributeForm;
  bit storeInCustomAttribute = 0;
}
// Spelled name<case>.
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> {
  string mnemonic = name;
}
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
    : EnumPropWithAttrForm<enumInfo, attributeForm> {
  string mnemonic = name;
}

// ---- The same by width. TableGen cannot define classes in a loop.

class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I32Enum<string name, string summary, list<EnumCase> cases>
    : IntEnum<name, summary, cases, 32>;
class I32EnumAttrCase<string sym, int val, string str = sym>
    : IntEnumAttrCaseBase<I32, sym, str, val>;
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases>
    : IntEnumAttr<I32, name, summary, cases>;

class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;
class I64Enum<string name, string summary, list<EnumCase> cases>
    : IntEnum<name, summary, cases, 64>;
class I64EnumAttrCase<string sym, int val, string str = sym>
    : IntEnumAttrCaseBase<I64, sym, str, val>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases>
    : IntEnumAttr<I64, name, summary, cases>;

class I8BitEnumCase<string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym>
    : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 8>;
class I8BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I8, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym>
    : I8BitEnumAttrCase<sym, 0, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I8, sym, cases, str>;
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I8, name, summary, cases>;

class I16BitEnumCase<string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym>
    : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 16>;
class I16BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I16, sym, val, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym>
    : I16BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I16, sym, cases, str>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I16, name, summary, cases>;

class I32BitEnumCase<string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym>
    : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 32>;
class I32BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I32, sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym>
    : I32BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I32, sym, cases, str>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I32, name, summary, cases>;

class I64BitEnumCase<string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym>
    : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 64>;
class I64BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I64, sym, val, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym>
    : I64BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I64, sym, pos, str>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I64, sym, cases, str>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I64, name, summary, cases>;

#endif

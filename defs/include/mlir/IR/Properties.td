// Properties: plain values that an op stores in place of attributes.

#ifndef PROPERTIES
#define PROPERTIES

include "mlir/IR/Constraints.td"

class Property<string storageTypeParam = "", string desc = "",
               string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string description = "";
  code storageType = storageTypeParam;
  string defaultValue = "";
  // The property that this one wraps.
  Property baseProperty = ?;

  // tdgen knows the syntax of the properties in this file and in EnumAttr.td. One that
  // sets these fields elsewhere asks for a hook.
  code parser = "";
  code printer = "";
  code convertToAttribute = "";
  // Any text here says that a parser can tell whether the value is there.
  code optionalParser = "";

  // The rest shapes only C++.
  code assignToStorage = "";
  code convertFromAttribute = "";
  code convertFromStorage = "";
  code hashProperty = "";
  code readFromMlirBytecode = "";
  code writeToMlirBytecode = "";
  string storageTypeValueOverride = "";
}

class _Recognizable { code optionalParser = "/* Known by its first token. */"; }

class IntProp<string storageTypeParam, string desc = "">
    : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)>, _Recognizable;
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def BoolProp : IntProp<"bool", "boolean">;
def StringProp : Property<"std::string", "string", "::llvm::StringRef">, _Recognizable;
def UnitProp : Property<"bool", "unit property"> { let defaultValue = "false"; }

class _WrappedProp<Property p> : Property<p.storageType, p.summary, p.interfaceType> {
  let predicate = p.predicate;
  let defaultValue = p.defaultValue;
  let optionalParser = p.optionalParser;
  let baseProperty = p;
}
class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : _WrappedProp<p> {
  let defaultValue = default;
  let storageTypeValueOverride = storageDefault;
}
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : _WrappedProp<p> {
  let predicate = And<[p.predicate, pred]>;
  let summary = !if(!empty(newSummary), p.summary, newSummary);
}

class ArrayProp<Property elem = Property<>, string newSummary = "">
    : Property<"::llvm::SmallVector<" # elem.storageType # ">",
               !if(!empty(newSummary), "array of " # elem.summary, newSummary),
               "::llvm::ArrayRef<" # elem.storageType # ">">, _Recognizable {
  let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
                      Concat<"::llvm::all_of($_self, [](auto element) { return ",
                             _On<"element", elem.predicate>, "; })">);
}
// Its attribute form is a dense array.
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;

class OptionalProp<Property p, bit canDelegateParsing = 1>
    : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary,
               "std::optional<" # p.interfaceType # ">"> {
  let defaultValue = "std::nullopt";
  let predicate = !if(!eq(p.predicate, TruePred), TruePred,
                      Or<[CPred<"!$_self.has_value()">, _On<"(*($_self))", p.predicate>]>);
  // Unless the value can stand bare, it is spelled some<...>.
  let parser = !if(!and(canDelegateParsing, !empty(p.defaultValue),
                        !not(!empty(p.optionalParser))),
                   "", [{$_parser.parseKeyword("some")}]);
}

#endif

// A dialect's own types and attributes, and their parameters.

#ifndef ATTRTYPEBASE_TD
#define ATTRTYPEBASE_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

class NativeTypeTrait<string name, code extraTypeDeclaration = "",
                      code extraTypeDefinition = "">
    : NativeTrait<name, "Type", extraTypeDeclaration, extraTypeDefinition>;
class NativeAttrTrait<string name, code extraAttrDeclaration = "",
                      code extraAttrDefinition = "">
    : NativeTrait<name, "Attribute", extraAttrDeclaration, extraAttrDefinition>;
class ParamNativeTypeTrait<string prop, string params>
    : ParamNativeTrait<prop, params, "Type">;
class ParamNativeAttrTrait<string prop, string params>
    : ParamNativeTrait<prop, params, "Attribute">;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;
def MutableType : NativeTypeTrait<"IsMutable">;

// ---- Builders, which shape only C++

class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = ""> {
  dag dagParams = parameters;
  code body = bodyCode;
  string returnType = returnTypeStr;
  bit hasInferredContextParam = 0;
}
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class AttrBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
let hasInferredContextParam = 1 in {
  class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "",
                                       string returnType = "">
      : TypeBuilder<parameters, bodyCode, returnType>;
  class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "",
                                       string returnType = "">
      : AttrBuilder<parameters, bodyCode, returnType>;
}

// ---- Definitions

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits,
                    string baseCppClass> {
  string cppClassName = name # valueType;
  string mnemonic = ?;
  string description = "";
  dag parameters = (ins);
  list<Trait> traits = defTraits;
  string assemblyFormat = ?;
  // Each of these two asks for a hook.
  bit hasCustomAssemblyFormat = 0;
  bit genVerifyDecl = 0;

  // The rest shapes only C++.
  string cppBaseClassName = baseCppClass;
  string storageClass = cppClassName # "Storage";
  string storageNamespace = "detail";
  list<AttrOrTypeBuilder> builders = ?;
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
  bit genAccessors = 1;
  bit genMnemonicAlias = 0;
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
  bit skipDefaultBuilders = 0;
}

class TypeDef<Dialect dialect, string name, list<Trait> traits = [],
              string baseCppClass = "::mlir::Type">
    : DialectType<dialect, TruePred>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  string typeName = dialect.name # "." # mnemonic;
  let cppType = dialect.cppNamespace # "::" # cppClassName;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
  let builderCall = !if(!empty(parameters), "$_builder.getType<" # cppType # ">()", "");
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [],
              string baseCppClass = "::mlir::Attribute">
    : DialectAttr<dialect, TruePred>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  string attrName = dialect.name # "." # mnemonic;
  string cppType = dialect.cppNamespace # "::" # cppClassName;
  let predicate = CPred<"::llvm::isa<" # cppType # ">($_self)">;
  let storageType = cppType;
  let returnType = cppType;
  let convertFromStorage = "$_self";
}

// An attribute that may stand in `loc(...)`.
class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []>
    : AttrDef<dialect, name, traits # [NativeAttrTrait<"IsLocation">], "::mlir::LocationAttr">;

// ---- Parameters

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string cppType = type;
  string summary = desc;
  // A parameter that has a default is optional in a format.
  string defaultValue = "";
  // C++ syntax, which asks for a hook.
  string parser = ?;
  string printer = ?;

  // The rest shapes only C++.
  string cppAccessorType = !if(!empty(accessorType), type, accessorType);
  string cppStorageType = cppType;
  string convertFromStorage = "$_self";
  code allocator = ?;
  code comparator = ?;
  string syntax = ?;
}
class TypeParameter<string type, string desc, string accessorType = "">
    : AttrOrTypeParameter<type, desc, accessorType>;
class AttrParameter<string type, string desc, string accessorType = "">
    : AttrOrTypeParameter<type, desc, accessorType>;

class DefaultValuedParameter<string type, string value, string desc = "">
    : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}
class OptionalParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = cppStorageType # "()";
}
class StringRefParameter<string desc = "", string value = "">
    : DefaultValuedParameter<"::llvm::StringRef", value, desc>;
class APIntParameter<string desc> : AttrOrTypeParameter<"::llvm::APInt", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"::llvm::APFloat", desc>;
class ArrayRefParameter<string arrayOf, string desc = "">
    : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc>;
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc>
    : ArrayRefParameter<arrayOf, desc>;
class OptionalArrayRefParameter<string arrayOf, string desc = "">
    : OptionalParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc>;

// The type after the colon in `#dialect.name<...> : type`.
class AttributeSelfTypeParameter<string desc, string derivedType = "::mlir::Type",
                                 string typeBuilder = "">
    : AttrOrTypeParameter<derivedType, desc> {
  let defaultValue = !if(!and(!empty(typeBuilder), !eq(derivedType, "::mlir::Type")),
                         "::mlir::NoneType::get($_ctxt)", typeBuilder);
}

// An attribute that is a bracketed list of one C++ type.
class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName,
                  list<Trait> traits = []> : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
  let returnType = "::llvm::ArrayRef<" # eltName # ">";
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = "$_builder.getAttr<" # name # "Attr>($0)";
}

#endif

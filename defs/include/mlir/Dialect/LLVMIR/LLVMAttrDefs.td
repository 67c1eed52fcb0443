// The llvm attributes that intrinsic ops take: aliasing metadata and value ranges.

#ifndef LLVMIR_ATTRDEFS
#define LLVMIR_ATTRDEFS

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/Dialect/LLVMIR/LLVMInterfaces.td"

class LLVM_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                string baseCppClass = "::mlir::Attribute">
    : AttrDef<LLVM_Dialect, name, traits, baseCppClass> {
  let mnemonic = attrMnemonic;
}

class _Metadata<string name, string keyword, string noun, dag fields>
    : LLVM_Attr<name, keyword> {
  let summary = "LLVM dialect " # noun;
  let parameters = fields;
  let assemblyFormat = "`<` struct(params) `>`";
}

def LLVM_AccessGroupAttr : _Metadata<"AccessGroup", "access_group", "access group metadata",
                                     (ins "DistinctAttr":$id)>;

def LLVM_AliasScopeDomainAttr : _Metadata<
    "AliasScopeDomain", "alias_scope_domain", "alias scope domain metadata",
    (ins "Attribute":$id, OptionalParameter<"StringAttr">:$description)>;

def LLVM_AliasScopeAttr : _Metadata<"AliasScope", "alias_scope", "alias scope",
    (ins "Attribute":$id, "AliasScopeDomainAttr":$domain,
         OptionalParameter<"StringAttr">:$description)> {
  let genVerifyDecl = 1;
}

def LLVM_TBAARootAttr : _Metadata<"TBAARoot", "tbaa_root", "TBAA root metadata",
                                  (ins OptionalParameter<"StringAttr">:$id)> {
  let assemblyFormat = "(`<` struct(params)^ `>`)?";
}

def LLVM_TBAAMemberAttr : LLVM_Attr<"TBAAMember", "tbaa_member"> {
  let parameters = (ins "TBAANodeAttr":$typeDesc, "int64_t":$offset);
  let assemblyFormat = "`<` params `>`";
}

def LLVM_TBAAMemberAttrArray : ArrayRefParameter<"TBAAMemberAttr"> {
  let parser = "/* The members, in braces. */";
  let printer = parser;
}

def LLVM_TBAATypeDescriptorAttr : _Metadata<
    "TBAATypeDescriptor", "tbaa_type_desc", "TBAA type metadata",
    (ins StringRefParameter<>:$id, LLVM_TBAAMemberAttrArray:$members)>;

def LLVM_TBAATagAttr : _Metadata<"TBAATag", "tbaa_tag", "TBAA tag metadata",
    (ins "TBAATypeDescriptorAttr":$base_type, "TBAATypeDescriptorAttr":$access_type,
         "int64_t":$offset, DefaultValuedParameter<"bool", "false">:$constant)>;

foreach element = [LLVM_AccessGroupAttr, LLVM_AliasScopeAttr, LLVM_TBAATagAttr] in
  def !subst("Attr", "ArrayAttr", !cast<string>(element))
      : TypedArrayAttrBase<element, element.summary # " array"> {
    let constBuilderCall = ?;
  }

def LLVM_ConstantRangeAttr : LLVM_Attr<"ConstantRange", "constant_range"> {
  let summary = "A range of two integers, corresponding to LLVM's ConstantRange";
  let parameters = (ins APIntParameter<"">:$lower, APIntParameter<"">:$upper);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

#endif

// The llvm dialect's attributes: metadata, value ranges and the settings of functions.

#ifndef LLVMIR_ATTRDEFS
#define LLVMIR_ATTRDEFS

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/Dialect/LLVMIR/LLVMInterfaces.td"
include "mlir/Dialect/Ptr/IR/MemorySpaceInterfaces.td"

class LLVM_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                string baseCppClass = "::mlir::Attribute">
    : AttrDef<LLVM_Dialect, name, traits, baseCppClass> {
  let mnemonic = attrMnemonic;
}

class _Metadata<string name, string keyword, string noun, dag fields>
    : LLVM_Attr<name, keyword> {
  let summary = "LLVM dialect " # noun;
  let genMnemonicAlias = 1;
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

let cppBaseClassName = "TBAANodeAttr" in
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

let cppBaseClassName = "TBAANodeAttr" in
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

// ---- Functions, calls and memory accesses

class _Keyword<string name, string keyword, dag parameter> : LLVM_Attr<name, keyword> {
  let parameters = parameter;
  let assemblyFormat = "`<` $" # !getdagname(parameter, 0) # " `>`";
}
class _Settings<string name, string keyword, dag fields> : LLVM_Attr<name, keyword> {
  let parameters = fields;
  let assemblyFormat = "`<` struct(params) `>`";
}

def CConvAttr : _Keyword<"CConv", "cconv", (ins "CConv":$CallingConv)>;
def LinkageAttr : _Keyword<"Linkage", "linkage", (ins "linkage::Linkage":$linkage)>;
def TailCallKindAttr
    : _Keyword<"TailCallKind", "tailcallkind", (ins "TailCallKind":$tailCallKind)>;
def FramePointerKindAttr : _Keyword<"FramePointerKind", "framePointerKind",
    (ins "framePointerKind::FramePointerKind":$framePointerKind)>;

def UWTableKindAttr
    : _Keyword<"UWTableKind", "uwtableKind", (ins "uwtable::UWTableKind":$uwtableKind)>;

def LLVM_VScaleRangeAttr : _Settings<"VScaleRange", "vscale_range",
                                     (ins "IntegerAttr":$minRange, "IntegerAttr":$maxRange)>;
def LLVM_VecTypeHintAttr : _Settings<"VecTypeHint", "vec_type_hint",
    (ins "TypeAttr":$hint, DefaultValuedParameter<"bool", "false">:$is_signed)> {
  let summary = "Explicit vectorization compiler hint";
}

def LLVM_MemoryEffectsAttr : _Settings<"MemoryEffects", "memory_effects",
    !dag(ins, !listsplat("ModRefInfo", 6),
         ["other", "argMem", "inaccessibleMem", "errnoMem", "targetMem0", "targetMem1"])>;

def LLVM_DereferenceableAttr : _Settings<"Dereferenceable", "dereferenceable",
    (ins "uint64_t":$bytes, DefaultValuedParameter<"bool", "false">:$mayBeNull)> {
  let summary = "LLVM dereferenceable attribute";
}

def LLVM_MMRATagAttr : LLVM_Attr<"MMRATag", "mmra_tag"> {
  let genMnemonicAlias = 1;
  let summary = "MLIR wrapper around a prefix:suffix MMRA tag";
  let parameters = (ins StringRefParameter<>:$prefix, StringRefParameter<>:$suffix);
  let assemblyFormat = "`<` $prefix `` `:` `` $suffix `>`";
}

def LLVM_TargetFeaturesAttr
    : LLVM_Attr<"TargetFeatures", "target_features", [DLTIQueryInterface]> {
  let summary = "LLVM target features attribute";
  let parameters = (ins OptionalArrayRefParameter<"StringAttr">:$features);
  let assemblyFormat = "`<` `[` (`]`) : ($features^ `]`)? `>`";
  let genVerifyDecl = 1;
}

def LLVM_TargetAttr : LLVM_Attr<"Target", "target", [LLVM_TargetAttrInterface]> {
  let summary = "LLVM target info: triple, chip, features";
  let parameters = (ins "StringAttr":$triple, "StringAttr":$chip,
                        OptionalParameter<"TargetFeaturesAttr">:$features);
  let assemblyFormat = "`<` struct($triple, $chip, $features) `>`";
}

// ---- Addresses

// Its parameters in order, in brackets.
class _Listed<string name, string keyword, dag fields, list<Trait> traits = []>
    : LLVM_Attr<name, keyword, traits> {
  let parameters = fields;
  let assemblyFormat = "`<` "
      # !interleave(!foreach(i, !range(!size(fields)), "$" # !getdagname(fields, i)), " `,` ")
      # " `>`";
}

let summary = "LLVM address space" in
def LLVM_AddressSpaceAttr : _Listed<"AddressSpace", "address_space",
    (ins "unsigned":$addressSpace), [LLVM_LLVMAddrSpaceAttrInterface, MemorySpaceAttrInterface]>;
def LLVM_BlockTagAttr : _Settings<"BlockTag", "blocktag", (ins "uint32_t":$id)>;
def LLVM_BlockAddressAttr : _Settings<"BlockAddress", "blockaddress",
                                      (ins "FlatSymbolRefAttr":$function, "BlockTagAttr":$tag)>;
let assemblyFormat = "$sym" in
def LLVM_DSOLocalEquivalentAttr
    : _Listed<"DSOLocalEquivalent", "dso_local_equivalent", (ins "FlatSymbolRefAttr":$sym)>;
let summary = "GPU workgroup attribution information" in
def WorkgroupAttributionAttr : _Listed<"WorkgroupAttribution", "mlir.workgroup_attribution",
    (ins "IntegerAttr":$num_elements, "TypeAttr":$element_type)>;

// ---- Modules

let assemblyFormat = "$comdat" in
def ComdatAttr : _Listed<"Comdat", "comdat", (ins "comdat::Comdat":$comdat)>;
let summary = "LLVM dependent libraries attribute" in
def LLVM_DependentLibrariesAttr : _Listed<"DependentLibraries", "dependent_libraries",
                                          (ins OptionalArrayRefParameter<"StringAttr">:$libs)>;
let summary = "LLVM module flag metadata", genVerifyDecl = 1 in
def ModuleFlagAttr : _Listed<"ModuleFlag", "mlir.module_flag",
    (ins "ModFlagBehavior":$behavior, "StringAttr":$key, "Attribute":$value)>;

let summary = "CG profile module flag entry" in
def ModuleFlagCGProfileEntryAttr : _Settings<"ModuleFlagCGProfileEntry", "cgprofile_entry",
    (ins OptionalParameter<"FlatSymbolRefAttr">:$from, OptionalParameter<"FlatSymbolRefAttr">:$to,
         "uint64_t":$count)>;
let summary = "ProfileSummary detailed information" in
def ModuleFlagProfileSummaryDetailedAttr
    : _Settings<"ModuleFlagProfileSummaryDetailed", "profile_summary_detailed",
                (ins "uint32_t":$cut_off, "uint64_t":$min_count, "uint32_t":$num_counts)>;
let summary = "ProfileSummary module flag" in
def ModuleFlagProfileSummaryAttr : _Settings<"ModuleFlagProfileSummary", "profile_summary",
    !con((ins "ProfileSummaryFormatKind":$format),
         !dag(ins, !listsplat("uint64_t", 6),
              ["total_count", "max_count", "max_internal_count", "max_function_count",
               "num_counts", "num_functions"]),
         (ins OptionalParameter<"std::optional<uint64_t>">:$is_partial_profile,
              OptionalParameter<"FloatAttr">:$partial_profile_ratio,
              ArrayRefParameter<"ModuleFlagProfileSummaryDetailedAttr">:$detailed_summary))>;

// ---- Elements of a constant aggregate

foreach name = ["Poison", "Undef", "Zero"] in
  def LLVM_ # name # Attr : LLVM_Attr<name, !tolower(name)>;

// ---- Hints to the loop optimizer

defvar _flag = OptionalParameter<"BoolAttr">;
defvar _count = OptionalParameter<"IntegerAttr">;
defvar _then = OptionalParameter<"LoopAnnotationAttr">;
class _Hint<string name> : OptionalParameter<"Loop" # name # "Attr">;

let genMnemonicAlias = 1 in {
def LoopVectorizeAttr : _Settings<"LoopVectorize", "loop_vectorize",
    (ins _flag:$disable, _flag:$predicateEnable, _flag:$scalableEnable, _count:$width,
         _then:$followupVectorized, _then:$followupEpilogue, _then:$followupAll)>;
def LoopInterleaveAttr
    : _Settings<"LoopInterleave", "loop_interleave", (ins "IntegerAttr":$count)>;
def LoopUnrollAttr : _Settings<"LoopUnroll", "loop_unroll",
    (ins _flag:$disable, _count:$count, _flag:$runtimeDisable, _flag:$full,
         _then:$followupUnrolled, _then:$followupRemainder, _then:$followupAll)>;
def LoopUnrollAndJamAttr : _Settings<"LoopUnrollAndJam", "loop_unroll_and_jam",
    (ins _flag:$disable, _count:$count, _then:$followupOuter, _then:$followupInner,
         _then:$followupRemainderOuter, _then:$followupRemainderInner, _then:$followupAll)>;
def LoopLICMAttr
    : _Settings<"LoopLICM", "loop_licm", (ins _flag:$disable, _flag:$versioningDisable)>;
def LoopDistributeAttr : _Settings<"LoopDistribute", "loop_distribute",
    (ins _flag:$disable, _then:$followupCoincident, _then:$followupSequential,
         _then:$followupFallback, _then:$followupAll)>;
def LoopPipelineAttr : _Settings<"LoopPipeline", "loop_pipeline",
    (ins _flag:$disable, _count:$initiationinterval)>;
def LoopPeeledAttr : _Settings<"LoopPeeled", "loop_peeled", (ins _count:$count)>;
def LoopUnswitchAttr : _Settings<"LoopUnswitch", "loop_unswitch", (ins _flag:$partialDisable)>;

def LoopAnnotationAttr : _Settings<"LoopAnnotation", "loop_annotation",
    (ins _flag:$disableNonforced, _Hint<"Vectorize">:$vectorize,
         _Hint<"Interleave">:$interleave, _Hint<"Unroll">:$unroll,
         _Hint<"UnrollAndJam">:$unrollAndJam, _Hint<"LICM">:$licm,
         _Hint<"Distribute">:$distribute, _Hint<"Pipeline">:$pipeline,
         _Hint<"Peeled">:$peeled, _Hint<"Unswitch">:$unswitch, _flag:$mustProgress,
         _flag:$isVectorized, OptionalParameter<"FusedLoc">:$startLoc,
         OptionalParameter<"FusedLoc">:$endLoc,
         OptionalArrayRefParameter<"AccessGroupAttr">:$parallelAccesses)>;
}

include "mlir/Dialect/LLVMIR/LLVMDebugInfo.inc.td"

#endif

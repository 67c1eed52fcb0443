// LLVM's type constraints, and ops that stand for one LLVM intrinsic.

#ifndef LLVMIR_OP_BASE
#define LLVMIR_OP_BASE

include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// ---- Types

class _Compatible<string kind> : CPred<"::mlir::LLVM::isCompatible" # kind # "Type($_self)">;

def LLVM_Type : DialectType<LLVM_Dialect, _Compatible<"Outer">, "LLVM dialect-compatible type">;
def LLVM_AnyFloat : Type<_Compatible<"FloatingPoint">, "floating point LLVM type">;
def LLVM_FunctionType : _TypeOfClass<"LLVM::LLVMFunctionType", "LLVM function type">;
def LLVM_TokenType : Type<_Is<"LLVM::LLVMTokenType">, "LLVM token type">,
                     BuildableType<"::mlir::LLVM::LLVMTokenType::get($_builder.getContext())">;
def LLVM_AnyStruct : Type<_Is<"LLVM::LLVMStructType">, "LLVM structure type">;
def LLVM_AnyAggregate
    : Type<_Is<"LLVM::LLVMStructType, ::mlir::LLVM::LLVMArrayType">, "LLVM aggregate type">;
def LLVM_AnyNonAggregate : Type<And<[LLVM_Type.predicate, Neg<LLVM_AnyAggregate.predicate>]>,
                                "LLVM-compatible non-aggregate type">;
def LLVM_PrimitiveType : Type<
    And<[LLVM_Type.predicate,
         CPred<"!::llvm::isa<::mlir::LLVM::LLVMVoidType, "
               # "::mlir::LLVM::LLVMFunctionType>($_self)">]>,
    "primitive LLVM type">;
def LLVM_LoadableType : Type<Or<[CPred<"::mlir::LLVM::isLoadableType($_self)">,
                                 LLVM_PointerElementTypeInterface.predicate]>,
                             "LLVM type with size">;

def LLVM_AnyPointer : _TypeOfClass<"LLVM::LLVMPointerType", "LLVM pointer type">;
class LLVM_PointerInAddressSpace<int addressSpace>
    : Type<And<[LLVM_AnyPointer.predicate,
                _As<"LLVM::LLVMPointerType", "getAddressSpace() == " # addressSpace>]>,
           "LLVM pointer in address space " # addressSpace, LLVM_AnyPointer.cppType> {
  let builderCall = "$_builder.getType<" # cppType # ">(" # addressSpace # ")";
}
def LLVM_DefaultPointer : LLVM_PointerInAddressSpace<0>;

def LLVM_AnyVector : Type<_Compatible<"Vector">, "LLVM dialect-compatible vector type",
                          "::mlir::VectorType">;
class LLVM_VectorOf<Type element>
    : Type<And<[LLVM_AnyVector.predicate,
                _On<"::llvm::cast<::mlir::VectorType>($_self).getElementType()",
                    element.predicate>]>,
           "LLVM dialect-compatible vector of " # element.summary, "::mlir::VectorType">;
class LLVM_ScalarOrVectorOf<Type element> : AnyTypeOf<[element, LLVM_VectorOf<element>]>;

// ---- Ops

class LLVM_OpBase<Dialect dialect, string mnemonic, list<Trait> traits = []>
    : Op<dialect, mnemonic, traits> {
  // Any text here that is not an intrinsic's standard call asks for a lowering hook.
  string llvmBuilder = "";
  // These serve only MLIR's import of LLVM IR.
  string mlirBuilder = "";
  list<int> llvmArgIndices = [];
}
class LLVM_Op<string mnemonic, list<Trait> traits = []>
    : LLVM_OpBase<LLVM_Dialect, mnemonic, traits>;

defvar _accessGroups = (ins OptionalAttr<LLVM_AccessGroupArrayAttr>:$access_groups);
defvar _aliasing = (ins OptionalAttr<LLVM_AliasScopeArrayAttr>:$alias_scopes,
                        OptionalAttr<LLVM_AliasScopeArrayAttr>:$noalias_scopes,
                        OptionalAttr<LLVM_TBAATagArrayAttr>:$tbaa);
defvar _callAttributes = (ins OptionalAttr<DictArrayAttr>:$arg_attrs,
                              OptionalAttr<DictArrayAttr>:$res_attrs);
defvar _bundles = (ins VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands,
                       DenseI32ArrayAttr:$op_bundle_sizes,
                       OptionalAttr<ArrayAttr>:$op_bundle_tags);

class LLVM_MemAccessOpBase<string mnemonic, list<Trait> traits = []>
    : LLVM_Op<mnemonic,
              !listconcat([AccessGroupOpInterface, AliasAnalysisOpInterface], traits)> {
  dag aliasAttrs = !con(_accessGroups, _aliasing);
}

// An op that lowers to a call of llvm.<enumName>, with dots for underscores.
// Operand positions count the call's arguments, immediates included.
class LLVM_IntrOpBase<Dialect dialect, string opName, string enumName,
                      list<int> overloadedResults, list<int> overloadedOperands,
                      list<Trait> traits, int numResults, bit requiresAccessGroup = 0,
                      bit requiresAliasAnalysis = 0, bit requiresFastmath = 0,
                      bit requiresArgAndResultAttrs = 0, bit requiresOpBundles = 0,
                      list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_OpBase<dialect, opName, !listconcat(
          !if(requiresAccessGroup, [AccessGroupOpInterface], []<Trait>),
          !if(requiresAliasAnalysis, [AliasAnalysisOpInterface], []<Trait>),
          !if(requiresFastmath, [FastmathFlagsInterface], []<Trait>),
          !if(requiresArgAndResultAttrs, [ArgAndResultAttrsOpInterface], []<Trait>),
          traits)> {
  let results = !if(!gt(numResults, 0), (outs LLVM_Type:$res), (outs));
  // What the `requires` bits call for. The op appends it to its own arguments.
  dag baseArgs = !con(!if(requiresAccessGroup, _accessGroups, (ins)),
                      !if(requiresAliasAnalysis, _aliasing, (ins)),
                      !if(requiresArgAndResultAttrs, _callAttributes, (ins)),
                      !if(requiresOpBundles, _bundles, (ins)));

  string llvmEnumName = enumName;
  string overloadedResultsCpp = "{" # !interleave(overloadedResults, ", ") # "}";
  string overloadedOperandsCpp = "{" # !interleave(overloadedOperands, ", ") # "}";
  string immArgPositionsCpp = "{" # !interleave(immArgPositions, ", ") # "}";
  string immArgAttrNamesCpp =
      "{" # !interleave(!foreach(name, immArgAttrNames, "\"" # name # "\""), ", ") # "}";

  // The steps of the standard call, from which an op may compose its own builder.
  string baseLlvmBuilder = "auto *inst = callByRow(op, builder);";
  string baseLlvmBuilderArgAndResultAttrs = "/* Give the call its argument attributes. */";
  string setAccessGroupsMetadataCode = "/* Give the call its access groups. */";
  string setAliasAnalysisMetadataCode = "/* Give the call its aliasing metadata. */";
  string setRangeRetAttrCode = "/* Give the call its range. */";
  string baseLlvmBuilderCoda = "/* Bind the result. */";
  let llvmBuilder = baseLlvmBuilder # baseLlvmBuilderCoda;
}

class LLVM_IntrOp<string mnem, list<int> overloadedResults, list<int> overloadedOperands,
                  list<Trait> traits, int numResults, bit requiresAccessGroup = 0,
                  bit requiresAliasAnalysis = 0, bit requiresFastmath = 0,
                  bit requiresArgAndResultAttrs = 0, bit requiresOpBundles = 0,
                  list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_IntrOpBase<LLVM_Dialect, "intr." # mnem, !subst(".", "_", mnem),
                      overloadedResults, overloadedOperands, traits, numResults,
                      requiresAccessGroup, requiresAliasAnalysis, requiresFastmath,
                      requiresArgAndResultAttrs, requiresOpBundles, immArgPositions,
                      immArgAttrNames>;
class LLVM_ZeroResultIntrOp<string mnem, list<int> overloadedOperands = [],
                            list<Trait> traits = [], bit requiresAccessGroup = 0,
                            bit requiresAliasAnalysis = 0, bit requiresArgAndResultAttrs = 0,
                            bit requiresOpBundles = 0, list<int> immArgPositions = [],
                            list<string> immArgAttrNames = []>
    : LLVM_IntrOp<mnem, [], overloadedOperands, traits, 0, requiresAccessGroup,
                  requiresAliasAnalysis, 0, requiresArgAndResultAttrs, requiresOpBundles,
                  immArgPositions, immArgAttrNames>;
class LLVM_OneResultIntrOp<string mnem, list<int> overloadedResults = [],
                           list<int> overloadedOperands = [], list<Trait> traits = [],
                           bit requiresFastmath = 0, bit requiresArgAndResultAttrs = 0,
                           list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_IntrOp<mnem, overloadedResults, overloadedOperands, traits, 1, 0, 0,
                  requiresFastmath, requiresArgAndResultAttrs, 0, immArgPositions,
                  immArgAttrNames>;

#endif

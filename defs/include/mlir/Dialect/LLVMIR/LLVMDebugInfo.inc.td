// The llvm dialect's debug information. LLVMAttrDefs.td includes this file.

// A number that is written by its name in DWARF, such as DW_TAG_member.
class _DwarfCode<string fallback = ""> : AttrOrTypeParameter<"unsigned", "a DWARF constant"> {
  let parser = "/* By name. */";
  let printer = parser;
  let defaultValue = !if(!empty(fallback), ?, fallback);
}
defvar _dwarf = _DwarfCode<"0">;

class _Maybe<string cls> : OptionalParameter<cls>;
class _Many<string cls> : OptionalArrayRefParameter<cls>;
defvar _text = _Maybe<"StringAttr">;
defvar _file = _Maybe<"DIFileAttr">;
defvar _scope = _Maybe<"DIScopeAttr">;
defvar _typeNode = _Maybe<"DITypeAttr">;
defvar _expression = _Maybe<"DIExpressionAttr">;
defvar _nodes = _Many<"DINodeAttr">;
defvar _unsigned = _Maybe<"unsigned">;
defvar _u32 = _Maybe<"uint32_t">;
defvar _u64 = _Maybe<"uint64_t">;
defvar _bool = _Maybe<"bool">;
defvar _limit = _Maybe<"::mlir::Attribute">;
defvar _place = (ins _file:$file, _unsigned:$line);
// A node that refers to itself does so through a copy that has only these two.
defvar _recursive = (ins _Maybe<"DistinctAttr">:$recId, _bool:$isRecSelf);

// `kind` says where the node may stand: as any node, a scope, a local scope or a type.
class _Node<string name, string keyword, string kind, dag fields, list<Trait> traits = []>
    : LLVM_Attr<"DI" # name, "di_" # keyword, traits, "DI" # kind # "Attr"> {
  let parameters = fields;
  let assemblyFormat = !if(!empty(fields), ?, "`<` struct(params) `>`");
  let genMnemonicAlias = !not(!or(!eq(keyword, "subrange"), !eq(keyword, "generic_subrange"),
                                  !eq(keyword, "annotation")));
}

// ---- Expressions

def LLVM_DIExpressionElemAttr : LLVM_Attr<"DIExpressionElem", "di_expression_elem"> {
  let parameters = (ins _DwarfCode<>:$opcode, _Many<"uint64_t">:$arguments);
  let assemblyFormat
      = "`` $opcode (`(` custom<ExpressionArg>(ref($opcode), $arguments)^ `)`) : (``)?";
}
def LLVM_DIExpressionAttr : LLVM_Attr<"DIExpression", "di_expression"> {
  let parameters = (ins _Many<"DIExpressionElemAttr">:$operations);
  let assemblyFormat = "`<` (`[` $operations^ `]`) : (``)? `>`";
  let constBuilderCall = "::mlir::LLVM::DIExpressionAttr::get($_builder.getContext(), $0)";
}

// ---- Types

def LLVM_DINullTypeAttr : _Node<"NullType", "null_type", "Type", (ins)>;
def LLVM_DIBasicTypeAttr : _Node<"BasicType", "basic_type", "Type",
    (ins _dwarf:$tag, "StringAttr":$name, _u64:$sizeInBits, _dwarf:$encoding)>;
def LLVM_DIDerivedTypeAttr : _Node<"DerivedType", "derived_type", "Type",
    (ins _dwarf:$tag, _text:$name, _typeNode:$baseType, _u64:$sizeInBits, _u32:$alignInBits,
         _u64:$offsetInBits, _Maybe<"std::optional<unsigned>">:$dwarfAddressSpace,
         _Maybe<"DINodeAttr">:$extraData)>;
def LLVM_DICompositeTypeAttr : _Node<"CompositeType", "composite_type", "Type",
    !con(_recursive,
         (ins _dwarf:$tag, _text:$name, _file:$file, _u32:$line, _scope:$scope,
              _typeNode:$baseType, _Maybe<"DIFlags">:$flags, _u64:$sizeInBits, _u64:$alignInBits,
              _expression:$dataLocation, _expression:$rank, _expression:$allocated,
              _expression:$associated, _nodes:$elements)),
    [LLVM_DIRecursiveTypeAttrInterface]>;
def LLVM_DIStringTypeAttr : _Node<"StringType", "string_type", "Type",
    (ins _dwarf:$tag, "StringAttr":$name, _u64:$sizeInBits, _u32:$alignInBits,
         _Maybe<"DIVariableAttr">:$stringLength, _expression:$stringLengthExp,
         _expression:$stringLocationExp, _dwarf:$encoding)>;
def LLVM_DISubroutineTypeAttr : _Node<"SubroutineType", "subroutine_type", "Type",
    (ins _dwarf:$callingConvention, _Many<"DITypeAttr">:$types)>;
def LLVM_DISubrangeAttr : _Node<"Subrange", "subrange", "Node",
    (ins _limit:$count, _limit:$lowerBound, _limit:$upperBound, _limit:$stride)>;
def LLVM_DIGenericSubrangeAttr : _Node<"GenericSubrange", "generic_subrange", "Node",
    (ins _limit:$count, "::mlir::Attribute":$lowerBound, _limit:$upperBound,
         "::mlir::Attribute":$stride)>;

// ---- Scopes

def LLVM_DIFileAttr
    : _Node<"File", "file", "Scope", (ins "StringAttr":$name, "StringAttr":$directory)> {
  let assemblyFormat = "`<` $name `in` $directory `>`";
}
def LLVM_DICompileUnitAttr : _Node<"CompileUnit", "compile_unit", "Scope",
    (ins "DistinctAttr":$id, _DwarfCode<>:$sourceLanguage, "DIFileAttr":$file, _text:$producer,
         "bool":$isOptimized, "DIEmissionKind":$emissionKind,
         _Maybe<"DINameTableKind">:$nameTableKind, _text:$splitDebugFilename)>;
def LLVM_DIModuleAttr : _Node<"Module", "module", "Scope",
    (ins _file:$file, _scope:$scope, _text:$name, _text:$configMacros, _text:$includePath,
         _text:$apinotes, _unsigned:$line, _bool:$isDecl)>;
def LLVM_DINamespaceAttr : _Node<"Namespace", "namespace", "Scope",
    (ins _text:$name, _scope:$scope, "bool":$exportSymbols)>;
def LLVM_DICommonBlockAttr : _Node<"CommonBlock", "common_block", "Scope",
    !con((ins "DIScopeAttr":$scope, _Maybe<"DIGlobalVariableAttr">:$decl, "StringAttr":$name),
         _place)>;
def LLVM_DISubprogramAttr : _Node<"Subprogram", "subprogram", "LocalScope",
    !con(_recursive,
         (ins _Maybe<"DistinctAttr">:$id, _Maybe<"DICompileUnitAttr">:$compileUnit,
              _scope:$scope, _text:$name, _text:$linkageName),
         _place,
         (ins _unsigned:$scopeLine, _Maybe<"DISubprogramFlags">:$subprogramFlags,
              _Maybe<"DISubroutineTypeAttr">:$type, _nodes:$retainedNodes, _nodes:$annotations)),
    [LLVM_DIRecursiveTypeAttrInterface]>;
def LLVM_DILexicalBlockAttr : _Node<"LexicalBlock", "lexical_block", "LocalScope",
    !con((ins "DIScopeAttr":$scope), _place, (ins _unsigned:$column))>;
def LLVM_DILexicalBlockFile : _Node<"LexicalBlockFile", "lexical_block_file", "LocalScope",
    (ins "DIScopeAttr":$scope, _file:$file, "unsigned":$discriminator)>;

// ---- What a scope holds

def LLVM_DILocalVariableAttr : _Node<"LocalVariable", "local_variable", "Node",
    !con((ins "DIScopeAttr":$scope, _text:$name), _place,
         (ins _unsigned:$arg, _unsigned:$alignInBits, _typeNode:$type, _Maybe<"DIFlags">:$flags))>;
def LLVM_DIGlobalVariable : _Node<"GlobalVariable", "global_variable", "Node",
    (ins _scope:$scope, _text:$name, _text:$linkageName, "DIFileAttr":$file, "unsigned":$line,
         "DITypeAttr":$type, _bool:$isLocalToUnit, _bool:$isDefined, _unsigned:$alignInBits)>;
let constBuilderCall = "$0", genMnemonicAlias = 1 in
def LLVM_DIGlobalVariableExpressionAttr
    : _Settings<"DIGlobalVariableExpression", "di_global_variable_expression",
                (ins "DIGlobalVariableAttr":$var, _expression:$expr)>;
def DIGlobalVariableExpressionArrayAttr
    : TypedArrayAttrBase<LLVM_DIGlobalVariableExpressionAttr, "an array of variable expressions">;
def LLVM_DILabelAttr
    : _Node<"Label", "label", "Node", !con((ins "DIScopeAttr":$scope, _text:$name), _place)>;
def LLVM_DIImportedEntityAttr : _Node<"ImportedEntity", "imported_entity", "Node",
    !con((ins _dwarf:$tag, "DIScopeAttr":$scope, "DINodeAttr":$entity), _place,
         (ins _text:$name, _nodes:$elements))>;
def LLVM_DIAnnotationAttr
    : _Node<"Annotation", "annotation", "Node", (ins "StringAttr":$name, "StringAttr":$value)>;

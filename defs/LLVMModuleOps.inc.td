// The llvm ops that stand in a module, and those that point at them.
// LLVMOps.td includes this file.

// ---- Functions

class LLVM_Optional<Attr kind, list<string> names> : LLVM_Each<OptionalAttr<kind>, names>;

defvar LLVM_visibility
    = (ins DefaultValuedAttr<Visibility, "::mlir::LLVM::Visibility::Default">:$visibility_);
defvar LLVM_addressSpace = DefaultValuedAttr<ConfinedAttr<I32Attr, [IntNonNegative]>, "0">;
defvar LLVM_armModes = !foreach(mode,
    ["streaming", "locally_streaming", "streaming_compatible", "new_za", "in_za", "out_za",
     "inout_za", "preserves_za"], "arm_" # mode);

let hasVerifier = 1, hasRegionVerifier = 1 in
def LLVM_LLVMFuncOp : LLVM_Instruction<"func", "A function; without blocks, its declaration",
    !con((ins StrAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
              TypeAttrOf<LLVM_FunctionType>:$function_type,
              DefaultValuedAttr<Linkage, "Linkage::External">:$linkage, UnitAttr:$dso_local),
         LLVM_convention,
         (ins OptionalAttr<SymbolRefAttr>:$comdat, OptionalAttr<UnitAttr>:$convergent,
              OptionalAttr<FlatSymbolRefAttr>:$personality,
              OptionalAttr<StrAttr>:$garbageCollector, OptionalAttr<ArrayAttr>:$passthrough),
         LLVM_parameterAttrs,
         (ins OptionalAttr<I64Attr>:$function_entry_count,
              OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects),
         LLVM_visibility, LLVM_Optional<UnitAttr, LLVM_armModes>.args,
         (ins OptionalAttr<StrAttr>:$section, OptionalAttr<UnnamedAddr>:$unnamed_addr),
         LLVM_aligned,
         (ins OptionalAttr<LLVM_VScaleRangeAttr>:$vscale_range,
              OptionalAttr<FramePointerKindAttr>:$frame_pointer),
         LLVM_Optional<StrAttr, ["target_cpu", "tune_cpu", "reciprocal_estimates",
                                 "prefer_vector_width"]>.args,
         (ins OptionalAttr<LLVM_TargetFeaturesAttr>:$target_features),
         LLVM_Optional<BoolAttr, ["no_infs_fp_math", "no_nans_fp_math",
                                  "no_signed_zeros_fp_math"]>.args,
         LLVM_Optional<StrAttr, ["denormal_fp_math", "denormal_fp_math_f32", "fp_contract",
                                 "instrument_function_entry", "instrument_function_exit"]>.args,
         LLVM_Optional<UnitAttr, ["no_inline", "always_inline", "inline_hint", "no_unwind",
                                  "will_return", "optimize_none"]>.args,
         (ins OptionalAttr<LLVM_VecTypeHintAttr>:$vec_type_hint),
         LLVM_Optional<DenseI32ArrayAttr, ["work_group_size_hint", "reqd_work_group_size"]>.args,
         (ins OptionalAttr<I32Attr>:$intel_reqd_sub_group_size,
              OptionalAttr<UWTableKindAttr>:$uwtable_kind)),
    (outs), "", [AffineScope, AutomaticAllocationScope, IsolatedFromAbove, FunctionOpInterface]> {
  let regions = (region AnyRegion:$body);
}

let hasVerifier = 1 in
def LLVM_IFuncOp : LLVM_Instruction<"mlir.ifunc", "A function that a resolver picks at load time",
    !con((ins SymbolNameAttr:$sym_name, TypeAttr:$i_func_type, FlatSymbolRefAttr:$resolver,
              TypeAttr:$resolver_type, Linkage:$linkage, UnitAttr:$dso_local,
              LLVM_addressSpace:$address_space,
              DefaultValuedAttr<UnnamedAddr, "::mlir::LLVM::UnnamedAddr::None">:$unnamed_addr),
         LLVM_visibility),
    (outs),
    "custom<LLVMLinkage>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name `:` $i_func_type "
        # "`,` $resolver_type $resolver attr-dict",
    [IsolatedFromAbove, Symbol, SymbolUserOpInterface]>;

// ---- Globals

defvar LLVM_initialized = [IsolatedFromAbove, SingleBlockImplicitTerminator<"ReturnOp">, Symbol];
defvar LLVM_linked = (ins StrAttr:$sym_name, Linkage:$linkage, UnitAttr:$dso_local,
                          UnitAttr:$thread_local_);

let hasVerifier = 1, hasRegionVerifier = 1 in {
  def LLVM_GlobalOp : LLVM_Instruction<"mlir.global",
      "A global, set by `value` or by what its region returns",
      !con((ins TypeAttr:$global_type, UnitAttr:$constant), LLVM_linked,
           (ins UnitAttr:$externally_initialized, OptionalAttr<AnyAttr>:$value), LLVM_aligned,
           (ins LLVM_addressSpace:$addr_space, OptionalAttr<UnnamedAddr>:$unnamed_addr,
                OptionalAttr<StrAttr>:$section, OptionalAttr<SymbolRefAttr>:$comdat,
                OptionalAttr<DIGlobalVariableExpressionArrayAttr>:$dbg_exprs),
           LLVM_visibility, (ins OptionalAttr<ArrayAttr>:$target_specific_attrs)),
      (outs), "", LLVM_initialized> {
    let regions = (region AnyRegion:$initializer);
  }
  def LLVM_AliasOp : LLVM_Instruction<"mlir.alias", "A name for the address that its region returns",
      !con((ins TypeAttr:$alias_type), LLVM_linked,
           (ins OptionalAttr<UnnamedAddr>:$unnamed_addr), LLVM_visibility),
      (outs), "", LLVM_initialized> {
    let regions = (region SizedRegion<1>:$initializer);
  }
}

let hasVerifier = 1 in
foreach row = [["Ctors", "start", "mlir.global_ctors"], ["Dtors", "exit", "mlir.global_dtors"]] in {
  defvar key = !tolower(row[0]);
  def LLVM_Global # row[0] # Op : LLVM_Instruction<row[2],
      "The functions that run at the program's " # row[1],
      !dag(ins, [FlatSymbolRefArrayAttr, I32ArrayAttr, ArrayAttr], [key, "priorities", "data"]),
      (outs),
      "`" # key # "` `=` $" # key # " `,` `priorities` `=` $priorities `,` `data` `=` $data "
          # "attr-dict",
      [SymbolUserOpInterface]>;
}

// ---- Addresses

class LLVM_Address<string mnemonic, string doc, dag place>
    : LLVM_Instruction<mnemonic, doc, place, (outs LLVM_AnyPointer:$res),
          "$" # !getdagname(place, 0) # " attr-dict `:` qualified(type($res))",
          [Pure, ConstantLike, SymbolUserOpInterface]> {
  let hasFolder = 1;
}
def LLVM_AddressOfOp : LLVM_Address<"mlir.addressof", "Where a global or function is",
                                    (ins FlatSymbolRefAttr:$global_name)>;
def LLVM_DSOLocalEquivalentOp : LLVM_Address<"dso_local_equivalent",
    "A stand-in for a function, within this shared object", (ins FlatSymbolRefAttr:$function_name)>;
let hasVerifier = 1 in
def LLVM_BlockAddressOp : LLVM_Address<"blockaddress", "Where a tagged block is",
                                       (ins LLVM_BlockAddressAttr:$block_addr)>;
def LLVM_BlockTagOp : LLVM_Instruction<"blocktag", "Name this block for `llvm.blockaddress`",
    (ins LLVM_BlockTagAttr:$tag), (outs), "$tag attr-dict">;

// ---- For the linker

let hasRegionVerifier = 1 in
def LLVM_ComdatOp : LLVM_Instruction<"comdat", "A table of rules for merging duplicates",
    (ins SymbolNameAttr:$sym_name), (outs), "$sym_name $body attr-dict",
    [NoTerminator, NoRegionArguments, SymbolTable, Symbol]> {
  let regions = (region SizedRegion<1>:$body);
}
def LLVM_ComdatSelectorOp : LLVM_Instruction<"comdat_selector", "One rule for merging duplicates",
    (ins SymbolNameAttr:$sym_name, Comdat:$comdat), (outs), "$sym_name $comdat attr-dict",
    [Symbol]>;

let hasVerifier = 1 in {
  def LLVM_LinkerOptionsOp : LLVM_Instruction<"linker_options", "Arguments for the linker",
      (ins StrArrayAttr:$options), (outs), "$options attr-dict">;
  def LLVM_ModuleFlagsOp : LLVM_Instruction<"module_flags", "Settings of the whole module",
      (ins ArrayAttr:$flags), (outs), "$flags attr-dict">;
}

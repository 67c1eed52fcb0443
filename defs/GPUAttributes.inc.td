// The gpu dialect's types and attributes. GPUOps.td includes this file.

// ---- Enums

// Cases that are numbered in order, from `first`.
class GPU_Cases<list<string> symbols, list<string> spellings = symbols, int first = 0> {
  list<I32EnumAttrCase> narrow = !foreach(i, !range(symbols),
      I32EnumAttrCase<symbols[i], !add(i, first), spellings[i]>);
  list<I64EnumAttrCase> wide = !foreach(i, !range(symbols),
      I64EnumAttrCase<symbols[i], !add(i, first), spellings[i]>);
}
class GPU_Lowered<list<string> symbols, int first = 0>
    : GPU_Cases<symbols, !foreach(symbol, symbols, !tolower(symbol)), first>;

let cppNamespace = GPU_Dialect.cppNamespace in {
  let genSpecializedAttr = 0 in {
    def GPU_AddressSpaceEnum : I32EnumAttr<"AddressSpace", "GPU address space",
        GPU_Lowered<["Global", "Workgroup", "Private"], 1>.narrow>;
    def GPU_Dimension : I32EnumAttr<"Dimension", "a dimension, either 'x', 'y', or 'z'",
        GPU_Cases<["x", "y", "z"]>.narrow>;
    def GPU_Reduction : I32EnumAttr<"AllReduceOperation",
        "built-in reduction operations supported by gpu.allreduce.",
        GPU_Lowered<["ADD", "MUL", "MINUI", "MINSI", "MINNUMF", "MAXUI", "MAXSI", "MAXNUMF",
                     "AND", "OR", "XOR", "MINIMUMF", "MAXIMUMF"]>.narrow>;
    def GPU_ShuffleMode : I32EnumAttr<"ShuffleMode", "Indexing modes supported by gpu.shuffle.",
        !foreach(i, [0, 2, 1, 3], GPU_Lowered<["XOR", "DOWN", "UP", "IDX"]>.narrow[i])>;
    def GPU_BroadcastType : I32EnumAttr<"BroadcastType", "a lane to broadcast from",
        GPU_Cases<["first_active_lane", "specific_lane"]>.narrow>;
    def GPU_MatrixFunction : I32EnumAttr<"MMAElementwiseOp",
        "elementwise operation to apply to mma matrix",
        GPU_Lowered<["ADDF", "MULF", "SUBF", "MAXF", "MINF", "DIVF", "ADDI", "MULI", "SUBI",
                     "DIVS", "DIVU", "NEGATEF", "NEGATES", "EXTF"]>.narrow>;
    def GPU_TransposeMode : I32EnumAttr<"TransposeMode",
        "transpose mode of sparse matrix supported by sparse tensor ops",
        GPU_Cases<["NON_TRANSPOSE", "TRANSPOSE", "CONJUGATE_TRANSPOSE"]>.narrow>;
    def GPU_Pruning : I32EnumAttr<"Prune2To4SpMatFlag", "pruning strategy for 2:4 sparse matrix",
        GPU_Cases<["NONE", "PRUNE_ONLY", "PRUNE_AND_CHECK"]>.narrow>;
    def GPU_ProductStep : I32EnumAttr<"SpGEMMWorkEstimationOrComputeKind",
        "choose whether spgemm_work_estimation_or_compute does work estimation or compute",
        GPU_Cases<["WORK_ESTIMATION", "COMPUTE"]>.narrow>;
    def GPU_ObjectFormat : I32EnumAttr<"CompilationTarget", "GPU compilation format",
        GPU_Cases<["Offload", "Assembly", "Binary", "Fatbin"],
                  ["offload", "assembly", "bin", "fatbin"], 1>.narrow>;
  }
  def GPU_MappingId : I64EnumAttr<"MappingId", "Mapping ids for loop mapping",
      GPU_Cases<["DimX", "DimY", "DimZ"] # !foreach(i, !range(10), "LinearDim" # i),
                ["x", "y", "z"] # !foreach(i, !range(10), "linear_dim_" # i)>.wide>;
  def GPU_Processor : I64EnumAttr<"Processor", "processor for loop mapping",
      GPU_Cases<["BlockX", "BlockY", "BlockZ", "ThreadX", "ThreadY", "ThreadZ", "Sequential"],
                ["block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z",
                 "sequential"]>.wide>;
}

def GPU_AddressSpaceAttr : EnumAttr<GPU_Dialect, GPU_AddressSpaceEnum, "address_space"> {
  let assemblyFormat = "`<` $value `>`";
}
def GPU_DimensionAttr : EnumAttr<GPU_Dialect, GPU_Dimension, "dim">;
def GPU_ReductionAttr : EnumAttr<GPU_Dialect, GPU_Reduction, "all_reduce_op">;
def GPU_ShuffleModeAttr : EnumAttr<GPU_Dialect, GPU_ShuffleMode, "shuffle_mode">;
def GPU_BroadcastTypeAttr : EnumAttr<GPU_Dialect, GPU_BroadcastType, "broadcast">;
def GPU_MatrixFunctionAttr : EnumAttr<GPU_Dialect, GPU_MatrixFunction, "mma_element_wise">;
let defaultValue = "TransposeMode::NON_TRANSPOSE" in
def GPU_TransposeModeAttr : EnumAttr<GPU_Dialect, GPU_TransposeMode, "mat_transpose_mode">;
let defaultValue = "Prune2To4SpMatFlag::PRUNE_AND_CHECK" in
def GPU_PruningAttr : EnumAttr<GPU_Dialect, GPU_Pruning, "prune_2to4_spmat_flag">;
def GPU_ProductStepAttr
    : EnumAttr<GPU_Dialect, GPU_ProductStep, "spgemm_work_estimation_or_compute_kind">;

class GPU_Attr<string name, string keyword, string doc, dag fields, string format,
               list<Trait> traits = []> : AttrDef<GPU_Dialect, name, traits> {
  let mnemonic = keyword;
  let description = doc;
  let parameters = fields;
  let assemblyFormat = format;
}

// ---- Which processors run a parallel loop

foreach level = ["Block", "Warpgroup", "Warp", "Thread", "Lane"] in
  def GPU # level # MappingAttr : GPU_Attr<"GPU" # level # "Mapping", !tolower(level),
      "Spread a loop's dimension over " # !tolower(level) # "s.",
      !dag(ins, [EnumParameter<GPU_MappingId>], [!tolower(level)]), "`<` params `>`",
      [DeviceMappingAttrInterface]>;
def GPUMemorySpaceMappingAttr : GPU_Attr<"GPUMemorySpaceMapping", "memory_space",
    "Put a buffer in an address space.", (ins EnumParameter<GPU_AddressSpaceEnum>:$address_space),
    "`<` params `>`", [DeviceMappingAttrInterface]>;
def GPUMappingMaskAttr : GPU_Attr<"GPUMappingMask", "mask",
    "Use only the processors whose bits are set.", (ins "uint64_t":$mask), "`<` params `>`",
    [DeviceMaskingAttrInterface]>;
def GPU_LoopDimensionAttr : GPU_Attr<"ParallelLoopDimMapping", "loop_dim_map",
    "The processor for one dimension of `scf.parallel`.",
    (ins EnumParameter<GPU_Processor>:$processor, "AffineMap":$map, "AffineMap":$bound),
    "`<` struct(params) `>`">;

// ---- Compiled code

def GPU_TargetAttrInterface : AttrInterface<"TargetAttrInterface"> {
  let cppNamespace = GPU_Dialect.cppNamespace;
}
def GPU_OffloadsTrait : NativeTrait<"OffloadingTranslationAttrTrait", ""> {
  let cppNamespace = GPU_Dialect.cppNamespace;
}
defvar GPU_Targets = ConfinedAttr<
    TypedArrayAttrBase<ConfinedAttr<AnyAttr, [PromisedAttrInterface<GPU_TargetAttrInterface>]>,
                       "array of GPU target attributes">,
    [ArrayMinCount<1>]>;
defvar GPU_Handler = ConfinedAttr<AnyAttr, [AttrConstraint<
    CPred<"$_self.hasTrait<::mlir::gpu::OffloadingTranslationAttrTrait>()">,
    "with the `OffloadingTranslationAttrTrait` trait.">]>;

let genVerifyDecl = 1 in {
  def GPU_KernelMetadataAttr : GPU_Attr<"KernelMetadata", "kernel_metadata",
      "A compiled kernel's name and signature.",
      (ins "StringAttr":$name, "Type":$function_type, OptionalParameter<"ArrayAttr">:$arg_attrs,
           OptionalParameter<"DictionaryAttr">:$metadata),
      "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`">;
  def GPU_KernelTableAttr : GPU_Attr<"KernelTable", "kernel_table", "The kernels in an object.",
      (ins OptionalArrayRefParameter<"KernelMetadataAttr">:$kernel_table),
      "`<` (`[` qualified($kernel_table)^ `]`)? `>`">;
  def GPU_ObjectAttr : GPU_Attr<"Object", "object", "A module as compiled for one target.",
      (ins "Attribute":$target,
           DefaultValuedParameter<"CompilationTarget", "CompilationTarget::Fatbin">:$format,
           "StringAttr":$object, OptionalParameter<"DictionaryAttr">:$properties,
           OptionalParameter<"KernelTableAttr">:$kernels),
      "`<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)? "
          # "custom<Object>($format, $object) `>`">;
  def GPU_SelectObjectAttr : GPU_Attr<"SelectObject", "select_object",
      "Which of a binary's objects to embed: by index, by target, or else the first.",
      (ins OptionalParameter<"Attribute">:$target), "(`<` $target^ `>`)?", [GPU_OffloadsTrait]>;
}

// ---- Types

class GPU_Type<string name, string keyword, list<Trait> traits = []>
    : TypeDef<GPU_Dialect, name, traits> {
  let mnemonic = keyword;
}

// MLIR writes these types in C++, so its ops know each only by a constraint.
class GPU_Is<string name, string phrase> : DialectType<GPU_Dialect,
    CPred<"::llvm::isa<::mlir::gpu::" # name # "Type>($_self)">, phrase # " type">;
multiclass GPU_Handle<string name, string keyword, string phrase> {
  def Type : GPU_Type<name, keyword>;
  def "" : GPU_Is<name, phrase>,
           BuildableType<"::mlir::gpu::" # name # "Type::get($_builder.getContext())">;
}
defm GPU_AsyncToken : GPU_Handle<"AsyncToken", "async.token", "async token">;
defm GPU_Dense
    : GPU_Handle<"SparseDnTensorHandle", "sparse.dntensor_handle", "dense tensor handle">;
defm GPU_Sparse : GPU_Handle<"SparseSpMatHandle", "sparse.spmat_handle", "sparse matrix handle">;
defm GPU_Product
    : GPU_Handle<"SparseSpGEMMOpHandle", "sparse.spgemmop_handle", "SpGEMM operation handle">;

def GPU_Matrix : GPU_Is<"MMAMatrix", "MMAMatrix">;
// A format writes the type with its name even where it could be left out.
def GPU_AlwaysQualified : TypeInterface<"AlwaysQualified">;
def GPU_MatrixType : GPU_Type<"MMAMatrix", "mma_matrix", [GPU_AlwaysQualified]> {
  let description = "A matrix that a subgroup holds together. `operand` is AOp, BOp or COp.";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType,
                        StringRefParameter<>:$operand);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

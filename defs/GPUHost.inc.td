// The gpu ops that run on the host: launches, memory and the sparse library.
// GPUOps.td includes this file.

def GPU_AsyncOpInterface : OpInterface<"AsyncOpInterface"> {
  let cppNamespace = GPU_Dialect.cppNamespace;
}

// An op that starts after its tokens, and that gives a token in place of blocking if it is
// marked `async`.
class GPU_Async<string mnemonic, string doc, dag args, dag res, string format,
                list<Trait> traits = []>
    : GPU_Op<mnemonic, doc, !con((ins Variadic<GPU_AsyncToken>:$asyncDependencies), args),
          !con(res, (outs Optional<GPU_AsyncToken>:$asyncToken)),
          !if(!empty(format), "",
              "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) " # format),
          [GPU_AsyncOpInterface] # traits>;

// Operands of one kind, and their spellings in a format.
class GPU_Each<Constraint kind, list<string> names> {
  dag args = !dag(ins, !listsplat(kind, !size(names)), names);
  string values = !interleave(!foreach(name, names, "$" # name), " `,` ");
  string types = !interleave(!foreach(name, names, "type($" # name # ")"), " `,` ");
}

let hasCanonicalizer = 1 in
def GPU_WaitOp : GPU_Async<"wait", "Wait for tokens, or join them", (ins), (outs), "attr-dict">;

// ---- Launches

defvar GPU_grid = ["gridSizeX", "gridSizeY", "gridSizeZ"];
defvar GPU_block = ["blockSizeX", "blockSizeY", "blockSizeZ"];
class GPU_Sizes<Type size> {
  dag args = !con(GPU_Each<size, !listconcat(GPU_grid, GPU_block)>.args,
                  GPU_Each<Optional<size>, ["clusterSizeX", "clusterSizeY", "clusterSizeZ"]>.args,
                  (ins Optional<I32>:$dynamicSharedMemorySize));
}

let hasVerifier = 1 in {
  def GPU_LaunchOp : GPU_Async<"launch", "Run the body as a kernel",
      !con(GPU_Sizes<Index>.args,
           GPU_Each<OptionalAttr<FlatSymbolRefAttr>, ["module", "function"]>.args), (outs), "",
      [AffineScope, AutomaticAllocationScope, AttrSizedOperandSegments, InferIntRangeInterface,
       RecursiveMemoryEffects]> {
    let description = [{
      The entry block takes the block's and the thread's indices, the grid's and the block's
      sizes, then a cluster's indices and sizes if there is one, and last the buffers.
    }];
    let regions = (region AnyRegion:$body);
    let hasRegionVerifier = 1;
    let hasCanonicalizer = 1;
  }

  def GPU_LaunchFuncOp : GPU_Async<"launch_func", "Run a kernel of a module or binary",
      !con((ins SymbolRefAttr:$kernel), GPU_Sizes<AnyTypeOf<[Index, I32, I64]>>.args,
           (ins Variadic<AnyType>:$kernelOperands, Optional<AnyType>:$asyncObject)), (outs),
      "(`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel "
          # "(`clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)`)? "
          # "`blocks` `in` ` ` `(` " # GPU_Each<Index, GPU_grid>.values # " `)` "
          # "`threads` `in` ` ` `(` " # GPU_Each<Index, GPU_block>.values # " `)` "
          # "custom<LaunchDimType>(type($gridSizeX), ref($clusterSizeX), type($clusterSizeX), "
          # "type($clusterSizeY), type($clusterSizeZ)) "
          # "(`dynamic_shared_memory_size` $dynamicSharedMemorySize^)? "
          # "custom<LaunchFuncOperands>($kernelOperands, type($kernelOperands)) attr-dict",
      [AttrSizedOperandSegments, AllTypesMatch<!listconcat(GPU_grid, GPU_block)>]>;
}

def GPU_TerminatorOp : GPU_Op<"terminator", "Leave the body of a launch", (ins), (outs),
    "attr-dict", [HasParent<"LaunchOp">, Pure, Terminator]>;
def GPU_SetDefaultDeviceOp : GPU_Op<"set_default_device", "Choose the GPU for what follows",
    (ins I32:$devIndex), (outs), "attr-dict $devIndex", [MemoryEffects<[MemWrite]>]>;

// ---- Memory

class GPU_Registration<string mnemonic, string doc>
    : GPU_Op<mnemonic, doc, (ins AnyUnrankedMemRef:$value), (outs),
             "$value attr-dict `:` type($value)">;
def GPU_HostRegisterOp : GPU_Registration<"host_register", "Let the device reach host memory">;
def GPU_HostUnregisterOp : GPU_Registration<"host_unregister", "Undo `gpu.host_register`">;

class GPU_Buffer<MemoryEffect effect> : Arg<AnyMemRef, "", [effect]>;

let hasVerifier = 1, hasCanonicalizer = 1 in {
  def GPU_AllocOp : GPU_Async<"alloc", "Allocate device memory",
      (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands, UnitAttr:$hostShared),
      (outs Res<AnyMemRef, "", [MemAlloc]>:$memref),
      "(` ` `host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` "
          # "(`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
      [AttrSizedOperandSegments]>;
  let hasFolder = 1 in
  def GPU_MemcpyOp : GPU_Async<"memcpy", "Copy a buffer",
      (ins GPU_Buffer<MemWrite>:$dst, GPU_Buffer<MemRead>:$src), (outs),
      "$dst `,` $src `:` type($dst) `,` type($src) attr-dict">;
}
def GPU_DeallocOp : GPU_Async<"dealloc", "Free device memory", (ins GPU_Buffer<MemFree>:$memref),
    (outs), "$memref attr-dict `:` type($memref)">;
let hasFolder = 1 in
def GPU_MemsetOp : GPU_Async<"memset", "Fill a buffer",
    (ins GPU_Buffer<MemWrite>:$dst, AnyType:$value), (outs),
    "$dst `,` $value `:` type($dst) `,` type($value) attr-dict",
    [AllElementTypesMatch<["dst", "value"]>]>;

// ---- The sparse library's handles

class GPU_CreateSparse<string mnemonic, string layout, list<string> buffers,
                       list<string> sizes = ["rows", "cols", "nnz"],
                       GPU_Each stored = GPU_Each<AnyMemRef, buffers # ["values"]>>
    : GPU_Async<mnemonic, "A handle on a sparse matrix that is stored as " # layout,
          !con(GPU_Each<Index, sizes>.args, stored.args), (outs GPU_Sparse:$spmat),
          GPU_Each<Index, sizes>.values # " `,` " # stored.values # " attr-dict `:` "
              # stored.types>;
def GPU_CreateCooOp : GPU_CreateSparse<"create_coo", "coordinates", ["rowIdxs", "colIdxs"]>;
def GPU_CreateCooAoSOp : GPU_CreateSparse<"create_coo_aos", "pairs of coordinates", ["idxs"]>;
def GPU_CreateCsrOp : GPU_CreateSparse<"create_csr", "compressed rows", ["rowPos", "colIdxs"]>;
def GPU_CreateCscOp : GPU_CreateSparse<"create_csc", "compressed columns", ["colPos", "rowIdxs"]>;
def GPU_CreateBsrOp : GPU_CreateSparse<"create_bsr", "rows of blocks", ["bRowPos", "bColIdxs"],
                                       ["brows", "bcols", "bnnz", "rBlockSize", "cBlockSize"]>;
def GPU_Create2To4SpMatOp : GPU_Async<"create_2to4_spmat",
    "A handle on a matrix that has two zeros in every four elements",
    (ins Index:$rows, Index:$cols, GPU_PruningAttr:$pruneFlag, AnyMemRef:$memref),
    (outs GPU_Sparse:$spMat),
    "`{` $pruneFlag `}` $rows `,` $cols `,` $memref attr-dict `:` type($memref)">;
def GPU_CreateDnTensorOp : GPU_Async<"create_dn_tensor", "A handle on a dense tensor",
    (ins AnyMemRef:$memref, Variadic<Index>:$dims), (outs GPU_Dense:$dnTensor),
    "$memref `,` $dims attr-dict `:` type($dims) `into` type($memref)",
    [AttrSizedOperandSegments]>;
def GPU_SpGEMMCreateDescrOp : GPU_Async<"spgemm_create_descr",
    "A handle on a product of two sparse matrices", (ins), (outs GPU_Product:$desc), "attr-dict">;

class GPU_Destroy<string mnemonic, dag handle>
    : GPU_Async<mnemonic, "Release a handle", handle, (outs),
                "$" # !getdagname(handle, 0) # " attr-dict">;
def GPU_DestroyDnTensorOp : GPU_Destroy<"destroy_dn_tensor", (ins GPU_Dense:$dnTensor)>;
def GPU_DestroySpMatOp : GPU_Destroy<"destroy_sp_mat", (ins GPU_Sparse:$spmat)>;
def GPU_SpGEMMDestroyDescrOp : GPU_Destroy<"spgemm_destroy_descr", (ins GPU_Product:$desc)>;

def GPU_SpMatGetSizeOp : GPU_Async<"spmat_get_size", "A sparse matrix's sizes",
    (ins GPU_Sparse:$spmat), (outs Index:$rows, Index:$cols, Index:$nnz), "$spmat attr-dict">;
defvar GPU_rowBuffers = GPU_Each<AnyMemRef, ["positions", "coordinates", "values"]>;
def GPU_SetCsrPointersOp : GPU_Async<"set_csr_pointers", "Give a sparse matrix new buffers",
    !con((ins GPU_Sparse:$spmat), GPU_rowBuffers.args), (outs),
    !strconcat("$spmat `,` ", GPU_rowBuffers.values, " attr-dict `:` ", GPU_rowBuffers.types)>;

// ---- The sparse library's products

// Two factors and the output. The first one or two may be transposed, as `modes` says.
class GPU_Factors<list<string> modes, dag handles> {
  dag args = !con(GPU_Each<GPU_TransposeModeAttr, modes>.args, handles,
                  (ins TypeAttr:$computeType));
  string text = !interleave(
      !foreach(i, !range(3), "$" # !getdagname(handles, i)
          # !if(!lt(i, !size(modes)), " (`{` $mode" # !substr("AB", i, 1) # "^ `}`)?", "")),
      " `,` ");
}
defvar GPU_modes = ["modeA", "modeB"];
defvar GPU_mv = GPU_Factors<["modeA"], (ins GPU_Sparse:$spmatA, GPU_Dense:$dnX, GPU_Dense:$dnY)>;
defvar GPU_mm
    = GPU_Factors<GPU_modes, (ins GPU_Sparse:$spmatA, GPU_Dense:$dnmatB, GPU_Dense:$dnmatC)>;
defvar GPU_sampled
    = GPU_Factors<GPU_modes, (ins GPU_Dense:$dnmatA, GPU_Dense:$dnmatB, GPU_Sparse:$spmatC)>;
defvar GPU_gemm
    = GPU_Factors<GPU_modes, GPU_Each<GPU_Sparse, ["spmatA", "spmatB", "spmatC"]>.args>;

multiclass GPU_Multiply<string mnemonic, string sizer, string doc, GPU_Factors factors> {
  def BufferSizeOp : GPU_Async<sizer,
      "The scratch space that `gpu." # mnemonic # "` needs", factors.args,
      (outs Index:$bufferSz), factors.text # " attr-dict `into` $computeType">;
  def Op : GPU_Async<mnemonic, doc, !con(factors.args, (ins AnyMemRef:$buffer)), (outs),
      factors.text # " `,` $buffer attr-dict `:` type($buffer) `into` $computeType">;
}
defm GPU_SpMV
    : GPU_Multiply<"spmv", "spmv_buffer_size", "A sparse matrix times a vector", GPU_mv>;
defm GPU_SDDMM : GPU_Multiply<"sddmm", "sddmm_buffer_size",
    "A dense product, at the places of a sparse matrix", GPU_sampled>;

def GPU_SpMMBufferSizeOp : GPU_Async<"spmm_buffer_size", "The scratch space that `gpu.spmm` needs",
    GPU_mm.args, (outs Variadic<Index>:$bufferSzs),
    GPU_mm.text # " attr-dict `:` type($bufferSzs) `into` $computeType", [AttrSizedResultSegments]>;
def GPU_SpMMOp : GPU_Async<"spmm", "A sparse matrix times a dense one",
    !con(GPU_mm.args, (ins Variadic<AnyMemRef>:$buffers)), (outs),
    GPU_mm.text # " `,` $buffers attr-dict `:` type($buffers) `into` $computeType",
    [AttrSizedOperandSegments]>;

def GPU_SpGEMMWorkEstimationOrComputeOp : GPU_Async<"spgemm_work_estimation_or_compute",
    "One step of a product of two sparse matrices",
    !con((ins GPU_Product:$desc), GPU_gemm.args,
         (ins Index:$bufferSz, AnyMemRef:$buffer, GPU_ProductStepAttr:$kind)),
    (outs Index:$bufferSzNew),
    !strconcat("`{` $kind `}` ", GPU_gemm.text)
        # " `,` $desc `,` $bufferSz `,` $buffer attr-dict `:` $computeType `into` type($buffer)">;
def GPU_SpGEMMCopyOp : GPU_Async<"spgemm_copy", "Put a finished sparse product in its output",
    !con((ins GPU_Product:$desc), GPU_gemm.args), (outs),
    GPU_gemm.text # " `,` $desc attr-dict `:` $computeType">;

// The gpu dialect, as far as it surrounds a kernel: modules, functions, indices and the
// barrier. Names, arguments and syntax are those of MLIR 22.

#ifndef GPU_OPS
#define GPU_OPS

include "mlir/IR/EnumAttr.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def GPU_Dialect : Dialect {
  let name = "gpu";
  let cppNamespace = "::mlir::gpu";
  let summary = "The ops around a GPU kernel";
}

let cppNamespace = GPU_Dialect.cppNamespace, genSpecializedAttr = 0 in {
  def GPU_AddressSpaceEnum : I32EnumAttr<"AddressSpace", "GPU address space",
      [I32EnumAttrCase<"Global", 1, "global">, I32EnumAttrCase<"Workgroup", 2, "workgroup">,
       I32EnumAttrCase<"Private", 3, "private">]>;
  def GPU_Dimension : I32EnumAttr<"Dimension", "a dimension, either 'x', 'y', or 'z'",
      !foreach(i, [0, 1, 2], I32EnumAttrCase<!substr("xyz", i, 1), i>)>;
}
def GPU_AddressSpaceAttr : EnumAttr<GPU_Dialect, GPU_AddressSpaceEnum, "address_space"> {
  let assemblyFormat = "`<` $value `>`";
}
def GPU_DimensionAttr : EnumAttr<GPU_Dialect, GPU_Dimension, "dim">;

class GPU_Op<string mnemonic, string doc, list<Trait> traits = []>
    : Op<GPU_Dialect, mnemonic, traits> {
  let summary = doc;
}

// ---- Indices and sizes

class GPU_Query<string mnemonic, string doc, dag axis = (ins), string suffix = "">
    : GPU_Op<mnemonic, doc, [Pure]> {
  let arguments = !con(axis, (ins OptionalAttr<IndexAttr>:$upper_bound));
  let results = (outs Index:$result);
  let assemblyFormat = !if(!empty(axis), "", "$dimension ")
                       # "(`upper_bound` $upper_bound^)? attr-dict" # suffix;
}

foreach row = [["ThreadId", "thread_id", "The thread's index in its block"],
               ["BlockId", "block_id", "The block's index in the grid"],
               ["ClusterId", "cluster_id", "The cluster's index in the grid"],
               ["GlobalId", "global_id", "The thread's index in the grid"],
               ["BlockDim", "block_dim", "The number of threads in a block"],
               ["ClusterDim", "cluster_dim", "The number of clusters in the grid"],
               ["GridDim", "grid_dim", "The number of blocks in the grid"]] in
  def GPU_ # row[0] # Op : GPU_Query<row[1], row[2], (ins GPU_DimensionAttr:$dimension)>;

def GPU_LaneIdOp : GPU_Query<"lane_id", "The thread's index in its subgroup">;
foreach row = [["SubgroupId", "subgroup_id", "The subgroup's index in its block"],
               ["SubgroupSize", "subgroup_size", "The number of threads in a subgroup"],
               ["NumSubgroups", "num_subgroups", "The number of subgroups in a block"]] in
  def GPU_ # row[0] # Op : GPU_Query<row[1], row[2], suffix = " `:` type($result)">;

def GPU_BarrierOp : GPU_Op<"barrier", "Wait for every thread of the block"> {
  let assemblyFormat = "attr-dict";
}

// ---- Modules and functions

def GPU_GPUModuleOp : GPU_Op<"module", "The code that is compiled for a GPU",
    [IsolatedFromAbove, NoRegionArguments, SymbolTable, Symbol, GraphRegionNoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<ConfinedAttr<ArrayAttr, [ArrayMinCount<1>]>>:$targets,
                       OptionalAttr<AnyAttr>:$offloadingHandler);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? "
                       # "attr-dict-with-keyword $bodyRegion";
  let hasVerifier = 1;
}

def GPU_OptionalDimSizeHintAttr
    : OptionalAttr<ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<3>]>> {
  let summary = "i32 dense array attribute with 3 elements (if present)";
}

def GPU_GPUFuncOp : GPU_Op<"func", "A function or kernel that runs on a GPU",
    [HasParent<"GPUModuleOp">, FunctionOpInterface, IsolatedFromAbove]> {
  let description = [{
    The entry block takes the arguments, then the workgroup's buffers, then the private ones.
  }];
  let arguments = !con(
      (ins TypeAttrOf<FunctionType>:$function_type),
      !dag(ins, !listsplat(OptionalAttr<DictArrayAttr>, 4),
           ["arg_attrs", "res_attrs", "workgroup_attrib_attrs", "private_attrib_attrs"]),
      !dag(ins, !listsplat(GPU_OptionalDimSizeHintAttr, 3),
           ["known_block_size", "known_grid_size", "known_cluster_size"]));
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def GPU_ReturnOp : GPU_Op<"return", "Leave a GPU function",
                          [HasParent<"GPUFuncOp">, Pure, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

#endif

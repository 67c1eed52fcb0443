// The gpu dialect. Names, arguments and syntax are those of MLIR 22. This file has the ops
// that stand in and around a kernel; the files that it includes have the rest.

#ifndef GPU_OPS
#define GPU_OPS

include "mlir/Dialect/DLTI/DLTIBase.td"
include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def GPU_Dialect : Dialect {
  let name = "gpu";
  let cppNamespace = "::mlir::gpu";
  let summary = "GPU kernels, and the host code that launches them";
  let hasOperationAttrVerify = 1;
}

include "GPUAttributes.inc.td"

// An empty format stands for syntax that hooks give.
class GPU_Op<string mnemonic, string doc, dag args, dag res, string format,
             list<Trait> traits = []> : Op<GPU_Dialect, mnemonic, traits> {
  let summary = doc;
  let arguments = args;
  let results = res;
  let assemblyFormat = !if(!empty(format), ?, format);
  let hasCustomAssemblyFormat = !empty(format);
}

// ---- Indices and sizes

defvar GPU_bound = (ins OptionalAttr<IndexAttr>:$upper_bound);
defvar GPU_bounded = "(`upper_bound` $upper_bound^)? attr-dict";

foreach row = [["ThreadId", "thread_id", "The thread's index in its block"],
               ["BlockId", "block_id", "The block's index in the grid"],
               ["ClusterId", "cluster_id", "The cluster's index in the grid"],
               ["ClusterBlockId", "cluster_block_id", "The block's index in its cluster"],
               ["GlobalId", "global_id", "The thread's index in the grid"],
               ["BlockDim", "block_dim", "The number of threads in a block"],
               ["ClusterDim", "cluster_dim", "The number of clusters in the grid"],
               ["ClusterDimBlocks", "cluster_dim_blocks", "The number of blocks in a cluster"],
               ["GridDim", "grid_dim", "The number of blocks in the grid"]] in
  def GPU_ # row[0] # Op : GPU_Op<row[1], row[2],
      !con((ins GPU_DimensionAttr:$dimension), GPU_bound), (outs Index:$result),
      !strconcat("$dimension ", GPU_bounded),
      [Pure, InferIntRangeInterface,
       DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]>;

class GPU_SubgroupQuery<string mnemonic, string doc, string suffix = " `:` type($result)">
    : GPU_Op<mnemonic, doc, GPU_bound, (outs Index:$result), GPU_bounded # suffix,
             [Pure, InferIntRangeInterface]>;
def GPU_LaneIdOp : GPU_SubgroupQuery<"lane_id", "The thread's index in its subgroup", "">;
def GPU_SubgroupIdOp : GPU_SubgroupQuery<"subgroup_id", "The subgroup's index in its block">;
def GPU_SubgroupSizeOp : GPU_SubgroupQuery<"subgroup_size", "The number of threads in a subgroup">;
def GPU_NumSubgroupsOp : GPU_SubgroupQuery<"num_subgroups", "The number of subgroups in a block">;

// ---- What threads do together

def GPU_Number : AnyTypeOf<[AnySignlessInteger, AnyFloat], "Integer or Float">;
def GPU_Numbers : AnyTypeOf<[GPU_Number, FixedVectorOfRankAndType<[1], [GPU_Number]>]>;

let hasCanonicalizer = 1 in
def GPU_BarrierOp
    : GPU_Op<"barrier", "Wait for every thread of the block", (ins), (outs), "attr-dict">;

class GPU_Exchange<string mnemonic, string doc, dag args, string prefix = "">
    : GPU_Op<mnemonic, doc, !con((ins GPU_Numbers:$value), args),
          !dag(outs, [GPU_Numbers, I1], [mnemonic # "Result", "valid"]),
          prefix # "$value `,` $offset `,` $width attr-dict `:` type($value)",
          [Pure, AllTypesMatch<["value", mnemonic # "Result"]>]>;
def GPU_ShuffleOp : GPU_Exchange<"shuffle", "Another lane's value, and whether that lane exists",
    (ins I32:$offset, I32:$width, GPU_ShuffleModeAttr:$mode), "$mode ">;

defvar GPU_reduced = "custom<AllReduceOperation>($op) $value (`uniform` $uniform^)? ";
defvar GPU_signature = " attr-dict `:` functional-type(operands, results)";

let hasFolder = 1, hasRegionVerifier = 1, regions = (region AnyRegion:$body) in
def GPU_AllReduceOp : GPU_Op<"all_reduce", "Combine the block's values, by `op` or by the body",
    (ins GPU_Number:$value, OptionalAttr<GPU_ReductionAttr>:$op, UnitAttr:$uniform),
    (outs GPU_Number:$result), !strconcat(GPU_reduced, "$body", GPU_signature),
    [SameOperandsAndResultType, IsolatedFromAbove]>;

let hasVerifier = 1 in {
  def GPU_RotateOp : GPU_Exchange<"rotate", "The value of the lane `offset` further on, cyclically",
      (ins ConfinedAttr<I32Attr, [IntMinValue<0>]>:$offset,
           ConfinedAttr<I32Attr, [IntPowerOf2]>:$width)>;

  let hasFolder = 1 in {
    def GPU_SubgroupReduceOp : GPU_Op<"subgroup_reduce",
        "Combine the values of a subgroup, or of each cluster of its lanes",
        (ins GPU_Numbers:$value, GPU_ReductionAttr:$op, UnitAttr:$uniform,
             OptionalAttr<I32Attr>:$cluster_size, DefaultValuedAttr<I32Attr, "1">:$cluster_stride),
        (outs GPU_Numbers:$result),
        !strconcat(GPU_reduced, "(`cluster` `(` `size` `=` $cluster_size^ ",
                   "(`,` `stride` `=` $cluster_stride^)? `)`)?", GPU_signature),
        [SameOperandsAndResultType]>;
    def GPU_SubgroupBroadcastOp : GPU_Op<"subgroup_broadcast", "One lane's value, in every lane",
        (ins AnyType:$src, Optional<I32>:$lane, GPU_BroadcastTypeAttr:$broadcast_type),
        (outs AnyType:$result), "$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)",
        [NoMemoryEffect, AllTypesMatch<["result", "src"]>, InferIntRangeInterface,
         ConditionallySpeculatable] # ElementwiseMappable.traits>;
  }

  let regions = (region SizedRegion<1>:$warpRegion) in
  def GPU_WarpExecuteOnLane0Op : GPU_Op<"warp_execute_on_lane_0",
      "Run the body in lane 0 alone; vectors outside it are spread over the lanes",
      (ins Index:$laneid, I64Attr:$warp_size, Variadic<AnyType>:$args),
      (outs Variadic<AnyType>:$results), "",
      [RegionBranchOpInterface, SingleBlockImplicitTerminator<"gpu::YieldOp">,
       RecursiveMemoryEffects]>;

  def GPU_DynamicSharedMemoryOp : GPU_Op<"dynamic_shared_memory",
      "The workgroup memory whose size was given at the launch", (ins),
      (outs MemRefRankOf<[I8], [1]>:$resultMemref), "attr-dict `:` type($resultMemref)", [Pure]>;
}

def GPU_YieldOp : GPU_Op<"yield", "Leave the body of a gpu op with its results",
    (ins Variadic<AnyType>:$values), (outs), "attr-dict ($values^ `:` type($values))?",
    [Pure, ReturnLike, Terminator]>;

def GPU_PrintfOp : GPU_Op<"printf", "Print from the device",
    (ins StrAttr:$format, Variadic<AnyTypeOf<[AnyInteger, Index, AnyFloat]>>:$args), (outs),
    "$format attr-dict (`,` $args^ `:` type($args))?", [MemoryEffects<[MemWrite]>]>;

// ---- Modules and functions

def GPU_GPUModuleOp : GPU_Op<"module", "The code that is compiled for a GPU",
    (ins SymbolNameAttr:$sym_name, OptionalAttr<GPU_Targets>:$targets,
         OptionalAttr<GPU_Handler>:$offloadingHandler), (outs),
    "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion",
    [IsolatedFromAbove, DataLayoutOpInterface, HasDefaultDLTIDataLayout, NoRegionArguments,
     SymbolTable, Symbol, GraphRegionNoTerminator]> {
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasVerifier = 1;
}

def GPU_BinaryOp : GPU_Op<"binary", "A module after compilation",
    (ins SymbolNameAttr:$sym_name, OptionalAttr<GPU_Handler>:$offloadingHandler,
         ConfinedAttr<TypedArrayAttrBase<GPU_ObjectAttr, "an array of GPU object attributes">,
                      [ArrayMinCount<1>]>:$objects), (outs),
    "$sym_name custom<OffloadingHandler>($offloadingHandler) attr-dict $objects", [Symbol]>;

def GPU_OptionalDimSizeHintAttr
    : ConfinedAttr<OptionalAttr<DenseI32ArrayAttr>,
                   [AttrConstraint<Or<[IsNullAttr.predicate, DenseArrayCount<3>.predicate]>,
                                   "with 3 elements (if present)">]>;

def GPU_GPUFuncOp : GPU_Op<"func", "A function or kernel that runs on a GPU",
    !con((ins TypeAttrOf<FunctionType>:$function_type),
         !dag(ins, !listsplat(OptionalAttr<DictArrayAttr>, 4),
              ["arg_attrs", "res_attrs", "workgroup_attrib_attrs", "private_attrib_attrs"]),
         !dag(ins, !listsplat(GPU_OptionalDimSizeHintAttr, 3),
              ["known_block_size", "known_grid_size", "known_cluster_size"])), (outs), "",
    [HasParent<"GPUModuleOp">, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove,
     AffineScope]> {
  let description = [{
    The entry block takes the arguments, then the workgroup's buffers, then the private ones.
  }];
  let regions = (region AnyRegion:$body);
}

let hasVerifier = 1 in
def GPU_ReturnOp : GPU_Op<"return", "Leave a GPU function", (ins Variadic<AnyType>:$operands),
    (outs), "attr-dict ($operands^ `:` type($operands))?",
    [HasParent<"GPUFuncOp">, Pure, Terminator]>;

include "GPUHost.inc.td"
include "GPUMatrices.inc.td"

#endif

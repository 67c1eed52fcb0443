// The memref dialect: allocating, viewing and accessing buffers.
//
// Op names, class names, arguments and syntax are those of MLIR 22, and so are the phrases
// that diagnostics quote.

#ifndef MEMREF_OPS
#define MEMREF_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/AlignmentAttrInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferStridedMetadataInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let cppNamespace = "::mlir::memref";
  let summary = "Buffers: allocation, views, loads and stores";
  let hasConstantMaterializer = 1;
}

class MemRef_Op<string mnemonic, string doc, list<Trait> traits = []>
    : Op<MemRef_Dialect, mnemonic, traits> {
  let summary = doc;
}

defvar NamesResults = OpAsmOpInterface;
defvar AnySpace = MemorySpaceCastConsumerOpInterface;
defvar AnyBuffer = AnyRankedOrUnrankedMemRef;
defvar alignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);

// A format that ends in `: source type to other type`.
class MemRef_SourceTo<string start, string other>
    : StrFunc<start # " attr-dict `:` type($source) `to` type(" # other # ")">;

class MemRef_Element<string phrase, string value>
    : TypesMatchWith<phrase, "memref", value,
                     "::llvm::cast<MemRefType>($_self).getElementType()">;

// ---- Allocation

let hasVerifier = 1, hasCanonicalizer = 1 in {
  class MemRef_Allocation<string mnemonic, string doc, Resource pool, list<Trait> traits = []>
      : MemRef_Op<mnemonic, doc,
                  [AttrSizedOperandSegments, AlignmentAttrOpInterface, NamesResults] # traits> {
    let arguments =
        !con((ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands), alignment);
    let results = (outs Res<AnyMemRef, "", [MemAlloc<pool, 0, FullEffect>]>:$memref);
    let assemblyFormat =
        "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  }
  def MemRef_AllocOp
      : MemRef_Allocation<"alloc", "Allocates a buffer on the heap", DefaultResource>;
  def MemRef_AllocaOp : MemRef_Allocation<
      "alloca", "Allocates a buffer that lasts until its function or scope is left",
      AutomaticAllocationScopeResource,
      [PromotableAllocationOpInterface, DestructurableAllocationOpInterface]>;

  def MemRef_ReallocOp : MemRef_Op<
      "realloc", "Moves a one-dimensional buffer to one of another size",
      [AlignmentAttrOpInterface]> {
    defvar Line = MemRefRankOf<[AnyType], [1]>;
    let arguments = !con((ins Arg<Line, "", [MemFreeAt<0, FullEffect>]>:$source,
                              Optional<Index>:$dynamicResultSize), alignment);
    let results = (outs Res<Line, "", [MemAllocAt<1, FullEffect>]>);
    let assemblyFormat =
        MemRef_SourceTo<"$source (`(` $dynamicResultSize^ `)`)?", "results">.result;
  }
}

def MemRef_DeallocOp : MemRef_Op<"dealloc", "Frees a heap buffer", [MemRefsNormalizable]> {
  let arguments = (ins Arg<AnyBuffer, "", [MemFreeAt<0, FullEffect>]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def MemRef_AllocaScopeOp : MemRef_Op<
    "alloca_scope", "Runs its region, then frees what `memref.alloca` allocated there",
    [AutomaticAllocationScope, RegionBranchOpInterface,
     SingleBlockImplicitTerminator<"AllocaScopeReturnOp">, RecursiveMemoryEffects,
     NoRegionArguments]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<
    "alloca_scope.return", "Gives a `memref.alloca_scope` its results",
    [HasParent<"AllocaScopeOp">, Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def MemRefTypeAttr : TypeAttrBase<"::mlir::MemRefType", "memref type attribute"> {
  let constBuilderCall = "::mlir::TypeAttr::get($0)";
}

def MemRef_GlobalOp : MemRef_Op<
    "global", "Declares or defines a buffer that lasts as long as the program",
    [Symbol, AlignmentAttrOpInterface]> {
  let arguments = !con(
      (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
           MemRefTypeAttr:$type,
           OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant),
      alignment);
  let assemblyFormat = [{
    ($sym_visibility^)? (`constant` $constant^)? $sym_name `:`
    custom<GlobalMemrefOpTypeAndInitialValue>($type, $initial_value) attr-dict
  }];
  let hasVerifier = 1;
}

def MemRef_GetGlobalOp : MemRef_Op<
    "get_global", "Gives the buffer of a `memref.global`", [Pure, SymbolUserOpInterface]> {
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs AnyStaticShapeMemRef:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
}

// ---- Access

defvar accessTraits = [MemRefsNormalizable, AlignmentAttrOpInterface, AnySpace,
                       PromotableMemOpInterface, DestructurableAccessorOpInterface];
defvar accessOptions =
    !con((ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal), alignment);
defvar atomicPlace = (ins
    Arg<MemRefOf<[AnySignlessInteger, AnyFloat]>, "", [MemRead, MemWrite]>:$memref,
    Variadic<Index>:$indices);
defvar AtomicValue = AnyTypeOf<[AnySignlessInteger, AnyFloat]>;

let hasVerifier = 1, hasFolder = 1 in {
  def MemRef_LoadOp : MemRef_Op<"load", "Reads one element",
      [MemRef_Element<"result type matches element type of 'memref'", "result">]
      # accessTraits> {
    let arguments = !con(
        (ins Arg<AnyMemRef, "", [MemRead]>:$memref, Variadic<Index>:$indices), accessOptions);
    let results = (outs AnyType:$result);
    let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  }

  def MemRef_StoreOp : MemRef_Op<"store", "Writes one element",
      [MemRef_Element<"type of 'value' matches element type of 'memref'", "value">]
      # accessTraits> {
    let arguments = !con((ins AnyType:$value, Arg<AnyMemRef, "", [MemWrite]>:$memref,
                              Variadic<Index>:$indices), accessOptions);
    let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  }

  def MemRef_AtomicRMWOp : MemRef_Op<
      "atomic_rmw", "Combines an element with a value atomically, and gives the old element",
      [AnySpace, AllTypesMatch<["value", "result"]>,
       MemRef_Element<"value type matches element type of memref", "value">]> {
    let arguments = !con((ins AtomicRMWKindAttr:$kind, AtomicValue:$value), atomicPlace);
    let results = (outs AtomicValue:$result);
    let assemblyFormat = [{
      $kind $value `,` $memref `[` $indices `]` attr-dict
      `:` `(` type($value) `,` type($memref) `)` `->` type($result)
    }];
  }

  def MemRef_PrefetchOp : MemRef_Op<"prefetch", "Asks for an element to be cached"> {
    let arguments = (ins
        Arg<AnyMemRef, "", [MemWrite]>:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
        ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
        BoolAttr:$isDataCache);
    let hasCustomAssemblyFormat = 1;
  }

  def MemRef_DmaStartOp
      : MemRef_Op<"dma_start", "Starts a copy that signals its end through a tag"> {
    let arguments = (ins Variadic<AnyType>:$operands);
    let hasCustomAssemblyFormat = 1;
  }

  def MemRef_DmaWaitOp : MemRef_Op<"dma_wait", "Waits for the copy that has this tag"> {
    let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices,
                         Index:$numElements);
    let assemblyFormat =
        "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
  }
}

let hasVerifier = 1 in {
  def MemRef_GenericAtomicRMWOp : MemRef_Op<
      "generic_atomic_rmw", "Replaces an element atomically by what the region makes of it",
      [SingleBlockImplicitTerminator<"AtomicYieldOp">,
       MemRef_Element<"result type matches element type of memref", "result">]> {
    let arguments = atomicPlace;
    let results = (outs AtomicValue:$result);
    let regions = (region AnyRegion:$atomic_body);
    let hasCustomAssemblyFormat = 1;
  }

  def MemRef_AtomicYieldOp : MemRef_Op<
      "atomic_yield", "Gives the element that a `memref.generic_atomic_rmw` stores",
      [HasParent<"GenericAtomicRMWOp">, Pure, Terminator, ReturnLike]> {
    let arguments = (ins AnyType:$result);
    let assemblyFormat = "$result attr-dict `:` type($result)";
  }
}

def MemRef_CopyOp : MemRef_Op<"copy", "Copies every element to a buffer of the same shape",
                              [SameOperandsElementType, SameOperandsShape]> {
  let arguments = (ins Arg<AnyBuffer, "", [MemReadAt<0, FullEffect>]>:$source,
                       Arg<AnyBuffer, "", [MemWriteAt<0, FullEffect>]>:$target);
  let assemblyFormat = MemRef_SourceTo<"$source `,` $target", "$target">.result;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

// ---- Questions and promises about a buffer

let hasFolder = 1 in {
  def MemRef_DimOp : MemRef_Op<"dim", "Gives the size of one dimension",
      [NamesResults, MemRefsNormalizable, ConditionallySpeculatable, NoMemoryEffect,
       ShapedDimOpInterface, InferIntRangeInterface]> {
    let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
    let results = (outs Index:$result);
    let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
    let hasCanonicalizer = 1;
  }

  def MemRef_RankOp : MemRef_Op<"rank", "Gives the number of dimensions", [Pure]> {
    let arguments = (ins AnyBuffer:$memref);
    let results = (outs Index);
    let assemblyFormat = "$memref attr-dict `:` type($memref)";
  }

  def MemRef_AssumeAlignmentOp : MemRef_Op<
      "assume_alignment", "Promises that a buffer starts at a multiple of so many bytes",
      [NamesResults, Pure, ViewLikeOpInterface, SameOperandsAndResultType, AnySpace,
       ReifyRankedShapedTypeOpInterface]> {
    let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
    let results = (outs AnyMemRef:$result);
    let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
    let hasVerifier = 1;
  }
}

def MemRef_DistinctObjectsOp : MemRef_Op<
    "distinct_objects", "Promises that the buffers do not overlap",
    [Pure, DistinctObjectsTrait, InferTypeOpInterface]> {
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
  let hasVerifier = 1;
}

let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict" in {
  def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Op<
      "extract_aligned_pointer_as_index", "Gives the address that a buffer's offset counts from",
      [NamesResults, Pure, SameVariadicResultSize]> {
    let arguments = (ins AnyBuffer:$source);
    let results = (outs Index:$aligned_pointer);
  }

  def MemRef_ExtractStridedMetadataOp : MemRef_Op<
      "extract_strided_metadata", "Splits a buffer into its base, offset, sizes and strides",
      [NamesResults, Pure, SameVariadicResultSize, ViewLikeOpInterface, InferTypeOpAdaptor]> {
    let arguments = (ins AnyStridedMemRef:$source);
    let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset,
                        Variadic<Index>:$sizes, Variadic<Index>:$strides);
    let hasFolder = 1;
  }
}

// ---- Views: another type for the same memory

class MemRef_Cast<string mnemonic, string doc, list<Trait> traits>
    : MemRef_Op<mnemonic, doc, [CastOpInterface, NamesResults] # traits> {
  let arguments = (ins AnyBuffer:$source);
  let results = (outs AnyBuffer:$dest);
  let assemblyFormat = MemRef_SourceTo<"$source", "$dest">.result;
  let hasFolder = 1;
}
def MemRef_CastOp : MemRef_Cast<
    "cast", "Forgets or asserts the rank, sizes, strides or offset",
    [AnySpace, MemRefsNormalizable, Pure, SameOperandsAndResultShape, ViewLikeOpInterface]>;
def MemRef_MemorySpaceCastOp : MemRef_Cast<
    "memory_space_cast", "Addresses a buffer through another memory space",
    [MemorySpaceCastOpInterface, MemRefsNormalizable, Pure, SameOperandsAndResultElementType,
     SameOperandsAndResultShape, ViewLikeOpInterface]>;

// A list such as `[%i, 4]`: the values, and an attribute with the constants among them.
class MemRef_MixedList<string name>
    : StrFunc<" custom<DynamicIndexList>($" # name # ", $static_" # name # ") ">;
defvar offsets = MemRef_MixedList<"offsets">.result;
defvar sizes = MemRef_MixedList<"sizes">.result;
defvar strides = MemRef_MixedList<"strides">.result;
defvar slice = (ins
    Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
    DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
    DenseI64ArrayAttr:$static_strides);

let hasVerifier = 1, hasFolder = 1, hasCanonicalizer = 1 in {
  def MemRef_SubViewOp : MemRef_Op<
      "subview", "Views a strided slice, perhaps without its dimensions of size 1",
      [NamesResults, InferStridedMetadataOpInterface, AnySpace, ViewLikeOpInterface,
       AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface, Pure]> {
    let arguments = !con((ins AnyMemRef:$source), slice);
    let results = (outs AnyMemRef:$result);
    let assemblyFormat =
        MemRef_SourceTo<!strconcat("$source ``", offsets, sizes, strides), "$result">.result;
  }

  def MemRef_ReinterpretCastOp : MemRef_Op<
      "reinterpret_cast", "Gives a buffer's base a new offset, sizes and strides",
      [NamesResults, AnySpace, AttrSizedOperandSegments, MemRefsNormalizable, Pure,
       OffsetSizeAndStrideOpInterface, ViewLikeOpInterface]> {
    let arguments = !con((ins AnyBuffer:$source), slice);
    let results = (outs AnyStridedMemRef:$result);
    let assemblyFormat = MemRef_SourceTo<
        !strconcat("$source `to` `offset` `` `:`", offsets, "`` `,` `sizes` `` `:`", sizes,
                   "`` `,` `strides` `` `:`", strides), "$result">.result;
  }

  def MemRef_ViewOp : MemRef_Op<
      "view", "Views bytes, from an offset on, as a dense buffer of any type",
      [NamesResults, AnySpace, ViewLikeOpInterface, Pure]> {
    let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift,
                         Variadic<Index>:$sizes);
    let results = (outs AnyMemRef);
    let assemblyFormat =
        MemRef_SourceTo<"$source `[` $byte_shift `]` `` `[` $sizes `]`", "results">.result;
  }

  class MemRef_Regrouping<string mnemonic, string doc, list<Trait> traits = [],
                          dag more = (ins), string syntax = "">
      : MemRef_Op<mnemonic, doc,
                  [NamesResults, AnySpace] # traits # [Pure, ViewLikeOpInterface]> {
    let arguments = !con((ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation), more);
    let results = (outs AnyStridedMemRef:$result);
    let assemblyFormat =
        "$src $reassociation " # syntax # "attr-dict `:` type($src) `into` type($result)";
  }
  def MemRef_CollapseShapeOp
      : MemRef_Regrouping<"collapse_shape", "Views each group of dimensions as one">;
  def MemRef_ExpandShapeOp : MemRef_Regrouping<
      "expand_shape", "Views each dimension as a group of them",
      [ReifyRankedShapedTypeOpInterface],
      (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape),
      "`output_shape`" # MemRef_MixedList<"output_shape">.result>;
}

let hasVerifier = 1 in {
  def MemRef_ReshapeOp : MemRef_Op<
      "reshape", "Views a dense buffer in the shape that another buffer holds",
      [NamesResults, AnySpace, Pure, ViewLikeOpInterface]> {
    let arguments = (ins
        AnyBuffer:$source,
        Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "", [MemRead]>:$shape);
    let results = (outs AnyBuffer:$result);
    let assemblyFormat =
        "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  }

  def MemRef_TransposeOp : MemRef_Op<
      "transpose", "Views the dimensions in another order", [NamesResults, AnySpace, Pure]> {
    let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
    let results = (outs AnyStridedMemRef);
    let hasCustomAssemblyFormat = 1;
    let hasFolder = 1;
  }
}

#endif

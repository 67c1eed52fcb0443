// The affine dialect. Names, arguments and syntax are those of MLIR 22.

#ifndef AFFINE_OPS
#define AFFINE_OPS

include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let cppNamespace = "::mlir::affine";
  let summary = "Loops, conditions and memory accesses whose indices are affine functions";
  let hasConstantMaterializer = 1;
}

class Affine_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<Affine_Dialect, mnemonic, traits> {
  let summary = doc;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
  let hasFolder = 1;
  let hasVerifier = 1;
}

// ---- Computing indices

class Affine_Evaluate<string mnemonic, string doc, string operands, list<Trait> traits = []>
    : Affine_Op<mnemonic, doc, [Pure] # traits> {
  let arguments = !dag(ins, [AffineMapAttr, Variadic<Index>], ["map", operands]);
  let results = (outs Index);
}
def AffineApplyOp : Affine_Evaluate<"apply", "The one result of a map", "mapOperands",
                                    [InferIntRangeInterface]>;
def AffineMinOp : Affine_Evaluate<"min", "The least result of a map", "operands">;
def AffineMaxOp : Affine_Evaluate<"max", "The greatest result of a map", "operands">;

// The size of each dimension, outermost first. The outermost may be left out.
defvar Affine_Basis = (ins Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis);
class Affine_WithBasis<string head, string results> : StrFunc<head # [{
  custom<DynamicIndexList>($dynamic_basis, $static_basis, "{}",
                           "::mlir::AsmParser::Delimiter::Paren")
  attr-dict `:` type(}] # results # ")">;

let hasCustomAssemblyFormat = 0 in {
  def AffineDelinearizeIndexOp
      : Affine_Op<"delinearize_index", "Split a flat index into one for each dimension", [Pure]> {
    let arguments = !con((ins Index:$linear_index), Affine_Basis);
    let results = (outs Variadic<Index>:$multi_index);
    let assemblyFormat = Affine_WithBasis<"$linear_index `into`", "$multi_index">.result;
  }

  def AffineLinearizeIndexOp
      : Affine_Op<"linearize_index", "Join an index for each dimension into a flat one",
                  [Pure, AttrSizedOperandSegments]> {
    let arguments =
        !con((ins Variadic<Index>:$multi_index), Affine_Basis, (ins UnitProp:$disjoint));
    let results = (outs Index:$linear_index);
    let assemblyFormat = Affine_WithBasis<
        "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by`", "$linear_index">.result;
  }
}

// ---- Loops and conditions

defvar Affine_EndsInYield = SingleBlockImplicitTerminator<"AffineYieldOp">;

let results = (outs Variadic<AnyType>:$results) in {
  def AffineForOp
      : Affine_Op<"for", "Count from the greatest lower bound up to the least upper bound",
          [AttrSizedOperandSegments, AutomaticAllocationScope, Affine_EndsInYield,
           ConditionallySpeculatable, RecursiveMemoryEffects, LoopLikeOpInterface,
           RegionBranchOpInterface]> {
    let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands,
                         Variadic<AnyType>:$inits, AffineMapAttr:$lowerBoundMap,
                         AffineMapAttr:$upperBoundMap, IndexAttr:$step);
    let regions = (region SizedRegion<1>:$region);
    let hasCanonicalizer = 0;
    let hasVerifier = 0;
    let hasRegionVerifier = 1;
  }

  def AffineParallelOp : Affine_Op<"parallel", "A loop nest whose iterations may run in any order",
      [AutomaticAllocationScope, Affine_EndsInYield, RecursivelySpeculatable,
       RecursiveMemoryEffects, LoopLikeOpInterface, MemRefsNormalizable]> {
    let description = [{
      The groups say how many of a map's results belong to each loop. The operands are those of
      the lower map, then those of the upper.
    }];
    let arguments = (ins TypedArrayAttrBase<AtomicRMWKindAttr, "Reduction ops">:$reductions,
                         AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
                         AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups,
                         I64SmallVectorArrayAttr:$steps, Variadic<Index>:$mapOperands);
    let regions = (region SizedRegion<1>:$region);
    let hasCanonicalizer = 0;
  }

  def AffineIfOp : Affine_Op<"if", "Run one of two regions, by whether a point is in a set",
      [Affine_EndsInYield, RecursivelySpeculatable, RecursiveMemoryEffects, NoRegionArguments,
       RegionBranchOpInterface]> {
    let arguments = (ins Variadic<AnyType>, IntegerSetAttr:$condition);
    let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
  }
}

def AffineYieldOp : Op<Affine_Dialect, "yield",
                       [Pure, Terminator, ReturnLike, MemRefsNormalizable]> {
  let summary = "End a region, passing values to the op around it";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

// ---- Memory

class Affine_Access<string mnemonic, string doc, list<Trait> traits = []>
    : Affine_Op<mnemonic, doc, traits # [AffineMapAccessInterface, MemRefsNormalizable]>;

class Affine_Place<MemoryEffect effect> {
  dag fields = (ins Arg<AnyMemRef, "", [effect]>:$memref, Variadic<Index>:$indices,
                    AffineMapAttr:$map);
}

multiclass Affine_LoadAndStore<string load, string store, string what, Type type> {
  let hasFolder = !eq(load, "load") in {
    def LoadOp : Affine_Access<load, "Read " # what, [AffineReadOpInterface]> {
      let arguments = Affine_Place<MemRead>.fields;
      let results = (outs type:$result);
    }
    def StoreOp : Affine_Access<store, "Write " # what, [AffineWriteOpInterface]> {
      let arguments = !con((ins type:$value), Affine_Place<MemWrite>.fields);
    }
  }
}
defm Affine : Affine_LoadAndStore<"load", "store", "an element of a memref", AnyType>;
defm AffineVector : Affine_LoadAndStore<"vector_load", "vector_store", "a slice of a memref",
                                        AnyVectorOfNonZeroRank>;

def AffinePrefetchOp : Affine_Access<"prefetch", "Hint that an element will soon be used"> {
  let arguments = (ins AnyMemRef:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
                       BoolAttr:$isDataCache, AffineMapAttr:$map);
}

// MLIR defines these two in C++ alone. Only their maps tell where each operand is, and the
// maps are plain attributes, which the generic form prints outside the properties.
let arguments = (ins Variadic<AnyType>:$operands), hasCanonicalizer = 0, hasFolder = 0 in {
  def AffineDmaStartOp : Affine_Access<"dma_start", "Start copying between two memrefs"> {
    let description = [{
      The operands are the source, the destination and the tag, each followed by the inputs of
      its map (`src_map`, `dst_map`, `tag_map`); then the number of elements; then, optionally,
      a stride and the number of elements in each stride.
    }];
  }
  def AffineDmaWaitOp : Affine_Access<"dma_wait", "Wait for the copy that has a tag"> {
    let description = [{
      The operands are the tag, the inputs of `tag_map`, and the number of elements.
    }];
  }
}

#endif

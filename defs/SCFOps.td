// The scf dialect. Names, arguments and syntax are those of MLIR 22.

#ifndef SCF_OPS
#define SCF_OPS

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let cppNamespace = "::mlir::scf";
  let summary = "Loops and conditionals that hold their bodies as regions";
}

class SCF_Op<string mnemonic, string doc, list<Trait> traits>
    : Op<SCF_Dialect, mnemonic, traits> {
  let summary = doc;
}

// An op that runs its regions, and has the values that they yield as its results.
class SCF_Construct<string mnemonic, string doc, list<Trait> traits>
    : SCF_Op<mnemonic, doc, traits> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

defvar SCF_EndsInYield = SingleBlockImplicitTerminator<"scf::YieldOp">;

def YieldOp : SCF_Op<"yield", "End a region, passing values to the op around it",
    [Pure, ReturnLike, Terminator,
     ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

// ---- Regions that run at most once

def ExecuteRegionOp : SCF_Construct<"execute_region", "Run a region of any number of blocks",
                                    [RegionBranchOpInterface, RecursiveMemoryEffects]> {
  let arguments = (ins UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$region);
}

def IfOp : SCF_Construct<"if", "Run one of two regions",
    [RegionBranchOpInterface, InferTypeOpAdaptor, SCF_EndsInYield, RecursiveMemoryEffects,
     RecursivelySpeculatable, NoRegionArguments]> {
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasFolder = 1;
}

def IndexSwitchOp : SCF_Construct<"index_switch", "Run the region that an index selects",
    [RecursiveMemoryEffects, SCF_EndsInYield, RegionBranchOpInterface]> {
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion,
                        VariadicRegion<SizedRegion<1>>:$caseRegions);
  let hasCustomAssemblyFormat = 0;
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $caseRegions)
    `\n` `` `default` $defaultRegion
  }];
}

// ---- Sequential loops

def ForOp : SCF_Construct<"for", "Count from a lower bound up to, but not including, an upper",
    [AutomaticAllocationScope, LoopLikeOpInterface,
     AllTypesMatch<["lowerBound", "upperBound", "step"]>, ConditionallySpeculatable,
     RegionBranchOpInterface, SCF_EndsInYield, RecursiveMemoryEffects]> {
  let description = [{
    The body takes the counter, then the values carried from the iteration before.
  }];
  let arguments = !con(
      !dag(ins, !listsplat(AnySignlessIntegerOrIndex, 3), ["lowerBound", "upperBound", "step"]),
      (ins Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp));
  let hasRegionVerifier = 1;
}

def WhileOp : SCF_Construct<"while", "Repeat two regions until the first one says to stop",
    [RegionBranchOpInterface, LoopLikeOpInterface, RecursiveMemoryEffects, SingleBlock]> {
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
}

def ConditionOp : SCF_Op<"condition", "Pass values on to a while loop's body, or out of the loop",
    [HasParent<"WhileOp">, RegionBranchTerminatorOpInterface, Pure, Terminator]> {
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

// ---- Parallel loops

class SCF_PerBound<Constraint each, list<string> names> {
  dag fields = !dag(ins, !listsplat(each, 3), names);
}

def ParallelOp : SCF_Construct<"parallel", "A loop nest whose iterations may run in any order",
    [AutomaticAllocationScope, AttrSizedOperandSegments, LoopLikeOpInterface,
     RecursiveMemoryEffects, RegionBranchOpInterface,
     SingleBlockImplicitTerminator<"scf::ReduceOp">, HasParallelRegion]> {
  let arguments = !con(SCF_PerBound<Variadic<Index>, ["lowerBound", "upperBound", "step"]>.fields,
                       (ins Variadic<AnyType>:$initVals));
}

def ReduceOp : SCF_Op<"reduce", "End a parallel loop, with a region to combine each value",
    [Terminator, HasParent<"ParallelOp">, RecursiveMemoryEffects,
     RegionBranchTerminatorOpInterface]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = 1;
}

def ReduceReturnOp : SCF_Op<"reduce.return", "Give the combination of two values",
                            [HasParent<"ReduceOp">, Pure, Terminator]> {
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def ForallOp : SCF_Construct<"forall", "Run a region on many threads that share output tensors",
    [AttrSizedOperandSegments, AutomaticAllocationScope, LoopLikeOpInterface,
     RecursiveMemoryEffects, SingleBlockImplicitTerminator<"scf::InParallelOp">,
     RegionBranchOpInterface, DestinationStyleOpInterface, HasParallelRegion]> {
  let arguments = !con(
      SCF_PerBound<Variadic<Index>,
                   ["dynamicLowerBound", "dynamicUpperBound", "dynamicStep"]>.fields,
      SCF_PerBound<DenseI64ArrayAttr,
                   ["staticLowerBound", "staticUpperBound", "staticStep"]>.fields,
      (ins Variadic<AnyRankedTensor>:$outputs, OptionalAttr<DeviceMappingArrayAttr>:$mapping));
}

def InParallelOp : SCF_Op<"forall.in_parallel", "End a forall, with each thread's updates",
    [Pure, Terminator, InParallelOpInterface, HasParent<"ForallOp">]
    # GraphRegionNoTerminator.traits> {
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif

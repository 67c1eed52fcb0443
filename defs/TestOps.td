// The part of MLIR 22's test dialect that its tests of the core dialects lean on:
// probes for analyses, and ops that only wrap a region. Names and syntax are MLIR's.

#ifndef TEST_OPS
#define TEST_OPS

include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Test_Dialect : Dialect {
  let name = "test";
  let cppNamespace = "::test";
  let summary = "Scaffolding for tests";
}

class Test_Op<string mnemonic, list<Trait> traits = []>
    : Op<Test_Dialect, mnemonic, traits>;

// Integer ranges

def Test_Ranged : AnyTypeOf<[AnyInteger, Index, VectorOfNonZeroRankOf<[AnyInteger, Index]>]>;

def Test_WithBoundsOp : Test_Op<"with_bounds", [NoMemoryEffect]> {
  let summary = "Some value within an unsigned and a signed range";
  let arguments = (ins APIntAttr:$umin, APIntAttr:$umax, APIntAttr:$smin, APIntAttr:$smax);
  let results = (outs Test_Ranged:$fakeVal);
  let assemblyFormat = "attr-dict `:` type($fakeVal)";
}

class Test_Unary<string mnemonic, dag attributes, list<Trait> traits = []>
    : Test_Op<mnemonic, traits # [AllTypesMatch<["value", "result"]>]> {
  let arguments = !con((ins Test_Ranged:$value), attributes);
  let results = (outs Test_Ranged:$result);
  let assemblyFormat = "attr-dict $value `:` type($result)";
}

def Test_IncrementOp : Test_Unary<"increment", (ins), [NoMemoryEffect]> {
  let summary = "Add one";
}

def Test_ReflectBoundsOp : Test_Unary<"reflect_bounds", (ins
    OptionalAttr<APIntAttr>:$umin, OptionalAttr<APIntAttr>:$umax,
    OptionalAttr<APIntAttr>:$smin, OptionalAttr<APIntAttr>:$smax)> {
  let summary = "Pass a value on, and show the range that an analysis found for it";
}

// Bounds of indices and sizes

def Test_ValueWithBoundsOp : Test_Op<"value_with_bounds"> {
  let summary = "Some index between two numbers";
  let arguments = (ins IndexAttr:$min, IndexAttr:$max);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

def Test_ReifyBoundOp : Test_Op<"reify_bound", [Pure]> {
  let summary = "Ask for a bound of an index, or of one size of a shaped value";
  let arguments = (ins AnyType:$var, OptionalAttr<I64Attr>:$dim,
      DefaultValuedAttr<StrAttr, [{"EQ"}]>:$type, UnitAttr:$constant, UnitAttr:$scalable,
      OptionalAttr<I64Attr>:$vscale_min, OptionalAttr<I64Attr>:$vscale_max);
  let results = (outs Index:$result);
  let hasVerifier = 1;
}

def Test_CompareOp : Test_Op<"compare"> {
  let summary = "Ask whether a relation holds between two indices, or maps of indices";
  let arguments = (ins Variadic<Index>:$var_operands,
      DefaultValuedAttr<StrAttr, [{"EQ"}]>:$cmp, OptionalAttr<AffineMapAttr>:$lhs_map,
      OptionalAttr<AffineMapAttr>:$rhs_map, UnitAttr:$compose);
  let hasVerifier = 1;
}

// Regions

class Test_Wrapper<string mnemonic, list<Trait> traits> : Test_Op<mnemonic, traits> {
  let regions = (region AnyRegion:$region);
  let assemblyFormat = "attr-dict-with-keyword $region";
}

def Test_AffineScopeOp : Test_Wrapper<"affine_scope", [AffineScope]> {
  let summary = "A region whose values are affine symbols";
  let regions = (region SizedRegion<1>:$region);
}

def Test_AllocaScopeRegionOp : Test_Wrapper<"alloca_scope_region", [AutomaticAllocationScope]> {
  let summary = "A region that frees its stack memory";
}

def Test_GraphRegionOp : Test_Wrapper<"graph_region", [RegionKindInterface, HasOnlyGraphRegion]> {
  let summary = "A region in which a use may come before its definition";
}

def Test_IsolatedRegionsOp : Test_Op<"isolated_regions", [IsolatedFromAbove]> {
  let summary = "Regions that see no value from outside";
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
  let assemblyFormat = "attr-dict-with-keyword $bodies";
}

def Test_RegionYieldOp : Test_Op<"region_yield", [Pure, ReturnLike, Terminator]> {
  let summary = "End a region with one value";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result `:` type($result) attr-dict";
}

#endif

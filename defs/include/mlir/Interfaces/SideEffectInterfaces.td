// Memory effects and purity, which decide what CSE and dead-code removal may do.

#ifndef MLIR_INTERFACES_SIDEEFFECTS
#define MLIR_INTERFACES_SIDEEFFECTS

include "mlir/IR/OpBase.td"

class Resource<string resourceName> { string name = resourceName; }
def DefaultResource : Resource<"::mlir::SideEffects::DefaultResource">;
def AutomaticAllocationScopeResource
    : Resource<"::mlir::SideEffects::AutomaticAllocationScopeResource">;

class EffectRange<bits<1> val> { bits<1> Value = val; }
def PartialEffect : EffectRange<0>;
def FullEffect : EffectRange<1>;

// tdgen reads the kind of an effect and what it decorates, and takes all memory as one.
class _Extent<Resource where, int when, EffectRange range> {
  string resource = where.name;
  int stage = when;
  bit effectOnFullRegion = range.Value;
}
class MemoryEffect<string effectName, Resource resource, int stage, EffectRange range>
    : OpVariableDecorator, _Extent<resource, stage, range> {
  string effect = effectName;
  string cppNamespace = "::mlir";
}

class MemAlloc<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"::mlir::MemoryEffects::Allocate", resource, stage, range>;
class MemAllocAt<int stage, EffectRange range = PartialEffect>
    : MemAlloc<DefaultResource, stage, range>;
def MemAlloc : MemAllocAt<0>;

class MemFree<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"::mlir::MemoryEffects::Free", resource, stage, range>;
class MemFreeAt<int stage, EffectRange range = PartialEffect>
    : MemFree<DefaultResource, stage, range>;
def MemFree : MemFreeAt<0>;

class MemRead<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"::mlir::MemoryEffects::Read", resource, stage, range>;
class MemReadAt<int stage, EffectRange range = PartialEffect>
    : MemRead<DefaultResource, stage, range>;
def MemRead : MemReadAt<0>;

class MemWrite<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"::mlir::MemoryEffects::Write", resource, stage, range>;
class MemWriteAt<int stage, EffectRange range = PartialEffect>
    : MemWrite<DefaultResource, stage, range>;
def MemWrite : MemWriteAt<0>;

// The op's whole list of effects. With the bare interface they are unknown.
class _Effects<list<MemoryEffect> listed> { list<MemoryEffect> effects = listed; }
class MemoryEffects<list<MemoryEffect> effects = []>
    : OpInterfaceTrait<"MemoryEffectOpInterface">, _Effects<effects> {
  let cppNamespace = "::mlir";
}
def MemoryEffectsOpInterface : _OpInterface<[], "MemoryEffectOpInterface">;
def NoMemoryEffect : MemoryEffects<[]>;
def RecursiveMemoryEffects : NativeOpTrait<"HasRecursiveMemoryEffects">;

def ConditionallySpeculatable : _OpInterface;
foreach when = ["Always", "Recursively"] in {
  defvar native = when # "SpeculatableImplTrait";
  def "" # native : NativeOpTrait<native>;
  def when # "Speculatable" : TraitList<[ConditionallySpeculatable, !cast<Trait>(native)]>;
}

def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif

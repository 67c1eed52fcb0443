// The kinds of trait. Ops, types and attributes each have their own subclasses.

#ifndef TRAITS_TD
#define TRAITS_TD

include "mlir/IR/Constraints.td"

class Trait;
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }
class StructuralOpTrait;

// Known by name: tdgen's runtime or a hook supplies the check.
class NativeTrait<string name, string entityType, code extraClassDeclaration = "",
                  code extraClassDefinition = ""> : Trait {
  string trait = name;
  string cppNamespace = "::mlir::" # entityType # "Trait";
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop # "<" # params # ">::Impl", entityType>;

// An instruction to the generator.
class GenInternalTrait<string prop, string entityType> : Trait {
  string trait = "::mlir::" # entityType # "Trait::" # prop;
}

// A predicate, and the phrase that follows "failed to verify that".
class PredTrait<string descr, Pred pred> : Trait {
  string summary = descr;
  Pred predicate = pred;
}

class _DependsOn<list<Trait> traits> { list<Trait> dependentTraits = traits; }

#endif

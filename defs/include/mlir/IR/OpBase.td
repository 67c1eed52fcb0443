// Ops, their regions and successors, and the common traits.

#ifndef OP_BASE
#define OP_BASE

include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

// ---- Traits known by name

class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "",
                    code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition>, _DependsOn<traits>;
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op">, _DependsOn<traits>;
class GenInternalOpTrait<string prop, list<Trait> traits = []>
    : GenInternalTrait<prop, "Op">, _DependsOn<traits>;

foreach name = [
    "AffineScope", "AttrSizedOperandSegments", "AttrSizedResultSegments",
    "AutomaticAllocationScope", "ConstantLike", "Elementwise", "MemRefsNormalizable",
    "NoRegionArguments", "NoTerminator", "ResultsAreFloatLike", "ResultsBroadcastableShape",
    "SameOperandsAndResultElementType", "SameOperandsAndResultShape",
    "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands", "Scalarizable",
    "SingleBlock", "Tensorizable", "Vectorizable"] in
  def "" # name : NativeOpTrait<name>;
foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove",
                "Terminator"] in
  def "" # name : NativeOpTrait<"Is" # name>;
foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize",
                "SameVariadicResultSize"] in
  def "" # name : GenInternalOpTrait<name>;

def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

// Ops are named by their C++ classes.
class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>;
class ParentOneOf<list<string> ops> : HasParent<!interleave(ops, ", ")>;
class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op>;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// ---- Interfaces that a type or attribute has, or that C++ has promised to attach

class _Promised<Interface interface>
    : CPred<"$_self.hasPromiseOrImplementsInterface<"
            # _Qualified<interface.cppNamespace, interface.cppInterfaceName>.result # ">()">;
class _PromisePhrase<Interface interface, string kind>
    : StrFunc<"promising or implementing the `" # interface.cppInterfaceName # "` " # kind
              # " interface">;
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : _Promised<interface>;
class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<_Promised<interface>, _PromisePhrase<interface, "type">.result>;
class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<_Promised<interface>, _PromisePhrase<interface, "attr">.result>;

// ---- Traits that relate operands, results and attributes

class PredOpTrait<string descr, Pred pred, list<Trait> traits = []>
    : PredTrait<descr, pred>, _DependsOn<traits>;

class _OfShapedType<string name, string getter>
    : StrFunc<"::llvm::cast<::mlir::ShapedType>($" # name # ".getType())." # getter # "()">;
class Rank<string name> : _OfShapedType<name, "getRank">;
class Shape<string name> : _OfShapedType<name, "getShape">;
class ElementCount<string name> : _OfShapedType<name, "getNumElements">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

// Each value equals the next, and the last the first.
class AllMatchPred<list<string> values>
    : CPred<!if(!lt(!size(values), 2), "true",
                !interleave(!foreach(i, !range(values),
                                     "(" # values[i] # ") == ("
                                     # !listconcat(values, values)[!add(i, 1)] # ")"),
                            " && "))>;
class AllMatch<list<string> values, string summary>
    : PredOpTrait<summary, AllMatchPred<values>>;
class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary,
                  AllMatchSameOperatorPred<names, operator>> {
  list<string> values = names;
}
class AllTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;
class AllRanksMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllTypeIDsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "type IDs">;

// The shaped value has one element for each value of the list, and of its type.
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"shaped type '" # shapedArg # "' matches '" # elementsArg
                      # "' element count and types",
                  And<[CPred<ElementCount<shapedArg>.result # " == static_cast<int64_t>($"
                             # elementsArg # ".getTypes().size())">,
                       CPred<"::llvm::all_of($" # elementsArg
                             # ".getTypes(), [&](::mlir::Type t) { return t == "
                             # ElementType<shapedArg>.result # "; })">]>> {
  string shaped = shapedArg;
  string elements = elementsArg;
}

// The type of rhsArg is `transform` of the type of lhsArg, and so can be inferred.
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()">
    : PredOpTrait<summary,
                  CPred<comparator # "("
                        # !subst("$_self", "$" # lhsArg # ".getType()", transform)
                        # ", $" # rhsArg # ".getType())">> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
}
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "::llvm::equal">;

// C++ that tests whether an optional operand or result is missing.
class _Missing<string name>
    : StrFunc<"!get" # !foldl("", !range(!size(name)), text, i,
                              text # !if(!eq(!substr("_" # name, i, 1), "_"),
                                         !toupper(!substr(name, i, 1)),
                                         !subst("_", "", !substr(name, i, 1)))) # "() || ">;
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform,
                     _Missing<lhsArg>.result # _Missing<rhsArg>.result # comparator>;

class TypeIsPred<string name, Type type> : _On<"$" # name # ".getType()", type.predicate>;
class ElementTypeIsPred<string name, Type type>
    : And<[_On<"$" # name # ".getType()", IsShapedTypePred>,
           _On<ElementType<name>.result, type.predicate>]>;
class TypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

// The same kind of test by position. `role` is Operand or Result.
class _At<string role, int index> {
  string value = "$_op.get" # role # "(" # index # ")";
  string element = "getElementTypeOrSelf(" # value # ")";
  Pred exists = CPred<"$_op.getNum" # role # "s() > " # index>;
  Pred shaped = _On<value # ".getType()", IsShapedTypePred>;
}
class _SameElements<_At one, _At other> : CPred<one.element # " == " # other.element>;

class TCopVTEtIs<int idx, Type type>
    : And<[_At<"Operand", idx>.exists, _At<"Operand", idx>.shaped,
           _On<_At<"Operand", idx>.element, type.predicate>]>;
class TCopVTEtIsSameAs<int i, int j>
    : And<[_At<"Operand", !if(!gt(i, j), i, j)>.exists,
           _At<"Operand", i>.shaped, _At<"Operand", j>.shaped,
           _SameElements<_At<"Operand", i>, _At<"Operand", j>>]>;
class TCOpResIsShapedTypePred<int i, int j>
    : And<[_At<"Result", i>.exists, _At<"Operand", j>.exists,
           _At<"Result", i>.shaped, _At<"Operand", j>.shaped]>;
class TCresIsSameAsOpBase<int i, int j>
    : CPred<_At<"Result", i>.value # ".getType() == " # _At<"Operand", j>.value
            # ".getType()">;
class TCresVTEtIsSameAsOpBase<int i, int j>
    : _SameElements<_At<"Result", i>, _At<"Operand", j>>;
class TCresVTEtIsSameAsOp<int i, int j>
    : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;

// ---- Regions and successors

def region;
class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
def AnyRegion : Region<CPred<"true">, "any region">;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;

class _Blocks<string test, string words, int count>
    : Region<CPred<"::llvm::" # test # "($_self, " # count # ")">,
             "region with " # words # count # " blocks"> {
  int blocks = count;
}
class SizedRegion<int numBlocks> : _Blocks<"hasNItems", "", numBlocks>;
class MinSizedRegion<int numBlocks> : _Blocks<"hasNItemsOrMore", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : _Blocks<"hasNItemsOrLess", "at most ", numBlocks>;

def successor;
class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
def AnySuccessor : Successor<?, "any successor">;
class VariadicSuccessor<Successor successor>
    : Successor<successor.predicate, successor.summary>;

// ---- Ops

// An argument or result with a description and, as decorators, its memory effects.
class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "",
                 list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

class OpDocGroup {
  string summary = "";
  string description = "";
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string cppNamespace = dialect.cppNamespace;
  string summary = "";
  string description = "";
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  list<Trait> traits = props;
  string assemblyFormat = ?;
  // Predicates may call the one-line methods that are defined here.
  code extraClassDeclaration = ?;

  // Each of these asks for a hook.
  bit hasCustomAssemblyFormat = 0;
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasFolder = 0;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;

  // The rest shapes only C++ and MLIR's documentation.
  list<OpBuilder> builders = ?;
  code extraClassDefinition = ?;
  OpDocGroup opDocGroup = ?;
  bit skipDefaultBuilders = 0;
  bit useCustomPropertiesEncoding = 0;
}

class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

#endif

// Predicates, and the constraints that give them a phrase for diagnostics.

#ifndef CONSTRAINTS
#define CONSTRAINTS

include "mlir/IR/Utils.td"

class Pred;

// A C++ expression over $_self, which tdgen translates to Python.
class CPred<code pred> : Pred { code predExpr = "(" # pred # ")"; }

class PredCombinerKind;
foreach kind = ["And", "Or", "Not", "SubstLeaves", "Concat"] in
  def "PredCombiner" # kind : PredCombinerKind;

class CombinedPred<PredCombinerKind k, list<Pred> c> : Pred {
  PredCombinerKind kind = k;
  list<Pred> children = c;
}
class And<list<Pred> children> : CombinedPred<PredCombinerAnd, children>;
class Or<list<Pred> children> : CombinedPred<PredCombinerOr, children>;
class Neg<Pred child> : CombinedPred<PredCombinerNot, [child]>;
class SubstLeaves<string pat, string repl, Pred child>
    : CombinedPred<PredCombinerSubstLeaves, [child]> {
  string pattern = pat;
  string replacement = repl;
}
class Concat<string pre, Pred child, string suf>
    : CombinedPred<PredCombinerConcat, [child]> {
  string prefix = pre;
  string suffix = suf;
}

defvar TruePred = And<[]>;
defvar FalsePred = Or<[]>;

// $_self is of a class in MLIR's namespace.
class _Is<string cls> : CPred<"::llvm::isa<::mlir::" # cls # ">($_self)">;

// $_self, known to be of such a class, passes a test that starts with a method.
class _As<string cls, string test>
    : CPred<"::llvm::cast<::mlir::" # cls # ">($_self)." # test>;

// The predicate holds for `subject` in place of $_self.
class _On<string subject, Pred pred> : SubstLeaves<"$_self", subject, pred>;

class Constraint<Pred pred, string desc = ""> {
  Pred predicate = pred;
  string summary = desc;
}

class AttrTypeConstraint<Pred pred, string summary = "",
                         string cppFunctionNameParam = "">
    : Constraint<pred, summary> {
  string cppFunctionName = cppFunctionNameParam;
}
class TypeConstraint<Pred predicate, string summary = "",
                     string cppTypeParam = "::mlir::Type",
                     string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam> {
  string cppType = cppTypeParam;
}
class AttrConstraint<Pred predicate, string summary = "",
                     string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam>;
class PropConstraint<Pred predicate, string summary = "",
                     string interfaceTypeParam = "">
    : Constraint<predicate, summary> {
  string interfaceType = interfaceTypeParam;
}
class RegionConstraint<Pred predicate, string summary = "">
    : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = "">
    : Constraint<predicate, summary>;

// Several constraints as one: their predicates, and their phrases joined by a word.
class _Joined<list<Constraint> parts, string word, string phrase = ""> {
  list<Pred> predicates = !foreach(part, parts, part.predicate);
  string summary = !if(!empty(phrase),
                       !interleave(!foreach(part, parts, part.summary), word), phrase);
}

#endif

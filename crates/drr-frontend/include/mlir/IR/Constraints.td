// Predicates, and the constraints that give them a subject and a summary.
#ifndef CONSTRAINTS
#define CONSTRAINTS

include "mlir/IR/Utils.td"

class Pred;

// A C++ expression. `$_self` is the thing under test.
class CPred<code pred> : Pred { code predExpr = "(" # pred # ")"; }

class PredCombinerKind;
foreach kind = ["And", "Or", "Not", "SubstLeaves", "Concat"] in
  def PredCombiner # kind : PredCombinerKind;

class CombinedPred<PredCombinerKind k, list<Pred> c> : Pred { PredCombinerKind kind = k; list<Pred> children = c; }
class Neg<Pred child> : CombinedPred<PredCombinerNot, [child]>;
class Or<list<Pred> children> : CombinedPred<PredCombinerOr, children>;
class And<list<Pred> children> : CombinedPred<PredCombinerAnd, children>;

// The text of `child`, between `pre` and `suf`.
class Concat<string pre, Pred child, string suf> : CombinedPred<PredCombinerConcat, [child]> {
  string prefix = pre;
  string suffix = suf;
}

// `child`, with `repl` wherever its C++ has `pat`.
class SubstLeaves<string pat, string repl, Pred child> : CombinedPred<PredCombinerSubstLeaves, [child]> {
  string pattern = pat;
  string replacement = repl;
}

defvar TruePred = And<[]>;
defvar False = Or<[]>;

// Names that start with an underscore are private to the built-in files.
class _IsClass<string qualified> : CPred<"::llvm::isa<" # qualified # ">($_self)">;
class _Isa<string cppClass> : CPred<"::llvm::isa<::mlir::" # cppClass # ">($_self)">;
class _As<string cppClass, string test> : CPred<"::llvm::cast<::mlir::" # cppClass # ">($_self)" # test>;
class _On<string subject, Pred child> : SubstLeaves<"$_self", subject, child>;

class Constraint<Pred pred, string desc = ""> { Pred predicate = pred; string summary = desc; }
class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class PropConstraint<Pred predicate, string summary = "", string interfaceTypeParam = "">
    : Constraint<predicate, summary> { code interfaceType = interfaceTypeParam; }
class AttrTypeConstraint<Pred pred, string summary = "", string cppFunctionNameParam = "">
    : Constraint<pred, summary> { string cppFunctionName = cppFunctionNameParam; }
class AttrConstraint<Pred predicate, string summary = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam>;
class TypeConstraint<Pred predicate, string summary = "", string cppTypeParam = "::mlir::Type",
                     string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam> { string cppType = cppTypeParam; }

#endif

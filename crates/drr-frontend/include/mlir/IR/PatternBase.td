// Rewrite rules.
#ifndef PATTERNBASE_TD
#define PATTERNBASE_TD

include "mlir/IR/OpBase.td"

// In a source pattern: `(either a, b)` matches two operands in any order.
def either;
// In a source pattern: `(variadic a, b)` matches the items of a variadic operand one by one.
def variadic;
// As a result: `(replaceWithValue $x)` replaces a result of the root by a value that exists.
def replaceWithValue;
// After the arguments of a new op: `(returnType $x, "C++")` gives the types of its results.
def returnType;
// After the arguments of a new op: `(location $x, "name")` gives its location.
def location;
// `(addBenefit n)` raises the rank of a rule, which starts as the number of ops that it matches.
def addBenefit;

// Where `source` matches and all of `preds` hold, builds `results` in order. Their last values replace the
// root's. `supplemental_results` are built afterwards and replace nothing.
class Pattern<dag source, list<dag> results, list<dag> preds = [], list<dag> supplemental_results = [],
              dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> constraints = preds;
  list<dag> resultPatterns = results;
  list<dag> supplementalPatterns = supplemental_results;
  dag benefitDelta = benefitAdded;
}

// A `Pattern` with one result.
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

// A C++ expression over `$0`, `$1` and so on, `$_builder`, `$_loc` and `$_self`, which gives `returns` values.
class NativeCodeCall<string expr, int returns = 1> { string expression = expr; int numReturns = returns; }
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

// In a source pattern: matches any constant op, and binds its value.
def ConstantLikeMatcher
    : NativeCodeCall<"::mlir::success(::mlir::matchPattern($_self->getResult(0), ::mlir::m_Constant(&$0)))">;

def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "unused">;

include "drr/Rules.td"

#ifndef DRR_RUST_TD
include "drr/Rust.td"
#endif

#endif

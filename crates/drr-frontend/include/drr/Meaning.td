// What ops compute, for `drr verify` and for folding.
#ifndef DRR_MEANING_TD
#define DRR_MEANING_TD

include "drr/Verify.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

// Lowers one op to ops that have a meaning, as a `Pattern` would. It is no `Pattern`, so that neither
// drr nor MLIR applies it to a program. Of several for one op, the first that matches counts.
class MeaningPattern<dag source, list<dag> results, list<dag> preds = []> {
  dag sourcePattern = source;
  list<dag> constraints = preds;
  list<dag> resultPatterns = results;
  list<dag> supplementalPatterns = [];
}

// A `MeaningPattern` with one result.
class Meaning<dag source, dag result, list<dag> constraints = []> : MeaningPattern<source, [result], constraints>;

// Three ops for what `arith` cannot say. Each gives `value` where `condition` is false.
def Drr_Dialect : Dialect {
  let name = "drr";
  let cppNamespace = "::drr";
}

class Drr_GuardOp<string mnemonic, dag more = (ins)> : Op<Drr_Dialect, mnemonic, [AllTypesMatch<["value", "result"]>]> {
  let arguments = !con((ins AnyType:$condition, AnyType:$value), more);
  let results = (outs AnyType:$result);
}

def Drr_PoisonIfOp : Drr_GuardOp<"poison_if">;
def Drr_UndefinedIfOp : Drr_GuardOp<"undefined_if">;
// Traps with different codes are different outcomes.
def Drr_TrapIfOp : Drr_GuardOp<"trap_if", (ins OptionalAttr<I32Attr>:$code)>;

#endif

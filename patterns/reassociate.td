// Two constants that are added or subtracted in turn become one. The driver has already moved a
// constant to the right of an AddV2, which is commutative.

include "drr/Verify.td"
include "include/helpers.td"

// A chain merges from its start. From its end, each link that has another use would go all the way
// down again.
def IsSettled : Constraint<CPred<"!MergesWithItsOperand($0)">, "a sum that does not merge first">;

class MergeConstants<Op inner, Op outer, Op merge> : PlacedPat<
  (outer (inner:$sum $x, (TF_ConstOp DenseValue:$first)), (TF_ConstOp DenseValue:$second)),
  (outer:$new $x, (TF_ConstOp (Merged<merge> $second, $first))),
  [(IsSettled $sum)]>, ChangesRounding;

// (x + a) + b = x + (b + a)
// (x - a) - b = x - (b + a)
foreach op = [TF_AddV2Op, TF_SubOp] in
  def OptimizeConsecutive#op : MergeConstants<op, op, TF_AddV2Op>;

// (x + a) - b = x - (b - a)
// (x - a) + b = x + (b - a)
def OptimizeAddThenSub : MergeConstants<TF_AddV2Op, TF_SubOp, TF_SubOp>;
def OptimizeSubThenAdd : MergeConstants<TF_SubOp, TF_AddV2Op, TF_SubOp>;

// Two constants that are added or subtracted in turn become one. The driver has already moved a
// constant to the right of an AddV2, which is commutative.

include "include/helpers.td"

class MergeConstants<Op inner, Op outer, Op merge> : PlacedPat<
  (outer (inner $x, (TF_ConstOp DenseValue:$first)), (TF_ConstOp DenseValue:$second)),
  (outer:$new $x, (TF_ConstOp (Merged<merge> $second, $first)))>;

// (x + a) + b = x + (b + a)
// (x - a) - b = x - (b + a)
foreach op = [TF_AddV2Op, TF_SubOp] in
  def OptimizeConsecutive#op : MergeConstants<op, op, TF_AddV2Op>;

// (x + a) - b = x - (b - a)
// (x - a) + b = x + (b - a)
def OptimizeAddThenSub : MergeConstants<TF_AddV2Op, TF_SubOp, TF_SubOp>;
def OptimizeSubThenAdd : MergeConstants<TF_SubOp, TF_AddV2Op, TF_SubOp>;

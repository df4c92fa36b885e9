// Any number of rules on one root op. They differ in the operand's producer and in an even constant.
include "ops.td"

multiclass Wide<int count> {
  defvar producers = [AddOp, SubOp, MulOp, DivOp];
  foreach i = !range(count) in {
    defvar producer = producers[!and(i, 3)];
    def "" # i : Pat<(ScaleOp (producer $x, $y), ConstantAttr<I64Attr, !cast<string>(!mul(i, 2))>, $saturate, $label),
                     (producer (ScaleOp $x, ConstantAttr<I64Attr, !cast<string>(!sub(-1, i))>, $saturate, $label), $y)>;
  }
}

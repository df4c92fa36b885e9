// expect: accept
// why: A property's setter changes the property, and `setAttr` with its name does not.
include "base.inc"
def PropOp : DOp<"prop", (ins I64Prop:$p)>;
def : Pat<(AOp $x), (PropOp:$new ConstantProp<I64Prop, "1">), [], [(NativeCodeCallVoid<"$0.getDefiningOp<PropOp>().setP(2)"> $new)]>;
def : Pat<(BOp $x), (PropOp:$new ConstantProp<I64Prop, "1">), [],
          [(NativeCodeCallVoid<[{ $0.getDefiningOp()->setAttr("p", $_builder.getUnitAttr()) }]> $new)]>;

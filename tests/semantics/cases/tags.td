// expect: accept
// why: A rule is turned off by its name or a tag, and the next best then fires.
include "base.inc"
def Best : Pat<(AOp (COp $x)), (KOp $x, ConstantAttr<I32Attr, "1">), [], [], (addBenefit 2)>, Tags<["risky", "new"]>;
def Better : Pat<(AOp (COp $x)), (KOp $x, ConstantAttr<I32Attr, "2">), [], [], (addBenefit 1)>, Tags<["risky"]>;
def Good : Pat<(AOp (COp $x)), (KOp $x, ConstantAttr<I32Attr, "3">)>;

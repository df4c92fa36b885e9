// expect: accept
// why: `getInherentAttr` tells an attribute that is not declared from one that is absent.
include "base.inc"
def MaybeOp : DOp<"maybe", (ins OptionalAttr<I32Attr>:$n)>;
def OutOp : DOp<"out", (ins AnyAttr:$declared, AnyAttr:$undeclared, AnyAttr:$given, AnyAttr:$value)>;
class Ask<string code_> : NativeCodeCall<"$_builder.getBoolAttr(" # code_ # ")">;
def : Pat<(AOp (MaybeOp:$op $_)),
          (OutOp (Ask<[{ !!$0.getDefiningOp()->getInherentAttr("n") }]> $op__0),
                 (Ask<[{ $0.getDefiningOp()->getInherentAttr("m").has_value() }]> $op__0),
                 (Ask<[{ *$0.getDefiningOp()->getInherentAttr("n") != nullptr }]> $op__0),
                 (NativeCodeCall<[{ $0.getDefiningOp()->getInherentAttr("m").value_or($_builder.getUnitAttr()) }]> $op__0))>;

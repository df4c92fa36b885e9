// expect: accept
// why: A project's trait folds nothing, whatever its name.
include "base.inc"
// The project's own traits, d::IsCommutative and d::IsInvolution. They are markers: MLIR folds nothing for them.
class MyTrait<string name> : NativeOpTrait<name> { let cppNamespace = "::d"; }
def CstOp : DOp<"cst", (ins I32Attr:$value), (outs AnyType:$r), [ConstantLike]>;
def MixOp : DOp<"mix", (ins AnyType:$a, AnyType:$b), (outs AnyType:$r), [MyTrait<"IsCommutative">]>;
def FlipOp : DOp<"flip", (ins AnyType:$a), (outs AnyType:$r), [MyTrait<"IsInvolution">]>;
def : Pat<(AOp $x), (BOp $x)>;

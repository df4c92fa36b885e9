// expect: accept
// why: With CSE, an op without effects gives way to an equal one that dominates it.
include "base.inc"
include "mlir/Interfaces/SideEffectInterfaces.td"
def MulOp : DOp<"mul", (ins AnyType:$x, AnyType:$y), (outs AnyType:$r), [Pure, Commutative]>;
def SubOp : DOp<"sub", (ins AnyType:$x, AnyType:$y), (outs AnyType:$r), [Pure]>;
def ZeroOp : DOp<"zero", (ins), (outs AnyType:$r), [Pure]>;
def LoadOp : DOp<"load", (ins Arg<AnyType, "", [MemRead]>:$x)>;
def ScopeOp : DOp<"scope", (ins), (outs), [NoTerminator]> { let regions = (region AnyRegion:$a, AnyRegion:$b); }
def Cancel : Pat<(SubOp $x, $x), (ZeroOp)>;
def Square : Pat<(AOp $x), (MulOp $x, $x)>;

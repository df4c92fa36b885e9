// expect: report 7
// why: The operands of a new op cannot have one type. The second rule shows it through the matched ops, and the third is right.
include "kit.inc"
def Step : Op<Kit, "jump"> { let arguments = (ins AnyType:$from, AnyType:$by); let results = (outs AnyType:$r); }
def Plus : Op<Kit, "plus", [SameOperandsAndResultType]> { let arguments = (ins AnyType:$x, AnyType:$y); let results = (outs AnyType:$r); }
def Real : Op<Kit, "real"> { let arguments = (ins AnyFloat:$x); let results = (outs AnyType:$r); }
def Direct : Pat<(Step (Step $p, I16:$i), I32:$j), (Step $p, (Plus $i, $j))>;
def Across : Pat<(Step $p, (Plus I16:$i, $j)), (Step $p, (Real (Plus (Plus $j, $j), $j), (returnType $i)))>;
def Fits : Pat<(Step 1DTensorOf<[F32]>:$p, UnrankedTensorOf<[F32]>:$q), (Plus $p, $q)>;

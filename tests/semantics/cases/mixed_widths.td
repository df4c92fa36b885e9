// expect: accept
// why: A rule that leaves the program invalid fails the run, and is named.
include "base.inc"
def StepOp : DOp<"step", (ins AnyType:$from, AnyInteger:$by)>;
def PlusOp : DOp<"plus", (ins AnyType:$x, AnyType:$y), (outs AnyType:$r), [SameOperandsAndResultType]>;
def MergeSteps : Pat<(StepOp (StepOp $p, $i), $j), (StepOp $p, (PlusOp $i, $j))>;
def DropCopy : Pat<(AOp $x), (replaceWithValue $x)>;

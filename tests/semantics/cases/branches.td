// expect: accept
// why: A new branch has the successors of the root, and a block keeps a terminator.
include "base.inc"
def BranchOp : DOp<"branch", (ins AnyType:$c), (outs), [Terminator]> { let successors = (successor AnySuccessor:$t, AnySuccessor:$e); }
def StopOp : DOp<"stop", (ins AnyType:$x), (outs), [Terminator]>;
def LogOp : DOp<"log", (ins AnyType:$x), (outs)>;
def SkipExtension : Pat<(BranchOp (AOp $c)), (BranchOp $c)>;
def LoseTerminator : Pat<(StopOp (BOp $x)), (LogOp $x)>;
def EarlyTerminator : Pat<(LogOp (COp $x)), (StopOp $x)>;
def JumpOp : DOp<"jump", (ins), (outs), [Terminator]> { let successors = (successor AnySuccessor:$to); }
def Negated : Pat<(BranchOp (BOp $c)), (BranchOp $c, (successor 1, 0))>;
def Never : Pat<(BranchOp (COp $_)), (JumpOp (successor 1))>;

// expect: error 6
// why: A new branch can only have successors of the root.
include "kit.inc"
def Branch : Op<Kit, "branch", [Terminator]> { let successors = (successor AnySuccessor:$t, AnySuccessor:$e); }
def Jump : Op<Kit, "jump", [Terminator]> { let successors = (successor AnySuccessor:$to); }
def Which : Pat<(Branch), (Jump)>;
def Third : Pat<(Branch), (Jump (successor 2))>;
def Both : Pat<(Branch), (Jump (successor 0, 1))>;

// expect: report 4
// why: The first two would become helpers only because they are mistyped. The others are correct C++ that drr does not read.
include "kit.inc"
def : Pat<(Flip $x), (Spin $x), [(Constraint<CPred<"$0.hasOneUse( &&">> $x)]>;
def : Pat<(Spin $x), (Fold $x), [(Constraint<CPred<"$0.hasOneUes()">> $x)]>;
def : Pat<(Fold $x), (replaceWithValue $x), [(Constraint<CPred<"[&] { int n = 0; while (n < 3) ++n; return n; }()">>)]>;
def : Pat<(Mix $x, $y), (replaceWithValue $x), [(Constraint<CPred<"$0.isUsedOutsideOfBlock(nullptr)">> $x)]>;

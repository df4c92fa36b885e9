// expect: error 4
// why: A name is no pattern.
include "kit.inc"
def : Pat<(Flip (Flip $x)), $x>;

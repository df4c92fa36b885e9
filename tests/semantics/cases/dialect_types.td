// expect: accept
// why: The types of a dialect are equal whatever their spacing and aliases, and may hold dense elements.
include "base.inc"
def : Pat<(AOp $x), (BOp $x)>;

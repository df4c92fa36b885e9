// This set has the name of a module that drr generates for itself.

include "include/kit.td"

def TimesOne : Pat<(Arith_MulIOp $x, $y, $_), (replaceWithValue $x),
                   [(Constraint<CPred<"ConstantOf($0) && *ConstantOf($0) == 1">> $y)]>;

// No declaration says what `Depth` gives; its uses do.
def DeeperFirst : Pat<(Arith_XOrIOp $x, $y), (Arith_XOrIOp $y, $x),
                      [(Constraint<CPred<"Depth($0) < Depth($1) && Depth($1)">> $x, $y)]>;

def Repad : Pat<(Kit_PadOp (Kit_PadOp $x, $inner), $outer),
                (Kit_PadOp $x, (NativeCodeCall<"EitherPadding($0, $1)"> $inner, $outer))>;

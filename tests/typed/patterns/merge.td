include "include/kit.td"

def CommonFlags : NativeCodeCall<"CommonFlags($0, $1)">;

// The constants meet, so that they can fold.
def SubOfAdd : Pat<(Arith_SubIOp (Arith_AddIOp $x, $y, $inner), $z, $outer),
                   (Arith_AddIOp $x, (Arith_SubIOp $y, $z, (CommonFlags $inner, $outer)), (CommonFlags $inner, $outer)),
                   [(Constraint<CPred<"succeeded(ConstantOf($0)) && succeeded(ConstantOf($1))">> $y, $z)]>;

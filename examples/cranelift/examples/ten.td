// The ten rules that compare.rs also has in a `match`.
include "../patterns/ops.td"

def AddZero : Pat<(Iadd $x, (Iconst 0)), (replaceWithValue $x)>;
def SubSelf : Pat<(Isub $x, $x), (Iconst 0)>;
def SubNegated : Pat<(Isub $x, (Ineg $y)), (Iadd $x, $y)>;
def InegTwice : Pat<(Ineg (Ineg $x)), (replaceWithValue $x)>;
def MulOne : Pat<(Imul $x, (Iconst 1)), (replaceWithValue $x), [], [], (addBenefit 1)>;
def MulPowerOfTwo : Pat<(Imul $x, (Iconst IsPowerOfTwo:$c)), (Ishl $x, (Iconst (Log2 $c)))>;
def AndOnes : Pat<(Band $x, (Iconst -1)), (replaceWithValue $x)>;
def BorSelf : Pat<(Bor $x, $x), (replaceWithValue $x)>;
def XorOnes : Pat<(Bxor $x, (Iconst -1)), (Bnot $x)>;
def XorSelf : Pat<(Bxor $x, $x), (Iconst 0)>;

// Rules that look right, to show that the interpreter's meanings can tell.
include "../patterns/ops.td"

def SdivAsShift : Pat<(Sdiv $x, (Iconst IsPowerOfTwo:$c)), (Sshr $x, (Iconst (Log2 $c)))>;
def LostTrap : Pat<(Udiv $x, $x), (Iconst 1)>;
def LostOverflowTrap : Pat<(Sdiv $x, (Iconst -1)), (Ineg $x)>;
def AmountsWrap : Pat<(Ishl (Ishl $x, (Iconst $a)), (Iconst $b)), (Ishl $x, (Iconst (ConstAdd $a, $b)))>;
def SignedOrderOfUextends : Pat<(Icmp $cc, (Uextend $x), (Uextend $y)), (Icmp $cc, $x, $y),
                                [(ConstEq (WidthOf $x), (WidthOf $y))]>;
def TwoWidths : Pat<(Band (Uextend $x), (Uextend $y)), (Uextend (Band $x, $y))>;
def HighBitsOfTest : Pat<(Select (Ireduce $test), $x, $y), (Select $test, $x, $y)>;
def SameSuccessors : Pat<(Brif (Icmp Eq, $x, (Iconst 0)), $t, $e), (Brif $x, $t, $e)>;
def ArgumentsStay : Pat<(Brif (Icmp Ule, $x, (Iconst 0)), $t, $e), (Brif $x, $t, $e, (successor 1, 0))>;
def WrongWay : Pat<(Brif (Iconst 0), $t, $_), (Jump $t, (successor 0))>;

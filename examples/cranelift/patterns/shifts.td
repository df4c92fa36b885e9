// Shifts and rotations.

// The number of places by which the constant `$1` shifts the value `$0`.
def Places : RustCall<"$1.as_i64()?.rem_euclid($_ir.value_type($0).bit_width()?.into())">;

def MulPowerOfTwo : Pat<(Imul $x, (Iconst IsPowerOfTwo:$c)), (Ishl $x, (Iconst (Log2 $c)))>;
def UdivPowerOfTwo : Pat<(Udiv $x, (Iconst IsPowerOfTwo:$c)), (Ushr $x, (Iconst (Log2 $c)))>;
def UremPowerOfTwo : Pat<(Urem $x, (Iconst IsPowerOfTwo:$c)), (Band $x, (Iconst (ConstSub $c, 1)))>;
def MulShiftedOne : Pat<(Imul (either $x, (Ishl (Iconst 1), $n))), (Ishl $x, $n)>;
def UdivShiftedOne : Pat<(Udiv $x, (Ishl (Iconst 1), $n)), (Ushr $x, $n)>;

foreach op = [Ishl, Ushr, Sshr, Rotl, Rotr] in {
  def op#ByZero : Pat<(op $x, (Iconst $n)), (replaceWithValue $x), [(ConstEq (Places $x, $n), 0)]>;
  def op#OfZero : Pat<(op (Iconst 0), $_), (Iconst 0)>;
  // Only the low bits of an amount count.
  def op#ByMasked : Pat<(op $x, (Band $n, (Iconst $mask))), (op $x, $n),
                        [(ConstEq (Places $x, $mask), (ConstSub (WidthOf $x), 1))]>;
  foreach resize = [Uextend, Sextend, Ireduce] in
    def op#By#resize : Pat<(op $x, (resize $n)), (op $x, $n)>;
}
foreach op = [Sshr, Rotl, Rotr] in
  def op#OfOnes : Pat<(op (Iconst -1), $_), (Iconst -1)>;

class FoldShift<Op op, RustCall shift> : Pat<(op (Iconst:$x $a), (Iconst $n)), (Iconst (shift $a, (Places $x, $n)))>;
def FoldIshl : FoldShift<Ishl, ConstShl>;
def FoldUshr : FoldShift<Ushr, ConstLshr>;
def FoldSshr : FoldShift<Sshr, ConstAshr>;

defvar Total = (ConstAdd (Places $x, $a), (Places $x, $b));
foreach op = [Ishl, Ushr, Sshr] in
  def op#Chain : Pat<(op (op $x, (Iconst $a)), (Iconst $b)), (op $x, (Iconst Total)), [(ConstUlt Total, (WidthOf $x))]>;
foreach op = [Ishl, Ushr] in
  def op#AllOut : Pat<(op (op $x, (Iconst $a)), (Iconst $b)), (Iconst 0), [(ConstUle (WidthOf $x), Total)]>;
def SshrAllOut : Pat<(Sshr (Sshr $x, (Iconst $a)), (Iconst $b)), (Sshr $x, (Iconst (ConstSub (WidthOf $x), 1))),
                     [(ConstUle (WidthOf $x), Total)]>;
foreach op = [Rotl, Rotr] in
  def op#Chain : Pat<(op (op $x, (Iconst $a)), (Iconst $b)), (op $x, (Iconst Total))>;

def RotlBack : Pat<(Rotl (Rotr $x, $n), $n), (replaceWithValue $x)>;
def RotrBack : Pat<(Rotr (Rotl $x, $n), $n), (replaceWithValue $x)>;
def ShiftsToRotate : Pat<(Bor (either (Ishl $x, (Iconst:$n $a)), (Ushr $x, (Iconst $b)))), (Rotl $x, $n),
                         [(ConstEq Total, (WidthOf $x))]>;

// There and back by a constant is a mask, which the rules above then fold.
def ClearHighBits : Pat<(Ushr (Ishl $x, (Iconst:$n $a)), (Iconst $a)), (Band $x, (Ushr (Iconst -1), $n))>;
foreach op = [Ushr, Sshr] in
  def ClearLowBits#op : Pat<(Ishl (op $x, (Iconst:$n $a)), (Iconst $a)), (Band $x, (Ishl (Iconst -1), $n))>;
def SignBitOfSshr : Pat<(Ushr (Sshr $x, $_), (Iconst:$n $a)), (Ushr $x, $n),
                        [(ConstEq (Places $x, $a), (ConstSub (WidthOf $x), 1))]>;

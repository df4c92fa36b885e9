// Laws of arithmetic and of bits.

def AddZero : Pat<(Iadd $x, (Iconst 0)), (replaceWithValue $x)>;
def SubZero : Pat<(Isub $x, (Iconst 0)), (replaceWithValue $x)>;
def SubFromZero : Pat<(Isub (Iconst 0), $x), (Ineg $x)>;
def SubSelf : Pat<(Isub $x, $x), (Iconst 0)>;
def AddNegated : Pat<(Iadd (either $x, (Ineg $y))), (Isub $x, $y)>;
def SubNegated : Pat<(Isub $x, (Ineg $y)), (Iadd $x, $y)>;
def NegateDifference : Pat<(Ineg (Isub $x, $y)), (Isub $y, $x)>;
def AddBack : Pat<(Iadd (either (Isub $x, $y), $y)), (replaceWithValue $x)>;
def SubBack : Pat<(Isub (Iadd (either $x, $y)), $y), (replaceWithValue $x)>;
def SubDifference : Pat<(Isub $x, (Isub $x, $y)), (replaceWithValue $y)>;
def SubOwnSum : Pat<(Isub $x, (Iadd (either $x, $y))), (Ineg $y)>;

def MulZero : Pat<(Imul $_, (Iconst 0)), (Iconst 0)>;
def MulOne : Pat<(Imul $x, (Iconst 1)), (replaceWithValue $x), [], [], (addBenefit 1)>;
def MulMinusOne : Pat<(Imul $x, (Iconst -1)), (Ineg $x)>;
def MulNegations : Pat<(Imul (Ineg $x), (Ineg $y)), (Imul $x, $y)>;
foreach div = [Udiv, Sdiv] in
  def div#One : Pat<(div $x, (Iconst 1)), (replaceWithValue $x), [], [], (addBenefit 1)>;
foreach rem = [Urem, Srem] in
  def rem#One : Pat<(rem $_, (Iconst 1)), (Iconst 0), [], [], (addBenefit 1)>;

foreach op = [Ineg, Bnot, Bitrev, Bswap] in
  def op#Twice : Pat<(op (op $x)), (replaceWithValue $x)>;
def AbsTwice : Pat<(Iabs (Iabs:$magnitude $_)), (replaceWithValue $magnitude)>;
def AbsOfNegation : Pat<(Iabs (Ineg $x)), (Iabs $x)>;
def CountReversed : Pat<(Popcnt (Bitrev $x)), (Popcnt $x)>;
def CountSwapped : Pat<(Popcnt (Bswap $x)), (Popcnt $x)>;

foreach op = [Band, Bor, Smin, Smax, Umin, Umax] in {
  def op#Self : Pat<(op $x, $x), (replaceWithValue $x)>;
  def op#Again : Pat<(op (either (op:$once (either $x, $_)), $x)), (replaceWithValue $once)>;
}
def AndZero : Pat<(Band $_, (Iconst 0)), (Iconst 0)>;
def AndOnes : Pat<(Band $x, (Iconst -1)), (replaceWithValue $x)>;
def OrZero : Pat<(Bor $x, (Iconst 0)), (replaceWithValue $x)>;
def OrOnes : Pat<(Bor $_, (Iconst -1)), (Iconst -1)>;
def XorZero : Pat<(Bxor $x, (Iconst 0)), (replaceWithValue $x)>;
def XorOnes : Pat<(Bxor $x, (Iconst -1)), (Bnot $x)>;
def XorSelf : Pat<(Bxor $x, $x), (Iconst 0)>;
def XorBack : Pat<(Bxor (either (Bxor (either $x, $y)), $y)), (replaceWithValue $x)>;
def XorComplements : Pat<(Bxor (Bnot $x), (Bnot $y)), (Bxor $x, $y)>;
def AndComplement : Pat<(Band (either $x, (Bnot $x))), (Iconst 0)>;
foreach op = [Bor, Bxor, Iadd] in
  def op#Complement : Pat<(op (either $x, (Bnot $x))), (Iconst -1)>;
def AndComplements : Pat<(Band (Bnot $x), (Bnot $y)), (Bnot (Bor $x, $y))>;
def OrComplements : Pat<(Bor (Bnot $x), (Bnot $y)), (Bnot (Band $x, $y))>;

class Absorb<Op outer, Op inner> : Pat<(outer (either $x, (inner (either $x, $_)))), (replaceWithValue $x)>;
def AndAbsorbs : Absorb<Band, Bor>;
def OrAbsorbs : Absorb<Bor, Band>;
def SminAbsorbs : Absorb<Smin, Smax>;
def SmaxAbsorbs : Absorb<Smax, Smin>;
def UminAbsorbs : Absorb<Umin, Umax>;
def UmaxAbsorbs : Absorb<Umax, Umin>;

def ComplementPlusOne : Pat<(Iadd (Bnot $x), (Iconst 1)), (Ineg $x)>;
def ComplementOfPredecessor : Pat<(Bnot (Iadd $x, (Iconst -1))), (Ineg $x)>;
def SubFromOnes : Pat<(Isub (Iconst -1), $x), (Bnot $x)>;
def AddAndToOr : Pat<(Iadd (either (Band $x, $y), (Bor (either $x, $y)))), (Iadd $x, $y)>;
def SubAndFromOr : Pat<(Isub (Bor $x, $y), (Band (either $x, $y))), (Bxor $x, $y)>;

def UminZero : Pat<(Umin $_, (Iconst 0)), (Iconst 0)>;
def UmaxZero : Pat<(Umax $x, (Iconst 0)), (replaceWithValue $x)>;
def SminGreatest : Pat<(Smin $x, (Iconst IsSignedMax)), (replaceWithValue $x)>;
def SmaxLeast : Pat<(Smax $x, (Iconst IsSignedMin)), (replaceWithValue $x)>;

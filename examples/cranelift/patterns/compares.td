// Comparisons, which give 0 or 1.

// For each condition: its opposite, itself with the operands swapped, and whether it holds for equal ones.
multiclass Compare<I32EnumAttrCase cc, I32EnumAttrCase opposite, I32EnumAttrCase swapped, int ifEqual> {
  def Self : Pat<(Icmp cc, $x, $x), (Iconst ifEqual)>;
  def IsFalse : Pat<(Icmp Eq, (Icmp cc, $x, $y), (Iconst 0)), (Icmp opposite, $x, $y)>;
  def Flipped : Pat<(Bxor (Icmp cc, $x, $y), (Iconst 1)), (Icmp opposite, $x, $y)>;
  // Two constants are folded first, so this does not swap for ever.
  def ConstantFirst : Pat<(Icmp cc, (Iconst:$c $_), $x), (Icmp swapped, $x, $c)>;
}
defm Eq : Compare<Eq, Ne, Eq, 1>;
defm Ne : Compare<Ne, Eq, Ne, 0>;
defm Slt : Compare<Slt, Sge, Sgt, 0>;
defm Sge : Compare<Sge, Slt, Sle, 1>;
defm Sgt : Compare<Sgt, Sle, Slt, 0>;
defm Sle : Compare<Sle, Sgt, Sge, 1>;
defm Ult : Compare<Ult, Uge, Ugt, 0>;
defm Uge : Compare<Uge, Ult, Ule, 1>;
defm Ugt : Compare<Ugt, Ule, Ult, 0>;
defm Ule : Compare<Ule, Ugt, Uge, 1>;

def FoldIcmp : Pat<(Icmp $cc, (Iconst $a), (Iconst $b)), (Iconst (RustCall<[{
  use dialect::clif::Condition::{self, *};
  let (a, b) = ($a.as_int()?, $b.as_int()?);
  match Condition::from_attr($cc)? {
    Eq => a == b,
    Ne => a != b,
    Slt => a.slt(&b),
    Sge => b.sle(&a),
    Sgt => b.slt(&a),
    Sle => a.sle(&b),
    Ult => a.ult(&b),
    Uge => b.ule(&a),
    Ugt => b.ult(&a),
    Ule => a.ule(&b),
  }
}]>))>;

def IsTrue : Pat<(Icmp Ne, (Icmp:$test $_, $_, $_), (Iconst 0)), (replaceWithValue $test)>;
def IsOne : Pat<(Icmp Eq, (Icmp:$test $_, $_, $_), (Iconst 1)), (replaceWithValue $test)>;
def LowBitOfTest : Pat<(Band (Icmp:$test $_, $_, $_), (Iconst 1)), (replaceWithValue $test)>;

def BelowZero : Pat<(Icmp Ult, $_, (Iconst 0)), (Iconst 0)>;
def AtLeastZero : Pat<(Icmp Uge, $_, (Iconst 0)), (Iconst 1)>;
def AboveOnes : Pat<(Icmp Ugt, $_, (Iconst -1)), (Iconst 0)>;
def AtMostOnes : Pat<(Icmp Ule, $_, (Iconst -1)), (Iconst 1)>;
def BelowLeast : Pat<(Icmp Slt, $_, (Iconst IsSignedMin)), (Iconst 0)>;
def AtLeastLeast : Pat<(Icmp Sge, $_, (Iconst IsSignedMin)), (Iconst 1)>;
def AboveGreatest : Pat<(Icmp Sgt, $_, (Iconst IsSignedMax)), (Iconst 0)>;
def AtMostGreatest : Pat<(Icmp Sle, $_, (Iconst IsSignedMax)), (Iconst 1)>;

def AboveZero : Pat<(Icmp Ugt, $x, (Iconst 0)), (Icmp Ne, $x, (Iconst 0))>;
def AtMostZero : Pat<(Icmp Ule, $x, (Iconst 0)), (Icmp Eq, $x, (Iconst 0))>;
def BelowOne : Pat<(Icmp Ult, $x, (Iconst 1)), (Icmp Eq, $x, (Iconst 0))>;
def AtLeastOne : Pat<(Icmp Uge, $x, (Iconst 1)), (Icmp Ne, $x, (Iconst 0))>;

foreach cc = [Eq, Ne] in {
  foreach op = [Isub, Bxor] in
    def cc#op#Zero : Pat<(Icmp cc, (op $x, $y), (Iconst 0)), (Icmp cc, $x, $y)>;
  def cc#Offset : Pat<(Icmp cc, (Iadd $x, (Iconst $a)), (Iconst $b)), (Icmp cc, $x, (Iconst (ConstSub $b, $a)))>;
  def cc#Toggled : Pat<(Icmp cc, (Bxor $x, (Iconst $a)), (Iconst $b)), (Icmp cc, $x, (Iconst (ConstXor $a, $b)))>;
  def cc#Negations : Pat<(Icmp cc, (Ineg $x), (Ineg $y)), (Icmp cc, $x, $y)>;
}
def CompareComplements : Pat<(Icmp $cc, (Bnot $x), (Bnot $y)), (Icmp $cc, $y, $x)>;

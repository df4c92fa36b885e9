// Choices between two values. Any test but zero picks the first.

def SelectSame : Pat<(Select $_, $x, $x), (replaceWithValue $x)>;
def SelectTrue : Pat<(Select (Iconst IsNonZero), $x, $_), (replaceWithValue $x)>;
def SelectFalse : Pat<(Select (Iconst 0), $_, $y), (replaceWithValue $y)>;
def SelectIfNonZero : Pat<(Select (Icmp Ne, $test, (Iconst 0)), $x, $y), (Select $test, $x, $y)>;
def SelectIfZero : Pat<(Select (Icmp Eq, $test, (Iconst 0)), $x, $y), (Select $test, $y, $x)>;
foreach op = [Uextend, Sextend, Bmask, Ineg] in
  def SelectOn#op : Pat<(Select (op $test), $x, $y), (Select $test, $x, $y)>;

def SelectInFirst : Pat<(Select $test, (Select $test, $x, $_), $y), (Select $test, $x, $y)>;
def SelectInSecond : Pat<(Select $test, $x, (Select $test, $_, $y)), (Select $test, $x, $y)>;
def SelectEqual : Pat<(Select (Icmp Eq, (either $x, $y)), $x, $y), (replaceWithValue $y)>;
def SelectUnequal : Pat<(Select (Icmp Ne, (either $x, $y)), $x, $y), (replaceWithValue $x)>;
def SelectSelfOrZero : Pat<(Select $x, $x, (Iconst 0)), (replaceWithValue $x)>;

def SelectMask : Pat<(Select $test, (Iconst -1), (Iconst 0)), (Bmask $test)>;
def SelectTest : Pat<(Select:$r (Icmp:$test $_, $_, $_), (Iconst 1), (Iconst 0)), (replaceWithValue $test), [(I8 $r)]>;
def SelectWideTest : Pat<(Select:$r (Icmp:$test $_, $_, $_), (Iconst 1), (Iconst 0)), (Uextend $test),
                         [(ConstUlt 8, (WidthOf $r))]>;
def SelectAbs : Pat<(Select (Icmp Slt, $x, (Iconst 0)), (Ineg $x), $x), (Iabs $x)>;

multiclass Extremes<list<I32EnumAttrCase> conditions, Op ifInOrder, Op ifSwapped> {
  foreach cc = conditions in {
    def cc#InOrder : Pat<(Select (Icmp cc, $x, $y), $x, $y), (ifInOrder $x, $y)>;
    def cc#Swapped : Pat<(Select (Icmp cc, $x, $y), $y, $x), (ifSwapped $x, $y)>;
  }
}
defm Select : Extremes<[Slt, Sle], Smin, Smax>;
defm Select : Extremes<[Sgt, Sge], Smax, Smin>;
defm Select : Extremes<[Ult, Ule], Umin, Umax>;
defm Select : Extremes<[Ugt, Uge], Umax, Umin>;

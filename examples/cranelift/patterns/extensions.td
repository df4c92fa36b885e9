// Changes of width.

def FoldUextend : Pat<(Uextend:$r (Iconst $a)), (Iconst (ConstZext $a, $r))>;
def FoldSextend : Pat<(Sextend:$r (Iconst $a)), (Iconst (ConstSext $a, $r))>;
def FoldIreduce : Pat<(Ireduce:$r (Iconst $a)), (Iconst (ConstZext $a, $r))>;
def MaskOfZero : Pat<(Bmask (Iconst 0)), (Iconst 0)>;
def MaskOfNonZero : Pat<(Bmask (Iconst IsNonZero)), (Iconst -1)>;

foreach op = [Uextend, Sextend, Ireduce, Bmask] in
  def op#Twice : Pat<(op (op $x)), (op $x)>;
def SextendOfUextend : Pat<(Sextend (Uextend $x)), (Uextend $x)>;
foreach op = [Sextend, Ireduce] in
  def op#OfMask : Pat<(op (Bmask $x)), (Bmask $x)>;
def AbsOfUextend : Pat<(Iabs (Uextend:$wide $_)), (replaceWithValue $wide)>;

foreach extend = [Uextend, Sextend] in {
  def Undo#extend : Pat<(Ireduce:$r (extend $x)), (replaceWithValue $x), [(ConstEq (WidthOf $r), (WidthOf $x))]>;
  def Shorten#extend : Pat<(Ireduce:$r (extend $x)), (extend $x), [(ConstUlt (WidthOf $x), (WidthOf $r))]>;
  def Skip#extend : Pat<(Ireduce:$r (extend $x)), (Ireduce $x), [(ConstUlt (WidthOf $r), (WidthOf $x))]>;
  def MaskOf#extend : Pat<(Bmask (extend $x)), (Bmask $x)>;
  foreach op = [Band, Bor, Bxor] in
    def op#Of#extend : Pat<(op (extend $x), (extend $y)), (extend (op $x, $y)), [(ConstEq (WidthOf $x), (WidthOf $y))]>;
  foreach cc = [Eq, Ne] in
    def cc#extend#Zero : Pat<(Icmp cc, (extend $x), (Iconst 0)), (Icmp cc, $x, (Iconst 0))>;
}

// Extending by the sign keeps both the signed and the unsigned order.
def CompareSextends : Pat<(Icmp $cc, (Sextend $x), (Sextend $y)), (Icmp $cc, $x, $y),
                          [(ConstEq (WidthOf $x), (WidthOf $y))]>;
foreach cc = [Eq, Ne, Ult, Uge, Ugt, Ule] in
  def cc#Uextends : Pat<(Icmp cc, (Uextend $x), (Uextend $y)), (Icmp cc, $x, $y), [(ConstEq (WidthOf $x), (WidthOf $y))]>;
def UextendIsNotNegative : Pat<(Icmp Slt, (Uextend $_), (Iconst 0)), (Iconst 0)>;

def MaskKeepsUextend : Pat<(Band (Uextend:$wide $x), (Iconst $mask)), (replaceWithValue $wide),
                           [(ConstEq (ConstZext $mask, $x), -1)]>;
def ShiftOutUextend : Pat<(Ushr (Uextend:$wide $x), (Iconst $n)), (Iconst 0),
                          [(ConstUle (WidthOf $x), (Places $wide, $n))]>;

// expect: error 7
// why: Every rule has a mistake of its own, and one run reports them all.
include "kit.inc"
def Note : NativeCodeCallVoid<"note($0)">;
def IsSame : Constraint<CPred<"$0 == $1">>;

def : Pat<(Mix $first, $second), (Blend $frist, $secnod)>;
def : Pat<(Mix $x, $y), (Scale $x, $y)>;
def : Pat<(Flip $x), (Scale $x, (Flip $x))>;
def : Pat<(Flip $x), (Mix $x, ConstBoolAttrTrue)>;
def : Pat<(Flip I32Attr:$x), (Spin $x)>;
def : Pat<(Scale $x, $x), (Spin $x)>;
def : Pat<(Flip (Log $x)), (Spin $x)>;
def : Pat<(Flip $x), (Spin (Log $x))>;
def : Pat<(Flip $x), (Spin (Note $x))>;
def : Pat<(Flip $x), (Note $x)>;
def : Pat<(Pack (Flip $x)), (Spin $x)>;
def : Pat<(Flip (variadic $x)), (Spin $x)>;
def : Pat<(Flip $x), (Spin (variadic $x))>;
def : Pat<(Flip $x), (Spin $x), [(IsSame $x)]>;
def : Pat<(Mix $x, $y), (Spin $x), [(I32 $x, $y)]>;
def : Pat<(Flip $x), (Spin $x), [(Spin $x)]>;
def : Pat<(Scale $x, $n), (replaceWithValue $n)>;
def : Pat<(Mix $x, $y), (replaceWithValue $x, $y)>;
def : Pat<(Flip:$old $x), (replaceWithValue $old)>;
def : Pat<(Flip $_), (Spin $_)>;
def : Pat<(Flip $x, (location $x)), (Spin $x)>;
def : Pat<(Scale $x, $n), (Spin $x, (location $n))>;
def : Pat<(Flip $x), (Spin (Fold $x, (returnType $nothing)))>;
def : Pattern<(Flip $x), [(Spin $later), (Flip:$later $x), (Fold $x)]>;
def : Pattern<(Flip $x), [(Flip:$twice $x), (Spin:$twice $x)]>;
def : Pattern<(Flip $x), []>;
def : Pat<(Flip $x), (Spin $x), [], [], (addBenefit "high")>;
def : Pat<(Flip $x), (Scale $x, I32Attr:$x)>;
def : Pat<(Note $x), (Spin $x)>;
def : Pat<(I32 $x), (Spin $x)>;
def : Pat<(Flip Spin:$x), (Spin $x)>;
def : Pat<(Mix (either (either $x, $y), $z)), (Spin $x)>;
def : Pat<(Mix (Flip:$a $x), (Split:$b__2 $y)), (Spin $x, $y)>;
def : Pat<(Flip $x), (Spin $x), [], [(Note $missing)]>;
def : Pat<(Pack $all), (replaceWithValue $all__0)>;
def : Pat<(Flip $x), (Scale $x, (NativeCodeCall<"$0.getType()"> $x))>;

class Undo<Op op> : Pat<(op (op $x)), (replaceWithValue $y)>;
def UndoFlip : Undo<Flip>;
multiclass Both<Op op> {
  def Left : Pat<(Mix (op $x), $y), (Spin $x)>;
}
defm Scaled : Both<Scale>;
foreach op = [Spin, Mix] in
  def : Pat<(Fold $x), (op $x)>;

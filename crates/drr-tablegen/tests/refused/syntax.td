class Weighted<int n = 0> { int weight = n; }
let weight = 3 in {
  def Heavy = Weighted;
  def Fine : Weighted;
}
def NoSemicolon : Weighted<1>
def Unclosed : Weighted<!add(1, 2>;
def OpenAngle : Weighted<1,
def Body : Weighted { let weight = 1 int other; }
def Text { string s = "no end; }
def Extra {};
deff Misspelt;
def Dag { dag d = (Fine 1:x); }
def Dots { int n = 0...9; }
def Escape { string s = "a\qb"; }
foreach i = [1, 2 in { def R#i : Weighted<i>; }
def int;
def UsesBroken { Weighted w = Heavy; Weighted v = Unknown; }
let weight = 1 in {
def Last : Weighted<

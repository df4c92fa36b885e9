class Item<int n> { int number = n; string name = NAME; }
class Tag { bit tagged = true; }
class Box<int n> { int value = n; }

foreach i = 0...2 in def R#i : Item<i>;
foreach i = {10, 12-11} in foreach s = ["a", "b"] in def : Item<Box<i>.value>;
foreach i = !range(3) in
  if !eq(i, 0) then def Zero; else if !eq(i, 1) then { defvar n = !add(i, 5); def One : Item<n>; } else def Two;

multiclass Pair<int n, int m = !add(n, 1)> {
  def _first : Item<n>;
  def second_#NAME : Item<m>;
  assert !lt(n, m), "ascending";
}
multiclass Many<list<int> l> : Pair<0> {
  foreach i = l in defm _#i : Pair<i>;
  if !empty(l) then def _empty : Item<0>;
  let number = 9 in def : Item<1>;
}
multiclass Alias : Pair<m = 8, n = 4>;
defset list<Item> Items = {
  defm A : Many<[3, 4]>, Tag;
  let number = -1 in defm B : Many<[]>;
}
defm : Alias;
defm "" : Alias;
if !exists<Item>("Missing") then def Never;
def Summary { list<Item> items = Items; list<Item> sorted = !instances<Item>("^R"); }

class Kind;
def Plain;
class Rule<dag source, list<Kind> kinds = [], list<dag> extra = [], dag benefit = (Plain)>;
def WrongSlot : Rule<(Plain), [], (Plain 2)>;
def WrongElement : Rule<(Plain), [Plain]>;
def Fields {
  bits<2> narrow = 4;
  int operand = !add(1, "two");
  int count = !sub(1);
  int zero = !div(1, 0);
  int index = [1, 2][2];
  int branches = !if(1, 1, "one");
  int unset;
  int uses_unset = !add(unset, 1);
  int huge = 99999999999999999999;
}
class Positive<int n> { assert !gt(n, 0), n # " is not positive"; }
multiclass Around<int n> { foreach d = [0, 1] in def _#d : Positive<!sub(n, d)>; }
defm Low : Around<1>;
foreach i = 0...9 in def Same#i : Positive<0>;
dump "still running";

class Later;
class Base<int n = 1, int twice = !mul(n, 2)> {
  int own = twice;
  int late = !add(own, 1);
  string name = NAME;
  defvar local = !add(n, 100);
  int uses_local = local;
  assert !gt(n, 0), "n is " # n;
}
class Left : Base<2>;
class Right : Base<twice = 7>;
class Later { Later next = ?; }

def Diamond : Left, Right;
def Overridden : Base { let own = 40; }
def Itself : Later { let next = Itself; }
def : Base<3>;
let own = 5 in {
  let late = 6 in def Inner : Base;
  class Preset : Base;
}
def FromPreset : Preset;

class Box<int n> { int value = n; }
class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
def Uses {
  list<Box> shared = [Box<1>, Box<1>, Box<n = 1>, Box<2>];
  int factorial = Factorial<5>.value;
  list<int> tests = [!isa<Left>(Diamond), !isa<Left>(Inner), !isa<string>(1), !exists<Base>("Inner"), !exists<Base>("No")];
  Base found = !cast<Base>("Over" # "ridden");
  list<Base> all = !instances<Base>("^[A-Z]");
}

// The instance in the first field gets no number while `unused` is unknown.
class Head<list<int> l, int n> { list<Box> boxes = [Box<!head(l)>, Box<n>]; }
class Partial<int unused> : Head<[8, unused], 9>;

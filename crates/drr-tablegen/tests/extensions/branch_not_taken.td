class Ratio<int a, int b> {
  bit defined = !ne(b, 0);
  int value = !if(defined, !div(a, b), 0);
}
def Undefined : Ratio<1, 0>;

class Box<int n> { int value = n; }
class Head<list<int> l> { Box box = Box<!head(l)>; }
class Partial<int unused> : Head<[8, unused]>;
def Whole : Partial<1>;

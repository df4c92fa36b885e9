// An instance may keep values that never resolve, and they are printed as expressions.
class Open {
  int n;
  string s;
  list<int> l;
  int sum = !add(n, 1, 2);
  string pasted = "a" # s # "b" # "c";
  list<int> numbers = [!find(s, "a"), !cond(n: 1, true: 2), !foldl(0, l, a, b, a), l[0], !if(n, 1, 2)];
  list<list<int>> lists = [!range(n), !range(l), l[0...1], l[0...n], !foreach(x, l, x), !listconcat(l, [1], [2])];
  string part = !substr(s, 1);
}
def Holder { Open open = Open<>; }

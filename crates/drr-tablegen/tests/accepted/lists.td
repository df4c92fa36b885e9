deftype Numbers = list<int>;
class Lists<Numbers l, int i> {
  Numbers joined = !listconcat(l, [], [9]) # [10,];
  Numbers ends = [!head(l), !size(l), !empty(l), l[i]] # !tail(l);
  list<Numbers> slices = [l[0...1], l[2-0], l[i,], l[[1, 1], 0], l[0...i]];
  list<Numbers> ranges = [!range(3), !range(l), !range(2, 4), !range(9, 0, -4), !range(3, 3), !range(0, 3, -1)];
  Numbers others = !listremove(l, [5]) # !listsplat(i, 2) # !listflatten([l, [i]]) # !listflatten(l);
  Numbers odd = !filter(x, l, !and(x, 1));
  list<Numbers> table = !foreach(x, l, !foreach(y, !range(i), !mul(x, y)));
  int sum = !foldl(0, l, total, x, !add(total, x));
  string size = !cond(!lt(i, 1): "none", !lt(i, 3): "few", true: "many");
  list<bit> flags = [1, 0];
  list<int> known = [!initialized(?), !initialized(i), !if(i, 1, l[99])];
}
def Some : Lists<[4, 5, 7], 2>;

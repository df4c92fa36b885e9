class Kind;
def a : Kind;
def b;
class Dags<dag d> {
  dag joined = !con(d, (? 3), (a:$other "s":$t));
  dag built = !dag(b, [1, 2], ["x", ?]);
  dag unnamed = !dag(b, [1], ?);
  dag names = !dag(b, ?, ["x"]);
  dag mapped = !foreach(x, (a b, (b a:$n)), !subst(a, b, x));
  list<dag> changed = [!setdagop(d, b), !setdagopname(d, "q"), !setdagarg(d, "p", 5), !setdagname(d, 0, "r")];
  Kind operator = !getdagop<Kind>(d);
  list<string> labels = [!getdagopname(d), !getdagname(d, 1), !getdagname(d, 0)];
  list<int> arguments = [!getdagarg<int>(d, 0), !size(d), !empty((a))];
  string wrong_type = !getdagarg<string>(d, 0);
}
def Some : Dags<(a:$op 1, $p, (b ?:$q))>;
def CodeFirst { dag d = (a [{ not a slice }]); }

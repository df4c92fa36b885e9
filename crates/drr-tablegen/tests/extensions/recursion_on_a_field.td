class Countdown<int n> {
  int next = !sub(n, 1);
  int total = !if(!gt(next, 0), !add(n, Countdown<!sub(n, 1)>.total), n);
}
def Three : Countdown<3>;

class Fibonacci<int n> {
  bit small = !lt(n, 2);
  int value = !cond(small: n, true: !add(Fibonacci<!sub(n, 1)>.value, Fibonacci<!sub(n, 2)>.value));
}
def Fifth : Fibonacci<5>;

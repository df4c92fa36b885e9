def Arithmetic {
  list<int> basic = [!add(1, 2, 3), !sub(1, 2), !mul(2, 3, 4), !div(-7, 2), !logtwo(1025)];
  list<int> bitwise = [!and(12, 10), !or(1, 2, 4), !xor(5, 1), !not(0), !not(7)];
  list<int> shifts = [!shl(1, 62), !sra(-16, 2), !srl(-1, 60)];
  list<int> literals = [0x1F, +3, -9223372036854775808, 0xFFFFFFFFFFFFFFFF];
  list<bit> order = [!lt(1, 2), !le("b", "a"), !gt(0b10, 1), !ge(true, 1), !eq("a", "a"), !ne(1, 1)];
}

class Encoding<bits<4> code4, int n> {
  bits<3> register;
  bits<10> word;
  let word{9-6} = code4;
  let word{5...3} = register;
  let word{0, 1} = n;
  bits<2> reversed = code4{0-1};
  bits<6> joined = {code4, 1, ?};
  int number = code4;
  bit top = code4{3};
  field int later = number;
}
def Open : Encoding<9, 2>;
def Closed : Encoding<0b0110, 1> { let register = 5; }
let word<2> = 1 in def Patched : Encoding<-1, 0>;
def 8bit { bits<4> low = 0xA5{3-0}; }

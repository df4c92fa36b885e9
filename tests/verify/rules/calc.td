// A dialect that gets its meanings from rules.
#ifndef CALC_TD
#define CALC_TD

include "numbers.td"

def Calc : Dialect { let name = "calc"; }

class CalcOp<string mnemonic, dag inputs, Type type, list<Trait> traits> : Op<Calc, mnemonic, traits> {
  let arguments = inputs;
  let results = (outs type:$result);
}
defvar Word = AnySignlessInteger;
class WordOp<string mnemonic, dag inputs = (ins Word:$lhs, Word:$rhs), list<Trait> traits = [Pure]>
    : CalcOp<mnemonic, inputs, Word, traits # [SameOperandsAndResultType]>;

// As in Cranelift, the immediate has 64 bits whatever the type.
def Const : CalcOp<"const", (ins I64Attr:$value), AnyTypeOf<[I8, I16, I32, I64]>, [Pure, ConstantLike]>;
def Add : WordOp<"add">;
def Mul : WordOp<"mul">;
def Shl : WordOp<"shl">;
def Div : WordOp<"div", (ins Word:$lhs, Word:$rhs), []>;
def Step : WordOp<"step", (ins Word:$input, UnitAttr:$down)>;
def Hash : WordOp<"hash", (ins Word:$input)>;

def Narrowed : RustCall<"rt::Attr::integer($_ir.value_type($0), $1.as_i64()?)">;
def : Meaning<(Const:$result $value), (Arith_ConstantOp (Narrowed $result, $value))>;
def : Meaning<(Add $a, $b), (Arith_AddIOp $a, $b)>;
def : Meaning<(Mul $a, $b), (Arith_MulIOp $a, $b)>;
def : Meaning<(Step $a), (Add $a, (Arith_ConstantOp (Number<"1.0"> $a)))>;
def : Meaning<(Step $a, $_), (Add $a, (Arith_ConstantOp (Number<"-1.0"> $a)))>;
// The amount wraps.
def : Meaning<(Shl $a, $b), (Arith_ShLIOp $a, (Arith_RemUIOp $b, (Arith_ConstantOp (Width $b))))>;
// Dividing by zero traps.
def : Meaning<(Div $a, $b),
              (Arith_DivUIOp $a, (Drr_TrapIfOp (Arith_CmpIOp If<"eq">, $b, (Arith_ConstantOp (Number<"0.0"> $b))), $b))>;

defvar Ints = TensorOf<[I32]>;
class TensorOp<string mnemonic, Type type>
    : CalcOp<mnemonic, (ins type:$lhs, type:$rhs), type, [Pure, ResultsBroadcastableShape]>;
def TensorAdd : TensorOp<"tensor_add", Ints>;
def TensorSub : TensorOp<"tensor_sub", Ints>;
def : Meaning<(TensorAdd $a, $b), (Arith_AddIOp $a, $b)>;
def : Meaning<(TensorSub $a, $b), (Arith_SubIOp $a, $b)>;

// Two dialects with one meaning, of which only the second has poison.
def Plain : Dialect { let name = "plain"; }
def Lazy : Dialect { let name = "lazy"; }
def : HasPoison<Lazy>;

multiclass Logic<Dialect dialect> {
  let arguments = (ins I1:$lhs, I1:$rhs), results = (outs I1:$result) in {
    def And : Op<dialect, "and", [Pure]>;
    def AndThen : Op<dialect, "and_then", [Pure]>;
  }
  def : Meaning<(!cast<Op>(NAME # "And") $a, $b), (Arith_AndIOp $a, $b)>;
  def : Meaning<(!cast<Op>(NAME # "AndThen") $a, $b), (SelectOp $a, $b, $a)>;
}
defm Plain : Logic<Plain>;
defm Lazy : Logic<Lazy>;

#endif

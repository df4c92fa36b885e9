include "drr/Meaning.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc : Dialect {
  let name = "calc";
  let cppNamespace = "::calc";
}

class Calc_Op<string mnemonic, dag operands>
    : Op<Calc, mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = operands;
  let results = (outs AnySignlessInteger:$result);
}

def NegOp : Calc_Op<"neg", (ins AnySignlessInteger:$input)>;
def AddOp : Calc_Op<"add", (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs)>;
def SubOp : Calc_Op<"sub", (ins AnySignlessInteger:$lhs, AnySignlessInteger:$rhs)>;

// What the ops compute. `cargo test` checks the rules by these, and the tool folds with them.
def ZeroLike : NativeCodeCall<"$_builder.getZeroAttr($0.getType())">;
def : Meaning<(NegOp $a), (Arith_SubIOp (Arith_ConstantOp (ZeroLike $a)), $a)>;
def : Meaning<(AddOp $a, $b), (Arith_AddIOp $a, $b)>;
def : Meaning<(SubOp $a, $b), (Arith_SubIOp $a, $b)>;

// -(-x) = x
def CancelNegations : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;

// x + -y = x - y
def AddNegation : Pat<(AddOp (either $x, (NegOp $y))), (SubOp $x, $y)>;

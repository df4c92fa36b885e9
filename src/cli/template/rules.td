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

// -(-x) = x
def CancelNegations : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;

// x + -y = x - y
def AddNegation : Pat<(AddOp (either $x, (NegOp $y))), (SubOp $x, $y)>;

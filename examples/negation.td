include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc : Dialect { let name = "calc"; }

def NegOp : Op<Calc, "neg", [Pure]> {
  let arguments = (ins I32:$input);
  let results = (outs I32:$result);
}

// -(-x) = x
def CancelNegations : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;

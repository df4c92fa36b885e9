// The three ops, in the dialect that the including file calls `dialectName`.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Bitwise_Dialect : Dialect {
  let name = dialectName;
}

class BitwiseOp<string mnemonic> : Op<Bitwise_Dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs AnyInteger:$result);
}

def AndOp : BitwiseOp<"and">;
def OrOp : BitwiseOp<"or">;
def XorOp : BitwiseOp<"xor">;

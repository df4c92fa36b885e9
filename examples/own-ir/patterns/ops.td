// The instructions of src/ir.rs, under the names that src/editor.rs gives them.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc_Dialect : Dialect {
  let name = "calc";
}

def ConstantOp : Op<Calc_Dialect, "constant", [Pure, ConstantLike]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32:$result);
}

class BinaryOp<string mnemonic> : Op<Calc_Dialect, mnemonic, [Pure]> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$result);
}

def AddOp : BinaryOp<"add">;
def SubOp : BinaryOp<"sub">;
def MulOp : BinaryOp<"mul">;
def AndOp : BinaryOp<"and">;
def OrOp : BinaryOp<"or">;
def XorOp : BinaryOp<"xor">;

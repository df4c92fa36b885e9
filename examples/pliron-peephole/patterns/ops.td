// Some ops of pliron-llvm. An attribute's name is its key in pliron.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def LLVM_Dialect : Dialect {
  let name = "llvm";
}

def ConstantOp : Op<LLVM_Dialect, "constant",
    [Pure, ConstantLike, AllTypesMatch<["llvm_constant_value", "result"]>]> {
  let arguments = (ins APIntAttr:$llvm_constant_value);
  let results = (outs AnyType:$result);
}

class BinaryOp<string mnemonic, dag attributes = (ins)>
    : Op<LLVM_Dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = !con((ins AnyType:$lhs, AnyType:$rhs), attributes);
  let results = (outs AnyType:$result);
}

class OverflowingOp<string mnemonic>
    : BinaryOp<mnemonic, (ins AnyAttr:$llvm_integer_overflow_flags)>;

def AddOp : OverflowingOp<"add">;
def SubOp : OverflowingOp<"sub">;
def MulOp : OverflowingOp<"mul">;
def ShlOp : OverflowingOp<"shl">;
def AndOp : BinaryOp<"and">;
def OrOp : BinaryOp<"or">;
def XorOp : BinaryOp<"xor">;

include "mlir/IR/PatternBase.td"
include "ops.td"

class Number<string value> : ConstantAttr<I32Attr, value>;

def Sum : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() + $1.getInt())">;

// x * 1 = x
def MulByOne : Pat<(MulOp (either $x, (ConstantOp Number<"1">))), (replaceWithValue $x)>;

// (x + y) - y = x
def SubAfterAdd : Pat<(SubOp (AddOp (either $x, $y)), $y), (replaceWithValue $x)>;

// x * y + x * z = x * (y + z)
def Factor : Pat<(AddOp (MulOp $x, $y), (MulOp $x, $z)), (MulOp $x, (AddOp $y, $z))>;

def AddConstants : Pat<(AddOp (ConstantOp $a), (ConstantOp $b)), (ConstantOp (Sum $a, $b))>;

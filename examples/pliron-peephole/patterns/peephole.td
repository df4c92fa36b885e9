include "mlir/IR/PatternBase.td"
include "ops.td"

def IsPowerOfTwo : AttrConstraint<
  CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getValue().isPowerOf2()">, "a power of two">;
def Logarithm : NativeCodeCall<"$_builder.getIntegerAttr($0.getType(), $0.getValue().logBase2())">;
def Wrapping : NativeCodeCall<"wrappingFlags()">;

// (x + y) - y = x
def SubAfterAdd : Pat<(SubOp (AddOp (either $x, $y), $_), $y, $_), (replaceWithValue $x)>;

// x * 2^n = x << n
def MulToShift : Pat<
  (MulOp $x, (ConstantOp IsPowerOfTwo:$factor), $_),
  (ShlOp $x, (ConstantOp (Logarithm $factor), (returnType $x)), (Wrapping))>;

// (x | y) ^ (x & y) = x ^ y
def OrWithoutAnd : Pat<(XorOp (OrOp $x, $y), (AndOp (either $x, $y))), (XorOp $x, $y)>;

include "mlir/IR/PatternBase.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"

defvar NoOverflowFlags = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;

def IsInteger : AttrConstraint<CPred<"::llvm::isa<::mlir::IntegerAttr>($_self)">, "an integer">;
def Product : NativeCodeCall<[{
  $_builder.getIntegerAttr($0.getType(),
                           ::llvm::cast<::mlir::IntegerAttr>($1).getValue() *
                           ::llvm::cast<::mlir::IntegerAttr>($2).getValue())}]>;

// (x + y) - y = x
def SubAfterAdd : Pat<
  (Arith_SubIOp (Arith_AddIOp (either $x, $y), $_), $y, $_),
  (replaceWithValue $x)>;

// (x * a) * b = x * (a * b). The new product may overflow where the old ones did not.
def MulConstants : Pat<
  (Arith_MulIOp:$result
    (Arith_MulIOp $x, (Arith_ConstantOp IsInteger:$a), $_), (Arith_ConstantOp IsInteger:$b), $_),
  (Arith_MulIOp $x, (Arith_ConstantOp (Product $result, $a, $b), (returnType $result)),
    NoOverflowFlags)>;

// x + -y = x - y, with the same fast-math flags.
def AddNegated : Pat<
  (Arith_AddFOp $x, (Arith_NegFOp $y, $_), $flags),
  (Arith_SubFOp $x, $y, $flags)>;

// x < y ? x : y = min(x, y)
def SelectToMin : Pat<
  (SelectOp (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "slt">, $x, $y), $x, $y),
  (Arith_MinSIOp $x, $y)>;

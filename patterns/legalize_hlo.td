// The `not` of MHLO and of StableHLO becomes a TensorFlow op.

include "mlir/Interfaces/InferTypeOpInterface.td"
include "include/helpers.td"

def MHLO_Dialect : Dialect {
  let name = "mhlo";
  let cppNamespace = "::mlir::mhlo";
}

def StableHLO_Dialect : Dialect {
  let name = "stablehlo";
  let cppNamespace = "::mlir::stablehlo";
}

class NotOp<Dialect dialect> : Op<dialect, "not", [Pure, SameOperandsAndResultType]> {
  let summary = "Every bit of the operand, flipped";
  let arguments = (ins TensorOf<[AnyInteger]>:$operand);
  let results = (outs TensorOf<[AnyInteger]>:$result);
  let assemblyFormat = "$operand attr-dict `:` custom<SameOperandsAndResultType>(type($operand), type($result))";
}

def MHLO_NotOp : NotOp<MHLO_Dialect>;
def StableHLO_NotOp : NotOp<StableHLO_Dialect>;

def Integers : TF_TensorOf<KernelIntegers, "8-bit to 64-bit integer">;
def AllOnes : ScalarLike<"-1.0">;

multiclass LegalizeNot<Op not> {
  def OfBools : PlacedPat<(not I1Tensor:$x), (TF_LogicalNotOp:$new $x)>;
  def OfIntegers : PlacedPat<(not Integers:$x), (TF_BitwiseXorOp:$new $x, (TF_ConstOp (AllOnes $x)))>;
}

defm LegalizeMhloNot : LegalizeNot<MHLO_NotOp>;
defm LegalizeStablehloNot : LegalizeNot<StableHLO_NotOp>;

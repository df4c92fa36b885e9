// Ops that give another view of a buffer.
#ifndef MLIR_INTERFACES_VIEWLIKEINTERFACE
#define MLIR_INTERFACES_VIEWLIKEINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def OffsetSizeAndStrideOpInterface : OpInterface<"OffsetSizeAndStrideOpInterface">;
  def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface">;
}

def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

#endif

// Loops.
#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE
#define MLIR_INTERFACES_LOOPLIKEINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface">;

def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif

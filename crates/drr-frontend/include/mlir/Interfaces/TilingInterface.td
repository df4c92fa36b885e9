// Ops that can be cut into tiles.
#ifndef MLIR_TILINGINTERFACE
#define MLIR_TILINGINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def TilingInterface : OpInterface<"TilingInterface">;
  def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]>;
}

#endif

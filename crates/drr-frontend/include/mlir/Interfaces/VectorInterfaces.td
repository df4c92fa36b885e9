// Ops that move or unroll vectors.
#ifndef MLIR_INTERFACES_VECTORINTERFACES
#define MLIR_INTERFACES_VECTORINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface">;
  def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface">;
}

#endif

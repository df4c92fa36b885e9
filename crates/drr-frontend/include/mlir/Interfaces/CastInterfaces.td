// Ops that change the type of a value.
#ifndef MLIR_INTERFACES_CASTINTERFACES
#define MLIR_INTERFACES_CASTINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def CastOpInterface : OpInterface<"CastOpInterface">;

#endif

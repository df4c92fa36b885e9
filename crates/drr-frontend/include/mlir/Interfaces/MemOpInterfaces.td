// Casts between memory spaces.
#ifndef MLIR_INTERFACES_MEMOPINTERFACES_TD
#define MLIR_INTERFACES_MEMOPINTERFACES_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def MemorySpaceCastConsumerOpInterface : OpInterface<"MemorySpaceCastConsumerOpInterface">;
  def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface">;
}

#endif

// Ops that index their operands by affine maps.
#ifndef MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE
#define MLIR_INTERFACES_INDEXING_MAP_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def IndexingMapOpInterface : OpInterface<"IndexingMapOpInterface">;

#endif

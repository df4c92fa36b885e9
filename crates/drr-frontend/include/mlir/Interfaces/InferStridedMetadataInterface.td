// Ops that bound the strides of their results.
#ifndef MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE
#define MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def InferStridedMetadataOpInterface : OpInterface<"InferStridedMetadataOpInterface">;

#endif

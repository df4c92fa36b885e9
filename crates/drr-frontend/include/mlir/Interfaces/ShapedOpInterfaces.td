// Ops that give the size of a dimension.
#ifndef MLIR_INTERFACES_SHAPEDOPINTERFACES
#define MLIR_INTERFACES_SHAPEDOPINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def ShapedDimOpInterface : OpInterface<"ShapedDimOpInterface">;

#endif

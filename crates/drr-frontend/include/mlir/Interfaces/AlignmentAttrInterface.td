// Ops with an alignment.
#ifndef MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD
#define MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def AlignmentAttrOpInterface : OpInterface<"AlignmentAttrOpInterface">;

#endif

// Ops that take their outputs as operands.
#ifndef MLIR_DESTINATIONSTYLEOPINTERFACE
#define MLIR_DESTINATIONSTYLEOPINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface">;

#endif

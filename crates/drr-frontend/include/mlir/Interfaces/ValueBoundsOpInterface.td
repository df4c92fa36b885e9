// Ops that bound their indices and sizes.
#ifndef VALUEBOUNDSOPINTERFACE
#define VALUEBOUNDSOPINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def ValueBoundsOpInterface : OpInterface<"ValueBoundsOpInterface">;

#endif

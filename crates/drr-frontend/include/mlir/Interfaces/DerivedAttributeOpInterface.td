// Ops that compute some of their attributes.
#ifndef MLIR_DERIVEDATTRIBUTEOPINTERFACE
#define MLIR_DERIVEDATTRIBUTEOPINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def DerivedAttributeOpInterface : OpInterface<"DerivedAttributeOpInterface">;

#endif

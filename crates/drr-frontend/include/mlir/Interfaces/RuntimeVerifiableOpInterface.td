// Ops that can be checked as the program runs.
#ifndef MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE
#define MLIR_INTERFACES_RUNTIMEVERIFIABLEOPINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def RuntimeVerifiableOpInterface : OpInterface<"RuntimeVerifiableOpInterface">;

#endif

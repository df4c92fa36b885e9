// Ops that are functions.
#ifndef MLIR_INTERFACES_FUNCTIONINTERFACES_TD_
#define MLIR_INTERFACES_FUNCTIONINTERFACES_TD_

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

let cppNamespace = "::mlir" in
  def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]>;

#endif

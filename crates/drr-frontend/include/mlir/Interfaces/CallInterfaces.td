// Calls, and what they call.
#ifndef MLIR_INTERFACES_CALLINTERFACES
#define MLIR_INTERFACES_CALLINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface">;
  def CallOpInterface : OpInterface<"CallOpInterface", [ArgAndResultAttrsOpInterface]>;
  def CallableOpInterface : OpInterface<"CallableOpInterface", [ArgAndResultAttrsOpInterface]>;
}

#endif

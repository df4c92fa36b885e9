// Ops that bound their integer results.
#ifndef MLIR_INTERFACES_INFERINTRANGEINTERFACE
#define MLIR_INTERFACES_INFERINTRANGEINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def InferIntRangeInterface : OpInterface<"InferIntRangeInterface">;

#endif

// Ops that join the results of parallel work.
#ifndef MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
#define MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def InParallelOpInterface : OpInterface<"InParallelOpInterface">;
  def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface">;
}

#endif

// expect: error 5
// why: The file includes itself without a guard.
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "include_cycle.td"

// Ops that carry the arith dialect's flags.
#ifndef ARITH_OPS_INTERFACES
#define ARITH_OPS_INTERFACES

include "mlir/IR/OpBase.td"

foreach flags = ["FastMath", "IntegerOverflowFlags", "RoundingMode"] in
  def Arith # flags # Interface : OpInterface<"Arith" # flags # "Interface"> { let cppNamespace = "::mlir::arith"; }

#endif

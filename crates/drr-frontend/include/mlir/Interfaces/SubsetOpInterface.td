// Ops on a part of a tensor.
#ifndef SUBSET_OP_INTERFACE
#define SUBSET_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def SubsetOpInterface : OpInterface<"SubsetOpInterface">;
  def SubsetExtractionOpInterface : OpInterface<"SubsetExtractionOpInterface", [SubsetOpInterface]>;
  def SubsetInsertionOpInterface : OpInterface<"SubsetInsertionOpInterface", [SubsetOpInterface]>;
}

#endif

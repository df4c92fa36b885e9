// Attributes that can be a tensor type's encoding.
#ifndef MLIR_IR_TENSORINTERFACES
#define MLIR_IR_TENSORINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in
  def VerifiableTensorEncoding : AttrInterface<"VerifiableTensorEncoding">;

#endif

// What MLIR's own types have in common.
#ifndef MLIR_IR_BUILTINTYPEINTERFACES_TD_
#define MLIR_IR_BUILTINTYPEINTERFACES_TD_

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;
  def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface">;
  def ShapedTypeInterface : TypeInterface<"ShapedType">;
  def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">;
  def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]>;
}

#endif

// Memory that can be split up or turned into values.
#ifndef MLIR_INTERFACES_MEMORYSLOTINTERFACES
#define MLIR_INTERFACES_MEMORYSLOTINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface">;
  def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface">;
  def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface">;
  def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface">;
  def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface">;
  def PromotableOpInterface : OpInterface<"PromotableOpInterface">;
  def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface">;
}

#endif

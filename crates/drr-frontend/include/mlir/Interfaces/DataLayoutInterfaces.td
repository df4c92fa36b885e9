// Sizes and alignments on a target.
#ifndef MLIR_DATALAYOUTINTERFACES
#define MLIR_DATALAYOUTINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface">;
  def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface">;
  def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface">;
  def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface">;
  def DataLayoutSpecInterface : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]>;
  def TargetDeviceSpecInterface : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]>;
  def TargetSystemSpecInterface : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]>;
}

#endif

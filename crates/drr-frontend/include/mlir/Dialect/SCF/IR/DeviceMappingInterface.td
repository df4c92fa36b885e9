// Attributes that say which hardware runs the iterations of a parallel loop.
#ifndef MLIR_DEVICEMAPPINGINTERFACE
#define MLIR_DEVICEMAPPINGINTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface">;
  def DeviceMaskingAttrInterface : AttrInterface<"DeviceMaskingAttrInterface">;
}

def DeviceMappingArrayAttr
    : TypedArrayAttrBase<AnyAttrOf<[DeviceMappingAttrInterface, DeviceMaskingAttrInterface]>, "array of device mappings">;

#endif

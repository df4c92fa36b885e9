// What MLIR's own attributes have in common.
#ifndef MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_
#define MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def TypedAttrInterface : AttrInterface<"TypedAttr">;
  def BlobAttrInterface : AttrInterface<"BlobAttr">;
  def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]> {
    string ElementsAttrInterfaceAccessors = "";
  }
  def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface">;
}

#endif

// Hooks into MLIR's printer.
#ifndef MLIR_IR_OPASMINTERFACE_TD
#define MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface">;
  def OpAsmOpInterface : OpInterface<"OpAsmOpInterface">;
  def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">;
}

class ResourceHandleParameter<string handleType, string desc = ""> : AttrOrTypeParameter<handleType, desc>;

#endif

// Ops that define, hold or mention symbols. A `Symbol` is never erased as unused.
#ifndef MLIR_IR_SYMBOLINTERFACES
#define MLIR_IR_SYMBOLINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def Symbol : OpInterface<"SymbolOpInterface">;
  def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface">;
  def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface">;
}

def SymbolTable : NativeOpTrait<"SymbolTable">;

#endif

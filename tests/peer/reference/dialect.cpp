#include "dialect.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

#include "dialect-defs.inc"
#include "enum-defs.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

void mlir::peer::PeerDialect::initialize() {
  addAttributes<DirectionAttr>();
  addTypes<VariableType>();
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

mlir::OpFoldResult mlir::peer::ConstOp::fold(FoldAdaptor) { return getValue(); }

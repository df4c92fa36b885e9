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

void DIALECT::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "attrdef-defs.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "typedef-defs.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

#ifdef CONSTANT_OP
mlir::OpFoldResult CONSTANT_OP::fold(FoldAdaptor) { return getValueAttr(); }
#endif

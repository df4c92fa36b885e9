include "mlir/Dialect/Arith/IR/ArithOps.td"

defvar AndOp = Arith_AndIOp;
defvar OrOp = Arith_OrIOp;
defvar XorOp = Arith_XOrIOp;

include "bitwise.td"

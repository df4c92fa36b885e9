include "mlir/IR/OpBase.td"
def Kit : Dialect { let name = "kit"; }
def FlipOp : Op<Kit, "flip"> {
  let summary = "Turns over";
  let arguments = (ins I32:$in);
  let results = (outs I32:$out);
}

include "mlir/IR/OpBase.td"

def Calc : Dialect {
  let name = "calc";
  let cppNamespace = "::calc";
}

def Calc_ScaleOp : Op<Calc, "scale"> {
  let arguments = (ins I32:$input, I32Attr:$factor);
  let results = (outs I32:$result);
}

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shop : Dialect { let name = "shop"; }
def Pace : I32EnumAttr<"Pace", "pace", [I32EnumAttrCase<"Slow", 0, "slow">, I32EnumAttrCase<"Quick", 1, "quick">]>;

def Box : TypeDef<Shop, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$item, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $item (`x` $count^)? `>`";
}
def ShipOp : Op<Shop, "ship", [SameOperandsAndResultType]> {
  let arguments = (ins Box:$box, DefaultValuedAttr<Pace, "Pace::Slow">:$pace);
  let results = (outs Box:$out);
  let assemblyFormat = "($pace^)? $box attr-dict `:` type($box)";
}

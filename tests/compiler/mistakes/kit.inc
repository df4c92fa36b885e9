// Ops for the cases that hold many mistakes.
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Kit : Dialect { let name = "kit"; let cppNamespace = "::kit"; }
class KitOp<string mnemonic, dag inputs, dag outputs = (outs AnyType:$out), list<Trait> traits = []>
    : Op<Kit, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
}
def Box : TypeDef<Kit, "Box"> { let mnemonic = "box"; }
def Bag : TypeDef<Kit, "Bag"> { let mnemonic = "bag"; }
def Up : I32EnumAttrCase<"Up", 0>;
def Down : I32EnumAttrCase<"Down", 1>;
def Way : I32EnumAttr<"Way", "a way", [Up, Down]>;

def Flip : KitOp<"flip", (ins AnyType:$in), (outs AnyType:$out), [SameOperandsAndResultType]>;
def Spin : KitOp<"spin", (ins AnyType:$in)>;
def Fold : KitOp<"fold", (ins AnyType:$in)>;
def Mix : KitOp<"mix", (ins AnyType:$lhs, AnyType:$rhs)>;
def Blend : KitOp<"blend", (ins AnyType:$lhs, AnyType:$rhs)>;
def Scale : KitOp<"scale", (ins AnyType:$in, I32Attr:$factor)>;
def Widen : KitOp<"widen", (ins AnyType:$in, I64Attr:$factor)>;
def Hint : KitOp<"hint", (ins AnyType:$in, OptionalAttr<I32Attr>:$level)>;
def Turn : KitOp<"turn", (ins AnyType:$in, Way:$way)>;
def Slot : KitOp<"slot", (ins AnyType:$in, I64Prop:$index)>;
def Pack : KitOp<"pack", (ins Variadic<AnyType>:$items)>;
def Split : KitOp<"split", (ins AnyType:$in), (outs AnyType:$head, AnyType:$tail)>;
def Log : KitOp<"log", (ins AnyType:$in), (outs)>;
def Round : KitOp<"round", (ins AnyFloat:$in), (outs I32:$out)>;
def Floats : KitOp<"floats", (ins TensorOf<[F16, F32]>:$in), (outs TensorOf<[F16, F32]>:$out)>;
def Ints : KitOp<"ints", (ins TensorOf<[I32]>:$in), (outs TensorOf<[I32]>:$out)>;
def Wrap : KitOp<"wrap", (ins AnyType:$in), (outs Box:$out)>;
def Shake : KitOp<"shake", (ins Bag:$in)>;

include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
class DOp<string mnemonic, dag inputs, dag outputs = (outs AnyType:$r), list<Trait> traits = []> : Op<D, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
}
def A : DOp<"a", (ins AnyType:$x)>;
def B : DOp<"b", (ins AnyType:$x)>;
def Two : DOp<"two", (ins AnyType:$x, AnyType:$y)>;
def Opt : DOp<"opt", (ins AnyType:$x, Optional<AnyType>:$y)>;
def Many : DOp<"many", (ins Variadic<AnyType>:$xs)>;
def Num : DOp<"num", (ins AnyType:$x, I32Attr:$n)>;
def Hint : DOp<"hint", (ins AnyType:$x, OptionalAttr<I32Attr>:$n)>;
def Step : DOp<"step", (ins AnyType:$x, DefaultValuedAttr<I32Attr, "1">:$n)>;
def Slot : DOp<"slot", (ins AnyType:$x, I64Prop:$n)>;
def Split : DOp<"split", (ins AnyType:$x), (outs AnyType:$a, AnyType:$b)>;
def Spread : DOp<"spread", (ins AnyType:$x), (outs Variadic<AnyType>:$rs)>;
def Log : DOp<"log", (ins AnyType:$x), (outs)>;
def Same : DOp<"same", (ins AnyType:$x), (outs AnyType:$r), [SameOperandsAndResultType]>;
def Int : DOp<"int", (ins AnyType:$x), (outs I32:$r)>;
def OneUse : Constraint<CPred<"$0.hasOneUse()">>;

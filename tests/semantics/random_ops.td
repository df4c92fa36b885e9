// The ops and constraints that random rules are made of.
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Kit : Dialect {
  let name = "kit";
}
class Kit_Op<string mnemonic, dag inputs, dag outputs = (outs AnyType:$out), list<Trait> traits = []>
    : Op<Kit, mnemonic, traits> {
  let arguments = inputs;
  let results = outputs;
}
def Flip : Kit_Op<"flip", (ins AnyType:$in), (outs AnyType:$out), [SameOperandsAndResultType]>;
def Mix : Kit_Op<"mix", (ins AnyType:$self, AnyType:$type)>;
def Scale : Kit_Op<"scale", (ins AnyType:$in, I32Attr:$factor)>;
def Hint : Kit_Op<"hint", (ins AnyType:$in, OptionalAttr<I32Attr>:$level, DefaultValuedAttr<I32Attr, "1">:$step)>;
def Shift : Kit_Op<"shift", (ins AnyType:$in, Optional<AnyType>:$bias), (outs I32:$out)>;
def Pack : Kit_Op<"pack", (ins Variadic<AnyType>:$items, AnyType:$last)>;
def Split : Kit_Op<"split", (ins AnyType:$in), (outs AnyType:$head, AnyType:$tail)>;

def HasOneUse : Constraint<CPred<"$0.hasOneUse()">>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def IsSmall : AttrConstraint<CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getInt() < 2">>;
class Is<int n> : AttrConstraint<CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getInt() == " # n>>;
def Same : NativeCodeCall<"$0">;
def Next : NativeCodeCall<"$_builder.getI32IntegerAttr(($0.getInt() + 1) % 4)">;

// expect: accept
// why: MLIR's C++ has a variable for each name of the source pattern, and a lambda's parameter hides it.
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"

def Kit : Dialect {
  let name = "kit";
  let cppNamespace = "::kit";
}
def PickOp : Op<Kit, "pick", []> {
  let arguments = (ins AnyType:$first, Variadic<AnyType>:$others, I32Attr:$step);
  let results = (outs AnyType:$out);
}
def JoinOp : Op<Kit, "join", []> {
  let arguments = (ins AnyType:$left, AnyType:$right, I32Attr:$step, BoolAttr:$uniform);
  let results = (outs AnyType:$out);
}

def Rule : Pat<
  (PickOp:$old $x, $rest, $n),
  (JoinOp (NativeCodeCall<"rest[1]">), (NativeCodeCall<"x[0]">),
          (NativeCodeCall<"$_builder.getI32IntegerAttr(old.getStep() + n.getInt())">),
          (NativeCodeCall<"llvm::all_of(rest, [](Value x) { return x.getType().isF32(); })">))>;

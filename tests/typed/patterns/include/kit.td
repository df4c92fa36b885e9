// An op for each kind of slot.

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"
include "drr/Signatures.td"

def Kit_Dialect : Dialect { let name = "kit"; let cppNamespace = "::kit"; }

let cppNamespace = "::kit" in
  def Kit_Padding : I32Enum<"Padding", "how to pad", [
      I32EnumCase<"same", 0>, I32EnumCase<"Self", 1, "on self">, I32EnumCase<"equal", 0>]>;
def Kit_PaddingAttr : EnumAttr<Kit_Dialect, Kit_Padding, "padding">;

def Kit_WindowOp : Op<Kit_Dialect, "window", [AttrSizedOperandSegments]> {
  let summary = "Has <every> kind of [slot]";
  let arguments = (ins AnyType:$op, Optional<AnyType>:$type, Variadic<AnyType>:$rest,
                       I64Attr:$size, DefaultValuedAttr<I32Attr, "7">:$stride, OptionalAttr<StrAttr>:$label,
                       UnitAttr:$exact, OptionalAttr<Kit_PaddingAttr>:$padding, OptionalAttr<ArrayAttr>:$location);
  let results = (outs AnyType:$out, Variadic<AnyType>:$more);
}

def Kit_CountOp : Op<Kit_Dialect, "count", [Pure]> {
  let arguments = (ins AnyType);
  let results = (outs I64);
}

def Kit_PadOp : Op<Kit_Dialect, "pad", [Pure]> {
  let arguments = (ins AnyType:$input, OptionalAttr<Kit_PaddingAttr>:$padding);
  let results = (outs AnyType:$output);
}

def Kit_JumpOp : Op<Kit_Dialect, "jump", [Terminator]> {
  let arguments = (ins AnyType:$selector, DefaultValuedAttr<I32Attr, "1">:$weight);
  let successors = (successor AnySuccessor:$fallback, VariadicSuccessor<AnySuccessor>:$cases);
}

def : CppFunction<"FailureOr<APInt> ConstantOf(Value value)">;

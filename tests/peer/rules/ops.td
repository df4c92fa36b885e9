// A dialect that has each kind of argument, result and trait that rules can meet.
#ifndef PEER_OPS_TD
#define PEER_OPS_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def PeerDialect : Dialect {
  let name = "peer";
  let cppNamespace = "::mlir::peer";
  let useDefaultAttributePrinterParser = true;
  let useDefaultTypePrinterParser = true;
}

def Variable : TypeDef<PeerDialect, "Variable"> { let mnemonic = "variable"; }
def Number : AnyTypeOf<[F32, I32, TensorOf<[F32, I32]>]>;

def Less : I32EnumAttrCase<"Less", 0, "less">;
def Greater : I32EnumAttrCase<"Greater", 1, "greater">;
def Equal : I32EnumAttrCase<"Equal", 2, "equal">;
def Relation : I32EnumAttr<"Relation", "relation", [Less, Greater, Equal]> { let cppNamespace = "::mlir::peer"; }

def Direction : I32Enum<"Direction", "direction of rounding",
    [I32EnumCase<"Up", 0, "up">, I32EnumCase<"Down", 1, "down">, I32EnumCase<"Nearest", 2, "nearest">]> {
  let cppNamespace = "::mlir::peer";
}
def DirectionAttr : EnumAttr<PeerDialect, Direction, "direction">;

class PeerOp<string mnemonic, dag inputs, dag outputs, list<Trait> traits = []>
    : Op<PeerDialect, mnemonic, traits>, Arguments<inputs>, Results<outputs>;
class Arithmetic<string mnemonic, dag inputs, list<Trait> traits = []>
    : PeerOp<mnemonic, inputs, (outs Number:$result), [Pure, SameOperandsAndResultType] # traits>;
class Unary<string mnemonic, list<Trait> traits = []> : Arithmetic<mnemonic, (ins Number:$input), traits>;
class Binary<string mnemonic, list<Trait> traits = []> : Arithmetic<mnemonic, (ins Number:$lhs, Number:$rhs), traits>;

def ConstOp : PeerOp<"const", (ins TypedAttrInterface:$value), (outs Number:$result),
                     [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let hasFolder = true;
}

def AddOp : Binary<"add">;
def SubOp : Binary<"sub">;
def MulOp : Binary<"mul">;
def DivOp : Binary<"div">;
def NegOp : Unary<"neg">;
def SqrtOp : Unary<"sqrt">;
def SquareOp : Unary<"square">;
def FmaOp : Arithmetic<"fma", (ins Number:$lhs, Number:$rhs, Number:$addend)>;

// The driver folds these by their traits.
def MaxOp : Binary<"max", [Commutative]>;
def NotOp : Unary<"not", [Involution]>;
def AbsOp : Unary<"abs", [Idempotent]>;

// Attributes and properties

def ScaleOp : Arithmetic<"scale", (ins Number:$input, I64Attr:$factor, DefaultValuedAttr<BoolAttr, "false">:$saturate,
                                       OptionalAttr<StrAttr>:$label)>;
def ShiftOp : Arithmetic<"shift", (ins Number:$input, I32Prop:$amount)>;
def PermuteOp : Arithmetic<"permute", (ins Number:$input, DenseI64ArrayAttr:$order)>;
def RoundOp : Arithmetic<"round", (ins Number:$input, DirectionAttr:$direction)>;

// Other ways to a result's type

def CastOp : PeerOp<"cast", (ins Number:$input, UnitAttr:$exact), (outs Number:$result), [Pure]>;
def CompareOp : PeerOp<"compare", (ins Number:$lhs, Number:$rhs, Relation:$relation), (outs I1:$result),
                       [Pure, SameTypeOperands]>;
def SelectOp : PeerOp<"select", (ins I1:$condition, Number:$yes, Number:$no), (outs Number:$result),
                      [Pure, AllTypesMatch<["yes", "no", "result"]>]>;

// Other numbers of operands and results

def SumOp : PeerOp<"sum", (ins Variadic<Number>:$terms), (outs Number:$result), [Pure]>;
def ClampOp : PeerOp<"clamp", (ins Number:$input, Optional<Number>:$low, Optional<Number>:$high),
                     (outs Number:$result), [Pure, AttrSizedOperandSegments]>;
def DivModOp : PeerOp<"divmod", (ins Number:$lhs, Number:$rhs), (outs Number:$quotient, Number:$remainder), [Pure]>;
def SortOp : PeerOp<"sort", (ins Number:$lhs, Number:$rhs), (outs Number:$low, Number:$high), [Pure]>;
def SplitOp : PeerOp<"split", (ins Number:$input), (outs Variadic<Number>:$parts), [Pure]>;

// Side effects

def ReadOp : PeerOp<"read", (ins Arg<Variable, "", [MemRead]>:$variable), (outs Number:$result)>;
def WriteOp : PeerOp<"write", (ins Arg<Variable, "", [MemWrite]>:$variable, Number:$value), (outs)>;
def SinkOp : PeerOp<"sink", (ins Variadic<AnyType>:$values), (outs)>;
def MomentumOp : PeerOp<"momentum", (ins Variable:$weights, Variable:$velocity, Number:$rate, Number:$gradient,
                                         Number:$decay, BoolAttr:$nesterov), (outs)>;
def RmsPropOp : PeerOp<"rmsprop", (ins Variable:$weights, Variable:$mean, Number:$rate, Number:$gradient,
                                       Number:$decay, Number:$epsilon), (outs)>;

// Asks whether the constraint that `question` names accepts a value or an attribute.
def ProbeOp : PeerOp<"probe", (ins AnyType:$value, AnyAttr:$attribute, StrAttr:$question), (outs)>;

// Control flow

def ScopeOp : PeerOp<"scope", (ins), (outs Number:$result), [RecursiveMemoryEffects]> {
  let regions = (region AnyRegion:$body);
}
def YieldOp : PeerOp<"yield", (ins Number:$value), (outs), [Pure, Terminator]>;
def JumpOp : PeerOp<"jump", (ins), (outs), [Terminator]> { let successors = (successor AnySuccessor:$target); }

#endif

// The ops of the arith dialect.
#ifndef ARITH_OPS
#define ARITH_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"

// Flags: attributes that follow the operands, both in a rule and in MLIR text.

class _Flags<dag declared, string written, list<Trait> implied = []> {
  dag arguments = declared;
  string format = written;
  list<Trait> traits = implied;
}
class _Both<_Flags first, _Flags second>
    : _Flags<!con(first.arguments, second.arguments), first.format # second.format, first.traits # second.traits>;
class _FastMathAs<Attr attribute>
    : _Flags<(ins attribute:$fastmath), " (`fastmath` `` $fastmath^)?", [ArithFastMathInterface]>;

defvar _plain = _Flags<(ins), "">;
defvar _exact = _Flags<(ins UnitAttr:$isExact), " (`exact` $isExact^)?">;
defvar _overflow = _Flags<
    (ins DefaultValuedAttr<Arith_IntegerOverflowAttr, "::mlir::arith::IntegerOverflowFlags::none">:$overflowFlags),
    " (`overflow` `` $overflowFlags^)?", [ArithIntegerOverflowFlagsInterface]>;
defvar _fastMath = _FastMathAs<DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">>;
defvar _widening = _FastMathAs<OptionalAttr<Arith_FastMathAttr>>;
defvar _narrowing = _Both<
    _Flags<(ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), " ($roundingmode^)?", [ArithRoundingModeInterface]>,
    _widening>;

// Shapes of op

class Arith_Op<string mnemonic, list<Trait> traits = []>
    : Op<Arith_Dialect, mnemonic, traits # [NoMemoryEffect, ElementwiseMappable, VectorUnrollOpInterface]>;

// Written `head flags {attributes} : tail`.
class _Flagged<string mnemonic, dag inputs, dag outputs, string head, string tail, _Flags flags, list<Trait> traits>
    : Arith_Op<mnemonic, traits # flags.traits> {
  let arguments = !con(inputs, flags.arguments);
  let results = outputs;
  let assemblyFormat = head # flags.format # " attr-dict `:` " # tail;
}
class _Binary<string mnemonic, TypeConstraint type, _Flags flags, list<Trait> traits>
    : _Flagged<mnemonic, (ins type:$lhs, type:$rhs), (outs type:$result), "$lhs `,` $rhs", "type($result)", flags,
               traits # [SameOperandsAndResultType]>;

// Integers

defvar _integers = SignlessIntegerOrIndexLike;
class _OnIntegers<string mnemonic, _Flags flags = _plain, list<Trait> traits = []>
    : _Binary<mnemonic, _integers, flags, traits # [Pure, InferIntRangeInterface]>;
// A zero divisor is undefined behaviour, so C++ decides whether such an op may be hoisted.
class _Division<string mnemonic, _Flags flags = _plain>
    : _Binary<mnemonic, _integers, flags, [ConditionallySpeculatable, InferIntRangeInterface]>;

def Arith_AddIOp : _OnIntegers<"addi", _overflow, [Commutative]>;
def Arith_SubIOp : _OnIntegers<"subi", _overflow>;
def Arith_MulIOp : _OnIntegers<"muli", _overflow, [Commutative, OpAsmOpInterface]>;
def Arith_ShLIOp : _OnIntegers<"shli", _overflow>;
def Arith_FloorDivSIOp : _OnIntegers<"floordivsi">;
foreach sign = ["S", "U"] in {
  defvar suffix = !tolower(sign) # "i";
  def Arith_Div # sign # IOp : _Division<"div" # suffix, _exact>;
  def Arith_CeilDiv # sign # IOp : _Division<"ceildiv" # suffix>;
  def Arith_Rem # sign # IOp : _OnIntegers<"rem" # suffix>;
  def Arith_ShR # sign # IOp : _OnIntegers<"shr" # suffix, _exact>;
  def Arith_Max # sign # IOp : _OnIntegers<"max" # suffix, _plain, [Commutative]>;
  def Arith_Min # sign # IOp : _OnIntegers<"min" # suffix, _plain, [Commutative]>;
  def Arith_Mul # sign # IExtendedOp
      : _Flagged<"mul" # suffix # "_extended", (ins _integers:$lhs, _integers:$rhs),
                 (outs _integers:$low, _integers:$high), "$lhs `,` $rhs", "type($lhs)", _plain,
                 [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]>;
}
def Arith_AndIOp : _OnIntegers<"andi", _plain, [Commutative, Idempotent]>;
def Arith_OrIOp : _OnIntegers<"ori", _plain, [Commutative, Idempotent]>;
def Arith_XOrIOp : _OnIntegers<"xori", _plain, [Commutative]>;
def Arith_AddUIExtendedOp
    : _Flagged<"addui_extended", (ins _integers:$lhs, _integers:$rhs), (outs _integers:$sum, BoolLike:$overflow),
               "$lhs `,` $rhs", "type($sum) `,` type($overflow)", _plain,
               [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]>;

// Floats

foreach name = ["Add", "Mul", "Maximum", "Minimum", "MaxNum", "MinNum"] in
  def Arith_ # name # FOp : _Binary<!tolower(name) # "f", FloatLike, _fastMath, [Pure, Commutative]>;
foreach name = ["Sub", "Div", "Rem"] in
  def Arith_ # name # FOp : _Binary<!tolower(name) # "f", FloatLike, _fastMath, [Pure]>;
def Arith_NegFOp : _Flagged<"negf", (ins FloatLike:$operand), (outs FloatLike:$result), "$operand", "type($result)",
                            _fastMath, [Pure, SameOperandsAndResultType]>;

// Comparing and choosing

defvar _i1 = "::mlir::IntegerType::get($_self.getContext(), 1)";
defvar _truthOfEachElement = TypesMatchWith<
    "the result is i1 in the shape of the operands", "lhs", "result",
    !strconcat("(::llvm::isa<::mlir::ShapedType>($_self) ? ",
               "::mlir::Type(::llvm::cast<::mlir::ShapedType>($_self).clone(", _i1, ")) : ::mlir::Type(", _i1, "))")>;
class _Comparison<string mnemonic, Attr predicates, TypeConstraint type, _Flags flags, list<Trait> traits = []>
    : _Flagged<mnemonic, (ins predicates:$predicate, type:$lhs, type:$rhs), (outs BoolLike:$result),
               "$predicate `,` $lhs `,` $rhs", "type($lhs)", flags,
               traits # [Pure, SameTypeOperands, _truthOfEachElement]>;

def Arith_CmpIOp : _Comparison<"cmpi", Arith_CmpIPredicateAttr, _integers, _plain, [InferIntRangeInterface]>;
def Arith_CmpFOp : _Comparison<"cmpf", Arith_CmpFPredicateAttr, FloatLike, _fastMath>;

class BooleanConditionOrMatchingShape<string condition, string result>
    : PredOpTrait<"`" # condition # "` is one i1, or has the shape of `" # result # "`",
                  Or<[TypeIsPred<condition, I1>, AllShapesMatch<[condition, result]>.predicate]>>;

def SelectOp : Arith_Op<"select", [Pure, InferIntRangeInterface, SelectLikeOpInterface,
                                   AllTypesMatch<["true_value", "false_value", "result"]>,
                                   BooleanConditionOrMatchingShape<"condition", "result">]>,
    Arguments<(ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value)>,
    Results<(outs AnyType:$result)> {
  let hasCustomAssemblyFormat = true;
}

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [Pure, ConstantLike, InferIntRangeInterface, OpAsmOpInterface,
                                                      AllTypesMatch<["value", "result"]>]>,
    Arguments<(ins TypedAttrInterface:$value)>, Results<(outs AnyType:$result)> {
  let assemblyFormat = "attr-dict $value";
}

// Casts

class _OrMemRefOf<TypeConstraint type, list<Type> elements>
    : TypeConstraint<Or<[type.predicate, MemRefOf<elements>.predicate]>, type.summary # ", or a memref of those">;
def SignlessFixedWidthIntegerLike : TypeConstraint<SignlessIntegerLike.predicate, SignlessIntegerLike.summary>;
def IndexCastTypeConstraint : _OrMemRefOf<_integers, [AnySignlessInteger, Index]>;
def BitcastTypeConstraint : _OrMemRefOf<SignlessIntegerOrFloatLike, [AnySignlessInteger, AnyFloat]>;

class _IsRanked<string name> : CPred<"::llvm::isa<::mlir::RankedTensorType>($" # name # ".getType())">;
def SameInputOutputTensorDims : PredOpTrait<"`in` and `out` agree in their dimensions",
    Or<[Neg<_IsRanked<"in">>, Neg<_IsRanked<"out">>, AllShapesMatch<["in", "out"]>.predicate]>>;

// MLIR checks these in C++, which drr cannot read.
class _ElementsRelate<string words, string relation, string property>
    : PredOpTrait<words, CPred<ElementType<"out">.result # property # relation # ElementType<"in">.result # property>>;
class _Width<string words, string relation> : _ElementsRelate<"`out` is " # words # " `in`", relation, ".getIntOrFloatBitWidth()">;
defvar _wider = _Width<"wider than", " > ">;
defvar _narrower = _Width<"narrower than", " < ">;
defvar _oneIndex = _ElementsRelate<"just one of `in` and `out` is an index", " != ", ".isIndex()">;

class _Cast<string mnemonic, TypeConstraint from, TypeConstraint to, list<Trait> traits = [], _Flags flags = _plain>
    : _Flagged<mnemonic, (ins from:$in), (outs to:$out), "$in", "type($in) `to` type($out)", flags,
               traits # [Pure, CastOpInterface, SameOperandsAndResultShape, SameInputOutputTensorDims]>;
class _ScalingCast<string mnemonic, _Flags flags>
    : _Flagged<mnemonic, (ins FloatLike:$in, FloatLike:$scale), (outs FloatLike:$out), "$in `,` $scale",
               "type($in) `,` type($scale) `to` type($out)", flags, [Pure, CastOpInterface, SameInputOutputTensorDims]>;

defvar _sized = SignlessFixedWidthIntegerLike;
foreach sign = ["SI", "UI"] in {
  def Arith_Ext # sign # Op : _Cast<"ext" # !tolower(sign), _sized, _sized, [_wider, InferIntRangeInterface]>;
  def Arith_ # sign # ToFPOp : _Cast<!tolower(sign) # "tofp", _sized, FloatLike>;
  def Arith_FPTo # sign # Op : _Cast<"fpto" # !tolower(sign), FloatLike, _sized>;
}
foreach sign = ["", "UI"] in
  def Arith_IndexCast # sign # Op : _Cast<"index_cast" # !tolower(sign), IndexCastTypeConstraint,
                                          IndexCastTypeConstraint, [_oneIndex, InferIntRangeInterface]>;
def Arith_TruncIOp : _Cast<"trunci", _sized, _sized, [_narrower, InferIntRangeInterface], _overflow>;
def Arith_ExtFOp : _Cast<"extf", FloatLike, FloatLike, [_wider], _widening>;
def Arith_TruncFOp : _Cast<"truncf", FloatLike, FloatLike, [_narrower], _narrowing>;
def Arith_BitcastOp : _Cast<"bitcast", BitcastTypeConstraint, BitcastTypeConstraint, [_Width<"as wide as", " == ">]>;
def Arith_ScalingExtFOp : _ScalingCast<"scaling_extf", _widening>;
def Arith_ScalingTruncFOp : _ScalingCast<"scaling_truncf", _narrowing>;

#endif

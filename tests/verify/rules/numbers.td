// Constants for the rules of this folder. The functions that they call are in src/numbers.rs.
#ifndef NUMBERS_TD
#define NUMBERS_TD

include "drr/Meaning.td"

// A scalar or a splat of this number, wrapped or rounded to its type.
class Is<string number> : AttrConstraint<RustPred<"Some($_self) == number($_self.ty()?, " # number # ")">>;
class Number<string number> : RustCall<"number($_ir.value_type($0), " # number # ")?">;

def Width : RustCall<"number($_ir.value_type($0), width($_ir.value_type($0))?.into())?">;
def IsPowerOfTwo : AttrConstraint<RustPred<"splat($_self)?.is_power_of_two()">>;
def IsWidth : AttrConstraint<RustPred<"splat($_self)?.to_u64()? == u64::from(width($_self.ty()?)?)">>;
def IsBelowWidth : AttrConstraint<RustPred<"splat($_self)?.to_u64()? < u64::from(width($_self.ty()?)?)">>;
def Log2 : RustCall<"map($0, $0, |a, _| rt::ApInt::from_u64(a.width(), a.trailing_zeros().into()))?">;
class Compute<string formula> : RustCall<"map($0, $1, |a, b| { let _ = (&a, &b); " # formula # " })?">;

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def IsBool : Constraint<RustPred<"width($_ir.value_type($0))? == 1">>;
def NotBool : Constraint<RustPred<"width($_ir.value_type($0))? != 1">>;
def NotIndex : Constraint<CPred<"!::mlir::getElementTypeOrSelf($0).isIndex()">>;
class AtMostBits<int most> : Constraint<RustPred<"width($_ir.value_type($0))? <= " # most>>;

class Overflow<string flag> : ConstantEnumCase<Arith_IntegerOverflowAttr, flag>;
class FastMath<string flag> : ConstantEnumCase<Arith_FastMathAttr, flag>;
class If<string predicate> : ConstantEnumCase<Arith_CmpIPredicateAttr, predicate>;
class IfFloats<string predicate> : ConstantEnumCase<Arith_CmpFPredicateAttr, predicate>;

#endif

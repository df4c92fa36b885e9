// Cranelift's scalar integer instructions and its branches. A mnemonic is the name of an `Opcode`.
#ifndef CLIF_OPS_TD
#define CLIF_OPS_TD

include "drr/Constants.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Clif : Dialect { let name = "clif"; }

// The types that `iconst` has.
def Int : AnyTypeOf<[I8, I16, I32, I64]>;

class Inst<string mnemonic, dag inputs, list<Trait> traits, Type output = Int> : Op<Clif, mnemonic, traits> {
  let arguments = inputs;
  let results = (outs output:$result);
}

def Iconst : Inst<"iconst", (ins APIntAttr:$value), [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]>;

class Unary<string mnemonic, Type type = Int> : Inst<mnemonic, (ins type:$x), [Pure, SameOperandsAndResultType], type>;
def Ineg : Unary<"ineg">;
def Iabs : Unary<"iabs">;
def Bnot : Unary<"bnot">;
def Bitrev : Unary<"bitrev">;
def Bswap : Unary<"bswap", AnyTypeOf<[I16, I32, I64]>>;
def Popcnt : Unary<"popcnt">;

class Binary<string mnemonic, list<Trait> traits = [Pure, Commutative]>
    : Inst<mnemonic, (ins Int:$x, Int:$y), traits # [SameOperandsAndResultType]>;
def Iadd : Binary<"iadd">;
def Isub : Binary<"isub", [Pure]>;
def Imul : Binary<"imul">;
def Band : Binary<"band">;
def Bor : Binary<"bor">;
def Bxor : Binary<"bxor">;
def Smin : Binary<"smin">;
def Smax : Binary<"smax">;
def Umin : Binary<"umin">;
def Umax : Binary<"umax">;
// These can trap, so they are not `Pure`.
def Udiv : Binary<"udiv", []>;
def Sdiv : Binary<"sdiv", []>;
def Urem : Binary<"urem", []>;
def Srem : Binary<"srem", []>;

// The amount may have any type, and counts modulo the width of `$x`.
class Shift<string mnemonic> : Inst<mnemonic, (ins Int:$x, Int:$amount), [Pure, AllTypesMatch<["x", "result"]>]>;
def Ishl : Shift<"ishl">;
def Ushr : Shift<"ushr">;
def Sshr : Shift<"sshr">;
def Rotl : Shift<"rotl">;
def Rotr : Shift<"rotr">;

def Widens : PredOpTrait<"the result is wider",
    CPred<"$x.getType().getIntOrFloatBitWidth() < $result.getType().getIntOrFloatBitWidth()">>;
def Narrows : PredOpTrait<"the result is narrower",
    CPred<"$x.getType().getIntOrFloatBitWidth() > $result.getType().getIntOrFloatBitWidth()">>;
def Uextend : Inst<"uextend", (ins Int:$x), [Pure, Widens]>;
def Sextend : Inst<"sextend", (ins Int:$x), [Pure, Widens]>;
def Ireduce : Inst<"ireduce", (ins Int:$x), [Pure, Narrows]>;
// All ones, or zero for zero.
def Bmask : Inst<"bmask", (ins Int:$x), [Pure]>;

// The numbers are those of Cranelift's `IntCC`.
def Eq : I32EnumAttrCase<"Eq", 0, "eq">;
def Ne : I32EnumAttrCase<"Ne", 1, "ne">;
def Slt : I32EnumAttrCase<"Slt", 2, "slt">;
def Sge : I32EnumAttrCase<"Sge", 3, "sge">;
def Sgt : I32EnumAttrCase<"Sgt", 4, "sgt">;
def Sle : I32EnumAttrCase<"Sle", 5, "sle">;
def Ult : I32EnumAttrCase<"Ult", 6, "ult">;
def Uge : I32EnumAttrCase<"Uge", 7, "uge">;
def Ugt : I32EnumAttrCase<"Ugt", 8, "ugt">;
def Ule : I32EnumAttrCase<"Ule", 9, "ule">;
def Condition : I32EnumAttr<"Condition", "", [Eq, Ne, Slt, Sge, Sgt, Sle, Ult, Uge, Ugt, Ule]> {
  let cppNamespace = Clif.cppNamespace;
}

def Icmp : Inst<"icmp", (ins Condition:$condition, Int:$x, Int:$y), [Pure, AllTypesMatch<["x", "y"]>], I8>;
def Select : Inst<"select", (ins Int:$test, Int:$x, Int:$y), [Pure, AllTypesMatch<["x", "y", "result"]>]>;

def Jump : Op<Clif, "jump", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$passed);
  let successors = (successor AnySuccessor:$target);
}
def Brif : Op<Clif, "brif", [Terminator, AttrSizedOperandSegments]> {
  let arguments = (ins Int:$test, Variadic<AnyType>:$toThen, Variadic<AnyType>:$toElse);
  let successors = (successor AnySuccessor:$then, AnySuccessor:$otherwise);
}

#endif

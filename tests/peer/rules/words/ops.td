// Integers of any width, with constants, flags, predicates and a custom syntax.
#ifndef WORD_OPS_TD
#define WORD_OPS_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def WordDialect : Dialect {
  let name = "word";
  let cppNamespace = "::word";
  let useDefaultAttributePrinterParser = true;
}

defvar Word = AnySignlessInteger;
def Bits : Attr<CPred<"::llvm::isa<::mlir::IntegerAttr>($_self)">, "integer"> {
  let storageType = "::mlir::IntegerAttr";
  let returnType = "::mlir::IntegerAttr";
  let convertFromStorage = "$_self";
}
def Memory : MemRefRankOf<[Word], [1]>;

def Relation : I32Enum<"Relation", "relation", [
    I32EnumCase<"eq", 0>, I32EnumCase<"ne", 1>, I32EnumCase<"lt", 2>,
    I32EnumCase<"ge", 3>, I32EnumCase<"gt", 4>, I32EnumCase<"le", 5>]> {
  let cppNamespace = "::word";
}
def Predicate : EnumAttr<WordDialect, Relation, "predicate">;

class WordOp<string mnemonic, dag inputs, dag outputs, string format, list<Trait> traits = []>
    : Op<WordDialect, mnemonic, traits>, Arguments<inputs>, Results<outputs> {
  let assemblyFormat = format;
}
class Closed<string mnemonic, dag inputs, string format, list<Trait> traits = []>
    : WordOp<mnemonic, inputs, (outs Word:$result), format # " attr-dict `:` type($result)",
             [Pure, SameOperandsAndResultType] # traits>;
class Binary<string mnemonic, list<Trait> traits = []>
    : Closed<mnemonic, (ins Word:$lhs, Word:$rhs), "$lhs `,` $rhs", traits>;
class Resize<string mnemonic>
    : WordOp<mnemonic, (ins Word:$input), (outs Word:$result),
             "$input attr-dict `:` type($input) `to` type($result)", [Pure]>;

def ConstOp : WordOp<"const", (ins Bits:$value), (outs Word:$result), "attr-dict $value",
                     [Pure, ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let hasFolder = 1;
}

def AddOp : Binary<"add", [Commutative]>;
def SubOp : Binary<"sub">;
def MulOp : Binary<"mul", [Commutative]>;
def DivOp : Binary<"div">;
def RemOp : Binary<"rem">;
def AndOp : Binary<"and", [Commutative]>;
def OrOp : Binary<"or", [Commutative]>;
def XorOp : Binary<"xor", [Commutative]>;
def ShlOp : Binary<"shl">;
def ShrOp : Binary<"shr">;
def NegOp : Closed<"neg", (ins Word:$input), "$input">;
def AbsOp : Closed<"abs", (ins Word:$input), "$input">;
def RotateOp : Closed<"rotate", (ins Word:$input, I32Attr:$amount), "$input `by` $amount">;
def ClampOp : Closed<"clamp", (ins Word:$input, Word:$low, Word:$high), "$input `,` $low `,` $high">;
def ExtendOp : Resize<"extend">;
def TruncateOp : Resize<"truncate">;

def CompareOp : WordOp<"compare", (ins Predicate:$predicate, Word:$lhs, Word:$rhs), (outs I1:$result),
                       "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)", [Pure, SameTypeOperands]>;
def SelectOp : WordOp<"select", (ins I1:$condition, Word:$yes, Word:$no), (outs Word:$result),
                      "$condition `,` $yes `,` $no attr-dict `:` type($result)",
                      [Pure, AllTypesMatch<["yes", "no", "result"]>]>;

def LoadOp : WordOp<"load", (ins Memory:$memory, I64Attr:$offset, DefaultValuedAttr<I32Attr, "1">:$align),
                    (outs Word:$result),
                    "$memory `[` $offset `]` attr-dict `:` type($memory) `->` type($result)",
                    [MemoryEffects<[MemRead]>]>;
def StoreOp : WordOp<"store", (ins Word:$value, Memory:$memory, I64Attr:$offset, UnitAttr:$is_volatile), (outs),
                     "$value `,` $memory `[` $offset `]` attr-dict `:` type($value) `,` type($memory)">;

#endif

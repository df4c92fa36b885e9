// expect: error 13
// Each format has one mistake, and mlir-tblgen refuses each.
include "kit.inc"

class Written<string name, string format, list<Trait> traits = []>
    : KitOp<name, (ins AnyType:$x, Optional<I32>:$maybe, I32Attr:$n, OptionalAttr<AnyAttr>:$any), (outs I1:$out), traits> {
  let assemblyFormat = format;
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}

def Unclosed : KitOp<"unclosed", (ins I32:$x), (outs)> {
  let assemblyFormat = [{
    $x `:` type($x attr-dict
  }];
}
def OpenQuote : Written<"a", "$x `to attr-dict">;
def TwoTokens : Written<"b", "$x `to the` attr-dict">;
def Misspelt : Written<"c", "$x atr-dict">;
def NoSuchName : Written<"d", "$x $mayb attr-dict">;
def Twice : Written<"e", "$x `,` operands attr-dict">;
def BareResult : Written<"f", "$x $out attr-dict">;
def TypeOfAttribute : Written<"g", "type($n) attr-dict">;
def NoQuestion : Written<"h", "($maybe^) attr-dict">;
def NoAnchor : Written<"i", "(`and` $maybe)? attr-dict">;
def TwoAnchors : Written<"j", "($maybe^ $any^)? attr-dict">;
def RequiredAnchor : Written<"k", "(`n` $n^)? attr-dict">;
def RequiredInGroup : Written<"l", "($maybe^ $x)? attr-dict">;
def StartsWithType : Written<"m", "(type($maybe) $maybe^)? attr-dict">;
def StrayAnchor : Written<"n", "$maybe^ attr-dict">;
def EarlyRef : Written<"o", "custom<Peek>(ref($x)) $x attr-dict">;
def NoKeyword : Written<"p", "oilist($maybe | `any` $any) attr-dict">;
def ClauseAgain : Written<"q", "oilist(`with` $maybe) `with` $x attr-dict">;
def ColonAfterAttribute : Written<"r", "$x $any attr-dict `:` type($x)">;
def RegionAfterDictionary : Written<"s", "$x attr-dict $bodies">;
def NoDictionary : Written<"t", "$x $maybe $bodies type($x)">;
def NoOperand : Written<"u", "$x $bodies type($x) attr-dict">;
def NoType : Written<"v", "$x $maybe $bodies attr-dict">;
def Pasted : Written<"w", "$x $maybe " # "$bodys attr-dict">;

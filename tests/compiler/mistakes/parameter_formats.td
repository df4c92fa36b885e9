// expect: error 11
// Each format has one mistake, and mlir-tblgen refuses each.
include "kit.inc"

class Written<string name, string format> : TypeDef<Kit, name> {
  let mnemonic = name;
  let parameters = (ins "int":$width, OptionalParameter<"int">:$lanes);
  let assemblyFormat = format;
}

def Lacks : Written<"a", "`<` $width `>`">;
def Twice : Written<"b", "`<` $width struct(params) `>`">;
def Misspelt : Written<"c", "`<` $with `,` $lanes `>`">;
def RequiredInGroup : Written<"d", "(`<` params^ `>`)?">;
def LiteralAnchor : Written<"e", "$width (`x`^ $lanes)?">;
def CommaAfterStruct : Written<"f", "struct($lanes) `,` $width">;
def OfOps : Written<"g", "params attr-dict">;

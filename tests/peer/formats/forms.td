// A dialect that uses every directive of `assemblyFormat`. forms.cpp and src/forms.rs have its hooks.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Forms_Dialect : Dialect {
  let name = "forms";
  let cppNamespace = "::forms";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

// Enums

def Red : I32BitEnumCaseBit<"Red", 0, "red">;
def Green : I32BitEnumCaseBit<"Green", 1, "green">;

let cppNamespace = "::forms" in {
  def Side : I32EnumAttr<"Side", "side", [I32EnumAttrCase<"Left", 0, "left">, I32EnumAttrCase<"Right", 1, "right">,
                                          I32EnumAttrCase<"Both", 5, "both sides">]>;
  def Mode : I64Enum<"Mode", "mode", [I64EnumCase<"Slow", 0, "slow">, I64EnumCase<"Quick", 1, "quick">]>;
  def Access : I32BitEnumAttr<"Access", "access", [I32BitEnumAttrCaseNone<"None", "none">,
      I32BitEnumAttrCaseBit<"Read", 0, "read">, I32BitEnumAttrCaseBit<"Write", 1, "write">]>;
  def Colors : I32BitEnum<"Colors", "colors", [I32BitEnumCaseNone<"Black", "black">, Red, Green,
      I32BitEnumCaseBit<"Blue", 2, "blue">, BitEnumCaseGroup<"Yellow", [Red, Green], "yellow">]> {
    let separator = ", ";
    let printBitEnumPrimaryGroups = 1;
  }
}
def Forms_ModeAttr : EnumAttr<Forms_Dialect, Mode, "mode">;
def Forms_ColorsAttr : EnumAttr<Forms_Dialect, Colors, "colors"> { let assemblyFormat = "`<` $value `>`"; }

// Types

class Forms_Type<string name, string word, dag fields, string format> : TypeDef<Forms_Dialect, name> {
  let mnemonic = word;
  let parameters = fields;
  let assemblyFormat = format;
}
def Forms_Token : TypeDef<Forms_Dialect, "Token"> { let mnemonic = "token"; }
def Forms_Box : Forms_Type<"Box", "box", (ins "::mlir::Type":$item, DefaultValuedParameter<"unsigned", "1">:$count),
                           "`<` $item (`x` $count^)? `>`">;
def Forms_Pointer : Forms_Type<"Pointer", "pointer", (ins DefaultValuedParameter<"int64_t", "0">:$space),
                               "(`<` $space^ `>`)?">;
def Forms_Row : Forms_Type<"Row", "row", (ins OptionalArrayRefParameter<"::mlir::Type">:$items),
                           "`<` (`>`) : (`` $items^ `>`)?">;
def Forms_Pair : Forms_Type<"Pair", "pair", (ins Forms_Box:$first, Forms_Box:$second),
                            "`<` $first `,` qualified($second) `>`">;
def Forms_Matrix : TypeDef<Forms_Dialect, "Matrix"> {
  let mnemonic = "matrix";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$item);
  let hasCustomAssemblyFormat = 1;
}

// Attributes

class Forms_Attr<string name, string word, dag fields, string format> : AttrDef<Forms_Dialect, name> {
  let mnemonic = word;
  let parameters = fields;
  let assemblyFormat = format;
}
def Forms_Range : Forms_Attr<"Range", "range",
    (ins "int64_t":$low, "int64_t":$high, OptionalParameter<"std::optional<int>">:$step), "`<` params `>`">;
def Forms_Layout : Forms_Attr<"Layout", "layout",
    (ins StringRefParameter<>:$label, DefaultValuedParameter<"bool", "false">:$packed,
         DefaultValuedParameter<"Mode", "Mode::Slow">:$mode, OptionalParameter<"RangeAttr">:$range,
         OptionalParameter<"::mlir::DenseI64ArrayAttr">:$order, OptionalParameter<"::mlir::Attribute">:$extra,
         OptionalParameter<"::mlir::StringAttr">:$note),
    "`<` struct(params) `>`">;
def Forms_Tile : Forms_Attr<"Tile", "tile", (ins ArrayRefParameter<"int64_t">:$sizes, "Access":$access, "uint16_t":$id),
                            "`<` `[` $sizes `]` `,` struct($access, $id) `>`">;
def Forms_Ranges : ArrayOfAttr<Forms_Dialect, "Ranges", "ranges", "RangeAttr">;
def Forms_Tagged : Forms_Attr<"Tagged", "tagged", (ins "int":$tag, AttributeSelfTypeParameter<"">:$type),
                              "`<` $tag `>`"> {
  let traits = [TypedAttrInterface];
}
def Forms_Gap : AttrDef<Forms_Dialect, "Gap"> {
  let mnemonic = "gap";
  let parameters = (ins "int64_t":$size);
  let hasCustomAssemblyFormat = 1;
}

// Ops. With the interface, MLIR gives results no names of their own.

class Forms_Op<string name, string format, dag inputs = (ins), dag outputs = (outs), list<Trait> traits = []>
    : Op<Forms_Dialect, name, traits # [OpAsmOpInterface]> {
  let assemblyFormat = format;
  let arguments = inputs;
  let results = outputs;
}
defvar Segments = [AttrSizedOperandSegments];

def Forms_SourceOp : Forms_Op<"source", "attr-dict `:` type(results)", (ins), (outs Variadic<AnyType>)>;
def Forms_LiteralsOp : Forms_Op<"literals",
    "`word_$.` `->` `:` `,` `=` `<` `>` `(` `)` `[` `]` `` `(` ` ` `)` `?` `+` `-` `*` `...` `{` `\\n` `}` attr-dict">;
def Forms_DottedOp : Forms_Op<"dotted.name", "attr-dict-with-keyword", (ins OptionalAttr<I32Attr>:$n,
                                                                            DefaultValuedAttr<I32Attr, "4">:$m)>;

def Forms_NumbersOp : Forms_Op<"numbers", "$a $b $c $d $e $f attr-dict",
    (ins I64Attr:$a, UI8Attr:$b, F32Attr:$c, IndexAttr:$d, BoolAttr:$e, F64Attr:$f)>;
def Forms_BuiltinsOp : Forms_Op<"builtins", "$name $text `:` $ty `,` $callee $list $map `,` $any `,` $data attr-dict",
    (ins SymbolNameAttr:$name, StrAttr:$text, TypeAttr:$ty, SymbolRefAttr:$callee, I32ArrayAttr:$list,
         DictionaryAttr:$map, AnyAttr:$any, ElementsAttr:$data)>;
def Forms_DenseOp : Forms_Op<"dense", "$a $b $c qualified($d) attr-dict",
    (ins DenseI64ArrayAttr:$a, DenseBoolArrayAttr:$b, DenseF32ArrayAttr:$c, DenseI32ArrayAttr:$d)>;
def Forms_EnumsOp : Forms_Op<"enums", "$side `,` $access `,` $mode `,` $colors `,` qualified($other) attr-dict",
    (ins Side:$side, Access:$access, Forms_ModeAttr:$mode, Forms_ColorsAttr:$colors, Forms_ColorsAttr:$other)>;
def Forms_StrippedOp : Forms_Op<"stripped", "$range $layout $ranges $x `:` type($x) `->` qualified(type($y)) attr-dict",
    (ins Forms_Range:$range, Forms_Layout:$layout, Forms_Ranges:$ranges, Forms_Box:$x), (outs Forms_Box:$y)>;
def Forms_PointOp : Forms_Op<"point", "attr-dict `:` type($at)", (ins), (outs Forms_Pointer:$at)>;
def Forms_DefaultsOp : Forms_Op<"defaults",
    "($text^)? ($name^)? ($side^)? (`n` `=` $n^)? (`colors` `` $colors^)? (`any` $any^)? `end` attr-dict",
    (ins DefaultValuedStrAttr<StrAttr, "plain">:$text, OptionalAttr<SymbolNameAttr>:$name,
         DefaultValuedAttr<Side, "Side::Left">:$side, DefaultValuedOptionalAttr<I16Attr, "3">:$n,
         DefaultValuedAttr<Forms_ColorsAttr, "Colors::Black">:$colors, OptionalAttr<AnyAttr>:$any)>;
def Forms_FlagsOp : Forms_Op<"flags", "(`on` $a^) : (`off`)? ($b^)? (`third` $c^)? (`no`) : (`yes` $d^)? attr-dict",
    (ins UnitAttr:$a, UnitAttr:$b, UnitProp:$c, UnitAttr:$d)>;

def Forms_PropertiesOp : Forms_Op<"properties",
    "$a $b $c $d $e $f `,` $g `,` $h `,` $i $j (`k` $k^)? attr-dict",
    (ins I32Prop:$a, StringProp:$b, BoolProp:$c, UnitProp:$d, IntArrayProp<I64Prop>:$e, ArrayProp<StringProp>:$f,
         OptionalProp<I64Prop>:$g, OptionalProp<UnitProp>:$h, EnumProp<Mode>:$i, NamedEnumProp<Colors, "colors">:$j,
         DefaultValuedProp<I64Prop, "7">:$k)>;
def Forms_PropDictOp : Forms_Op<"prop_dict", "$a prop-dict attr-dict",
    (ins I32Attr:$a, OptionalAttr<StrAttr>:$b, DefaultValuedProp<I32Prop, "1">:$c)>;

def Forms_CallOp : Forms_Op<"call", "`(` operands `)` attr-dict `:` functional-type(operands, results)",
    (ins AnyType:$first, Variadic<AnyType>:$rest), (outs Variadic<AnyType>:$outs)>;
def Forms_FlatOp : Forms_Op<"flat", "operands attr-dict `:` type($a) `and` type($b)",
    (ins Variadic<AnyType>:$a, Variadic<AnyType>:$b), (outs), Segments>;
def Forms_SwappedOp : Forms_Op<"swapped", "$b `,` $a attr-dict `:` type(operands)", (ins AnyType:$a, AnyType:$b)>;
def Forms_HalvesOp : Forms_Op<"halves", "`[` $a `]` `[` $b `]` attr-dict",
    (ins Variadic<I32>:$a, Variadic<Index>:$b), (outs), [SameVariadicOperandSize]>;
def Forms_MaybeOp : Forms_Op<"maybe",
    "`(` (`?`) : (`` $a^ `:` type($a))? `)` (`[` $b^ `]`)? (`->` type($r)^)? (`more` type($s)^)? attr-dict",
    (ins Optional<AnyType>:$a, Variadic<Index>:$b), (outs Optional<AnyType>:$r, Variadic<AnyType>:$s),
    Segments # [AttrSizedResultSegments]>;
def Forms_NestedOp : Forms_Op<"nested", "($a^ (`with` $n^)?)? `end` attr-dict",
    (ins Optional<I32>:$a, OptionalAttr<I32Attr>:$n)>;
def Forms_VagueOp : Forms_Op<"vague", "($a^)? ($b^)? ($mode^)? `:` $x $y attr-dict",
    (ins OptionalAttr<I32Attr>:$a, OptionalAttr<I32Attr>:$b, OptionalAttr<Forms_ModeAttr>:$mode, Optional<I32>:$x,
         Optional<I32>:$y), (outs), Segments>;
def Forms_GroupsOp : Forms_Op<"groups", "$lists `:` type($lists) attr-dict",
    (ins VariadicOfVariadic<AnyType, "sizes">:$lists, DenseI32ArrayAttr:$sizes)>;
def Forms_ClausesOp : Forms_Op<"clauses",
    "oilist(`if` `(` $a `)` | `over` $b `:` type($b) | `nowait` $c | `side` `=` $d | `depth` $e) `end` attr-dict",
    (ins Optional<I1>:$a, Variadic<AnyType>:$b, UnitAttr:$c, OptionalAttr<Side>:$d, DefaultValuedProp<I32Prop, "0">:$e),
    (outs), Segments>;

def Forms_AddOp : Forms_Op<"add", "$a `,` $b attr-dict `:` type($r)", (ins AnyType:$a, Variadic<AnyType>:$b),
    (outs AnyType:$r), [SameOperandsAndResultType]>;
def Forms_LessOp : Forms_Op<"less", "$a `,` $b attr-dict `:` type($b)", (ins AnyType:$a, AnyType:$b), (outs I1:$r),
    [SameTypeOperands]>;
def Forms_ConstantOp : Forms_Op<"constant", "attr-dict $value", (ins TypedAttrInterface:$value), (outs AnyType:$r),
    [AllTypesMatch<["value", "r"]>]>;
def Forms_WaitOp : Forms_Op<"wait", "$a attr-dict", (ins Forms_Token:$a), (outs Forms_Token:$r)>;
def Forms_ExtractOp : Forms_Op<"extract", "$from `[` $at `]` attr-dict `:` type($from)",
    (ins AnyTensor:$from, Variadic<Index>:$at), (outs AnyType:$r),
    [TypesMatchWith<"element", "from", "r", "::llvm::cast<::mlir::TensorType>($_self).getElementType()">]>;
def Forms_UnboxOp : Forms_Op<"unbox", "$box attr-dict `:` type($box)", (ins Forms_Box:$box), (outs AnyType:$r),
    [TypesMatchWith<"item", "box", "r", "::llvm::cast<::forms::BoxType>($_self).getItem()">]>;
def Forms_WrapOp : Forms_Op<"wrap", "$x attr-dict `:` type($x)", (ins AnyType:$x), (outs Forms_Box:$r),
    [TypesMatchWith<"box", "x", "r", "::forms::BoxType::get($_ctxt, $_self, 1)">]>;
def Forms_ApplyOp : Forms_Op<"apply", "$f `(` $xs `)` attr-dict `:` type($f)",
    (ins FunctionType:$f, Variadic<AnyType>:$xs), (outs Variadic<AnyType>:$rs),
    [TypesMatchWith<"inputs", "f", "xs", "::llvm::cast<::mlir::FunctionType>($_self).getInputs()">,
     TypesMatchWith<"results", "f", "rs", "::llvm::cast<::mlir::FunctionType>($_self).getResults()">]>;
def Forms_CopyOp : Forms_Op<"copy", "$xs attr-dict `:` type($xs)", (ins Variadic<AnyType>:$xs),
    (outs Variadic<AnyType>:$rs),
    [RangedTypesMatchWith<"same", "xs", "rs", "llvm::make_range($_self.begin(), $_self.end())">]>;
def Forms_GatherOp : Forms_Op<"gather", "$xs attr-dict `:` type($r)", (ins Variadic<AnyType>:$xs),
    (outs AnyStaticShapeTensor:$r), [ShapedTypeMatchesElementCountAndTypes<"r", "xs">]>;
def Forms_TupleOp : Forms_Op<"tuple", "$xs attr-dict `:` type($xs)", (ins Variadic<AnyType>:$xs), (outs AnyType:$r),
    [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;

def Forms_YieldOp : Forms_Op<"yield", "attr-dict ($xs^ `:` type($xs))?", (ins Variadic<AnyType>:$xs), (outs),
    [Terminator]> {
  let builders = [OpBuilder<(ins), [{ /* An implicit one yields nothing. */ }]>];
}
def Forms_JumpOp : Forms_Op<"jump", "$to (`(` $xs^ `:` type($xs) `)`)? `or` `[` $others `]` attr-dict",
    (ins Variadic<AnyType>:$xs), (outs), [Terminator]> {
  let successors = (successor AnySuccessor:$to, VariadicSuccessor<AnySuccessor>:$others);
}
def Forms_ForkOp : Forms_Op<"fork", "successors attr-dict", (ins), (outs), [Terminator]> {
  let successors = (successor AnySuccessor:$a, AnySuccessor:$b);
}
def Forms_ScopeOp : Forms_Op<"scope", "attr-dict-with-keyword $body"> {
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "forms"; } }];
}
def Forms_IfOp : Forms_Op<"if", "$c $then (`else` $otherwise^)? attr-dict", (ins I1:$c), (outs),
    [SingleBlockImplicitTerminator<"YieldOp">]> {
  let regions = (region AnyRegion:$then, AnyRegion:$otherwise);
}
def Forms_CasesOp : Forms_Op<"cases", "`first` $first (`rest` $rest^)? attr-dict-with-keyword", (ins), (outs),
    [SingleBlock, NoTerminator]> {
  let regions = (region AnyRegion:$first, VariadicRegion<AnyRegion>:$rest);
}
def Forms_BothOp : Forms_Op<"both", "regions attr-dict"> { let regions = (region AnyRegion:$a, AnyRegion:$b); }

def Forms_CustomOp : Forms_Op<"custom", [{
      custom<Typed>($x, type($x)) (custom<Times>($n)^ `times`)? `->`
      custom<Unless>(type($r), ref(type($x)), "\"same\"") custom<Block>($body) attr-dict
    }], (ins AnyType:$x, OptionalAttr<I64Attr>:$n), (outs AnyType:$r)> {
  let regions = (region AnyRegion:$body);
}
def Forms_NotedOp : Forms_Op<"noted", "custom<Notes>(attr-dict)">;
def Forms_SpreadOp : Forms_Op<"spread", "`by` $gap attr-dict `:` type($r)", (ins Forms_Gap:$gap), (outs Forms_Matrix:$r)>;

// The dialect of `program.mlir`. Both mlir-tblgen and drr read it.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// The owner of the probes' snippets.
def Cpp : NativeCodeCall<"">;

def T_Dialect : Dialect {
  let name = "t";
  let cppNamespace = "::mlir::t";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

let cppNamespace = "::mlir::t" in {
  def T_Level : I32EnumAttr<"Level", "", [I32EnumAttrCase<"Low", 0, "low">, I32EnumAttrCase<"High", 2, "high">]>;

  def T_Wrap : I32BitEnumAttrCaseBit<"wrap", 0>;
  def T_Exact : I32BitEnumAttrCaseBit<"exact", 1>;

  def T_Set : I32BitEnum<"Set", "", [I32BitEnumCaseBit<"left", 0>, I32BitEnumCaseBit<"right", 1>]> {
    let printBitEnumQuoted = 1;
  }

  let genSpecializedAttr = 0 in {
    def T_Mode : I32EnumAttr<"Mode", "", [
      I32EnumAttrCase<"Plain", 0, "a">, I32EnumAttrCase<"Spaced", 1, "a b">, I32EnumAttrCase<"Sign", 2, "+">]>;

    def T_BareMode : I32EnumAttr<"BareMode", "", [
      I32EnumAttrCase<"Plain", 0, "a">, I32EnumAttrCase<"Spaced", 1, "a b">]>;
    def T_Flags : I32BitEnumAttr<"Flags", "", [
      I32BitEnumAttrCaseNone<"none">, T_Wrap, T_Exact, I32BitEnumAttrCaseBit<"fast", 2>,
      I32BitEnumAttrCaseGroup<"both", [T_Wrap, T_Exact]>]> {
      let separator = ", ";
      let printBitEnumPrimaryGroups = 1;
    }
  }
}

def T_ModeAttr : EnumAttr<T_Dialect, T_Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }
def T_BareModeAttr : EnumAttr<T_Dialect, T_BareMode, "bare">;
def T_FlagsAttr : EnumAttr<T_Dialect, T_Flags, "flags"> { let assemblyFormat = "`<` $value `>`"; }
def T_SetAttr : EnumAttr<T_Dialect, T_Set, "set"> { let assemblyFormat = "`<` $value `>`"; }

class T_Attr<string name, dag fields, string format = "`<` $value `>`"> : AttrDef<T_Dialect, name> {
  let mnemonic = !tolower(name);
  let parameters = fields;
  let assemblyFormat = format;
}

def T_FlagAttr : T_Attr<"Flag", (ins "bool":$value)>;
def T_MaskAttr : T_Attr<"Mask", (ins "Flags":$value)>;
def T_ByteAttr : T_Attr<"Byte", (ins "int8_t":$value)>;
def T_WordAttr : T_Attr<"Word", (ins "uint64_t":$value)>;
def T_QuotedAttr : T_Attr<"Quoted", (ins StringRefParameter<>:$value)>;
def T_OwnedAttr : T_Attr<"Owned", (ins "std::string":$value)>;
def T_HoldsAttr : T_Attr<"Holds", (ins "::mlir::Attribute":$value)>;
def T_RangeAttr : T_Attr<"Range", (ins "int64_t":$low, "unsigned":$high), "`<` struct(params) `>`">;
def T_GridAttr : T_Attr<"Grid", (ins "int64_t":$rows, "int64_t":$columns), "`<` $rows `x` $columns `>`">;
def T_TileAttr : T_Attr<"Tile", (ins ArrayRefParameter<"int64_t">:$steps, "int":$depth), "`<` `[` $steps `]` `,` $depth `>`">;
def T_RunAttr : T_Attr<"Run", (ins "int":$depth, ArrayRefParameter<"int64_t">:$steps), "`<` $depth `,` $steps `>`">;

def T_TokenType : TypeDef<T_Dialect, "Token"> { let mnemonic = "token"; }

def T_LaneType : TypeDef<T_Dialect, "Lane", [VectorElementTypeInterface]> { let mnemonic = "lane"; }
def T_CellType : TypeDef<T_Dialect, "Cell", [MemRefElementTypeInterface]> { let mnemonic = "cell"; }

def T_BoxType : TypeDef<T_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, "unsigned":$space);
  let assemblyFormat = "`<` $content `,` $space `>`";
}

def T_ShelfType : TypeDef<T_Dialect, "Shelf"> {
  let mnemonic = "shelf";
  let parameters = (ins T_BoxType:$first, OptionalArrayRefParameter<"::mlir::Type">:$others,
                        DefaultValuedParameter<"unsigned", "4">:$height, OptionalParameter<"std::optional<int>">:$limit,
                        OptionalParameter<"::mlir::StringAttr">:$label, DefaultValuedParameter<"Level", "Level::High">:$level);
  let assemblyFormat = "`<` $first (`[` $others^ `]`)? (`,` struct($height, $limit, $label, $level)^)? `>`";
}

class T_Op<string mnemonic, list<Trait> traits = []> : Op<T_Dialect, mnemonic, traits>;

def T_ConstOp : T_Op<"const", [ConstantLike, Pure]> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$result);
  let hasFolder = 1;
}

def T_AddOp : T_Op<"add", [Commutative, Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs, DefaultValuedAttr<I32Attr, "5">:$cost,
                       DefaultValuedOptionalAttr<I32Attr, "6">:$delay);
  let results = (outs AnyType:$sum);
}

def T_LoadOp : T_Op<"load"> {
  let arguments = (ins Arg<AnyType, "", [MemRead]>:$address);
  let results = (outs I32:$result);
}

def T_SplitOp : T_Op<"split"> {
  let arguments = (ins AnyType:$whole);
  let results = (outs Variadic<AnyType>:$parts);
}

def T_ScopeOp : T_Op<"scope", [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}

def T_PackOp : T_Op<"pack", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyType>:$items, Optional<AnyType>:$fill_value, AnyType:$last, I32Attr:$axis,
                       OptionalAttr<StrAttr>:$label, UnitAttr:$is_dense);
  let results = (outs AnyType);
}

// The records that the cases' C++ names resolve through.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

// The owners of the cases' snippets.
def Cpp : NativeCodeCall<"">;
def Rust : RustCall<"">;

def T_Dialect : Dialect {
  let name = "t";
  let cppNamespace = "::mlir::t";
}

let cppNamespace = "::mlir::t" in {
  def T_Level : I32EnumAttr<"Level", "", [I32EnumAttrCase<"Low", 0, "low">, I32EnumAttrCase<"High", 5, "high">]>;
  def T_Mode : I32Enum<"Mode", "", [I32EnumCase<"Off", 0, "off">, I32EnumCase<"On", 1, "on">]>;

  def T_Wrap : I32BitEnumAttrCaseBit<"wrap", 0>;
  def T_Exact : I32BitEnumAttrCaseBit<"exact", 1>;
  def T_Flags : I32BitEnumAttr<"Flags", "", [
    I32BitEnumAttrCaseNone<"none">, T_Wrap, T_Exact, I32BitEnumAttrCaseBit<"fast", 2>,
    I32BitEnumAttrCaseGroup<"both", [T_Wrap, T_Exact]>]> {
    let separator = ", ";
    let printBitEnumPrimaryGroups = 1;
    let genSpecializedAttr = 0;
  }
}

def T_ModeAttr : EnumAttr<T_Dialect, T_Mode, "mode">;
def T_FlagsAttr : EnumAttr<T_Dialect, T_Flags, "flags"> { let assemblyFormat = "`<` $value `>`"; }

def T_TileAttr : AttrDef<T_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins "int64_t":$row_count, ArrayRefParameter<"int64_t">:$steps, StringRefParameter<>:$label);
  let assemblyFormat = "`<` $row_count `,` `[` $steps `]` `,` $label `>`";
}

def T_RangeAttr : AttrDef<T_Dialect, "Range"> {
  let mnemonic = "range";
  let parameters = (ins "int":$low, "int":$high);
  let assemblyFormat = "`<` struct(params) `>`";
}

def T_TokenType : TypeDef<T_Dialect, "Token"> { let mnemonic = "token"; }

def T_GridType : TypeDef<T_Dialect, "Grid", [ShapedTypeInterface]> { let mnemonic = "grid"; }

def T_BoxType : TypeDef<T_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content);
  let assemblyFormat = "`<` $content `>`";
}

def T_ShelfType : TypeDef<T_Dialect, "Shelf"> {
  let mnemonic = "shelf";
  let parameters = (ins T_BoxType:$first, OptionalArrayRefParameter<"::mlir::Type">:$others,
                        DefaultValuedParameter<"unsigned", "4">:$height, OptionalParameter<"std::optional<int>">:$limit,
                        OptionalParameter<"::mlir::StringAttr">:$label, DefaultValuedParameter<"Mode", "Mode::On">:$mode);
  let assemblyFormat = "`<` $first (`and` $others^)? (`,` struct($height, $limit, $label, $mode)^)? `>`";
}

class T_Op<string mnemonic, list<Trait> traits = []> : Op<T_Dialect, mnemonic, traits>;

def T_ConstOp : T_Op<"const", [ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$result);
}

def T_AddOp : T_Op<"add", [Commutative, SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs, DefaultValuedAttr<T_FlagsAttr, "::mlir::t::Flags::none">:$flags);
  let results = (outs AnyType:$sum);
}

def T_PackOp : T_Op<"pack", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyType>:$items, Optional<AnyType>:$fill_value, AnyType:$last, I32Attr:$axis,
                       OptionalAttr<StrAttr>:$label, UnitAttr:$is_dense, DefaultValuedProp<I64Prop, "7">:$rounds);
  let results = (outs AnyType);
}

def Arith_Dialect : Dialect {
  let name = "arith";
  let cppNamespace = "::mlir::arith";
}

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [ConstantLike, AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs AnyType:$result);
}

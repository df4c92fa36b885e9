// Enums and bit sets, as attributes and as properties.
#ifndef ENUMATTR_TD
#define ENUMATTR_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

// Cases. Those with `Attr` in their name also match and build an integer attribute in a rule.

// `sym` is the name in C++, and `strVal` the one in MLIR text.
class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  string symbol = sym;
  string str = strVal;
  int width = widthVal;
  int value = intVal;
}
class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;

class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal>
    : EnumCase<sym, intVal, strVal, intType.bitwidth>, SignlessIntegerAttrBase<intType, "the case " # strVal> {
  let predicate = _As<"IntegerAttr", ".getValue().eq(::llvm::APInt(" # intType.bitwidth # ", " # intVal # "))">;
}
class I32EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I32, sym, str, val>;
class I64EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I64, sym, str, val>;

class BitEnumCaseBase<string sym, int val, string str, int width> : EnumCase<sym, val, str, width>;
class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, intType.bitwidth>, SignlessIntegerAttrBase<intType, "the case " # str>;

class _Bit<int position, int width> {
  assert !and(!le(0, position), !gt(width, position)), "bit " # position # " is outside a set of " # width # " bits";
  int mask = !shl(1, position);
}
class _Union<list<BitEnumCaseBase> cases> { int mask = !foldl(0, cases, seen, case, !or(seen, case.value)); }

class BitEnumCaseNone<string sym, string str, int width> : BitEnumCaseBase<sym, 0, str, width>;
class BitEnumCaseBit<string sym, int pos, string str, int width> : BitEnumCaseBase<sym, _Bit<pos, width>.mask, str, width>;
class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumCaseBase<sym, _Union<cases>.mask, str, cases[0].width>;
class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, _Bit<pos, intType.bitwidth>.mask, str>;
class BitEnumAttrCaseGroup<I intType, string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, _Union<cases>.mask, str>;

// Enums

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string className = name;
  string cppNamespace = "";
  string cppType = !strconcat(cppNamespace, "::", className);
  string underlyingType = "uint" # width # "_t";
  string summary = summaryValue;
  string description = "";

  // The C++ functions that MLIR generates for the enum.
  string maxEnumValFnName = "getMaxEnumValFor" # name;
  string stringToSymbolFnName = "symbolize" # name;
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "::llvm::StringRef";
  string underlyingToSymbolFnName = "symbolize" # name;
}
class _Summary<string given, list<EnumCase> cases>
    : StrFunc<!if(!empty(given), !interleave(!foreach(case, cases, case.str), " or "), given)>;

class IntEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, _Summary<summary, cases>.result, cases, width>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = _Union<cases>.mask;
  // How a set of several bits is written in MLIR text.
  string separator = "|";
  bit printBitEnumQuoted = false;
  bit printBitEnumPrimaryGroups = false;
}
let symbolToStringFnRetType = "std::string" in
  class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
      : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;

// Enums that are stored as an integer attribute

class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>, Attr<?, baseClass.summary> {
  Attr baseAttrClass = baseClass;
  let valueType = baseAttrClass.valueType;
  string parameterParser;
  string parameterPrinter;

  // Whether C++ sees the integer through a class of its own, whose plain value is the enum.
  bit genSpecializedAttr = true;
  string specializedAttrClassName = name # "Attr";
  defvar special = !strconcat(cppNamespace, "::", specializedAttrClassName);
  let storageType = !if(genSpecializedAttr, special, baseAttrClass.storageType);
  let predicate = !if(genSpecializedAttr, _IsClass<special>, baseAttrClass.predicate);
  let returnType = !if(genSpecializedAttr, !strconcat(cppNamespace, "::", className), baseAttrClass.returnType);
  let constBuilderCall =
      !if(genSpecializedAttr, special # "::get($_builder.getContext(), $0)", baseAttrClass.constBuilderCall);
}
class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case>
    : DefaultValuedAttr<attr, !strconcat(attr.cppType, "::", case.symbol)>;

class _IntegerWhere<I type, Pred test, string words> : SignlessIntegerAttrBase<type, words> {
  let predicate = And<[SignlessIntegerAttrBase<type, "">.predicate, test]>;
}
class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : _IntegerWhere<intType, Or<!foreach(case, cases, case.predicate)>, summary>;
class BitEnumAttrBase<I intType, list<BitEnumCaseBase> cases, string summary>
    : _IntegerWhere<intType, _As<"IntegerAttr", ".getValue().getZExtValue() == (::llvm::cast<::mlir::IntegerAttr>" #
                                 "($_self).getValue().getZExtValue() & " # _Union<cases>.mask # "ull)">, summary>;

class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
    : EnumAttrInfo<name, cases, IntEnumAttrBase<intType, cases, _Summary<summary, cases>.result>>;
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases> : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases> : IntEnumAttr<I64, name, summary, cases>;

let symbolToStringFnRetType = "std::string", printBitEnumQuoted = true in
  class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
      : EnumAttrInfo<name, cases, BitEnumAttrBase<intType, cases, summary>>, BitEnumBase<cases> {
    string parseSeparatorFn = "";
  }

// Bit sets of each width

class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 8>;
class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I8, name, summary, cases>;
class I8BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I8, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : I8BitEnumAttrCase<sym, 0, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I8, sym, cases, str>;

class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 16>;
class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I16, name, summary, cases>;
class I16BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I16, sym, val, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : I16BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I16, sym, cases, str>;

class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 32>;
class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I32, name, summary, cases>;
class I32BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I32, sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I32, sym, cases, str>;

class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 64>;
class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases> : BitEnumAttr<I64, name, summary, cases>;
class I64BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I64, sym, val, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : I64BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I64, sym, pos, str>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I64, sym, cases, str>;

// Enums that are stored as a dialect's attribute, `#dialect<name case>`

class EnumParameter<EnumInfo enumInfo>
    : AttrParameter<!strconcat(enumInfo.cppNamespace, "::", enumInfo.className), enumInfo.summary>;

class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let assemblyFormat = "$value";
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let cppNamespace = enumInfo.cppNamespace;
  let returnType = EnumParameter<enumInfo>.cppType;
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = !strconcat(cppNamespace, "::", cppClassName, "::get($_builder.getContext(), $0)");
  let description = enumInfo.description;
  let summary = enumInfo.summary;
}

// Enums that are stored as a property

class EnumProp<EnumInfo enumInfo> : Property<enumInfo.cppType, enumInfo.summary> {
  EnumInfo enum = enumInfo;
  let _isRecognizable = true;
  defvar number = "static_cast<" # enumInfo.underlyingType # ">($_self)";
  let predicate = !if(!isa<BitEnumBase>(enumInfo),
      CPred<"(" # number # " & ~" # !cast<BitEnumBase>(enumInfo).validBits # ") == 0">,
      Or<!foreach(case, enumInfo.enumerants, CPred<"$_self == " # enumInfo.cppType # "::" # case.symbol>)>);
}
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  bit storeInCustomAttribute = false;
  Attr attrForm = attributeForm;
}
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> { string mnemonic = name; }
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
    : EnumPropWithAttrForm<enumInfo, attributeForm> { string mnemonic = name; }

// Constants

// The C++ for the cases that `text` names as MLIR text does, with `|` between those of a bit set.
class _CasesNamed<EnumInfo enum, string text> {
  defvar named = !filter(case, enum.enumerants, !ge(!find("|" # text # "|", "|" # case.str # "|"), 0));
  defvar bars = !if(!isa<BitEnumBase>(enum), !sub(!size(text), !size(!subst("|", "", text))), 0);
  assert !gt(!size(named), bars), enum.className # " has no case `" # text # "`";
  string value = !interleave(!foreach(case, named, enum.cppType # "::" # case.symbol), "|");
}
class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case>
    : ConstantAttr<attribute, _CasesNamed<enumInfo, case>.value>;

// Matches or builds the case of `attribute` that is written `case` in MLIR text.
class ConstantEnumCase<Attr attribute, string case>
    : ConstantEnumCaseBase<attribute,
                           !if(!isa<EnumAttr>(attribute), !cast<EnumAttr>(attribute).enum, !cast<EnumInfo>(attribute)),
                           case>;

#endif

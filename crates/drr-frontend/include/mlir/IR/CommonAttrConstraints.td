// Constraints on MLIR's builtin attributes.
#ifndef COMMON_ATTR_CONSTRAINTS_TD
#define COMMON_ATTR_CONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  // The C++ class that a snippet sees.
  code storageType;
  // C++ that builds the attribute from the plain value `$0`.
  string constBuilderCall;
  // The plain value's C++ type, and C++ that takes it out of the attribute.
  code returnType;
  code convertFromStorage = "$_self.getValue()";
  // The plain value that a rule sees when the op lacks the attribute.
  string defaultValue;
  bit isOptional = false;
  // The type of the value, if it is always the same.
  Type valueType;
  // What a wrapper such as `OptionalAttr` wraps.
  Attr baseAttr;
  string cppNamespace = "";
  string description = "";
}
class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  let cppNamespace = d.cppNamespace;
  Dialect dialect = d;
}

// Wrappers

class _Wrapper<Attr inner, Pred condition = inner.predicate, string words = inner.summary> : Attr<condition, words> {
  let baseAttr = inner;
  let valueType = inner.valueType;
  let storageType = inner.storageType;
  let constBuilderCall = inner.constBuilderCall;
  let returnType = inner.returnType;
  let convertFromStorage = inner.convertFromStorage;
}

// An attribute that may be absent.
class OptionalAttr<Attr attr> : _Wrapper<attr> {
  let isOptional = true;
  let constBuilderCall = ?;
  let returnType = "::std::optional<" # attr.returnType # ">";
  let convertFromStorage = !strconcat("$_self ? ", returnType, "(", attr.convertFromStorage, ") : (::std::nullopt)");
}

// An attribute that reads as the C++ value `val` when it is absent.
class DefaultValuedAttr<Attr attr, string val> : _Wrapper<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : _Wrapper<attr> { let defaultValue = val; let isOptional = true; }
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, !strconcat("\"", val, "\"")>;
class DefaultValuedOptionalStrAttr<Attr attr, string val> : DefaultValuedOptionalAttr<attr, !strconcat("\"", val, "\"")>;

// `attr`, where all of `constraints` hold too.
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : _Wrapper<attr, And<!listconcat([attr.predicate], !foreach(item, constraints, item.predicate))>,
               !interleave(!listconcat([attr.summary], !foreach(item, constraints, item.summary)), ", ")> {
  list<AttrConstraint> attrConstraints = constraints;
  let isOptional = attr.isOptional;
  let defaultValue = attr.defaultValue;
}

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(item, constraints, item.predicate)>,
                     !interleave(!foreach(item, constraints, item.summary), ", ")>;
class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<Or<!foreach(item, allowedAttrs, item.predicate)>,
           !if(!empty(summary), !interleave(!foreach(item, allowedAttrs, item.summary), " or "), summary)> {
  list<Attr> allowedAttributes = allowedAttrs;
  let convertFromStorage = fromStorage;
  let returnType = cppType;
}

// Computed from the op, and not stored. Rules do not list it.
class DerivedAttr<code ret, code b, code convert = ""> : Attr<CPred<"true">, "derived attribute"> {
  code body = b;
  let convertFromStorage = convert;
  let returnType = ret;
}
class DerivedTypeAttr<code body> : DerivedAttr<"::mlir::Type", body, "::mlir::TypeAttr::get($_self)">;

// Attributes of one C++ class

// With no `plain` type, the attribute is its own plain value.
class _Stored<string cppClass, Pred condition, string words, string builder, string plain = "">
    : Attr<condition, words> {
  let storageType = "::mlir::" # cppClass;
  let constBuilderCall = builder;
  let returnType = !if(!empty(plain), "::mlir::" # cppClass, plain);
  let convertFromStorage = !if(!empty(plain), "$_self", "$_self.getValue()");
}
class _AttrOfClass<string cppClass, string words, string builder, string plain = "">
    : _Stored<cppClass, _Isa<cppClass>, words, builder, plain>;

def AnyAttr : _Stored<"Attribute", CPred<"true">, "any attribute", "$0">;
def APIntAttr : _AttrOfClass<"IntegerAttr", "integer attribute", ?, "::mlir::APInt">;
def BoolAttr : _AttrOfClass<"BoolAttr", "true or false", "$_builder.getBoolAttr($0)", "bool"> { let valueType = I1; }
def AffineMapAttr : _AttrOfClass<"AffineMapAttr", "affine map", "::mlir::AffineMapAttr::get($0)", "::mlir::AffineMap"> {
  let valueType = Index;
}
def LocationAttr : _AttrOfClass<"LocationAttr", "location", "(::mlir::LocationAttr)$0", "::mlir::Location"> {
  let convertFromStorage = "::mlir::Location($_self)";
}

def StrAttrPred : _Isa<"StringAttr">;

let valueType = NoneType in {
  def UnitAttr : _AttrOfClass<"UnitAttr", "unit", "(($0) ? $_builder.getUnitAttr() : nullptr)", "bool"> {
    let isOptional = true;
    let defaultValue = "false";
    let convertFromStorage = "$_self != nullptr";
  }
  def IntegerSetAttr
      : _AttrOfClass<"IntegerSetAttr", "integer set", "::mlir::IntegerSetAttr::get($0)", "::mlir::IntegerSet">;

  defvar symbolBuilder = "::mlir::SymbolRefAttr::get($_builder.getContext(), $0)";
  def SymbolRefAttr : _AttrOfClass<"SymbolRefAttr", "symbol reference", symbolBuilder>;
  def FlatSymbolRefAttr
      : _AttrOfClass<"FlatSymbolRefAttr", "symbol reference of one name", symbolBuilder, "::llvm::StringRef">;

  class ArrayAttrBase<Pred condition, string summary>
      : _Stored<"ArrayAttr", condition, summary, "$_builder.getArrayAttr($0)">;
  class DictionaryAttrBase<Pred condition, string summary>
      : _Stored<"DictionaryAttr", condition, summary, "$_builder.getDictionaryAttr($0)">;
  class StringBasedAttr<Pred condition, string descr>
      : _Stored<"StringAttr", condition, descr, "$_builder.getStringAttr($0)", "::llvm::StringRef">;
  class TypeAttrBase<string retType, string summary, Pred typePred = CPred<"true">>
      : _Stored<"TypeAttr", ?, summary, ?, retType> {
    let predicate = And<[_Isa<"TypeAttr">, _On<"::llvm::cast<::mlir::TypeAttr>($_self).getValue()",
                                               And<[_IsClass<retType>, typePred]>>]>;
    let convertFromStorage = !strconcat("::llvm::cast<", retType, ">($_self.getValue())");
  }
}

def ArrayAttr : ArrayAttrBase<_Isa<"ArrayAttr">, "array">;
def DictionaryAttr : DictionaryAttrBase<_Isa<"DictionaryAttr">, "dictionary">;
def StrAttr : StringBasedAttr<StrAttrPred, "string">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "symbol name">;
class TypedStrAttr<Type ty>
    : StringBasedAttr<And<[StrAttrPred, _On<"::llvm::cast<::mlir::StringAttr>($_self).getType()", ty.predicate>]>,
                      "string of type " # ty.summary> { let valueType = ty; }
let constBuilderCall = "::mlir::TypeAttr::get($0)" in {
  def TypeAttr : TypeAttrBase<"::mlir::Type", "type attribute">;
  class TypeAttrOf<Type ty> : TypeAttrBase<ty.cppType, "attribute that holds the type " # ty.summary, ty.predicate>;
}

// Numbers

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr> : Attr<condition, descr> {
  let valueType = attrValType;
  let storageType = "::mlir::" # attrKind;
  let constBuilderCall = !strconcat("$_builder.get", attrKind, "(", attrValType.builderCall, ", $0)");
}
class _Number<Type type, string cppClass, string words, string plain = "::llvm::APInt">
    : TypedAttrBase<type, cppClass,
                    And<[_Isa<cppClass>, _On<"::llvm::cast<::mlir::" # cppClass # ">($_self).getType()", type.predicate>]>,
                    words> { let returnType = plain; }

def IndexAttr : _Number<Index, "IntegerAttr", "index attribute">;
class FloatAttrBase<F attrValType, string descr> : _Number<attrValType, "FloatAttr", descr, "::llvm::APFloat">;
class SignlessIntegerAttrBase<I attrValType, string descr> : _Number<attrValType, "IntegerAttr", descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : _Number<attrValType, "IntegerAttr", descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : _Number<attrValType, "IntegerAttr", descr>;
class AnyIntegerAttrBase<AnyI attrValType, string descr>
    : _Number<attrValType, "IntegerAttr", descr> { let constBuilderCall = ?; }

let convertFromStorage = "$_self.getValue().getZExtValue()" in {
  class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
      : SignlessIntegerAttrBase<attrValType, descr> { let returnType = retType; }
  class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
      : UnsignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }
}
let convertFromStorage = "$_self.getValue().getSExtValue()" in
  class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
      : SignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }

foreach width = [1, 8, 16, 32, 64] in {
  defvar signed = !if(!eq(width, 1), "bool", "int" # width # "_t");
  defvar unsigned = !if(!eq(width, 1), "bool", "u" # signed);
  defvar words = "i" # width # " attribute";
  def I # width # Attr : TypedSignlessIntegerAttrBase<!cast<I>("I" # width), unsigned, words>;
  def SI # width # Attr : TypedSignedIntegerAttrBase<!cast<SI>("SI" # width), signed, "s" # words>;
  def UI # width # Attr : TypedUnsignedIntegerAttrBase<!cast<UI>("UI" # width), unsigned, "u" # words>;
  def AnyI # width # Attr : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # width), "integer attribute of width " # width>;
}
def F32Attr : FloatAttrBase<F32, "f32 attribute">;
def F64Attr : FloatAttrBase<F64, "f64 attribute">;

// Tensor constants

class ElementsAttrBase<Pred condition, string summary> : _Stored<"ElementsAttr", condition, summary, ?>;
class _Elements<string cppClass, Pred condition, string words> : ElementsAttrBase<condition, words> {
  let storageType = "::mlir::" # cppClass;
  let returnType = "::mlir::" # cppClass;
}
class _ElementTest<string test> : _As<"DenseElementsAttr", ".getType().getElementType()." # test>;
class _ShapeIs<list<int> dims>
    : _As<"DenseElementsAttr", ".getType().getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(dims, ", ") # "})">;
class _BuildDense<list<int> dims, Type element>
    : StrFunc<"::mlir::DenseElementsAttr::get(::mlir::RankedTensorType::get({" # !interleave(dims, ", ") # "}, " #
              element.builderCall # "), ::llvm::ArrayRef($0))">;

def ElementsAttr : ElementsAttrBase<_Isa<"ElementsAttr">, "tensor or vector constant">;
def StringElementsAttr : _Elements<"DenseElementsAttr", _Isa<"DenseStringElementsAttr">, "dense strings">;

class IntElementsAttrBase<Pred condition, string summary>
    : _Elements<"DenseIntElementsAttr", And<[_Isa<"DenseIntElementsAttr">, condition]>, summary>;
def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "dense integers">;
def IndexElementsAttr : IntElementsAttrBase<_ElementTest<"isIndex()">, "dense indices">;
class IntElementsAttrOf<int width>
    : IntElementsAttrBase<_ElementTest<"isInteger(" # width # ")">, "dense integers of width " # width>;
class SignlessIntElementsAttr<int width>
    : IntElementsAttrBase<_ElementTest<"isSignlessInteger(" # width # ")">, "dense i" # width # " values"> {
  let constBuilderCall = "::llvm::cast<::mlir::DenseIntElementsAttr>(" # _BuildDense<[], I<width>>.result # ")";
}
class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  let summary = "dense i" # width # " values of shape " # !interleave(dims, "x");
  let predicate = And<[SignlessIntElementsAttr<width>.predicate, _ShapeIs<dims>]>;
  let constBuilderCall = "::llvm::cast<::mlir::DenseIntElementsAttr>(" # _BuildDense<dims, I<width>>.result # ")";
}
foreach width = [32, 64] in {
  def AnyI # width # ElementsAttr : IntElementsAttrOf<width>;
  def I # width # ElementsAttr : SignlessIntElementsAttr<width>;
}

class FloatElementsAttr<int width>
    : _Elements<"DenseElementsAttr", And<[_Isa<"DenseFPElementsAttr">, _ElementTest<"isF" # width # "()">]>,
                "dense f" # width # " values"> {
  let constBuilderCall = _BuildDense<[], F<width>>.result;
}
class RankedFloatElementsAttr<int width, list<int> dims>
    : _Elements<"DenseFPElementsAttr", And<[FloatElementsAttr<width>.predicate, _ShapeIs<dims>]>,
                "dense f" # width # " values of shape " # !interleave(dims, "x")> {
  let constBuilderCall = "::llvm::cast<::mlir::DenseFPElementsAttr>(" # _BuildDense<dims, F<width>>.result # ")";
}
def F64ElementsAttr : FloatElementsAttr<64>;

class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;

// Arrays

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : _Elements<denseAttrName, _Isa<denseAttrName>, "array<" # summaryName # ">"> {
  let constBuilderCall = !strconcat("$_builder.get", denseAttrName, "($0)");
  let returnType = !strconcat("::llvm::ArrayRef<", cppType, ">");
}
foreach row = [["Bool", "bool", "i1"], ["I8", "int8_t", "i8"], ["I16", "int16_t", "i16"], ["I32", "int32_t", "i32"],
               ["I64", "int64_t", "i64"], ["F32", "float", "f32"], ["F64", "double", "f64"]] in {
  defvar name = "Dense" # row[0] # "ArrayAttr";
  def "" # name : DenseArrayAttrBase<name, row[1], row[2]>;
}

class TypedArrayAttrBase<Attr element, string summary> : ArrayAttrBase<?, summary> {
  Attr elementAttr = element;
  let predicate = And<[
    _Isa<"ArrayAttr">,
    Concat<"::llvm::all_of(::llvm::cast<::mlir::ArrayAttr>($_self), [&](::mlir::Attribute attr) { return ",
           _On<"attr", element.predicate>, "; })">]>;
}
class _ArrayOf<Attr element> : TypedArrayAttrBase<element, "array, each item " # element.summary>;
foreach kind = ["AffineMap", "Bool", "F32", "F64", "I32", "I64", "Str", "Type"] in
  def "" # kind # ArrayAttr : _ArrayOf<!cast<Attr>(kind # "Attr")> {
    let constBuilderCall = "$_builder.get" # kind # "ArrayAttr($0)";
  }
def DictArrayAttr : _ArrayOf<DictionaryAttr>;
def IndexListArrayAttr : _ArrayOf<I64ArrayAttr>;
def LocationArrayAttr : _ArrayOf<LocationAttr>;
let constBuilderCall = ? in {
  def FlatSymbolRefArrayAttr : _ArrayOf<FlatSymbolRefAttr>;
  def SymbolRefArrayAttr : _ArrayOf<SymbolRefAttr>;
}
def I64SmallVectorArrayAttr : _ArrayOf<I64Attr> {
  let constBuilderCall = I64ArrayAttr.constBuilderCall;
  let returnType = "::llvm::SmallVector<int64_t, 8>";
  let convertFromStorage = "::llvm::to_vector(::llvm::map_range($_self, [](::mlir::Attribute item) { " #
                           "return ::llvm::cast<::mlir::IntegerAttr>(item).getInt(); }))";
}

// Constants

// In a source pattern it matches the C++ value `val`, and in a result it builds it.
class ConstantAttr<Attr attribute, string val> : AttrConstraint<?, "the constant " # val> {
  string value = val;
  Attr attr = attribute;
  let predicate = CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, !strconcat("\"", val, "\"")>;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "absent">;

// Further conditions, for `ConfinedAttr`

class _IntTest<string test, string words> : AttrConstraint<_As<"IntegerAttr", test>, words>;
class IntMinValue<int n> : _IntTest<".getInt() >= " # n, n # " or more">;
class IntMaxValue<int n> : _IntTest<".getInt() <= " # n, n # " or less">;
class IntNEQValue<int n> : _IntTest<".getInt() != " # n, "other than " # n>;
class IntIsOneOf<list<int> values>
    : AttrConstraint<Or<!foreach(value, values, _As<"IntegerAttr", ".getInt() == " # value>)>, !interleave(values, " or ")>;
def IntNonNegative : _IntTest<".getValue().isNonNegative()", "not negative">;
def IntPositive : _IntTest<".getValue().isStrictlyPositive()", "positive">;
def IntPowerOf2 : _IntTest<".getValue().isPowerOf2()", "a power of two">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class _Length<string cppClass, string comparison, int n>
    : AttrConstraint<_As<cppClass, ".size() " # comparison # " " # n>, "length " # comparison # " " # n>;
class ArrayCount<int n> : _Length<"ArrayAttr", "==", n>;
class ArrayMinCount<int n> : _Length<"ArrayAttr", ">=", n>;
class ArrayMaxCount<int n> : _Length<"ArrayAttr", "<=", n>;
class DenseArrayCount<int n> : _Length<"DenseArrayAttr", "==", n>;
class DenseArrayMinCt<int n> : _Length<"DenseArrayAttr", ">=", n>;
class DenseArrayMaxCt<int n> : _Length<"DenseArrayAttr", "<=", n>;

class _Items<DenseArrayAttrBase array, string test, string words>
    : AttrConstraint<CPred<!subst("ITEMS", "::llvm::cast<" # array.storageType # ">($_self).asArrayRef()", test)>, words>;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : _Items<arrayType, "::llvm::all_of(ITEMS, [](auto item) { return item >= 0; })", "no item negative">;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : _Items<arrayType, "::llvm::all_of(ITEMS, [](auto item) { return item > 0; })", "each item positive">;
class DenseArraySorted<DenseArrayAttrBase arrayType> : _Items<arrayType, "::llvm::is_sorted(ITEMS)", "sorted">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : _Items<arrayType,
             "::llvm::is_sorted(ITEMS) && ::llvm::all_of(ITEMS, [&](auto item) { return ::llvm::count(ITEMS, item) == 1; })",
             "sorted, with no item twice">;

class _NthItem<int index, list<string> tests> : AttrConstraint<?, "item " # index # " " # !interleave(tests, " and ")> {
  defvar item = "::llvm::cast<::mlir::IntegerAttr>(::llvm::cast<::mlir::ArrayAttr>($_self)[" # index # "]).getInt() ";
  let predicate = And<[_As<"ArrayAttr", ".size() > " # index>,
                       CPred<!interleave(!foreach(test, tests, item # test), " && ")>]>;
}
class IntArrayNthElemEq<int index, int value> : _NthItem<index, ["== " # value]>;
class IntArrayNthElemMinValue<int index, int min> : _NthItem<index, [">= " # min]>;
class IntArrayNthElemMaxValue<int index, int max> : _NthItem<index, ["<= " # max]>;
class IntArrayNthElemInRange<int index, int min, int max> : _NthItem<index, [">= " # min, "<= " # max]>;

#endif

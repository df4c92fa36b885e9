// Properties: plain C++ values that an op stores. drr sees each as the attribute of the generic form.
#ifndef PROPERTIES
#define PROPERTIES

include "mlir/IR/Constraints.td"

class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  code storageType = storageTypeParam;
  // The C++ value that a rule sees when the op lacks the property.
  string defaultValue = "";
  // What a wrapper such as `DefaultValuedProp` wraps.
  Property baseProperty;
  string description = "";
  // Whether its first token shows that it comes next.
  bit _isRecognizable = false;

  // The rest only steers MLIR's C++ generators.
  code assignToStorage = "$_storage = $_value";
  code convertFromStorage = "$_storage";
  code convertFromAttribute = "";
  code convertToAttribute = "";
  code hashProperty = "";
  code optionalParser = "";
  code parser = "";
  code printer = "";
  code readFromMlirBytecode = "";
  code writeToMlirBytecode = "";
  string storageTypeValueOverride = "";
}
defvar readMlirBytecodeUsingConvertFromAttribute = "";
defvar writeMlirBytecodeWithConvertToAttribute = "";

class IntProp<string storageTypeParam, string desc = "">
    : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)> { let _isRecognizable = true; }
class _cls_StringProp : Property<"std::string", "string", "::llvm::StringRef"> { let _isRecognizable = true; }
class _cls_UnitProp : Property<"bool", "unit"> { let defaultValue = "false"; }

def BoolProp : IntProp<"bool", "true or false">;
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def StringProp : _cls_StringProp;
def UnitProp : _cls_UnitProp;

class _PropWrapper<Property inner, string words> : Property<inner.storageType, words, inner.interfaceType> {
  let baseProperty = inner;
  let predicate = inner.predicate;
  let defaultValue = inner.defaultValue;
  let description = inner.description;
  let _isRecognizable = inner._isRecognizable;
}
class DefaultValuedProp<Property p, string default = "", string storageDefault = ""> : _PropWrapper<p, p.summary> {
  let storageTypeValueOverride = storageDefault;
  let defaultValue = default;
}
class ConfinedProp<Property p, Pred pred, string newSummary = "">
    : _PropWrapper<p, !if(!empty(newSummary), p.summary, newSummary)> {
  let predicate = !if(!eq(p.predicate, TruePred), pred, And<[p.predicate, pred]>);
}

// In a source pattern it matches the C++ value `val`, and in a result it builds it.
class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, "the constant " # val> { string value = val; }

class ArrayProp<Property elem = Property<>, string newSummary = "">
    : Property<"::llvm::SmallVector<" # elem.storageType # ">",
               !if(!empty(newSummary), "array, each item " # elem.summary, newSummary),
               "::llvm::ArrayRef<" # elem.storageType # ">"> {
  let _isRecognizable = true;
  let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
      Concat<"::llvm::all_of($_self, [](" # elem.interfaceType # " item) { return ", _On<"item", elem.predicate>, "; })">);
}
// Its attribute is a dense array, where that of an `ArrayProp` is a list.
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;

// Its attribute is a list of one item or none.
class OptionalProp<Property p, bit canDelegateParsing = true>
    : Property<"std::optional<" # p.storageType # ">", p.summary # " or nothing",
               "std::optional<" # p.interfaceType # ">"> {
  let defaultValue = "std::nullopt";
  // The value stands alone only if a reader can tell that from `none` and from its absence.
  let printer = !if(!and(canDelegateParsing, p._isRecognizable, !empty(p.defaultValue)), "", "some<>");
  let predicate = !if(!eq(p.predicate, TruePred), TruePred,
      Or<[CPred<"!$_self.has_value()">, _On<"(*($_self))", p.predicate>]>);
}

// Older spellings

class _Old : Deprecated<"the name now ends in `Prop`">;
def BoolProperty : IntProp<"bool", "true or false">, _Old;
def I32Property : IntProp<"int32_t">, _Old;
def I64Property : IntProp<"int64_t">, _Old;
def StringProperty : _cls_StringProp, _Old;
def UnitProperty : _cls_UnitProp, _Old;
class IntProperty<string storageTypeParam, string desc = ""> : IntProp<storageTypeParam, desc>, _Old;
class ConfinedProperty<Property p, Pred pred, string newSummary = ""> : ConfinedProp<p, pred, newSummary>, _Old;
class ArrayProperty<Property elem = Property<>, string newSummary = ""> : ArrayProp<elem, newSummary>, _Old;
class IntArrayProperty<Property elem, string newSummary = ""> : IntArrayProp<elem, newSummary>, _Old;
class OptionalProperty<Property p, bit canDelegateParsing = true> : OptionalProp<p, canDelegateParsing>, _Old;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>, _Old;

#endif

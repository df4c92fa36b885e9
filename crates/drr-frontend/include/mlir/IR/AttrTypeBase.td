// Definitions of a dialect's own types and attributes.
#ifndef ATTRTYPEBASE_TD
#define ATTRTYPEBASE_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

class NativeTypeTrait<string name, code extraTypeDeclaration = "", code extraTypeDefinition = "">
    : NativeTrait<name, "Type", extraTypeDeclaration, extraTypeDefinition>;
class NativeAttrTrait<string name, code extraAttrDeclaration = "", code extraAttrDefinition = "">
    : NativeTrait<name, "Attribute", extraAttrDeclaration, extraAttrDefinition>;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class ParamNativeAttrTrait<string prop, string params> : ParamNativeTrait<prop, params, "Attribute">;
class GenInternalTypeTrait<string prop> : GenInternalTrait<prop, "Type">;
class GenInternalAttrTrait<string prop> : GenInternalTrait<prop, "Attribute">;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;
def MutableType : NativeTypeTrait<"IsMutable">;

class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = ""> {
  bit hasInferredContextParam = false;
  string returnType = returnTypeStr;
  dag dagParams = parameters;
  code body = bodyCode;
}
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class AttrBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : TypeBuilder<parameters, bodyCode, returnType> { let hasInferredContextParam = true; }
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits, string baseCppClass> {
  // In MLIR text the dialect's name comes first, then the mnemonic, then the parameters as the format has them.
  string mnemonic;
  dag parameters = (ins);
  string assemblyFormat;
  bit hasCustomAssemblyFormat = false;
  list<Trait> traits = defTraits;
  string description = "";

  // The rest only steers MLIR's C++ generators.
  list<AttrOrTypeBuilder> builders;
  string cppBaseClassName = baseCppClass;
  string storageNamespace = "detail";
  string storageClass = !strconcat(name, valueType, "Storage");
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
  bit genAccessors = true;
  bit genMnemonicAlias = false;
  bit genStorageClass = true;
  bit genVerifyDecl = false;
  bit hasStorageCustomConstructor = false;
  bit skipDefaultBuilders = false;
}

// The type `!dialect.mnemonic`. Without parameters, a rule can build it unaided.
class TypeDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : DialectType<dialect, ?>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  string typeName = !strconcat(dialect.name, ".", mnemonic);
  string cppClassName = name # "Type";
  let cppType = !strconcat(dialect.cppNamespace, "::", cppClassName);
  let predicate = _IsClass<cppType>;
  let builderCall = !if(!empty(parameters), !strconcat("$_builder.getType<", cppType, ">()"), "");
}

// The attribute `#dialect.mnemonic`.
class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : DialectAttr<dialect, ?>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  string attrName = !strconcat(dialect.name, ".", mnemonic);
  string cppClassName = name # "Attr";
  defvar qualified = !strconcat(dialect.cppNamespace, "::", cppClassName);
  string cppType = qualified;
  let storageType = qualified;
  let returnType = qualified;
  let predicate = _IsClass<cppType>;
  let convertFromStorage = !strconcat("::llvm::cast<", cppType, ">($_self)");
}
class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []>
    : AttrDef<dialect, name, !listconcat(traits, [NativeAttrTrait<"IsLocation">]), "::mlir::LocationAttr">;

// Parameters

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string summary = desc;
  string cppType = type;
  // A parameter that has one may be left out.
  string defaultValue = "";

  // The rest only steers MLIR's C++ generators.
  string cppStorageType = cppType;
  string cppAccessorType = !if(!empty(accessorType), type, accessorType);
  string convertFromStorage = "$_self";
  code allocator;
  code comparator;
  string parser;
  string printer;
  string syntax;
}
class TypeParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class AttrParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"::llvm::APFloat", desc>;
class APIntParameter<string desc> : AttrOrTypeParameter<"::llvm::APInt", desc>;
class DefaultValuedParameter<string type, string value, string desc = "">
    : AttrOrTypeParameter<type, desc> { let defaultValue = value; }
class OptionalParameter<string type, string desc = "">
    : AttrOrTypeParameter<type, desc> { let defaultValue = cppStorageType # "()"; }
class StringRefParameter<string desc = "", string value = ""> : AttrOrTypeParameter<"::llvm::StringRef", desc> {
  let defaultValue = value;
  let cppStorageType = "std::string";
}
class AttributeSelfTypeParameter<string desc, string derivedType = "::mlir::Type", string typeBuilder = "">
    : AttrOrTypeParameter<derivedType, desc> {
  let defaultValue = !cond(!ne(typeBuilder, ""): typeBuilder,
                           !eq(derivedType, "::mlir::Type"): "::mlir::NoneType::get($_ctxt)",
                           true: "");
}

class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc>
    : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc>;
class ArrayRefParameter<string arrayOf, string desc = "">
    : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
  let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
}
class OptionalArrayRefParameter<string arrayOf, string desc = "">
    : OptionalParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc> {
  let cppStorageType = "::llvm::SmallVector<" # arrayOf # ">";
}

// An attribute that is a list of `eltName` in square brackets.
class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName, list<Trait> traits = []>
    : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
  let constBuilderCall = "$_builder.getAttr<" # cppType # ">($0)";
  let convertFromStorage = "$_self.getValue()";
  let returnType = "::llvm::ArrayRef<" # eltName # ">";
}

#endif

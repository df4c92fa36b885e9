// MLIR's own types, as type definitions.
#ifndef BUILTIN_TYPES
#define BUILTIN_TYPES

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

def ValueSemantics : NativeTypeTrait<"ValueSemantics"> { let cppNamespace = "::mlir"; }
def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]>;

class Builtin_Type<string name, string typeMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, traits, baseCppClass> {
  let typeName = "builtin." # typeMnemonic;
  let summary = !subst("_", " ", typeMnemonic);
}

class Builtin_FloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_Type<name, mnemonic, [DeclareTypeInterfaceMethods<FloatTypeInterface, declaredInterfaceMethods>]>;
class Builtin_CachedFloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_FloatType<name, mnemonic, declaredInterfaceMethods>;
foreach format = _smallFloats in
  def Builtin_Float # format : Builtin_FloatType<"Float" # format, "f" # format>;
foreach width = [16, 32, 64, 80, 128] in
  def Builtin_Float # width : Builtin_CachedFloatType<"Float" # width, "f" # width>;
def Builtin_BFloat16 : Builtin_CachedFloatType<"BFloat16", "bf16">;
def Builtin_FloatTF32 : Builtin_CachedFloatType<"FloatTF32", "tf32">;

class _BuiltinType<string name, string id, dag parts, list<Trait> traits = []>
    : Builtin_Type<name, id, traits> { let parameters = parts; }
class Builtin_FunctionLike<string Name, string typeMnemonic>
    : _BuiltinType<Name, typeMnemonic, (ins "ArrayRef<Type>":$inputs, "ArrayRef<Type>":$results)>;

def Builtin_Complex : _BuiltinType<"Complex", "complex", (ins "Type":$elementType)>;
def Builtin_Function : Builtin_FunctionLike<"Function", "function">;
def Builtin_Graph : Builtin_FunctionLike<"Graph", "graph">;
def Builtin_Index : Builtin_Type<"Index", "index", [VectorElementTypeInterface]>;
def Builtin_Integer : _BuiltinType<"Integer", "integer",
    (ins "unsigned":$width, "SignednessSemantics":$signedness), [VectorElementTypeInterface]>;
def Builtin_None : Builtin_Type<"None", "none">;
def Builtin_Opaque : _BuiltinType<"Opaque", "opaque", (ins "StringAttr":$dialectNamespace, StringRefParameter<>:$typeData)>;
def Builtin_Tuple : _BuiltinType<"Tuple", "tuple", (ins "ArrayRef<Type>":$types)>;

defvar _shapeParameter = ArrayRefParameter<"int64_t">;
def Builtin_RankedTensor : _BuiltinType<"RankedTensor", "tensor",
    (ins _shapeParameter:$shape, "Type":$elementType, "Attribute":$encoding), [ShapedTypeInterface, ValueSemantics]>;
def Builtin_UnrankedTensor : _BuiltinType<"UnrankedTensor", "unranked_tensor",
    (ins "Type":$elementType), [ShapedTypeInterface, ValueSemantics]>;
def Builtin_Vector : _BuiltinType<"Vector", "vector",
    (ins _shapeParameter:$shape, Builtin_VectorTypeElementType:$elementType, ArrayRefParameter<"bool">:$scalableDims),
    [ShapedTypeInterface, ValueSemantics]>;
def Builtin_MemRef : _BuiltinType<"MemRef", "memref",
    (ins _shapeParameter:$shape, "Type":$elementType, "MemRefLayoutAttrInterface":$layout, "Attribute":$memorySpace),
    [PtrLikeTypeInterface, ShapedTypeInterface]>;
def Builtin_UnrankedMemRef : _BuiltinType<"UnrankedMemRef", "unranked_memref",
    (ins "Type":$elementType, "Attribute":$memorySpace), [PtrLikeTypeInterface, ShapedTypeInterface]>;

#endif

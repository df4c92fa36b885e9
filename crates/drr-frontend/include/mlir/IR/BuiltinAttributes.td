// MLIR's own attributes, as attribute definitions.
#ifndef BUILTIN_ATTRIBUTES
#define BUILTIN_ATTRIBUTES

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"

class Builtin_Attr<string name, string attrMnemonic, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : AttrDef<Builtin_Dialect, name, traits, baseCppClass> {
  let attrName = "builtin." # attrMnemonic;
  let summary = !subst("_", " ", attrMnemonic) # " attribute";
}
class _BuiltinAttr<string name, string id, dag parts, list<Trait> traits = []>
    : Builtin_Attr<name, id, traits> { let parameters = parts; }

def Builtin_UnitAttr : Builtin_Attr<"Unit", "unit">;
def Builtin_TypeAttr : _BuiltinAttr<"Type", "type", (ins "Type":$value)>;
def Builtin_ArrayAttr : _BuiltinAttr<"Array", "array", (ins ArrayRefParameter<"Attribute">:$value)>;
def Builtin_DictionaryAttr : _BuiltinAttr<"Dictionary", "dictionary", (ins ArrayRefParameter<"NamedAttribute">:$value)>;
def Builtin_SymbolRefAttr : _BuiltinAttr<"SymbolRef", "symbol_ref",
    (ins "StringAttr":$rootReference, ArrayRefParameter<"FlatSymbolRefAttr">:$nestedReferences)>;
def Builtin_DenseArrayRawDataParameter : ArrayRefParameter<"char">;
def Builtin_DenseArray : _BuiltinAttr<"DenseArray", "dense_array",
    (ins "Type":$elementType, "int64_t":$size, Builtin_DenseArrayRawDataParameter:$rawData), [BlobAttrInterface]>;

// Layouts and sets

def Builtin_AffineMapAttr : _BuiltinAttr<"AffineMap", "affine_map",
    (ins "AffineMap":$value), [MemRefLayoutAttrInterface, OpAsmAttrInterface]>;
def Builtin_IntegerSetAttr : _BuiltinAttr<"IntegerSet", "integer_set", (ins "IntegerSet":$value), [OpAsmAttrInterface]>;
def StridedLayoutAttr : _BuiltinAttr<"StridedLayout", "strided_layout",
    (ins "int64_t":$offset, ArrayRefParameter<"int64_t">:$strides), [MemRefLayoutAttrInterface]>;

// Scalars

defvar _ownType = AttributeSelfTypeParameter<"">;
def Builtin_FloatAttr : _BuiltinAttr<"Float", "float",
    (ins _ownType:$type, APFloatParameter<"">:$value), [TypedAttrInterface]>;
def Builtin_IntegerAttr : _BuiltinAttr<"Integer", "integer",
    (ins _ownType:$type, APIntParameter<"">:$value), [TypedAttrInterface]>;
def Builtin_StringAttr : _BuiltinAttr<"String", "string",
    (ins StringRefParameter<>:$value, _ownType:$type), [TypedAttrInterface]>;
def Builtin_OpaqueAttr : _BuiltinAttr<"Opaque", "opaque",
    (ins "StringAttr":$dialectNamespace, StringRefParameter<>:$attrData, _ownType:$type), [TypedAttrInterface]>;

// Tensor constants

class _BuiltinElements<string name, string id, dag parts, list<Trait> traits = []>
    : _BuiltinAttr<name # "Elements", id # "_elements",
                   !con((ins AttributeSelfTypeParameter<"", "ShapedType">:$type), parts),
                   !listconcat([ElementsAttrInterface], traits)>;
def Builtin_DenseIntOrFPElementsAttr : _BuiltinElements<"DenseIntOrFP", "dense_int_or_fp", (ins "ArrayRef<char>":$rawData)>;
def Builtin_DenseStringElementsAttr : _BuiltinElements<"DenseString", "dense_string", (ins "ArrayRef<StringRef>":$value)>;
def Builtin_DenseResourceElementsAttr : _BuiltinElements<"DenseResource", "dense_resource",
    (ins ResourceHandleParameter<"DenseResourceElementsHandle">:$rawHandle), [BlobAttrInterface]>;
def Builtin_SparseElementsAttr : _BuiltinElements<"Sparse", "sparse",
    (ins "DenseIntElementsAttr":$indices, "DenseElementsAttr":$values)>;

#endif

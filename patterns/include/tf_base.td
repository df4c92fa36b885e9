// The TensorFlow dialect: its types, and the classes that its ops are made from.
//
// The op definitions decide what `drr opt` refuses as input, so they accept at least what
// TensorFlow does. A rule that needs more asks for it with a constraint from helpers.td.

#ifndef DRR_TF_BASE
#define DRR_TF_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TF_Dialect : Dialect {
  let name = "tf";
  let cppNamespace = "::mlir::TF";
}

def TF_TypeDialect : Dialect {
  let name = "tf_type";
  let cppNamespace = "::mlir::tf_type";
}

// Element types.

class TF_DialectType<string className, string keyword> : TypeDef<TF_TypeDialect, className> {
  let mnemonic = keyword;
  let summary = keyword;
}

def TF_Resource : TF_DialectType<"Resource", "resource">;
def TF_String : TF_DialectType<"String", "string">;
def TF_Variant : TF_DialectType<"Variant", "variant">;

// The variables of TensorFlow 1 have reference types, which any op takes in place of the plain type.
defset list<Type> TF_ReferenceTypes = {
  foreach name = ["Bool", "Half", "Bfloat16", "F32", "F64", "Complex64", "Complex128",
                  "Int2", "Int4", "Int8", "Int16", "Int32", "Int64",
                  "Uint2", "Uint4", "Uint8", "Uint16", "Uint32", "Uint64",
                  "Qint8", "Qint16", "Qint32", "Quint8", "Quint16",
                  "Float8E4M3FN", "Float8E4M3FNUZ", "Float8E4M3B11FNUZ", "Float8E5M2", "Float8E5M2FNUZ",
                  "Resource", "String", "Variant"] in
    def TF_#name#Ref : TF_DialectType<name # "Ref", !tolower(name) # "ref">;
}

def TF_Reference : AnyTypeOf<TF_ReferenceTypes, "reference">;

def TF_Number : Type<Neg<AnyTypeOf<[I1, TF_Resource, TF_String, TF_Variant]>.predicate>, "number">;

// Tensor types.

class TF_TensorOf<list<Type> elements, string name> : TensorOf<[AnyTypeOf<elements, name>]>;

defvar TF_Floats = [AnyFloat, TF_HalfRef, TF_Bfloat16Ref, TF_F32Ref, TF_F64Ref, TF_Float8E4M3FNRef,
                    TF_Float8E4M3FNUZRef, TF_Float8E4M3B11FNUZRef, TF_Float8E5M2Ref, TF_Float8E5M2FNUZRef];

def TF_NumberTensor : TensorOf<[TF_Number]>;
def TF_BoolTensor : TF_TensorOf<[I1, TF_BoolRef], "bool">;
def TF_Int32Tensor : TF_TensorOf<[I32, TF_Int32Ref], "32-bit integer">;
def TF_Int64Tensor : TF_TensorOf<[I64, TF_Int64Ref], "64-bit integer">;
def TF_IndexTensor : TF_TensorOf<[I32, I64, TF_Int32Ref, TF_Int64Ref], "32-bit or 64-bit integer">;
def TF_IntegerTensor : TF_TensorOf<[AnyInteger, TF_Reference], "integer">;
def TF_Float32Tensor : TF_TensorOf<[F32, TF_F32Ref], "32-bit float">;
def TF_FloatTensor : TF_TensorOf<TF_Floats, "float">;
def TF_FloatOrComplexTensor
    : TF_TensorOf<TF_Floats # [AnyComplex, TF_Complex64Ref, TF_Complex128Ref], "float or complex">;
def TF_ResourceTensor : TF_TensorOf<[TF_Resource, TF_ResourceRef], "resource">;
def TF_VariantTensor : TF_TensorOf<[TF_Variant, TF_VariantRef], "variant">;

// Attributes.

class TF_Flag<string default> : DefaultValuedOptionalAttr<BoolAttr, default>;
class TF_Integer<string default> : DefaultValuedOptionalAttr<I64Attr, default>;
class TF_Text<string default> : DefaultValuedOptionalAttr<StrAttr, "\"" # default # "\"">;

// Besides MLIR's elements attributes, a constant may hold a serialized tensor of TensorFlow's own.
def TF_TensorAttr : Attr<
    Neg<CPred<"::llvm::isa<::mlir::IntegerAttr, ::mlir::FloatAttr, ::mlir::StringAttr, "
              "::mlir::ArrayAttr, ::mlir::UnitAttr, ::mlir::TypeAttr>($_self)">>,
    "tensor attribute"> {
  let storageType = "::mlir::Attribute";
  let returnType = "::mlir::Attribute";
  let convertFromStorage = "$_self";
}

// Ops.

class TF_Op<string mnemonic, list<Trait> traits = []> : Op<TF_Dialect, mnemonic, traits>;

// The result type follows from the arguments, as src/tensorflow/inference.rs works it out.
class TF_Inferred<dag parameters> {
  list<OpBuilder> builders = [OpBuilder<parameters>];
}

// The lambda finds the element type once, and not for each reference type.
class TF_HoldsReference<string name> : Concat<
    "[](::mlir::Type element) { return ", SubstLeaves<"$_self", "element", TF_Reference.predicate>,
    "; }(::mlir::getElementTypeOrSelf($" # name # "))">;

class TF_SameElementType<list<string> names> : PredOpTrait<
    "all of {" # !interleave(names, ", ") # "} have the same element type",
    Or<[AllElementTypesMatch<names>.predicate] # !foreach(name, names, TF_HoldsReference<name>)>>;

#endif

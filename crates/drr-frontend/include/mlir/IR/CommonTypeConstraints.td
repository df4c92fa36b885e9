// Constraints on MLIR's builtin types.
#ifndef COMMON_TYPE_CONSTRAINTS_TD
#define COMMON_TYPE_CONSTRAINTS_TD

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  // C++ that builds the type, if the constraint admits only one.
  string builderCall = "";
  string description = "";
}
class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> { code builderCall = !if(!eq(type.builderCall, ""), "", builder); }
class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> { Dialect dialect = d; }
class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let builderCall = t.builderCall;
  let description = t.description;
}

def AnyType : Type<CPred<"true">, "any type">;

// An operand or result that may be absent.
class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> { Type baseType = type; }

// Any number of operands or results, each of which fits `type`.
class Variadic<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> {
  int minSize = 0;
  Type baseType = type;
}
class VariadicOfVariadic<Type type, string variadicSegmentAttrName>
    : Variadic<type> { string segmentAttrName = variadicSegmentAttrName; }

// Combinations

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<Or<!foreach(item, allowedTypeList, item.predicate)>,
           !if(!empty(summary), !interleave(!foreach(item, allowedTypeList, item.summary), " or "), summary),
           cppType> { list<Type> allowedTypes = allowedTypeList; }
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<And<!foreach(item, allowedTypeList, item.predicate)>,
           !if(!empty(summary), !interleave(!foreach(item, allowedTypeList, item.summary), " and "), summary),
           cppType> { list<Type> allowedTypes = allowedTypeList; }
class ConfinedType<Type type, list<Pred> predicates, string summary = "", string cppType = type.cppType>
    : Type<And<!listconcat([type.predicate], predicates)>, summary, cppType> {
  list<Pred> predicateList = predicates;
  Type baseType = type;
}

// Scalars and other types without elements

class _TypeOfClass<string cppClass, string words> : Type<_Isa<cppClass>, words, "::mlir::" # cppClass>;

def AnyComplex : _TypeOfClass<"ComplexType", "complex">;
def AnyFloat : _TypeOfClass<"FloatType", "float">;
def AnyInteger : _TypeOfClass<"IntegerType", "integer">;
def AnyTuple : _TypeOfClass<"TupleType", "tuple">;
def FunctionType : _TypeOfClass<"FunctionType", "function">;
def GraphType : _TypeOfClass<"GraphType", "graph">;
def Index : _TypeOfClass<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;
def NoneType : _TypeOfClass<"NoneType", "none">, BuildableType<"$_builder.getNoneType()">;

def AnySignlessInteger : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignlessIntegerOrIndex : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;
foreach sign = ["Signed", "Unsigned"] in
  def Any # sign # Integer : Type<CPred<"$_self.is" # sign # "Integer()">, !tolower(sign) # " integer">;

class _Integer<string prefix, string sign, int width, string signArgument>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">, prefix # width, "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # signArgument # ")"> { int bitwidth = width; }
class I<int width> : _Integer<"i", "Signless", width, "">;
class SI<int width> : _Integer<"si", "Signed", width, ", true">;
class UI<int width> : _Integer<"ui", "Unsigned", width, ", false">;
class AnyI<int width>
    : Type<CPred<"$_self.isInteger(" # width # ")">, "integer of width " # width> { int bitwidth = width; }
class F<int width>
    : Type<CPred<"$_self.isF" # width # "()">, "f" # width, "::mlir::FloatType">,
      BuildableType<"$_builder.getF" # width # "Type()"> { int bitwidth = width; }

foreach width = [1, 8, 16, 32, 64] in {
  def I # width : I<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
  def AnyI # width : AnyI<width>;
}
def I128 : I<128>;
foreach width = [16, 32, 64, 80, 128] in
  def F # width : F<width>;

class _Float<string cppClass, string keyword>
    : Type<_Isa<cppClass>, keyword>, BuildableType<"$_builder.getType<::mlir::" # cppClass # ">()">;
def BF16 : _Float<"BFloat16Type", "bf16">;
def TF32 : _Float<"FloatTF32Type", "tf32">;
defvar _smallFloats = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN", "8E4M3FNUZ",
                       "8E5M2", "8E5M2FNUZ", "8E8M0FNU"];
foreach format = _smallFloats in
  def F # format : _Float<"Float" # format # "Type", "f" # format>;

class AnyIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, AnyI<width>), "", "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, I<width>)>;
class SignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, SI<width>)>;
class UnsignedIntOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, UI<width>)>;
class FloatOfWidths<list<int> widths> : AnyTypeOf<!foreach(width, widths, F<width>)>;

class Complex<Type elType>
    : ConfinedType<AnyComplex, [_On<"::llvm::cast<::mlir::ComplexType>($_self).getElementType()", elType.predicate>],
                   "complex of " # elType.summary>,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get(" # elType.builderCall # ")"> { Type elementType = elType; }

// The type `!dialect.name` of a dialect that has no definitions.
class OpaqueType<string dialect, string name, string summary> : Type<?, summary, "::mlir::OpaqueType"> {
  let predicate = CPred<"isOpaqueTypeWithName($_self, \"" # dialect # "\", \"" # name # "\")">;
  let builderCall = "::mlir::OpaqueType::get($_builder.getStringAttr(\"" # dialect # "\"), \"" # name # "\")";
}

// Shapes

foreach kind = ["BaseMemRef", "MemRef", "RankedTensor", "Shaped", "Tensor", "Tuple", "UnrankedMemRef",
                "UnrankedTensor"] in
  def Is # kind # TypePred : _Isa<kind # "Type">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasRankPred : _As<"ShapedType", ".hasRank()">;
def HasStaticShapePred : _As<"ShapedType", ".hasStaticShape()">;
def HasStridesPred : _As<"MemRefType", ".isStrided()">;
def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;

class _ShapeTest<Pred guard, string test> : And<[guard, _As<"ShapedType", test>]>;
class _ShapeIn<Pred guard, string method, list<int> values>
    : And<[guard, Or<!foreach(value, values, _As<"ShapedType", "." # method # "() == " # value>)>]>;

class HasAnyRankOfPred<list<int> ranks> : _ShapeIn<HasRankPred, "getRank", ranks>;
class HasRankGreaterOrEqualPred<int rank> : _ShapeTest<HasRankPred, ".getRank() >= " # rank>;

// The least rank at which dimension `value` exists. A negative one counts from the end.
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !mul(value, -1)); }
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes> : And<[]> {
  defvar position = !if(!ge(n, 0), "", "::llvm::cast<::mlir::ShapedType>($_self).getRank() + ") # n;
  let children = [
    _As<"ShapedType", ".getRank() >= " # NormalizeIndex<n>.ret>,
    Or<!foreach(size, allowedSizes, _As<"ShapedType", ".getDimSize(" # position # ") == " # size>)>];
}
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
           ", dimension " # n # " of size " # !interleave(allowedSizes, " or "), "::mlir::ShapedType">;

// Containers

class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type">
    : Type<And<[containerPred, _On<elementTypeCall, etype.predicate>]>, descr # " of " # etype.summary, cppType>;

class _ElementsIn<list<Type> types>
    : Concat<"[](::mlir::Type elementType) { return ",
             _On<"elementType", Or<!foreach(item, types, item.predicate)>>,
             "; }(::llvm::cast<::mlir::ShapedType>($_self).getElementType())">;
class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr, string cppType = "::mlir::Type">
    : Type<And<[containerPred, _ElementsIn<allowedTypes>]>,
           descr # " of " # !interleave(!foreach(item, allowedTypes, item.summary), " or "), cppType>;

def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped type", "::mlir::ShapedType">;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "tensor or memref", "::mlir::ShapedType">;

// `allowedType` itself, or a tensor or vector of it.
class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "tensor or vector">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Or<[allowedType.predicate, And<[HasValueSemanticsPred, _ElementsIn<[allowedType]>]>]>, name>;
class _Like<Type scalar> : TypeOrValueSemanticsContainer<scalar, scalar.summary # ", alone or in a tensor or vector">;
def BoolLike : _Like<I1>;
def FloatLike : _Like<AnyFloat>;
def SignlessIntegerLike : _Like<AnySignlessInteger>;
def SignlessIntegerOrIndexLike : _Like<AnySignlessIntegerOrIndex>;
class _OrFloatLike<Type other> : TypeConstraint<Or<[other.predicate, FloatLike.predicate]>, "float or " # other.summary>;
def SignlessIntegerOrFloatLike : _OrFloatLike<SignlessIntegerLike>;
def SignlessIntegerOrIndexOrFloatLike : _OrFloatLike<SignlessIntegerOrIndexLike>;

// Tuples

class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<?, descr # " of " # etype.summary> {
  code getElementTypesCall = elementTypesCall;
  Type elementType = etype;
  let predicate = And<[containerPred, Concat<"::llvm::all_of(" # elementTypesCall # ", [](::mlir::Type t) { return ",
                                             _On<"t", etype.predicate>, "; })">]>;
}
defvar _selfAsTuple = "::llvm::cast<::mlir::TupleType>($_self)";
class TupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred, _selfAsTuple # ".getTypes()", "tuple">;
class NestedTupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred, !strconcat("getFlattenedTypes(", _selfAsTuple, ")"),
                         "tuple, at any depth,">;

// Tensors

class _Container<string cppClass, list<Type> elements, list<Pred> preds, string words>
    : ShapedContainerType<elements, And<!listconcat([_Isa<cppClass>], preds)>, words, "::mlir::" # cppClass>;

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : _Container<"TensorType", allowedTypes, preds, summary>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
    : _Container<"RankedTensorType", allowedTypes, preds, summary>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "unranked tensor">
    : _Container<"UnrankedTensorType", allowedTypes, preds, summary>;
class StaticShapeTensorOf<list<Type> allowedTypes> : RankedTensorOf<allowedTypes, [HasStaticShapePred], "static tensor">;
class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "tensor, of rank 1 or more,">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>], "rank " # !interleave(ranks, " or ") # " tensor">;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "", "::mlir::TensorType">;
def IndexTensor : TensorOf<[Index]>;

// Memrefs

class MemRefOf<list<Type> allowedTypes> : _Container<"MemRefType", allowedTypes, [], "memref">;
class UnrankedMemRefOf<list<Type> allowedTypes> : _Container<"UnrankedMemRefType", allowedTypes, [], "unranked memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "memref, ranked or not,">
    : _Container<"BaseMemRefType", allowedTypes, preds, summary>;

class _MemRefWith<list<Type> elements, Pred pred, string words>
    : ConfinedType<MemRefOf<elements>, [pred], MemRefOf<elements>.summary # ", " # words>;
class StaticShapeMemRefOf<list<Type> allowedTypes> : _MemRefWith<allowedTypes, HasStaticShapePred, "of static shape">;
class StridedMemRefOf<list<Type> allowedTypes> : _MemRefWith<allowedTypes, HasStridesPred, "strided">;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : _MemRefWith<allowedTypes, HasRankGreaterOrEqualPred<1>, "of rank 1 or more">;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _MemRefWith<allowedTypes, HasAnyRankOfPred<ranks>, "of rank " # !interleave(ranks, " or ")>;
// As in MLIR, this one does not look at the strides.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks> : MemRefRankOf<allowedTypes, ranks>;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
class AnyStridedMemRefOfRank<int rank>
    : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>], "strided memref of rank " # rank>;

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def "" # element # Tensor : TensorOf<[element]>;
  def "" # element # MemRef : MemRefOf<[element]>;
}

// Vectors

def IsVectorOfAnyRankTypePred : _Isa<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : _Isa<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : _Isa<"ScalableVectorType">;
def IsVectorOfNonZeroRankTypePred : _ShapeTest<IsVectorOfAnyRankTypePred, ".getRank() > 0">;
def IsFixedVectorOfNonZeroRankTypePred : _ShapeTest<IsFixedVectorOfAnyRankTypePred, ".getRank() > 0">;
def IsVectorTypeWithAllDimsScalablePred : And<[IsVectorOfNonZeroRankTypePred, _As<"VectorType", ".allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred
    : And<[IsVectorOfNonZeroRankTypePred, _As<"VectorType", ".getScalableDims().back()">,
           _As<"VectorType", ".getNumScalableDims() == 1">]>;

defvar _vector = IsVectorOfNonZeroRankTypePred;
defvar _fixed = IsFixedVectorOfAnyRankTypePred;
defvar _scalable = IsVectorTypeWithAnyDimScalablePred;

class IsVectorOfRankPred<list<int> allowedRanks> : _ShapeIn<_vector, "getRank", allowedRanks>;
class IsFixedVectorOfRankPred<list<int> allowedRanks> : _ShapeIn<_fixed, "getRank", allowedRanks>;
class IsScalableVectorOfRankPred<list<int> allowedRanks> : _ShapeIn<_scalable, "getRank", allowedRanks>;
class IsVectorOfLengthPred<list<int> allowedLengths> : _ShapeIn<_vector, "getNumElements", allowedLengths>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths> : _ShapeIn<_fixed, "getNumElements", allowedLengths>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths> : _ShapeIn<_scalable, "getNumElements", allowedLengths>;
class IsVectorOfMinLengthPred<int minLength> : _ShapeTest<_vector, ".getNumElements() >= " # minLength>;
class IsVectorOfMaxLengthPred<int maxLength> : _ShapeTest<_vector, ".getNumElements() <= " # maxLength>;
class IsVectorOfShape<list<int> shape>
    : _As<"VectorType", ".getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">;

class _VectorOf<list<Type> elements, Pred kind, string words>
    : ShapedContainerType<elements, kind, words, "::mlir::VectorType">;
class VectorOfAnyRankOf<list<Type> allowedTypes> : _VectorOf<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes> : _VectorOf<allowedTypes, _vector, "vector, not of rank 0,">;
class FixedVectorOfAnyRank<list<Type> allowedTypes> : _VectorOf<allowedTypes, _fixed, "fixed vector">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes> : _VectorOf<allowedTypes, _scalable, "scalable vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed vector, not of rank 0,">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred, "vector, scalable at its end only,">;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : _VectorOf<[elType], And<[_fixed, IsVectorOfShape<shape>]>, !interleave(shape, "x") # " vector">,
      BuildableType<"::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, " # elType.builderCall # ")">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

// The summaries of these are written to follow another's.
class _VectorWith<Pred pred, string measure, list<int> values>
    : Type<pred, ", " # measure # " " # !interleave(values, " or "), "::mlir::VectorType">;
class VectorOfRank<list<int> allowedRanks> : _VectorWith<IsVectorOfRankPred<allowedRanks>, "rank", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : _VectorWith<IsFixedVectorOfRankPred<allowedRanks>, "rank", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : _VectorWith<IsScalableVectorOfRankPred<allowedRanks>, "rank", allowedRanks>;
class VectorOfLength<list<int> allowedLengths>
    : _VectorWith<IsVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : _VectorWith<IsFixedVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : _VectorWith<IsScalableVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class VectorOfMinLength<int minLength> : _VectorWith<IsVectorOfMinLengthPred<minLength>, "length from", [minLength]>;
class VectorOfMaxLength<int maxLength> : _VectorWith<IsVectorOfMaxLengthPred<maxLength>, "length up to", [maxLength]>;

class _VectorOfAll<list<Type> parts>
    : AllOfType<parts, !interleave(!foreach(part, parts, part.summary), ""), "::mlir::VectorType">;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorOfAll<[VectorOfAnyRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorOfAll<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorOfAll<[VectorOfAnyRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorOfAll<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorOfAll<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _VectorOfAll<[VectorOfAnyRankOf<allowedTypes>, VectorOfMinLength<minLength>, VectorOfMaxLength<maxLength>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorOfAll<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfRank<allowedRanks>,
                    ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<Type> allowedTypes>
    : _VectorOfAll<[VectorWithTrailingDimScalableOf<allowedTypes>,
                    ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

#endif

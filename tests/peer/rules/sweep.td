// One rule for each type and attribute constraint of the include files, which erases the probes that it accepts,
// and one for each type and attribute that they can build. Every class of constraints has an instance here.
include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/BuiltinTypes.td"
include "ops.td"

defvar floats = [F32, F64];
defvar typeInstances = [
  0DTensorOf<floats>, 1DTensorOf<floats>, 2DTensorOf<floats>, 3DTensorOf<floats>, 4DTensorOf<floats>,
  AllOfType<[AnyTensor, AnyStaticShapeTensor]>, AnyIntOfWidths<[8, 32]>, AnyStridedMemRefOfRank<2>, Complex<F32>,
  ConfinedType<AnyRankedTensor, [IsNthDimSizeIsOneOfPred<1, [3, 4]>]>,
  ConfinedType<AnyRankedTensor, [IsNthDimSizeIsOneOfPred<-2, [2]>]>,
  ContainerType<F32, IsTensorTypePred, "::llvm::cast<::mlir::TensorType>($_self).getElementType()", "tensor">,
  FixedVectorOfLength<[4]>, FixedVectorOfLengthAndType<[1, 4], floats>, FixedVectorOfRank<[0, 2]>,
  FixedVectorOfRankAndType<[0, 1], floats>, FloatOfWidths<[16, 64]>, I<7>, MemRefRankOf<floats, [0, 2]>,
  NestedTupleOf<floats>, RankedOrUnrankedMemRefOf<[I32]>, ScalableVectorOfLength<[4]>,
  ScalableVectorOfLengthAndType<[4, 8], floats>, ScalableVectorOfRank<[2]>,
  ScalableVectorOfRankAndLengthAndType<[2], [8], floats>, SignedIntOfWidths<[8]>, SignlessIntOfWidths<[1, 64]>,
  StridedMemRefRankOf<floats, [2]>, TensorOrMemRef<floats>, TensorRankOf<floats, [1, 2]>, TupleOf<floats>,
  Type<IsVectorTypeWithAllDimsScalablePred>, TypeAlias<I32>, UnsignedIntOfWidths<[8, 16]>,
  ValueSemanticsContainerOf<floats>, VectorOfLength<[1, 8]>, VectorOfLengthAndType<[1, 4], floats>,
  VectorOfMinMaxLengthAndType<1, 4, floats>, VectorOfRank<[0, 1]>, VectorOfRankAndType<[0, 2], floats>,
  VectorWithTrailingDimScalableOfSizeAndType<[4], floats>,
];

class Where<Attr attr, AttrConstraint condition> : ConfinedAttr<attr, [condition]>;
defvar attrInstances = [
  AnyAttrOf<[StrAttr, I32Attr]>, FloatElementsAttr<32>, IntValidAlignment<I64Attr>, RankedF32ElementsAttr<[2]>,
  RankedI64ElementsAttr<[2]>, TypeAttrOf<AnyFloat>, TypedStrAttr<I32>,
  Where<I64Attr, IntIsOneOf<[0, 4]>>, Where<I64Attr, IntMaxValue<0>>, Where<I64Attr, IntMinValue<3>>,
  Where<I64Attr, IntNEQValue<3>>, Where<I64Attr, IntNonNegative>, Where<I64Attr, IntPositive>,
  Where<I64Attr, IntPowerOf2>, Where<ArrayAttr, ArrayCount<1>>, Where<ArrayAttr, ArrayMaxCount<1>>,
  Where<ArrayAttr, ArrayMinCount<2>>, Where<I64ArrayAttr, IntArrayNthElemEq<1, 2>>,
  Where<I64ArrayAttr, IntArrayNthElemInRange<0, 1, 3>>, Where<I64ArrayAttr, IntArrayNthElemMaxValue<0, 1>>,
  Where<I64ArrayAttr, IntArrayNthElemMinValue<0, 2>>, Where<DenseI64ArrayAttr, DenseArrayCount<2>>,
  Where<DenseI64ArrayAttr, DenseArrayMaxCt<2>>, Where<DenseI64ArrayAttr, DenseArrayMinCt<3>>,
  Where<DenseI64ArrayAttr, DenseArrayNonNegative<DenseI64ArrayAttr>>,
  Where<DenseI64ArrayAttr, DenseArraySorted<DenseI64ArrayAttr>>,
  Where<DenseI64ArrayAttr, DenseArrayStrictlyPositive<DenseI64ArrayAttr>>,
  Where<DenseI64ArrayAttr, DenseArrayStrictlySorted<DenseI64ArrayAttr>>,
  BitEnumAttrBase<I32, [I32BitEnumCaseBit<"Low", 0>, I32BitEnumCaseBit<"High", 2>], "bits">,
];

defvar constants = [
  ConstantAttr<ArrayAttr, "{}">, ConstantAttr<BoolArrayAttr, "{true, false}">, ConstantAttr<DenseF32ArrayAttr, "{0.5}">,
  ConstantAttr<DenseI32ArrayAttr, "{1, 2}">, ConstantAttr<DictionaryAttr, "{}">, ConstantAttr<F32ArrayAttr, "{0.5}">,
  ConstantAttr<F64Attr, "0.1">, ConstantAttr<F64ElementsAttr, "0.25">, ConstantAttr<I1Attr, "1">,
  ConstantAttr<I32ArrayAttr, "{3}">, ConstantAttr<I32ElementsAttr, "7">, ConstantAttr<I64ArrayAttr, "{1, 2}">,
  ConstantAttr<I8Attr, "-3">, ConstantAttr<IndexAttr, "5">, ConstantAttr<SI16Attr, "-2">,
  ConstantAttr<RankedI32ElementsAttr<[2]>, "{1, 2}">, ConstantAttr<RankedF64ElementsAttr<[2]>, "{1.0, 2.0}">,
  ConstantAttr<StrArrayAttr, "{\"a\"}">, ConstantAttr<UI64Attr, "9">,
  ConstantStrAttr<FlatSymbolRefAttr, "f">, ConstantStrAttr<StrAttr, "s">, ConstF32Attr<"0.1">, ConstBoolAttrTrue,
  ConstantEnumCase<DirectionAttr, "nearest">, ConstantEnumCase<Relation, "equal">,
];

// The test asks each `question` that it finds.
class Ask<string name> { string question = name; }
class Asked<string name> : ConstantStrAttr<StrAttr, name>;
class AcceptsType<Type type, string name> : Pattern<(ProbeOp type:$_, $_, Asked<name>), []>, Ask<name>;
class AcceptsAttr<Attr attr, string name> : Pattern<(ProbeOp $_, attr:$_, Asked<name>), []>, Ask<name>;
class Builds<dag answer, string name> : Pat<(ProbeOp $x, $_, Asked<name>), answer>, Ask<name>;

// Which classes implement an interface is up to C++, so those are left out.
foreach type = !filter(type, !instances<Type>("^[A-Z]"), !not(!match(!cast<string>(type), "Interface|ElementType"))) in {
  def : AcceptsType<type, "type " # type>;
  if !not(!empty(type.builderCall)) then
    def : Builds<(ProbeOp $x, (NativeCodeCall<"::mlir::TypeAttr::get(" # type.builderCall # ")">), Asked<"">),
                 "build " # type>;
}
foreach attr = !filter(attr, !instances<Attr>("^[A-Z]"), !not(!match(!cast<string>(attr), "Interface|^(Less|Greater|Equal)$"))) in
  def : AcceptsAttr<attr, "attribute " # attr>;
foreach i = !range(typeInstances) in
  def : AcceptsType<typeInstances[i], "type " # i>;
foreach i = !range(attrInstances) in
  def : AcceptsAttr<attrInstances[i], "attribute " # i>;
foreach i = !range(constants) in
  def : Builds<(ProbeOp $x, constants[i], Asked<"">), "build " # i>;

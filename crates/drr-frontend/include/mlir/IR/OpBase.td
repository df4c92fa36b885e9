// Op definitions and their traits. This file brings in the type, attribute and property constraints.
#ifndef OP_BASE
#define OP_BASE

include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"

def region;
def successor;

class OpDocGroup { string summary; string description; }

// A hand-written C++ builder. drr asks for a Rust helper where a rule needs one.
class OpBuilder<dag p, code b = ""> { dag dagParams = p; code body = b; }
class DeprecatedOpBuilder<string reason, dag p, code b = ""> : OpBuilder<p, b>, CppDeprecated<reason>;

// The op `dialect.mnemonic`.
class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  list<Trait> traits = props;
  // Operands, attributes and properties, in the order that rules list them.
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  list<OpBuilder> builders;
  bit skipDefaultBuilders = false;
  string cppNamespace = dialect.cppNamespace;
  string summary = "";
  string description = "";

  // The rest only steers MLIR's C++ generators.
  OpDocGroup opDocGroup;
  string assemblyFormat;
  code extraClassDeclaration;
  code extraClassDefinition;
  bit hasCanonicalizeMethod = false;
  bit hasCanonicalizer = false;
  bit hasCustomAssemblyFormat = false;
  bit hasFolder = false;
  bit hasRegionVerifier = false;
  bit hasVerifier = false;
  bit useCustomPropertiesEncoding = false;
}

// Further base classes of an op, as another way to write `let arguments` and `let results`.
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

// An argument or result with a description and side effects.
class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "", list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  list<OpVariableDecorator> decorators = varDecorators;
  string summary = desc;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

// Regions and successors

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
class _CountedRegion<string function, int count, string words>
    : Region<CPred<"::llvm::" # function # "($_self, " # count # ")">, "region of " # count # words # " blocks">;
class SizedRegion<int numBlocks> : _CountedRegion<"hasNItems", numBlocks, ""> { int blocks = numBlocks; }
class MinSizedRegion<int numBlocks> : _CountedRegion<"hasNItemsOrMore", numBlocks, " or more">;
class MaxSizedRegion<int numBlocks> : _CountedRegion<"hasNItemsOrLess", numBlocks, " or fewer">;
def AnyRegion : Region<CPred<"true">, "region">;

class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
def AnySuccessor : Successor<?, "block">;

// Traits that are known by name

class _NeedsTraits<list<Trait> traits> { list<Trait> dependentTraits = traits; }
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "", code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition>, _NeedsTraits<traits>;
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op">, _NeedsTraits<traits>;
class GenInternalOpTrait<string prop, list<Trait> traits = []> : GenInternalTrait<prop, "Op">, _NeedsTraits<traits>;
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred>, _NeedsTraits<traits>;
class StructuralOpTrait;

foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def "" # name : NativeOpTrait<"Is" # name>;
foreach name = ["AffineScope", "AutomaticAllocationScope", "ConstantLike", "Elementwise", "MemRefsNormalizable",
                "ResultsAreFloatLike", "ResultsBroadcastableShape", "SameOperandsAndResultElementType",
                "SameOperandsAndResultShape", "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands"] in
  def "" # name : NativeOpTrait<name>;
foreach name = ["Scalarizable", "Tensorizable", "Vectorizable"] in
  def "" # name : NativeOpTrait<name, [Elementwise]>;
foreach name = ["AttrSizedOperandSegments", "AttrSizedResultSegments", "NoRegionArguments", "NoTerminator",
                "SingleBlock"] in
  def "" # name : NativeOpTrait<name>, StructuralOpTrait;
foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize", "SameVariadicResultSize"] in
  def "" # name : GenInternalOpTrait<name>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops> : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>, StructuralOpTrait;
class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op> : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

// Interfaces that another library may attach later

class _Promises<Interface interface>
    : CPred<"$_self.hasPromiseOrImplementsInterface<" # interface.cppNamespace #
            !if(!empty(interface.cppNamespace), "", "::") # interface.cppInterfaceName # ">()">;
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : _Promises<interface>;
class PromisedTypeInterface<TypeInterface interface> : TypeConstraint<_Promises<interface>, interface.summary>;
class PromisedAttrInterface<AttrInterface interface> : AttrConstraint<_Promises<interface>, interface.summary>;

// Traits over named operands, results and attributes

class _ShapedCall<string name, string method>
    : StrFunc<"::llvm::cast<::mlir::ShapedType>($" # name # ".getType())." # method # "()">;
class Rank<string name> : _ShapedCall<name, "getRank">;
class Shape<string name> : _ShapedCall<name, "getShape">;
class ElementCount<string name> : _ShapedCall<name, "getNumElements">;
class ElementType<string name> : StrFunc<"::mlir::getElementTypeOrSelf($" # name # ")">;

class AnyPred<list<string> values>
    : CPred<!if(!empty(values), "false", "(" # !interleave(values, ") || (") # ")")>;
class AllMatchPred<list<string> values>
    : CPred<!if(!le(!size(values), 1), "true", !interleave(
          !foreach(i, !range(1, !size(values)), "(" # values[!sub(i, 1)] # ") == (" # values[i] # ")"), " && "))>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

// `operator` is C++ over `$_self`, and is applied to each name.
class AnyMatchOperatorPred<list<string> names, string operator>
    : AnyPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;
class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"one of `" # !interleave(names, "`, `") # "` has " # summary,
                  AnyMatchOperatorPred<names, operator>> { list<string> values = names; }
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"`" # !interleave(names, "`, `") # "` agree in " # summary,
                  AllMatchSameOperatorPred<names, operator>> { list<string> values = names; }

// This one also tells a rule the type of a new op's result.
class AllTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllTypeIDsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "kind of type">;
class AllRanksMatch<list<string> names> : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names> : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "number of elements">;

// The type of `rhsArg` is `transform`, in which `$_self` is the type of `lhsArg`.
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()"> : PredOpTrait<summary, ?> {
  string transformer = transform;
  string lhs = lhsArg;
  string rhs = rhsArg;
  defvar wanted = !subst("$_self", "$" # lhsArg # ".getType()", transform);
  let predicate = CPred<comparator # "(" # wanted # ", $" # rhsArg # ".getType())">;
}
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "!$" # lhsArg # " || !$" # rhsArg # " || " # comparator>;

class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"`" # elementsArg # "` has a value for each element of `" # shapedArg # "`", ?> {
  string shaped = shapedArg;
  string elements = elementsArg;
  defvar types = "$" # elementsArg # ".getTypes()";
  let predicate = And<[
    CPred<"static_cast<int64_t>(" # types # ".size()) == " # ElementCount<shapedArg>.result>,
    CPred<"::llvm::all_of(" # types # ", [&](::mlir::Type item) { return item == " #
          ElementType<shapedArg>.result # "; })">]>;
}

class _IsShaped<string value> : _On<value # ".getType()", IsShapedTypePred>;
class _ElementIs<string value, Type type> : _On<"::mlir::getElementTypeOrSelf(" # value # ")", type.predicate>;

class TypeIsPred<string name, Type type> : _On<"$" # name # ".getType()", type.predicate>;
class TypeIs<string name, Type type> : PredOpTrait<"`" # name # "` is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIsPred<string name, Type type> : And<[_IsShaped<"$" # name>, _ElementIs<"$" # name, type>]>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"the elements of `" # name # "` are " # type.summary, ElementTypeIsPred<name, type>>;

class _TypesAre<list<string> names, list<Type> types>
    : And<!foreach(i, !range(names), TypeIsPred<names[i], types[i]>)> {
  assert !eq(!size(names), !size(types)), "each name needs exactly one type";
}
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"`" # !interleave(inputArgs, "`, `") # "` have the listed types",
                  _TypesAre<inputArgs, allowedTypes>> {
  list<Type> allowedTypeList = allowedTypes;
  list<string> inputArgList = inputArgs;
}
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = "">
    : PredOpTrait<!if(!empty(description), "`" # !interleave(inputArgs, "`, `") # "` fit a listed row", description),
                  Or<!foreach(row, allowedCombinations, _TypesAre<inputArgs, row>)>> {
  assert !not(!empty(allowedCombinations)), "at least one row of types is needed";
  list<list<Type>> allowedCombinationList = allowedCombinations;
  list<string> inputArgList = inputArgs;
}

// Predicates over numbered operands (`op`) and results (`res`). `Et` is the element type.

class _HasShaped<string side, int index>
    : And<[CPred<"$_op.getNum" # side # "s() > " # index>, _IsShaped<"$_op.get" # side # "(" # index # ")">]>;
class _SameElement<string side, int index, int operand>
    : CPred<"::mlir::getElementTypeOrSelf($_op.get" # side # "(" # index # ")) == " #
            "::mlir::getElementTypeOrSelf($_op.getOperand(" # operand # "))">;

class TCopVTEtIs<int idx, Type type>
    : And<[_HasShaped<"Operand", idx>, _ElementIs<"$_op.getOperand(" # idx # ")", type>]>;
class TCopVTEtIsSameAs<int i, int j>
    : And<[_HasShaped<"Operand", i>, _HasShaped<"Operand", j>, _SameElement<"Operand", i, j>]>;
class TCopVTEtAreSameAt<list<int> indices>
    : AllMatchPred<!foreach(i, indices, "::mlir::getElementTypeOrSelf($_op.getOperand(" # i # "))")>;
class TCOpResIsShapedTypePred<int i, int j> : And<[_HasShaped<"Result", i>, _HasShaped<"Operand", j>]>;
class TCresVTEtIsSameAsOpBase<int i, int j> : _SameElement<"Result", i, j>;
class TCresVTEtIsSameAsOp<int i, int j> : And<[TCOpResIsShapedTypePred<i, j>, _SameElement<"Result", i, j>]>;
class TCresIsSameAsOpBase<int i, int j>
    : AllMatchPred<["$_op.getResult(" # i # ").getType()", "$_op.getOperand(" # j # ").getType()"]>;
class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[TCOpResIsShapedTypePred<opId, resId>,
           CPred<"::mlir::OpTrait::util::getBroadcastedType($_op.getOperand(" # opId #
                 ").getType(), $_op.getResult(" # resId # ").getType())">]>;

#endif

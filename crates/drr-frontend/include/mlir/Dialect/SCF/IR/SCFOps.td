// The scf dialect: loops and conditions as regions.
#ifndef MLIR_DIALECT_SCF_SCFOPS
#define MLIR_DIALECT_SCF_SCFOPS

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def SCF_Dialect : Dialect {
  let name = "scf";
  let cppNamespace = "::mlir::scf";
}

class SCF_Op<string mnemonic, list<Trait> traits = []> : Op<SCF_Dialect, mnemonic, traits>;

defvar _values = Variadic<AnyType>;
defvar _indices = Variadic<Index>;
defvar _oneBlock = SizedRegion<1>;
class _EndsIn<string op> : SingleBlockImplicitTerminator<"scf::" # op>;

// Ops that run their regions

class _Structured<string mnemonic, dag inputs, dag bodies, list<Trait> traits = []>
    : SCF_Op<mnemonic, traits # [RegionBranchOpInterface, RecursiveMemoryEffects]> {
  let arguments = inputs;
  let regions = bodies;
  let results = (outs _values:$results);
  let hasCustomAssemblyFormat = true;
}
class _Counted<string mnemonic, dag inputs, string terminator, list<Trait> traits>
    : _Structured<mnemonic, inputs, (region _oneBlock:$region),
                  traits # [LoopLikeOpInterface, AutomaticAllocationScope, _EndsIn<terminator>]>;

def ExecuteRegionOp : _Structured<"execute_region", (ins UnitAttr:$no_inline), (region AnyRegion:$region)> {
  let results = (outs _values);
}

def IfOp : _Structured<"if", (ins I1:$condition), (region _oneBlock:$thenRegion, MaxSizedRegion<1>:$elseRegion),
                       [_EndsIn<"YieldOp">, NoRegionArguments, RecursivelySpeculatable, InferTypeOpAdaptor]>;

def IndexSwitchOp : _Structured<"index_switch", (ins Index:$arg, DenseI64ArrayAttr:$cases),
                                (region _oneBlock:$defaultRegion, VariadicRegion<_oneBlock>:$caseRegions),
                                [_EndsIn<"YieldOp">]>;

def WhileOp : _Structured<"while", (ins _values:$inits), (region _oneBlock:$before, _oneBlock:$after),
                          [LoopLikeOpInterface, SingleBlock]>;

defvar _bound = AnySignlessIntegerOrIndex;
def ForOp : _Counted<"for",
    (ins _bound:$lowerBound, _bound:$upperBound, _bound:$step, _values:$initArgs, UnitAttr:$unsignedCmp),
    "YieldOp", [AllTypesMatch<["lowerBound", "upperBound", "step"]>, ConditionallySpeculatable]>;

def ParallelOp : _Counted<"parallel",
    (ins _indices:$lowerBound, _indices:$upperBound, _indices:$step, _values:$initVals),
    "ReduceOp", [AttrSizedOperandSegments, HasParallelRegion]>;

def ForallOp : _Counted<"forall",
    (ins _indices:$dynamicLowerBound, _indices:$dynamicUpperBound, _indices:$dynamicStep,
         DenseI64ArrayAttr:$staticLowerBound, DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
         Variadic<AnyRankedTensor>:$outputs, OptionalAttr<DeviceMappingArrayAttr>:$mapping),
    "InParallelOp", [AttrSizedOperandSegments, HasParallelRegion, DestinationStyleOpInterface]>;

// Ops that end those regions

class _Ending<string mnemonic, list<string> parents, dag inputs, list<Trait> traits>
    : SCF_Op<mnemonic, traits # [Terminator, ParentOneOf<parents>]> {
  let arguments = inputs;
}

def YieldOp : _Ending<"yield", ["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"],
                      (ins _values:$results), [Pure, ReturnLike]> {
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def ConditionOp : _Ending<"condition", ["WhileOp"], (ins I1:$condition, _values:$args),
                          [Pure, RegionBranchTerminatorOpInterface]> {
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

def ReduceOp : _Ending<"reduce", ["ParallelOp"], (ins _values:$operands),
                       [RecursiveMemoryEffects, RegionBranchTerminatorOpInterface]> {
  let regions = (region VariadicRegion<_oneBlock>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
}

def ReduceReturnOp : _Ending<"reduce.return", ["ReduceOp"], (ins AnyType:$result), [Pure]> {
  let assemblyFormat = "$result attr-dict `:` type($result)";
}

def InParallelOp : _Ending<"forall.in_parallel", ["ForallOp"], (ins),
                           [Pure, InParallelOpInterface, GraphRegionNoTerminator]> {
  let regions = (region _oneBlock:$region);
  let hasCustomAssemblyFormat = true;
}

#endif

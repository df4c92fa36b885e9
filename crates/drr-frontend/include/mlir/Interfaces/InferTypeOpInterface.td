// Ops whose result types follow from their arguments.
#ifndef MLIR_INFERTYPEOPINTERFACE
#define MLIR_INFERTYPEOPINTERFACE

include "mlir/IR/OpBase.td"

// A rule can build such an op without a `returnType`.
def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;

// The inference behind these is C++, so drr asks for a Rust helper where a rule depends on it.
foreach name = ["InferShapedTypeOpInterface", "InferTypeOpInterface", "ReifyRankedShapedTypeOpInterface"] in
  def "" # name : OpInterface<name> { let cppNamespace = "::mlir"; }

defvar _infersTypes = DeclareOpInterfaceMethods<InferTypeOpInterface>;
class _InfersShapes<list<string> methods> : DeclareOpInterfaceMethods<InferShapedTypeOpInterface, methods>;

class InferTypeOpAdaptorBase<code additionalDecls = "">
    : TraitList<[_infersTypes, NativeOpTrait<"InferTypeOpAdaptor", [], additionalDecls>]>;
class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[_InfersShapes<overridenMethods>, NativeOpTrait<"InferShapedTypeOpAdaptor">]>;
class InferTensorTypeBase<list<string> overridenMethods = []>
    : TraitList<[_infersTypes, _InfersShapes<overridenMethods>, NativeOpTrait<"InferTensorType">]>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[_infersTypes, InferShapedTypeOpAdaptorBase<overridenMethods>, NativeOpTrait<"InferTensorType">]>;

def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible : InferTypeOpAdaptorBase;
foreach suffix = ["", "WithReify"] in {
  def InferShapedTypeOpAdaptor # suffix : InferShapedTypeOpAdaptorBase;
  def InferTensorType # suffix : InferTensorTypeBase;
  def InferTensorTypeAdaptor # suffix : InferTensorTypeAdaptorBase;
}

#endif

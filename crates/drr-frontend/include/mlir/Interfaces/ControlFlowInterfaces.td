// Ops that pass control to blocks and regions.
#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def BranchOpInterface : OpInterface<"BranchOpInterface">;
  def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface">;
  def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface">;
  def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface">;
  def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface">;
  def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface">;
}

def ReturnLike : TraitList<[DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>, NativeOpTrait<"ReturnLike">]>;

#endif

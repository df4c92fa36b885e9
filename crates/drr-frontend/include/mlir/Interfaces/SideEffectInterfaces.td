// Effects on memory. An unused op is erased if it is known at most to read, or to allocate its results.
#ifndef MLIR_INTERFACES_SIDEEFFECTS
#define MLIR_INTERFACES_SIDEEFFECTS

include "mlir/Interfaces/SideEffectInterfaceBase.td"

let cppNamespace = "::mlir" in {
  def ConditionallySpeculatable : OpInterface<"ConditionallySpeculatable">;
  def MemoryEffectsOpInterface : EffectOpInterfaceBase<"MemoryEffectOpInterface", "::mlir::MemoryEffects::Effect">;
}

class MemoryEffect<string effectName, Resource resource, int stage, EffectRange range>
    : SideEffect<MemoryEffectsOpInterface, effectName, resource, stage, range>;
class _Effect<string verb, Resource resource, int stage, EffectRange range>
    : MemoryEffect<"::mlir::MemoryEffects::" # verb, resource, stage, range>;

class MemRead<Resource resource, int stage = 0, EffectRange range = PartialEffect> : _Effect<"Read", resource, stage, range>;
class MemWrite<Resource resource, int stage = 0, EffectRange range = PartialEffect> : _Effect<"Write", resource, stage, range>;
class MemAlloc<Resource resource, int stage = 0, EffectRange range = PartialEffect> : _Effect<"Allocate", resource, stage, range>;
class MemFree<Resource resource, int stage = 0, EffectRange range = PartialEffect> : _Effect<"Free", resource, stage, range>;

class MemReadAt<int stage, EffectRange range = PartialEffect> : MemRead<DefaultResource, stage, range>;
class MemWriteAt<int stage, EffectRange range = PartialEffect> : MemWrite<DefaultResource, stage, range>;
class MemAllocAt<int stage, EffectRange range = PartialEffect> : MemAlloc<DefaultResource, stage, range>;
class MemFreeAt<int stage, EffectRange range = PartialEffect> : MemFree<DefaultResource, stage, range>;

def MemRead : MemRead<DefaultResource>;
def MemWrite : MemWrite<DefaultResource>;
def MemAlloc : MemAlloc<DefaultResource>;
def MemFree : MemFree<DefaultResource>;

// The op has these effects and no others.
class MemoryEffects<list<MemoryEffect> effects = []> : SideEffectsTraitBase<MemoryEffectsOpInterface, effects>;
def NoMemoryEffect : MemoryEffects;

// The op has the effects of the ops in its regions.
def RecursiveMemoryEffects : NativeOpTrait<"HasRecursiveMemoryEffects">;

foreach name = ["AlwaysSpeculatable", "RecursivelySpeculatable"] in {
  def "" # name # ImplTrait : NativeOpTrait<name # "ImplTrait">;
  def "" # name : TraitList<[ConditionallySpeculatable, !cast<Trait>(name # "ImplTrait")]>;
}

// The op only computes its results.
def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif

// The classes from which families of side effects are made.
#ifndef MLIR_INTERFACES_SIDEEFFECTS_BASE
#define MLIR_INTERFACES_SIDEEFFECTS_BASE

include "mlir/IR/OpBase.td"

// What an effect acts on.
class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<"::mlir::SideEffects::" # resourceName>;
foreach name = ["AutomaticAllocationScopeResource", "DefaultResource"] in
  def "" # name : IntrinsicResource<name>;

// Whether an effect reaches all of a value.
class EffectRange<bits<1> val> { bits<1> Value = val; }
def PartialEffect : EffectRange<0>;
def FullEffect : EffectRange<1>;

class EffectOpInterfaceBase<string name, string baseEffect> : OpInterface<name> { string baseEffectName = baseEffect; }

// One effect, for the list of an `Arg` or `Res`.
class SideEffect<EffectOpInterfaceBase interface, string effectName, Resource resourceReference, int effectStage,
                 EffectRange range> : OpVariableDecorator {
  string effect = effectName;
  string resource = resourceReference.name;
  bit effectOnFullRegion = range.Value;
  int stage = effectStage;
  string cppNamespace = interface.cppNamespace;
  string interfaceTrait = interface.trait;
  string baseEffectName = interface.baseEffectName;
}

// The effects of a whole op.
class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects>
    : OpInterfaceTrait<""> {
  list<SideEffect> effects = staticEffects;
  string baseEffectName = parentInterface.baseEffectName;
  let cppNamespace = parentInterface.cppNamespace;
  let trait = parentInterface.trait;
}

#endif

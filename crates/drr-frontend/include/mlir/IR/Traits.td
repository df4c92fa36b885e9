// The kinds of trait that an op, a type or an attribute can have.
#ifndef TRAITS_TD
#define TRAITS_TD

include "mlir/IR/Constraints.td"

class Trait;

// Stands for all of its members.
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }

// Holds when a predicate does.
class PredTrait<string descr, Pred pred> : Trait { Pred predicate = pred; string summary = descr; }

// Known by its name to the tools that read the records.
class GenInternalTrait<string prop, string entityType> : Trait {
  string trait = !strconcat("::mlir::", entityType, "Trait::", prop);
}

// Implemented by a C++ class.
class NativeTrait<string name, string entityType, code extraClassDeclaration = "", code extraClassDefinition = "">
    : Trait {
  string cppNamespace = !strconcat("::mlir::", entityType, "Trait");
  string trait = name;
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<!strconcat(prop, "<", params, ">::Impl"), entityType>;

#endif

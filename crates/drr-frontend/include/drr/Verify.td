// What `drr verify` may assume of a dialect, and allow of a rule.
#ifndef DRR_VERIFY_TD
#define DRR_VERIFY_TD

include "mlir/IR/PatternBase.td"

// A second parent of a rule whose floats may round differently: `def : Pat<…>, ChangesRounding;`.
class ChangesRounding;

// `def : HasPoison<MyDialect>;` says that the operands of the dialect's ops may be poison.
class HasPoison<Dialect owner> { Dialect dialectWithPoison = owner; }

#endif

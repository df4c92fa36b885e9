// Control of rules, which only drr knows.
#ifndef DRR_RULES_TD
#define DRR_RULES_TD

include "mlir/IR/OpBase.td"

// `def Name : Pat<…>, Tags<["fast-math"]>;` lets a driver turn the rule on and off by any of these words.
class Tags<list<string> words> { list<string> ruleTags = words; }

// `def : KeepDiscardableAttributes;` makes every rule of the set copy the replaced op's discardable
// attributes to the new ops that replace it.
class KeepDiscardableAttributes;

#endif

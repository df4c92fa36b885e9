// Declarations of the C++ functions that snippets call. MLIR's generators pass over them.
#ifndef DRR_SIGNATURES_TD
#define DRR_SIGNATURES_TD

include "mlir/IR/Utils.td"

// As in `def : CppFunction<"int64_t Cost(Value value)">;`.
class CppFunction<string text> { string signature = text; }

#endif

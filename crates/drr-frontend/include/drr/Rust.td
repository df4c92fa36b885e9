// Snippets in Rust. They take the same placeholders as those in C++, and may name the rule's symbols.
#ifndef DRR_RUST_TD
#define DRR_RUST_TD

#ifndef PATTERNBASE_TD
include "mlir/IR/PatternBase.td"
#endif

// A Rust expression of type `bool`, for wherever a `CPred` or a constraint can stand.
class RustPred<code c> : CPred<c> { let predExpr = c; }

// A Rust expression, for wherever a `NativeCodeCall` can stand.
class RustCall<string e, int returns = 1> : NativeCodeCall<e, returns>;

// `def : RustIr<"crate::Function">;` gives `$_ir` this type, so that the rules apply only to that IR.
class RustIr<string type> { string rustType = type; }

// `def : RustState<"crate::Options">;` gives snippets `$_state`: a reference to what `Rules::new` was passed.
class RustState<string type> { string rustType = type; }

#endif

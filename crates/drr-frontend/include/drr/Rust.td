// Snippets in Rust. They take the same placeholders as those in C++.
#ifndef DRR_RUST_TD
#define DRR_RUST_TD

#ifndef PATTERNBASE_TD
include "mlir/IR/PatternBase.td"
#endif

// A Rust expression of type `bool`, for wherever a `CPred` can stand.
class RustPred<code c> : CPred<c>;

// A Rust expression, for wherever a `NativeCodeCall` can stand.
class RustCall<string e, int returns = 1> : NativeCodeCall<e, returns>;

#endif

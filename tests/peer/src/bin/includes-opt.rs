//! Applies rules that were compiled with the built-in include files, or with MLIR's.

use std::process::ExitCode;

use drr_ir::opt::Tool;

mod built_in_sweep {
    include!(concat!(env!("OUT_DIR"), "/sweep.rs"));
}
mod mlir_sweep {
    include!(concat!(env!("OUT_DIR"), "/mlir/sweep.rs"));
}
mod mlir_language {
    include!(concat!(env!("OUT_DIR"), "/mlir/language.rs"));
}

fn main() -> ExitCode {
    Tool::new("includes-opt")
        .rule_set("built-in-sweep", "sweep.td", || {
            Box::new(built_in_sweep::Rules::new(()))
        })
        .rule_set("mlir-sweep", "sweep.td on MLIR's files", || {
            Box::new(mlir_sweep::Rules::new(()))
        })
        .rule_set("mlir-language", "language.td on MLIR's files", || {
            Box::new(mlir_language::Rules::new(()))
        })
        .main()
}

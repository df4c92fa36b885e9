//! An `opt` tool with no rules: it reads MLIR text and prints it again.

fn main() -> std::process::ExitCode {
    drr_ir::opt::Tool::new("reprint").main()
}

//! Compiles one set of rules against the op definitions of each IR.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    drr_build::compile(&["patterns/calc.td", "patterns/llvm.td"], &[])?;
    if cfg!(feature = "mlir-22") {
        println!("cargo::rerun-if-env-changed=MLIR_SYS_220_PREFIX");
        let includes = std::env::var("MLIR_SYS_220_PREFIX")? + "/include";
        drr_build::compile(&["patterns/arith.td"], &[&includes])?;
    }
    Ok(())
}

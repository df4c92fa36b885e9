//! Compiles the rules against the op definitions of the MLIR that melior links.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if cfg!(feature = "mlir-22") {
        println!("cargo::rerun-if-env-changed=MLIR_SYS_220_PREFIX");
        let prefix = std::env::var("MLIR_SYS_220_PREFIX")
            .map_err(|_| "set MLIR_SYS_220_PREFIX to what `llvm-config-22 --prefix` prints")?;
        drr_build::compile(&["patterns/simplify.td"], &[&format!("{prefix}/include")])?;
    }
    Ok(())
}

//! Compiles the rules that the comparison with MLIR runs.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    drr_build::Config::new().compile(&["rules/language.td", "formats/forms.td"])?;
    if cfg!(feature = "includes") {
        drr_build::Config::new().compile(&["rules/sweep.td"])?;
        let includes = Command::new("llvm-config-22")
            .arg("--includedir")
            .output()?
            .stdout;
        let out_dir = PathBuf::from(std::env::var("OUT_DIR")?).join("mlir");
        std::fs::create_dir_all(&out_dir)?;
        drr_build::Config::new()
            .include(String::from_utf8(includes)?.trim())
            .out_dir(out_dir)
            .compile(&["rules/language.td", "rules/sweep.td"])?;
    }
    Ok(())
}

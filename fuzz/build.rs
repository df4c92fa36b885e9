//! Compiles the dialects that the target `mlir` reads beside the standard ones.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// It stands in for the dialects whose hooks drr brings.
const STAND_IN: &str = "../tests/opt/syntax/ops.td";

fn main() -> Result<(), Box<dyn Error>> {
    let mut config = drr_build::Config::new();
    config.typed_ops(&[]);
    for folder in paths("DRR_FUZZ_INCLUDES") {
        config.include(folder);
    }
    let files = std::iter::once(STAND_IN.into()).chain(paths("DRR_FUZZ_DIALECTS"));
    let mut tables = String::from("[");
    for file in files {
        println!("cargo::rerun-if-changed={}", file.display());
        let module = config.generate(file)?;
        tables += &format!("{{ mod generated {{\n{module}\n}} &generated::dialect::TABLE }},\n");
    }
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(out_dir.join("tables.rs"), tables + "]")?)
}

fn paths(variable: &str) -> Vec<PathBuf> {
    println!("cargo::rerun-if-env-changed={variable}");
    let list = env::var_os(variable).filter(|list| !list.is_empty());
    list.iter().flat_map(env::split_paths).collect()
}

//! Compiles each file of `patterns/` to a Rust module, and lists the sources that the command carries.

#[cfg(feature = "cli")]
#[path = "src/cli/cache/carry.rs"]
mod carry;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    drr_build::compile(&["patterns"], &[] as &[&str])?;
    #[cfg(feature = "cli")]
    carry::write_list()?;
    Ok(())
}

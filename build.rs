//! Compiles the files of `patterns/` to Rust, and lists the sources that the command carries.

#[cfg(feature = "cli")]
#[path = "src/cli/cache/carry.rs"]
mod carry;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    drr_build::Config::new()
        .include_file("sets.rs")
        .compile(&["patterns"])?;
    drr_build::Config::new().compile(&["patterns/include/context.td"])?;
    #[cfg(feature = "cli")]
    carry::write_list()?;
    Ok(())
}

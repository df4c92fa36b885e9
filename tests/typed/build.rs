//! Compiles all rule files into one Rust file.

fn main() -> Result<(), drr_build::Error> {
    drr_build::Config::new()
        .include_file("rules.rs")
        .compile(&["patterns"])
}

//! Compiles each file of `patterns/` to a Rust module.

fn main() -> Result<(), drr_build::Error> {
    drr_build::compile(&["patterns"], &[] as &[&str])
}

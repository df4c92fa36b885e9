//! Compiles the rules.

fn main() -> Result<(), drr_build::Error> {
    drr_build::compile(&["patterns/simplify.td"], &[])
}

//! Compiles the rules, some wrong ones for a test, and ten for the benchmark.

fn main() -> Result<(), drr_build::Error> {
    let files = ["patterns/simplify.td", "tests/wrong.td", "examples/ten.td"];
    drr_build::compile(&files, &[])
}

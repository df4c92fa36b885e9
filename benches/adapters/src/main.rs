//! Times the same rules and program on each IR, and checks that all give the same result.
//!
//! The arguments are the sizes of the programs, in ops.

#[cfg(feature = "mlir-22")]
mod mlir;
mod native;
mod pliron;
mod program;

use std::time::Duration;

use drr_runtime::{Driver, Ir, RuleSet};

use self::program::Program;

const RUNS: usize = 5;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Rewrites a program, and returns the result and the time that it took.
type Contender = Box<dyn Fn(&Program) -> Result<(Program, Duration)>>;

fn main() -> Result<()> {
    let sizes = std::env::args().skip(1).map(|size| size.parse());
    let sizes: Vec<usize> = sizes.collect::<std::result::Result<_, _>>()?;
    if sizes.is_empty() {
        return Err("give the sizes of the programs, such as 10000 100000".into());
    }
    #[cfg_attr(not(feature = "mlir-22"), expect(unused_mut))]
    let mut contenders = contenders();
    #[cfg(feature = "mlir-22")]
    contenders.push(("MLIR, C++", mlir::build_reference()?));

    for size in sizes {
        let program = Program::generate(size);
        let (wanted, _) = native::rewrite_built_in(&program)?;
        println!("{size} ops, of which {} remain", wanted.ops.len());
        let mut best = vec![Duration::MAX; contenders.len()];
        // Taking turns spreads a busy spell of the machine over all of them.
        for _ in 0..RUNS {
            for ((name, rewrite), best) in contenders.iter().zip(&mut best) {
                let (found, time) = rewrite(&program)?;
                if found != wanted {
                    return Err(format!("{name} gives another program than drr-ir").into());
                }
                *best = time.min(*best);
            }
        }
        for ((name, _), best) in contenders.iter().zip(best) {
            let seconds = best.as_secs_f64();
            let per_op = seconds * 1e9 / size as f64;
            println!("  {name:<12} {:>9.2} ms {per_op:>6.0} ns/op", seconds * 1e3);
        }
    }
    Ok(())
}

fn contenders() -> Vec<(&'static str, Contender)> {
    vec![
        ("drr-ir", Box::new(native::rewrite_built_in)),
        ("plain IR", Box::new(native::rewrite_plain)),
        ("pliron", Box::new(pliron::rewrite)),
        #[cfg(feature = "mlir-22")]
        ("MLIR, melior", Box::new(mlir::rewrite)),
    ]
}

fn run<I: Ir>(rules: &dyn RuleSet<I>, ir: &mut I) -> Result<()> {
    Driver::new().rules(rules).run(ir)?;
    Ok(())
}

#[test]
fn all_irs_give_the_same_program_with_the_same_meaning() {
    let program = Program::generate(3000);
    let (wanted, _) = native::rewrite_built_in(&program).unwrap();
    assert!(wanted.ops.len() < program.ops.len() * 3 / 4);
    let arguments: [i32; program::ARGUMENTS] =
        std::array::from_fn(|seed| fastrand::Rng::with_seed(seed as u64).i32(..));
    let [before, after] =
        [&program, &wanted].map(|program| program.to_function().evaluate(&arguments));
    assert_eq!(before, after);
    for (name, rewrite) in contenders() {
        assert!(rewrite(&program).unwrap().0 == wanted, "{name}");
    }
}

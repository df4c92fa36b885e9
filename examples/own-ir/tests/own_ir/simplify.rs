//! The rules on the plain IR.

use std::process::Command;

use fastrand::Rng;
use own_ir::ir::Operator::{Add, Mul, Sub};
use own_ir::ir::{Function, Instruction};

#[test]
fn the_example_shrinks_to_one_product() {
    let output = Command::new(env!("CARGO_BIN_EXE_own-ir")).output().unwrap();
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "0: Constant(5)\n1: Argument(0)\n2: Argument(1)\n3: Binary(Mul, [1, 0])\n4: Output(3)\n"
    );
}

#[test]
fn random_functions_keep_their_meaning() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut function = Function(vec![Instruction::Argument(0), Instruction::Argument(1)]);
        for id in 2..40_usize {
            let operands = [(); 2].map(|()| random.usize(id.saturating_sub(4)..id));
            function.push(match random.usize(..4) {
                0 => Instruction::Constant([1, -1, 7, i32::MAX][random.usize(..4)]),
                kind => Instruction::Binary([Add, Sub, Mul][kind - 1], operands),
            });
        }
        function.0.extend([20, 30, 39].map(Instruction::Output));
        let simplified = own_ir::simplify(function.clone()).unwrap();
        let arguments = [random.i32(..), random.i32(..)];
        assert_eq!(
            simplified.evaluate(&arguments),
            function.evaluate(&arguments),
            "seed {seed}"
        );
        assert!(simplified.0.len() < function.0.len(), "seed {seed}");
    }
}

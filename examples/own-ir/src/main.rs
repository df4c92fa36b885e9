//! Simplifies `(x * 2 + x * 3 + y) - y`.

use own_ir::ir::Instruction::{Argument, Binary, Constant, Output};
use own_ir::ir::{Function, Operator};

fn main() -> Result<(), drr_runtime::RewriteError> {
    let mut function = Function::default();
    let [x, y, two, three] =
        [Argument(0), Argument(1), Constant(2), Constant(3)].map(|leaf| function.push(leaf));
    let twice = function.push(Binary(Operator::Mul, [x, two]));
    let thrice = function.push(Binary(Operator::Mul, [x, three]));
    let sum = function.push(Binary(Operator::Add, [twice, thrice]));
    let with_y = function.push(Binary(Operator::Add, [sum, y]));
    let result = function.push(Binary(Operator::Sub, [with_y, y]));
    function.push(Output(result));

    print!("{}", own_ir::simplify(function)?);
    Ok(())
}

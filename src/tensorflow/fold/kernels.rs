//! The op of `arith` that each of TensorFlow's elementwise ops is, on each kind of number.

use std::cell::RefCell;

use drr_meaning::{Kernel, Number, Operation};
use drr_runtime::{ApInt, Attr, Signedness, Type};
use rustc_hash::FxHashMap;

use crate::dialect::tf;

/// What to do with an integer that its type cannot hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Overflow {
    /// As TensorFlow's kernels do.
    Wrap,
    Refuse,
}

/// For each op, that of `arith` on signed integers, unsigned ones, floats and bools, if it has a
/// kernel for those. A comparison has the number of its predicate.
#[rustfmt::skip]
const OPS: [(&str, [&str; 4]); 15] = [
    (tf::AddV2Op::NAME, ["addi", "addi", "addf", ""]),
    (tf::SubOp::NAME, ["subi", "subi", "subf", ""]),
    (tf::MulOp::NAME, ["muli", "muli", "mulf", ""]),
    (tf::SquareOp::NAME, ["muli", "muli", "mulf", ""]),
    (tf::DivOp::NAME, ["", "", "divf", ""]),
    (tf::NegOp::NAME, ["subi", "subi", "negf", ""]),
    (tf::MaximumOp::NAME, ["maxsi", "maxui", "maximumf", ""]),
    (tf::MinimumOp::NAME, ["minsi", "minui", "minimumf", ""]),
    (tf::BitwiseXorOp::NAME, ["xori", "xori", "", ""]),
    (tf::LogicalAndOp::NAME, ["", "", "", "andi"]),
    (tf::LogicalNotOp::NAME, ["", "", "", "cmpi 0"]),
    (tf::EqualOp::NAME, ["cmpi 0", "cmpi 0", "cmpf 1", "cmpi 0"]),
    (tf::GreaterOp::NAME, ["cmpi 4", "cmpi 8", "cmpf 2", ""]),
    (tf::LessOp::NAME, ["cmpi 2", "cmpi 6", "cmpf 4", ""]),
    (tf::LessEqualOp::NAME, ["cmpi 3", "cmpi 7", "cmpf 5", ""]),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    OPS.iter().map(|&(name, _)| name)
}

/// Whether the op called `name` gives a bool, whatever it takes.
pub(super) fn is_comparison(name: &str) -> bool {
    OPS.iter()
        .any(|&(other, ops)| other == name && ops[0].starts_with("cmp"))
}

/// Runs `work` with the function that the op called `name` is on numbers of type `element`.
pub(super) fn with_function<T>(
    name: &'static str,
    element: Type,
    overflow: Overflow,
    work: impl FnOnce(&mut dyn FnMut(&[Number]) -> Option<Number>) -> Option<T>,
) -> Option<T> {
    type Kernels = FxHashMap<(&'static str, Type, Overflow), Option<Kernel>>;
    thread_local!(static KERNELS: RefCell<Kernels> = RefCell::default());
    KERNELS.with_borrow_mut(|kernels| {
        let kernel = kernels.entry((name, element, overflow));
        let kernel = kernel
            .or_insert_with(|| kernel_of(name, element, overflow))
            .as_mut()?;
        work(&mut |operands| match operands {
            [x] if name == tf::SquareOp::NAME => kernel.run(&[x.clone(), x.clone()]),
            // `-x` is `0 - x`, and `!x` is `0 == x`.
            [x @ Number::Integer(bits)]
                if [tf::NegOp::NAME, tf::LogicalNotOp::NAME].contains(&name) =>
            {
                kernel.run(&[Number::Integer(ApInt::from_u64(bits.width(), 0)), x.clone()])
            }
            _ => kernel.run(operands),
        })
    })
}

fn kernel_of(name: &str, element: Type, overflow: Overflow) -> Option<Kernel> {
    let (_, [signed, unsigned, float, bool]) = OPS.iter().find(|entry| entry.0 == name)?;
    let (op, flag) = match element.integer_layout() {
        Some((1, _)) => (bool, "none"),
        Some((_, Signedness::Unsigned)) => (unsigned, "nuw"),
        Some(_) => (signed, "nsw"),
        None => (float, "none"),
    };
    let (op, predicate) = op.split_once(' ').unwrap_or((op, ""));
    let operands = [element; 2];
    let operands = &operands[usize::from(op == "negf")..];
    let name = format!("arith.{op}");
    Kernel::new(&match predicate.parse() {
        Ok(case) => {
            Operation::new(&*name, operands, &[Type::bool()]).with("predicate", Attr::i64(case))
        }
        Err(_) if overflow == Overflow::Wrap => Operation::new(&*name, operands, &[element]),
        // An overflow then gives poison, which is no number.
        Err(_) => Operation::new(&*name, operands, &[element]).with(
            "overflowFlags",
            Attr::dialect("arith", &format!("overflow<{flag}>")),
        ),
    })
}

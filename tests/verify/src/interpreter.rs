//! Meanings by one Rust function, with traps and branches, for rules with a helper.

use drr_runtime::{Attr, Ir};
use drr_verify::{Answer, Operation, Verifier, outline};

use crate::rules::machine::{Natives, Rules};

struct Helpers;

impl<I: Ir> Natives<I> for Helpers {
    fn sum_attr(&self, _: &I, a: Attr, b: Attr) -> Option<Attr> {
        Some(Attr::i32((a.as_i64()? + b.as_i64()?) as i32))
    }
}

fn interpret(op: &Operation, operands: &[Attr]) -> Answer {
    let operands: Vec<_> = operands
        .iter()
        .filter_map(|operand| operand.as_i64())
        .collect();
    let immediate = op.attribute("imm").and_then(Attr::as_i64);
    let value = match (op.name.as_str(), &operands[..], immediate) {
        ("machine.add_imm", &[x], Some(immediate)) => x + immediate,
        ("machine.neg", &[x], _) => -x,
        ("machine.div", &[_, 0], _) => return Answer::Trap(0),
        ("machine.div", &[x, y], _)
            if Attr::integer(op.result_types[0], x / y).as_i64() != Some(x / y) =>
        {
            return Answer::Trap(1);
        }
        ("machine.div", &[x, y], _) => x / y,
        ("machine.branch_if", &[condition], _) => {
            let (successor, operands) = (usize::from(condition == 0), 0..0);
            return Answer::Branch {
                successor,
                operands,
            };
        }
        _ => return Answer::Unknown,
    };
    Answer::Values(vec![Attr::integer(op.result_types[0], value)])
}

#[test]
fn an_interpreter_gives_the_meanings() {
    let rules = Rules::new(Helpers);
    let report = Verifier::new(&rules, outline!("machine"))
        .meaning(interpret)
        .effort(crate::QUICK)
        .run()
        .unwrap();
    crate::assert_named_verdicts(&report);
    insta::assert_snapshot!(report);
}

#[test]
fn an_interpreter_that_knows_nothing_proves_nothing() {
    let rules = Rules::new(Helpers);
    let verifier = Verifier::new(&rules, outline!("machine")).rule("RightMerges");
    let report = verifier
        .meaning(|_: &Operation, _: &[Attr]| Answer::Unknown)
        .run()
        .unwrap();
    assert_eq!(report.summary(), "1 rule: 0 hold, 0 wrong, 1 unchecked");
}

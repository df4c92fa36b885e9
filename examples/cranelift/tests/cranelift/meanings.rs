//! Every rule under `drr-verify`, with `cranelift-interpreter` as the judge of what an op computes.

use std::cell::RefCell;
use std::collections::HashMap;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::data_value::DataValue;
use cranelift_codegen::ir::{AbiParam, Function, InstBuilder, types};
use cranelift_interpreter::step::{ControlFlow, CraneliftTrap};
use cranelift_peephole::{Editor, simplify, to_clif_type};
use drr_runtime::{Attr, Ir};
use drr_verify::{Answer, Operation, Verifier, outline};

use crate::interpret;

mod wrong {
    include!(concat!(env!("OUT_DIR"), "/wrong.rs"));
}

#[test]
fn every_rule_holds() {
    let rules = simplify::Rules::new(());
    let verifier = || Verifier::new(&rules, outline!("simplify")).meaning(meaning);
    // Without optimisation the whole search takes a quarter of an hour. So there only the rules
    // that a short one leaves in doubt get it.
    let effort = if cfg!(debug_assertions) { 0.02 } else { 1.0 };
    let report = verifier().effort(effort).run().unwrap();
    assert!(report.rules.len() >= 100);
    report.assert_none_wrong();
    for rule in report
        .rules
        .iter()
        .filter(|it| it.verdict.word() != "holds")
    {
        verifier().rule(rule.name()).assert_all_hold();
    }
}

#[test]
fn wrong_rules_are_found() {
    let rules = wrong::Rules::new(());
    let verifier = Verifier::new(&rules, outline!("wrong")).meaning(meaning);
    let report = verifier.run().unwrap();
    let all_wrong = "10 rules: 0 hold, 10 wrong, 0 unchecked";
    assert_eq!(report.summary(), all_wrong, "{report}");
}

fn meaning(op: &Operation, operands: &[Attr]) -> Answer {
    answer(op, operands).unwrap_or(Answer::Unknown)
}

fn answer(op: &Operation, operands: &[Attr]) -> Option<Answer> {
    let branch = |successor, operands| {
        Some(Answer::Branch {
            successor,
            operands,
        })
    };
    match op.name.as_str() {
        "clif.jump" => branch(0, 0..operands.len()),
        "clif.brif" => {
            let sizes = op.attribute("operandSegmentSizes")?.as_dense_array()?;
            let end = 1 + usize::try_from(sizes.i64(1)?).ok()?;
            let test = Operation::new(op.name, &op.operand_types[..1], &[]);
            match run(&test, &operands[..1], successor_taken)? {
                Ok(0) => branch(0, 1..end),
                _ => branch(1, end..operands.len()),
            }
        }
        _ => Some(match run(op, operands, result_of)? {
            Ok(result) => Answer::Values(vec![Attr::integer(op.result_types[0], result)]),
            Err(code) => Answer::Trap(code),
        }),
    }
}

/// The number that the function for `op` returns, or the code of its trap.
fn run(
    op: &Operation,
    operands: &[Attr],
    build: fn(&Operation) -> Option<Function>,
) -> Option<Result<i64, u32>> {
    thread_local! {
        // An op is asked about many thousands of operands in a row.
        static FUNCTIONS: RefCell<HashMap<Operation, Function>> = RefCell::default();
    }
    let argument = |operand: &Attr| {
        DataValue::from_integer(operand.as_i64()?.into(), to_clif_type(operand.ty()?)?).ok()
    };
    let arguments: Vec<_> = operands.iter().map(argument).collect::<Option<_>>()?;
    FUNCTIONS.with_borrow_mut(|functions| {
        if !functions.contains_key(op) {
            functions.insert(op.clone(), build(op)?);
        }
        Some(match interpret(&functions[op], &arguments) {
            ControlFlow::Return(results) => Ok(match results[0] {
                DataValue::I8(number) => number.into(),
                DataValue::I16(number) => number.into(),
                DataValue::I32(number) => number.into(),
                DataValue::I64(number) => number,
                _ => return None,
            }),
            ControlFlow::Trap(CraneliftTrap::User(code)) => Err(code.as_raw().get().into()),
            _ => return None,
        })
    })
}

/// A function with an empty block that takes the operands of `op`.
fn taking_operands(op: &Operation) -> Option<Function> {
    let mut function = Function::new();
    let entry = function.dfg.make_block();
    function.layout.append_block(entry);
    for &ty in &op.operand_types {
        let ty = to_clif_type(ty)?;
        function.signature.params.push(AbiParam::new(ty));
        function.dfg.append_block_param(entry, ty);
    }
    Some(function)
}

/// The adapter builds the instruction, so the rules are judged by what they would really make.
fn result_of(op: &Operation) -> Option<Function> {
    let mut function = taking_operands(op)?;
    let entry = function.layout.entry_block()?;
    let operands = function.dfg.block_params(entry).to_vec();
    let exit = FuncCursor::new(&mut function)
        .at_bottom(entry)
        .ins()
        .return_(&[]);
    let (attributes, types) = (&op.attributes, &op.result_types);
    let mut editor = Editor::new(&mut function);
    let inst = editor.create(
        exit,
        op.name,
        Default::default(),
        &operands,
        attributes,
        types,
    )?;
    let result = editor.result(inst, 0);
    function.replace(exit).return_(&[result]);
    Some(function)
}

/// Returns the index of the successor that a `brif` goes to.
fn successor_taken(op: &Operation) -> Option<Function> {
    let mut function = taking_operands(op)?;
    let (entry, exit) = (function.layout.entry_block()?, function.dfg.make_block());
    let test = function.dfg.block_params(entry)[0];
    let index = function.dfg.append_block_param(exit, types::I8);
    let mut cursor = FuncCursor::new(&mut function).at_bottom(entry);
    let [then, otherwise] = [0, 1].map(|index| cursor.ins().iconst(types::I8, index).into());
    cursor.ins().brif(test, exit, &[then], exit, &[otherwise]);
    cursor.insert_block(exit);
    cursor.ins().return_(&[index]);
    Some(function)
}

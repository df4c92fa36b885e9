//! The adapter on a function with instructions of many kinds.

use cranelift_codegen::ir::{Function, SourceLoc};
use cranelift_peephole::{Editor, simplify};
use drr_runtime::{Driver, Report, conformance};

use crate::assert_valid;

fn parse(text: &str) -> Function {
    cranelift_reader::parse_functions(text).unwrap().remove(0)
}

fn simplified(function: &mut Function) -> Report {
    let rules = simplify::Rules::new(());
    let driver = Driver::new().rules(&rules).cse(true);
    driver.run(&mut Editor::new(function)).unwrap()
}

fn sample() -> Function {
    parse(include_str!("../sample.clif"))
}

#[test]
fn the_adapter_conforms() {
    let mut function = sample();
    let coverage = conformance::check(&mut Editor::new(&mut function)).unwrap();
    assert_eq!(coverage.refused, ["clif.other".into()]);
    assert_valid(&function);
}

#[test]
fn vectors_and_wide_integers_are_left_alone() {
    let mut function = sample();
    simplified(&mut function);
    let mut expected = sample();
    expected.dfg.resolve_all_aliases();
    assert_eq!(function.to_string(), expected.to_string());
}

#[test]
fn a_new_instruction_has_the_location_of_the_old() {
    let mut function = parse(
        "function %f(i8, i8) -> i8 {
        block0(v0: i8, v1: i8):
        @0010 v2 = ineg v1
        @0020 v3 = isub v0, v2
              return v3
        }",
    );
    assert_eq!(simplified(&mut function).count("SubNegated"), 1);
    let layout = &function.layout;
    let sum = layout.first_inst(layout.entry_block().unwrap()).unwrap();
    assert_eq!(function.srcloc(sum), SourceLoc::new(0x20));
}

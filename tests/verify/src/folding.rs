//! Folding by meanings alone.

use std::num::NonZeroUsize;

use drr_ir::{BodyHost, Document, Syntax};
use drr_meaning::Meanings;
use drr_runtime::Driver;

use crate::rules::faults::Rules;

#[test]
fn pure_ops_fold_where_the_answer_is_a_value() {
    let mut document = Document::parse(
        r#"func.func @calc() -> (i8, i8, i8, i8) {
          %a = "calc.const"() <{value = 100 : i64}> : () -> i8
          %nine = "calc.const"() <{value = 9 : i64}> : () -> i8
          %wraps = "calc.shl"(%a, %nine) : (i8, i8) -> i8
          %nested = "calc.step"(%a) <{down}> : (i8) -> i8
          %not_pure = "calc.div"(%a, %nine) : (i8, i8) -> i8
          %no_meaning = "calc.hash"(%a) : (i8) -> i8
          return %wraps, %nested, %not_pure, %no_meaning : i8, i8, i8, i8
        }
        func.func @arith() -> (vector<2xi1>, i8, i8, i8, i8) {
          %v = arith.constant dense<[1.5, 0x7FC00000]> : vector<2xf32>
          %ordered = arith.cmpf oeq, %v, %v : vector<2xf32>
          %a = arith.constant 100 : i8
          %zero = arith.constant 0 : i8
          %low, %high = arith.mului_extended %a, %a : i8
          %poison = arith.addi %a, %a overflow<nsw> : i8
          %undefined = arith.remui %a, %zero : i8
          return %ordered, %low, %high, %poison, %undefined : vector<2xi1>, i8, i8, i8, i8
        }"#,
    )
    .unwrap();
    let rules = Rules::new(());
    let meanings = Meanings::new().rules(BodyHost, &rules);
    let driver = Driver::new().rules(&rules).only([""; 0]).folder(&meanings);
    document.body.rewrite(&driver, NonZeroUsize::MIN).unwrap();
    insta::assert_snapshot!(document.to_text(Syntax::Short));
}

//! Moving a region into a new op.

use drr_ir::{Body, Document, Syntax};
use drr_runtime::{Ir, Name, Pattern};

use crate::consistency::assert_consistent;
use crate::dialect::{driver, run};

const INPUT: &str = r#"func.func @f(%x: i64) -> i64 {
  %0 = "u.loop"() ({
    %1 = "t.a"(%x) : (i64) -> i64
    "u.yield"(%x) : (i64) -> ()
  }) : () -> i64
  return %0 : i64
}"#;

fn outcome(succeeds: bool) -> String {
    let take_body = Pattern::<Body>::new("TakeBody", "u.loop", move |rewriter, op| {
        let types = [rewriter.value_type(rewriter.result(op, 0))];
        let new = rewriter.create(
            Name::new("t.scope"),
            rewriter.location(op),
            &[],
            &[],
            &types,
        )?;
        assert_eq!(rewriter.move_region((new, 0), (op, 0)), None);
        rewriter.move_region((op, 0), (new, 0)).unwrap();
        succeeds.then(|| rewriter.replace_root(&[rewriter.result(new, 0)]))?
    });
    let mut document = Document::parse(INPUT).unwrap();
    run(&driver(&[]).pattern(take_body), &mut document).unwrap();
    assert_consistent(&document.body);
    document.to_text(Syntax::Short)
}

#[test]
fn a_region_moves_and_comes_back_if_the_rule_fails() {
    // The unused `t.a` goes in either case.
    let swept = INPUT.replace(r#"%1 = "t.a"(%x) : (i64) -> i64"#, "");
    let printed = |text: &str| Document::parse(text).unwrap().to_text(Syntax::Short);
    assert_eq!(outcome(false), printed(&swept));
    assert_eq!(outcome(true), printed(&swept.replace("u.loop", "t.scope")));
}

//! The built-in IR passes the suite that every other IR is held to.

use drr_ir::{Document, Syntax};
use drr_runtime::conformance;

const SAMPLE: &str = r#"
%0 = "t.constant"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
%1:2 = "t.split"(%0, %0) <{axis = 0}> {note = "kept"} : (tensor<2xi32>, tensor<2xi32>) -> (i32, i32)
%2 = "t.loop"(%1#0) ({
^entry(%x: i32):
  %3 = "t.add"(%x, %1#1) : (i32, i32) -> i32
  "t.branch"(%3)[^exit] : (i32) -> ()
^exit(%y: i32):
  "t.yield"(%y, %3) : (i32, i32) -> ()
}) : (i32) -> i32
"t.use"(%2, %1#0) : (i32, i32) -> ()
"#;

#[test]
fn conforms() {
    let mut document = Document::parse(SAMPLE).unwrap();
    let before = document.to_text(Syntax::Generic);
    let coverage = conformance::check_with_attribute_edits(&mut document.body).unwrap();
    assert_eq!((coverage.copied.len(), coverage.refused.len()), (5, 0));
    assert_eq!(document.to_text(Syntax::Generic), before);
}

//! In `verifier.mlir`, each op that breaks its definition has the whole message in a comment.

use drr_ir::Document;

use crate::dialect::driver;

#[test]
fn each_fault_has_its_message() {
    let text = include_str!("verifier.mlir");
    let violations = Document::parse(text).unwrap().body.verify(&driver(&[]));
    let line = |position: Option<usize>| text[..position.unwrap()].matches('\n').count();
    let found = (violations.iter()).map(|fault| (line(fault.position), fault.message.as_str()));
    let lines = text.lines().enumerate();
    let expected = lines.filter_map(|(number, line)| Some((number, line.split_once("// ")?.1)));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
}

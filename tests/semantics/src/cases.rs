//! Each `cases/NAME.td` rewrites `NAME.mlir` to `NAME.snap`. Line 2 of a case says what it shows.
//! An input may have several parts, and each may say `// with: cse`, `// with: no-verify` or
//! `// without: RULE_OR_TAG`. With `// explain: RULE` it gives the explanation.
//! The expectations are model-labelled.

use drr_ir::{Body, Document, Syntax};
use drr_runtime::{Driver, EditAttributes, Ir, Name, Rewriter, RuleSet};
use std::num::NonZeroUsize;

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

const SPLIT: &str = "// -----\n";

fn check(name: &str, rules: &dyn RuleSet<Body>) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/cases");
    let input = std::fs::read_to_string(format!("{folder}/{name}.mlir")).unwrap();
    let parts = input.split(SPLIT).map(|part| outcome(part, rules));
    let outcome = Vec::from_iter(parts).join(SPLIT);
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, outcome);
    });
}

fn outcome(input: &str, rules: &dyn RuleSet<Body>) -> String {
    let has = |option| input.contains(&format!("// with: {option}\n"));
    let mut document = Document::parse(input).unwrap();
    let disabled = input
        .lines()
        .filter_map(|line| line.strip_prefix("// without: "));
    let driver = disabled.fold(Driver::new().rules(rules).cse(has("cse")), Driver::disable);
    if let Some(rule) = input
        .lines()
        .find_map(|line| line.strip_prefix("// explain: "))
    {
        let explanation = document.body.explain(&driver, rule).unwrap();
        return explanation.render(&|position| format!("byte {position}"));
    }
    if !has("no-verify") {
        assert_eq!(document.body.verify(&driver), []);
    }
    match document
        .body
        .rewrite(&driver.verify_changes(!has("no-verify")), NonZeroUsize::MIN)
    {
        Ok(_) => document.to_text(Syntax::Short),
        Err(error) => format!("{error}\n"),
    }
}

struct Helpers;

impl<I: Ir> supplemental_helper::Natives<I> for Helpers {
    fn copy_tags(&self, rewriter: &mut Rewriter<'_, I>, _: I::Value, new: I::Value) -> Option<()> {
        let tag = Name::new("d.tag");
        rewriter
            .create(tag, Default::default(), &[new], &[], &[])
            .map(drop)
    }
}

impl<I: EditAttributes> supplemental_copy::Natives<I> for Helpers {
    fn note(&self, rewriter: &mut Rewriter<'_, I>, old: I::Value, fresh: I::Value) -> Option<()> {
        let name = Name::new("note");
        let note = rewriter.attribute(rewriter.defining_op(old)?, name)?;
        rewriter.set_attribute(rewriter.defining_op(fresh)?, name, note);
        Some(())
    }
}

impl<I: Ir> native_multi_return::Natives<I> for Helpers {
    fn halves(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        whole: I::Value,
    ) -> Option<(I::Value, I::Value)> {
        let mut half = |name| {
            let op = rewriter.create(
                Name::new(name),
                Default::default(),
                &[whole],
                &[],
                &[rewriter.value_type(whole)],
            )?;
            Some(rewriter.result(op, 0))
        };
        Some((half("kit.first_half")?, half("kit.second_half")?))
    }
}

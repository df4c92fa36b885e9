//! Statistics, traces, progress and explanations, and that threads change none of them.

use std::iter::repeat_n;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use drr_ir::{Document, SourceText, Syntax};
use drr_runtime::TraceEntry;

use crate::dialect::{Arithmetic, Ranked, chain, driver, run};

#[test]
fn statistics_list_the_rules_that_never_fired() {
    let mut document = Document::parse(chain("f", ["t.b", "t.a", "t.neg", "t.neg"])).unwrap();
    let report = run(&driver(&["AOfB", "BToC", "AOfA"]), &mut document).unwrap();
    let expected = "       2  BToC
       1  AOfB
       1  the folding of t.neg
   never  AOfA
4 rewrites, 1 dead op erased, 0 constants merged; 1 of 3 rules never fired
";
    assert_eq!(report.statistics(), expected);
}

#[test]
fn the_trace_shows_replacements_and_edits_in_place() {
    let text = r#"func.func @f(%x: i64) -> i64 {
      %c = "t.const"() <{value = 1}> : () -> i64
      %s = "t.add"(%c, %x) : (i64, i64) -> i64
      %a = "t.a"(%s) {note = "n"} : (i64) -> i64
      return %a : i64
    }"#;
    let (source, trace) = (
        SourceText::new("in.mlir", text.as_bytes()),
        Mutex::new(String::new()),
    );
    let observer = |entry: &TraceEntry<'_>| {
        *trace.lock().unwrap() += &entry.render(&|position| source.place(position));
    };
    let driver = driver(&["AToB"]).folder(&Arithmetic).trace(&observer);
    run(&driver, &mut Document::parse(text).unwrap()).unwrap();
    let expected = r#"#1 AToB at in.mlir:4:12
- %1 = t.a(%0) {note = "n"} : i64
+ %2 = t.b(%0) : i64
  %1 is now %2
#2 the folding of t.add at in.mlir:3:12
- %0 = t.add(%3, %4) : i64
+ %0 = t.add(%4, %3) : i64
"#;
    assert_eq!(*trace.lock().unwrap(), expected);
}

#[test]
fn progress_counts_rewrites() {
    let total = AtomicU64::new(0);
    let observer = |rewrites| _ = total.fetch_add(rewrites, Ordering::Relaxed);
    let mut document = Document::parse(chain("f", repeat_n("t.a", 10_000))).unwrap();
    run(&driver(&["AToB"]).progress(&observer), &mut document).unwrap();
    assert!((5_000..=10_000).contains(&total.into_inner()));
}

#[test]
fn an_explanation_groups_ops_and_leaves_the_program_alone() {
    let text = chain("f", ["t.b", "t.a", "t.a"]) + &chain("g", repeat_n("t.a", 5));
    let source = SourceText::new("in.mlir", text.as_bytes());
    let mut document = Document::parse(&text).unwrap();
    let before = document.to_text(Syntax::Generic);
    let driver = driver(&["AOfB"]).rules(&Ranked);
    let explanation = document.body.explain(&driver, "AOfB").unwrap();
    let expected = "AOfB is rooted at t.a; the input has 7 such ops
  6 ops: its function declines
    at in.mlir:4:6
    at in.mlir:8:6
    at in.mlir:9:6
    and 3 more
  1 op: it matches, but High (ranked.td:1) wins
    at in.mlir:3:6
";
    assert_eq!(explanation.render(&|at| source.place(at)), expected);
    assert_eq!(document.body.explain(&driver, "Low").unwrap().fires(), 6);
    assert_eq!(document.body.explain(&driver, "Missing"), None);
    assert_eq!(document.to_text(Syntax::Generic), before);
}

#[test]
fn threads_change_neither_the_program_nor_the_report_nor_the_error() {
    let function = |number: usize, last: &'static str| {
        let ops = (0..600).map(|index| ["t.a", "t.neg", "t.a"][index * number % 7 % 3]);
        chain(&format!("f{number}"), ops.chain([last]))
    };
    let rewrite = |text: &str, threads| {
        let mut document = Document::parse(text).unwrap();
        let threads = NonZeroUsize::new(threads).unwrap();
        let outcome = document.body.rewrite(&driver(&["AOfA", "Widen"]), threads);
        outcome.map(|report| (report, document.to_text(Syntax::Short)))
    };
    let ending: String = (0..45).map(|number| function(number, "t.c")).collect();
    assert_eq!(rewrite(&ending, 1).unwrap(), rewrite(&ending, 3).unwrap());
    let endless = ending
        + &function(45, "t.c")
        + &function(46, "t.pack")
        + &function(47, "t.pack")
        + &function(48, "t.pack");
    assert_eq!(
        rewrite(&endless, 1).unwrap_err(),
        rewrite(&endless, 3).unwrap_err()
    );
}

//! Input past a limit is refused briefly, and input below it needs little of the caller's stack.

use crate::{load_text, rendered};

fn assert_refused(text: &str, unit: &str) {
    let loaded = load_text("big.td", text);
    let last = loaded.diagnostics.last().unwrap();
    assert_eq!(last.code, "limit-exceeded", "{}", last.message);
    assert!(last.message.ends_with(unit), "{}", last.message);
    assert!(
        last.render(&loaded.sources, false).len() + last.to_json(&loaded.sources).len() < 6_000
    );
}

/// `count` variables, each made by `step` from the one before it, which `step` calls `@`.
fn chain(first: &str, step: &str, count: usize) -> String {
    let steps = (0..count).map(|n| {
        format!(
            "defvar v{} = {};\n",
            n + 1,
            step.replace('@', &format!("v{n}"))
        )
    });
    format!("defvar v0 = {first};\n{}", steps.collect::<String>())
}

#[test]
fn nesting() {
    for opening in ["[", "(a ", "!not(", "A<", "{", "x[0..."] {
        assert_refused(
            &format!("defvar x = {}", opening.repeat(200_000)),
            "nesting",
        );
    }
    assert_refused(
        &format!("defvar x = {}1{};", "[".repeat(300), "]".repeat(300)),
        "nesting",
    );
    assert_refused(
        &format!("deftype T = {}", "list<".repeat(200_000)),
        "nesting",
    );
    for header in ["if 1 then ", "foreach i = [1] in { ", "{"] {
        assert_refused(&header.repeat(1_000), "nesting");
    }
    assert_refused(&chain("1", "[@]", 300), "nesting");
    assert_refused(&chain("(?)", "(? @)", 300), "nesting");
}

#[test]
fn recursion() {
    assert_refused(
        "class A<int n> { int v = A<!add(n, 1)>.v; } def B : A<0>;",
        "recursion",
    );
    assert_refused(
        "class A<int n> { int v = A<n>.v; } def B : A<0>;",
        "recursion",
    );
    assert_refused(
        &format!("class A<int n> {{ {} }}", chain("n", "!not(@)", 11_000)),
        "recursion",
    );
    assert_refused(
        &format!(
            "class A {{ A a; }} class B<A x> {{ A a = x{}; }}",
            ".a".repeat(20_000)
        ),
        "recursion",
    );
}

#[test]
fn sizes() {
    assert_refused(
        "defvar x = !listsplat(1, 4000000000);",
        "list, range or dag",
    );
    assert_refused(
        "defvar x = !range(-9223372036854775808, 9223372036854775807);",
        "list, range or dag",
    );
    assert_refused(
        "foreach i = 0...9223372036854775807 in def;",
        "list, range or dag",
    );
    assert_refused("defvar x = [1][0...4000000000];", "list, range or dag");
    assert_refused("def A { bits<4000000000> b; }", "bits in a value");
    let diamonds = (0..60).map(|n| {
        format!(
            "class L{n} : A{n}; class R{n} : A{n}; class A{} : L{n}, R{n};",
            n + 1
        )
    });
    assert_refused(
        &format!("class A0; {}", diamonds.collect::<String>()),
        "superclasses of a record",
    );
    assert_refused(
        &chain("\"ab\"", "!strconcat(@, @)", 60),
        "bytes in a string",
    );
    assert_refused(
        &chain("\"aa\"", "!subst(\"a\", @, @)", 60),
        "bytes in a string",
    );
    assert_refused(&chain("1", "[@, @]", 60), "in a value when written out");
    assert_refused(
        &format!(
            "{} foreach i = 0...999 in def {{ dag d = v20; }}",
            chain("(?)", "(? @, @)", 20)
        ),
        "all records when written out",
    );
    assert_refused(
        &format!("defvar x = \"{}\";", "a".repeat(5 << 20)),
        "in one statement",
    );
    assert_refused(&"def A : Unknown;".repeat(1_000), "errors and notes");
}

#[test]
#[ignore = "needs several seconds and 500 MB"]
fn totals() {
    assert_refused(
        "foreach i = 0...999 in foreach j = 0...999 in def;",
        "records",
    );
    assert_refused(
        "foreach i = 0...99999 in foreach j = 0...99999 in {}",
        "steps of evaluation",
    );
    assert_refused(
        &chain("[1]", "!range(1000000)", 100),
        "for values and records",
    );
}

#[test]
fn a_long_line_is_cut_around_the_mistake() {
    let padding = "\"é\", ".repeat(2_000);
    insta::assert_snapshot!(rendered(&load_text(
        "long.td",
        &format!("defvar x = [{padding}Mistake, {padding}];")
    )));
}

#[test]
fn deep_values_need_little_of_the_callers_stack() {
    let text = format!(
        "{} def Deep {{ dag d = v250; int unset; {} field int open = v5000; }}",
        chain("(?)", "(? @)", 250),
        chain("unset", "!not(@)", 5_000),
    );
    let work = move || {
        let loaded = load_text("deep.td", &text);
        assert_eq!(rendered(&loaded), "");
        assert!(loaded.records.to_json().contains(&"!not(".repeat(5_000)));
    };
    std::thread::Builder::new()
        .stack_size(64 << 10)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

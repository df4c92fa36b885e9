//! `--feed`, and the size of what long chains become.

use super::{Scratch, constant, float_node, listing, node};

/// `((x + one) + one) + one`, with the sums `a`, `b` and `c`.
fn sums() -> Scratch {
    let sum = |name, operand| float_node(name, "AddV2", &format!("{operand} one"), "");
    let start = float_node("x", "Placeholder", "", "") + &constant("one", 1.0, "");
    Scratch::with(
        "in.pbtxt",
        start + &sum("a", "x") + &sum("b", "a") + &sum("c", "b"),
    )
}

/// The first input of `b` and of `c`.
fn operands(text: &[u8]) -> Vec<String> {
    let sums = listing(text).into_iter();
    let sums = sums.filter(|line| line.starts_with("b = ") || line.starts_with("c = "));
    sums.map(|line| line.split(' ').nth(3).unwrap().to_owned())
        .collect()
}

#[test]
fn rules_wait_until_the_feeds_are_known() {
    let scratch = sums();
    let note = "note: 2 rewrites wait for --feed, because any node may be fed; \
                name those that are, or say `--feed=`\n";
    assert_eq!(
        scratch.run(&["--rules=reassociate", "in.pbtxt", "-o", "out.pbtxt"]),
        (0, note.to_owned())
    );
    assert_eq!(
        scratch.read("out.pbtxt"),
        scratch.convert("--rules=", "in.pbtxt", "same.pbtxt")
    );
}

#[test]
fn rules_go_round_only_what_is_not_fed() {
    for (feeds, expected) in [
        ("", ["x", "x"]),
        ("x,c", ["x", "x"]),
        ("a", ["a", "a"]),
        ("b:0", ["x", "b"]),
        ("one", ["a", "b"]),
    ] {
        let options = format!("--rules=reassociate --feed={feeds}");
        let output = sums().convert(&options, "in.pbtxt", "out.pbtxt");
        assert_eq!(operands(&output), expected, "{feeds}");
    }
}

#[test]
fn a_feed_must_name_an_output() {
    for (feed, cause) in [
        ("--feed=a,d", "no node of the main graph is named `d`"),
        ("--feed=a:1", "`a:1` names no output of the op `AddV2`"),
    ] {
        assert_eq!(
            sums().run(&[feed, "in.pbtxt"]),
            (2, format!("error: --feed: {cause}\n"))
        );
    }
}

#[test]
fn an_explanation_says_that_a_node_may_be_fed() {
    let explain = "--explain=OptimizeConsecutiveTF_AddV2Op";
    let (_, text) = sums().run(&["--rules=reassociate", "--feed=a", explain, "in.pbtxt"]);
    assert!(
        text.contains("found node `a`, which may be fed\n"),
        "{text}"
    );
}

#[test]
fn the_output_grows_in_step_with_the_input() {
    let used_chain = |index: usize| {
        let (sum, previous) = (format!("v{index}"), index - 1);
        node(&format!("ready{index}"), "NoOp", "", "")
            + &constant(&format!("c{index}"), 1.0, &format!("^ready{index}"))
            + &float_node(&sum, "AddV2", &format!("v{previous} c{index}"), "")
            + &node(&format!("use{index}"), "Use", &sum, "")
    };
    let copies_of_a_late_constant = |index: usize| {
        node(&format!("ready{index}"), "NoOp", "", "")
            + &float_node(&format!("v{index}"), "Identity", "late", "")
    };
    let controls: String = (1..300).map(|index| format!("^ready{index} ")).collect();
    for link in [
        &used_chain as &dyn Fn(usize) -> String,
        &copies_of_a_late_constant,
    ] {
        let start = float_node("v0", "Placeholder", "", "") + &constant("late", 1.0, &controls);
        let scratch = Scratch::with("in.pbtxt", start + &String::from_iter((1..300).map(link)));
        let before = scratch.convert("--rules=", "in.pbtxt", "in.pb").len();
        let after = scratch.convert(
            "--rules=reassociate,canonicalize --feed=",
            "in.pb",
            "out.pb",
        );
        assert!(
            (before + 1..2 * before).contains(&after.len()),
            "{before} to {}",
            after.len()
        );
    }
}

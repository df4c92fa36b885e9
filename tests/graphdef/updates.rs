//! Which updates of variables stay, and the reason that `--explain` gives.

use super::{DECOMPOSE, Scratch, attribute, constant, float_node, listing, node};

fn variable(name: &str, shared_name: &str) -> String {
    let shared_name = attribute("shared_name", &format!("s: '{shared_name}'"));
    float_node(name, "VarHandleOp", "", &shared_name)
}

fn handle_node(name: &str, op: &str, inputs: &str) -> String {
    let key = if op == "Placeholder" { "dtype" } else { "T" };
    node(name, op, inputs, &attribute(key, "type: DT_RESOURCE"))
}

fn add(name: &str, handle: &str) -> String {
    float_node(name, "AssignAddVariableOp", &format!("{handle} one"), "")
}

fn assign(name: &str, inputs: &str) -> String {
    float_node(name, "AssignVariableOp", inputs, "")
}

fn momentum(handles: &str) -> String {
    float_node(
        "momentum",
        "ResourceApplyMomentum",
        &format!("{handles} one one one"),
        "",
    )
}

/// The function `f(a, b)` of two handles, and a node `call` of this op that names it.
fn call(op: &str, inputs: &str, attributes: &str, body: &str) -> String {
    let body = (constant("one", 1.0, "") + body).replace("node {", "node_def {");
    node(
        "call",
        op,
        inputs,
        &(attribute("f", "func { name: 'f' }") + attributes),
    ) + "library { function { signature { name: 'f' input_arg { name: 'a' type: DT_RESOURCE }
           input_arg { name: 'b' type: DT_RESOURCE } }\n"
        + &body.replace("input: 'one'", "input: 'one:output:0'")
        + "} }\n"
}

/// The nodes, after two variables `v` and `w`, a constant, and the update `add` of `v`.
fn graph(nodes: &[String]) -> Scratch {
    let start = [
        variable("v", "v"),
        variable("w", "w"),
        constant("one", 1.0, ""),
        add("add", "v"),
    ];
    Scratch::with("in.pbtxt", start.concat() + &nodes.concat())
}

#[test]
fn an_update_stays_if_the_lock_cannot_protect_it() {
    let unlocked =
        |node: &str| format!("node `{node}` may write the same variable, and takes no lock");
    let aliased = |node: &str| format!("two handles of node {node} may name one variable");
    let plain_call = "StatefulPartitionedCall";
    let compiled = attribute("_XlaMustCompile", "b: true");
    let cases = [
        (vec![node("other", "ResourceScatterMax", "v", "")], unlocked("other")),
        (vec![assign("init", "v one"), assign("reset", "v one")], unlocked("reset")),
        (vec![assign("set", "v one"), node("step", "NoOp", "^set ^add", "")], unlocked("set")),
        (vec![momentum("v w"), node("other", "Custom", "w", "")], unlocked("other")),
        (vec![variable("again", "v"), node("other", "Custom", "again", "")], unlocked("other")),
        (vec![handle_node("fed", "Placeholder", ""), assign("set", "fed one")], unlocked("set")),
        (vec![call("ReduceDataset", "v w", "", "")], unlocked("call")),
        (
            vec![call(plain_call, "w v", "", &assign("set", "b one"))],
            unlocked("set` of function `f"),
        ),
        (vec![handle_node("copy", "Identity", "v"), momentum("v copy")], aliased("`momentum`")),
        (vec![handle_node("fed", "Placeholder", ""), momentum("v fed")], aliased("`momentum`")),
        (
            vec![call(plain_call, "v v", "", &momentum("a b"))],
            aliased("`momentum` of function `f`"),
        ),
        (
            vec![node("any", "Custom", "", ""), momentum("v any")],
            "the handle from node `any` may name any variable".to_owned(),
        ),
        (
            vec![call(plain_call, "v w", &compiled, &add("inner", "a"))],
            "node `inner` of function `f` may run under XLA or on one thread, where it can take no lock"
                .to_owned(),
        ),
        (
            vec![
                node("any", "Custom", "", ""),
                float_node("scatter", "ResourceScatterAdd", "v any any:1", &attribute("Tindices", "type: DT_INT32")),
            ],
            "node `scatter` may update the same variable, and no rule decomposes it".to_owned(),
        ),
    ];
    for (nodes, reason) in cases {
        let scratch = graph(&nodes);
        let before = scratch.convert("--rules=", "in.pbtxt", "same.pbtxt");
        assert_eq!(
            scratch.convert(DECOMPOSE, "in.pbtxt", "out.pbtxt"),
            before,
            "{reason}"
        );
        let (_, text) = scratch.run(&[
            DECOMPOSE,
            "--explain=DecomposeAssignAddVariableOp",
            "in.pbtxt",
        ]);
        assert!(
            text.contains(&format!(": it matches, but {reason}\n")),
            "{reason}\n{text}"
        );
    }
}

#[test]
fn updates_that_only_meet_each_other_take_the_lock() {
    let cases = [
        (vec![add("again", "v"), momentum("v w")], 3),
        (
            vec![assign("init", "v one"), node("all", "NoOp", "^init", "")],
            1,
        ),
        (
            vec![
                assign("init", "v one"),
                node("saved", "RestoreV2", "", ""),
                assign("restore", "v saved"),
            ],
            1,
        ),
        (
            vec![
                node("other", "Custom", "w", ""),
                node("shape", "VariableShape", "v", ""),
            ],
            1,
        ),
        (
            vec![handle_node("fed", "Placeholder", ""), add("again", "fed")],
            2,
        ),
        (
            vec![call("StatefulPartitionedCall", "v w", "", &momentum("a b"))],
            2,
        ),
    ];
    for (nodes, updates) in cases {
        let lines = listing(&graph(&nodes).convert(DECOMPOSE, "in.pbtxt", "out.pbtxt"));
        let locks = lines.iter().filter(|line| line.contains("= MutexLock "));
        assert_eq!(locks.count(), updates, "{nodes:?}");
    }
}

#[test]
fn a_second_run_changes_nothing() {
    let assigned_after_an_update = [assign("set", "w one ^add"), add("stays", "w")];
    let late_constant = [
        float_node("copy", "Identity", "one ^w", ""),
        float_node("waits", "AssignAddVariableOp", "w copy", ""),
    ];
    for nodes in [assigned_after_an_update, late_constant] {
        let (scratch, options) = (graph(&nodes), format!("{DECOMPOSE},canonicalize --feed="));
        let once = scratch.convert(&options, "in.pbtxt", "once.pbtxt");
        assert_eq!(scratch.convert(&options, "once.pbtxt", "twice.pbtxt"), once);
    }
}

#[test]
fn a_run_that_stops_early_leaves_no_variable_half_locked() {
    let scratch = graph(&[add("again", "v")]);
    scratch.run(&[DECOMPOSE, "--max-rewrites=1", "in.pbtxt", "-o", "out.pb"]);
    assert_eq!(
        scratch.read("out.pb"),
        scratch.convert("--rules=", "in.pbtxt", "in.pb")
    );
}

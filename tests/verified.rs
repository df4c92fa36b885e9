//! `drr verify` as a command, and the shipped rules as far as their ops fold.

use std::process::{Command, Output};

use drr::TensorFlowFolder;
use drr_ir::Body;
use drr_runtime::api::have_compatible_shapes;
use drr_runtime::{ApInt, Attr, RuleSet, Type};
use drr_verify::{Answer, Meaning, Operation, Outline, RuleReport, Verifier, outline};

/// The folder's arithmetic, and the ops that need no fold.
fn meaning() -> impl Meaning {
    let folder = TensorFlowFolder::default();
    move |op: &Operation, operands: &[Attr]| {
        let value = match op.name.as_str() {
            "tf.Identity" => Some(operands[0]),
            "mhlo.not" | "stablehlo.not" => flipped(operands[0]),
            // `prepare-lifting` looks for these and leaves them in place, so any value serves.
            "tf.Conv2D" | "tf.Conv3D" | "tf.DepthwiseConv2dNative" => Some(operands[0]),
            _ => return folder.evaluate(op, operands),
        };
        value.map_or(Answer::Unknown, |value| Answer::Values(vec![value]))
    }
}

fn flipped(tensor: Attr) -> Option<Attr> {
    let dense = tensor.as_dense()?;
    let flip = |bits: ApInt| Attr::of_apint(dense.element_type(), !bits);
    Attr::dense_from_attributes(dense.ty(), &Vec::from_iter(dense.integers().map(flip)))
}

/// The definitions are loose, so that `drr opt` refuses nothing that TensorFlow takes.
fn tensorflow_accepts(op: &Operation) -> bool {
    let rank = |ty: Type| ty.shape().map(<[_]>::len);
    let has_rank = |ty, wanted| rank(ty).is_none_or(|rank| rank == wanted);
    let agree = |a: Type, b: Type| a.element_type() == b.element_type();
    let is_like = |a, b| agree(a, b) && have_compatible_shapes(a, b);
    match (
        op.name.as_str(),
        &op.operand_types[..],
        &op.result_types[..],
    ) {
        ("tf.Identity", &[input], &[output]) => is_like(input, output),
        ("tf.SoftmaxCrossEntropyWithLogits", &[logits, labels], &[loss, gradient]) => {
            [labels, gradient].iter().all(|&ty| ty == logits)
                && (has_rank(logits, 2) && has_rank(loss, 1) && agree(logits, loss))
        }
        ("tf.SparseSoftmaxCrossEntropyWithLogits", &[logits, labels], &[loss, gradient]) => {
            let batch = logits.shape().and_then(|shape| shape.get(..1));
            (gradient == logits && has_rank(logits, 2) && agree(logits, loss))
                && (labels.shape() == batch && loss.shape() == batch)
        }
        _ => true,
    }
}

/// The names of the rules that hold. None may be wrong, and that includes an invalid result.
fn holding(rules: &dyn RuleSet<Body>, outline: &'static Outline) -> Vec<&'static str> {
    let verifier = Verifier::new(rules, outline).meaning(meaning());
    let verifier = verifier.only_ops(tensorflow_accepts).effort(0.02);
    let report = verifier.run().unwrap();
    println!("{report}");
    report.assert_none_wrong();
    let holds = |rule: &&RuleReport| rule.verdict.word() == "holds";
    (report.rules.iter().filter(holds).map(RuleReport::name)).collect()
}

macro_rules! shipped_sets {
    ($($set:ident, $stem:literal: $count:literal;)*) => {
        $(
            #[test]
            fn $set() {
                let names = holding(&drr::$set::rules(), outline!($stem));
                assert_eq!(names.len(), $count, "{names:?}");
            }
        )*

        #[test]
        fn every_shipped_set_is_listed() {
            let names = drr::rule_sets::<Body>().into_iter().map(|set| set.name);
            assert!(names.eq([$($stem.replace('_', "-")),*]));
        }
    };
}

// With the number of rules whose ops are all elementwise.
shipped_sets! {
    canonicalize, "canonicalize": 3;
    const_to_arith, "const_to_arith": 1;
    data_optimization, "data_optimization": 0;
    decompose_resource_ops, "decompose_resource_ops": 0;
    legalize_hlo, "legalize_hlo": 4;
    lower_tf, "lower_tf": 0;
    prepare_lifting, "prepare_lifting": 1;
    prepare_matmul, "prepare_matmul": 0;
    reassociate, "reassociate": 4;
}

/// Runs the command on the manual's example. Its programs are built without optimisation.
fn verify(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_drr"));
    command
        .args(["verify", "examples/halving.td"])
        .args(arguments)
        .env(
            "XDG_CACHE_HOME",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
        )
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    command.output().unwrap()
}

#[test]
fn the_command_gives_verdicts_for_programs_and_for_people() {
    let output = verify(&["--message-format", "json"]);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    let lines: Vec<serde_json::Value> = lines.map(|line| line.parse().unwrap()).collect();
    let [right, wrong] = &lines[..] else {
        panic!("{output:?}");
    };
    assert_eq!(
        [&right["rule"], &right["verdict"]],
        ["HalveUnsigned", "holds"]
    );
    assert_eq!(
        [&wrong["rule"], &wrong["verdict"]],
        ["HalveSigned", "wrong"]
    );
    assert_eq!(wrong["inputs"], serde_json::json!(["-1 : i32"]));
    for program in ["before", "after"] {
        drr_ir::Document::parse(wrong[program].as_str().unwrap()).unwrap();
    }

    let output = verify(&[]);
    let manual = include_str!("../docs/verify.md");
    let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        texts[0].starts_with("holds: HalveUnsigned: ")
            && manual.contains(texts[0].lines().last().unwrap()),
        "{}",
        texts[0]
    );
    assert!(manual.contains(&texts[1]), "{}", texts[1]);

    assert_eq!(verify(&["--rule", "HalveUnsigned"]).status.code(), Some(0));
    assert_eq!(verify(&["--rule", "Halve"]).status.code(), Some(2));
    let output = verify(&["--rule", "HalveUnsigned", "--solver", "no-such-solver"]);
    assert_eq!(
        (output.status.code(), &output.stdout[..]),
        (Some(1), &[][..])
    );
}

#[test]
fn the_manuals_meanings_are_clean() {
    let blocks = include_str!("../docs/verify.md")
        .split("```tablegen\n")
        .skip(1);
    for (index, block) in blocks.enumerate() {
        let file = format!("{}/verify-{index}.td", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&file, block.split("```").next().unwrap()).unwrap();
        let mut check = Command::new(env!("CARGO_BIN_EXE_drr"));
        let output = check
            .args(["check", "--deny-warnings", &file])
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

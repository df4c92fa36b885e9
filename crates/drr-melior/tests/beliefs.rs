//! For every op of MLIR's own `.td` files, drr does nothing that libMLIR would not.
//!
//! The driver gets each op in small programs, on the built-in IR and on MLIR. What it does to them
//! must be among what `beliefs.cpp` finds libMLIR to allow.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use drr_frontend::ods::{self, Trait};
use drr_runtime::{
    DialectTable, Driver, Ir, Name, OpDefinition, Pattern, Rewriter, RuleSet, RuleSetInfo, Traits,
    Type,
};
use melior::Context;
use melior::dialect::DialectRegistry;
use melior::ir::Module;

/// Each has a program of its own, and is named as `beliefs.cpp` prints it.
const EXPERIMENTS: [&str; 6] = ["Erase", "Merge", "Constant", "Commute", "Cancel", "Absorb"];

/// An op's name, and something that may be done to it.
type Liberty = (String, String);

#[test]
fn drr_is_never_bolder_than_mlir() {
    let prefix = PathBuf::from(output(Command::new("llvm-config-22").arg("--prefix")).trim());
    let ops = read_ops(&prefix.join("include"));
    let allowed = ask_mlir(&prefix, &ops);
    // Some files define ops that libMLIR does not register, such as those of its tests.
    let known = Vec::from_iter(ops.values().filter(|op| allowed.contains_key(&op.name)));
    assert!(
        known.len() > 2000,
        "only {} ops are known to both",
        known.len()
    );
    let (text, definitions) = (programs(&known), Definitions::new(&known));

    let mut document = drr_ir::Document::parse(&text).unwrap();
    let built_in = observe(&mut document.body, &definitions);

    let (registry, context) = (DialectRegistry::new(), Context::new());
    melior::utility::register_all_dialects(&registry);
    context.append_dialect_registry(&registry);
    context.load_all_available_dialects();
    context.set_allow_unregistered_dialects(true);
    let mut module = Module::parse(&context, &text).unwrap();
    let on_mlir = observe(&mut drr_melior::MlirIr::new(&mut module), &definitions);

    // Constants leave the regions of any defined op that is not isolated.
    let is_open = |op: &&&ods::OpDefinition| op.regions != Some(0) && !op.has(Trait::Isolated);
    let open = known
        .iter()
        .filter(is_open)
        .map(|op| (op.name.clone(), "Hoist".to_owned()));
    for taken in [built_in, on_mlir, open.collect()] {
        let bold = Vec::from_iter(
            taken
                .iter()
                .filter(|(op, what)| !allowed[op].contains(what)),
        );
        assert!(bold.is_empty(), "libMLIR does not allow {bold:?}");
        let mut counts = BTreeMap::<_, usize>::new();
        taken
            .iter()
            .for_each(|(_, what)| *counts.entry(what.as_str()).or_default() += 1);
        println!("of {} ops: {counts:?}", known.len());
        // An experiment that showed nothing would prove nothing. No op of MLIR is an involution.
        let shown = ["Erase", "Merge", "Constant", "Commute", "Absorb"];
        assert!(counts.contains_key("Hoist") || shown.iter().all(|what| counts.contains_key(what)));
    }
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{command:?}: {}\n{errors}",
        output.status
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The ops of every file under `include/mlir`, by their names.
fn read_ops(include: &Path) -> BTreeMap<String, ods::OpDefinition> {
    let options = drr_frontend::Options {
        include_dirs: vec![include.to_owned()],
        ..Default::default()
    };
    let (mut ops, mut pending) = (BTreeMap::new(), vec![include.join("mlir")]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
        } else if path.extension() == Some("td".as_ref()) {
            let found = drr_frontend::analyze(&path, &options).rule_set.ops;
            ops.extend(found.into_iter().map(|op| (op.name.clone(), op)));
        }
    }
    ops
}

/// What libMLIR allows for each op that it knows.
fn ask_mlir(
    prefix: &Path,
    ops: &BTreeMap<String, ods::OpDefinition>,
) -> BTreeMap<String, Vec<String>> {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (program, questions) = (scratch.join("beliefs"), scratch.join("beliefs.txt"));
    let libraries = prefix.join("lib").display().to_string();
    output(
        Command::new("g++")
            .args(["-std=c++17", "-O0", "-DNDEBUG", "-fno-exceptions", "-I"])
            .arg(prefix.join("include"))
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/beliefs.cpp"))
            .args([
                "-L",
                &libraries,
                &format!("-Wl,-rpath,{libraries}"),
                "-lMLIR",
                "-lLLVM",
                "-o",
            ])
            .arg(&program),
    );
    let mut text = String::new();
    for (name, op) in ops {
        let asks_effects = [
            Trait::Removable,
            Trait::RecursiveEffects,
            Trait::NoMemoryEffect,
        ];
        let asks_effects = u8::from(asks_effects.into_iter().any(|flag| op.has(flag)));
        let (operands, results, regions) =
            (op.operands.len(), op.results.len(), op.region_slots.len());
        _ = writeln!(text, "{name} {operands} {results} {regions} {asks_effects}");
    }
    fs::write(&questions, text).unwrap();
    let answers = output(Command::new(program).stdin(File::open(questions).unwrap()));
    let answer = |line: &str| {
        let mut words = line.split(' ').map(str::to_owned);
        (words.next().unwrap(), words.collect())
    };
    answers.lines().map(answer).collect()
}

/// For each op and experiment, a site for [`build`] to put the op in.
fn programs(ops: &[&ods::OpDefinition]) -> String {
    let mut text = "%c = \"probe.constant\"() : () -> i32\n".to_owned();
    let sites = ops
        .iter()
        .flat_map(|op| EXPERIMENTS.map(|what| (&op.name, what)));
    for (n, (op, what)) in sites.enumerate() {
        _ = writeln!(
            text,
            r#"%x{n} = "probe.input"() {{op = "{op}", what = "{what}"}} : () -> i32
               %y{n} = "probe.site"(%x{n}, %c) : (i32, i32) -> i32
               "probe.commutative"(%y{n}, %x{n}) : (i32, i32) -> ()"#
        );
    }
    text
}

/// The op and the experiment that a `probe.input` is for.
fn label<I: Ir>(ir: &I, input: I::Op) -> Option<Liberty> {
    let text = |name| Some(ir.attribute(input, Name::new(name))?.as_str()?.to_owned());
    Some((text("op")?, text("what")?))
}

/// Replaces a site by its experiment. It fails for a branch, which no such program can hold.
fn build<I: Ir>(rewriter: &mut Rewriter<'_, I>, site: I::Op) -> Option<()> {
    let [input, constant] = [0, 1].map(|index| rewriter.operand(site, index));
    let (op, what) = label(rewriter.ir(), rewriter.defining_op(input)?)?;
    let mut apply = |name: &str, operands: &[I::Value]| {
        let (name, types) = (Name::new(name), [Type::integer(32)]);
        let op = rewriter.create(name, Default::default(), operands, &[], &types)?;
        Some(rewriter.result(op, 0))
    };
    let once = match what.as_str() {
        "Commute" => apply(&op, &[constant, input])?,
        _ => apply(&op, &[input])?,
    };
    let result = match what.as_str() {
        "Erase" => input,
        "Merge" => {
            apply("probe.use", &[once])?;
            apply(&op, &[input])?
        }
        "Cancel" | "Absorb" => apply(&op, &[once])?,
        _ => once,
    };
    rewriter.replace_root(&[result])
}

/// Runs the driver over the [`programs`], and says what it did.
fn observe<I: Ir>(ir: &mut I, definitions: &Definitions) -> BTreeSet<Liberty> {
    let driver = Driver::new()
        .rules(definitions)
        .cse(true)
        .verify_changes(false);
    let driver = driver.pattern(Pattern::new("Build", "probe.site", build));
    driver.run(ir).unwrap();
    let ir = &*ir;
    let taken = |input| {
        let (op, what) = label(ir, input)?;
        let input = ir.result(input, 0);
        let users = |name: &str| {
            Vec::from_iter(
                ir.users(input)
                    .filter(|&user| ir.name(user).as_str() == name),
            )
        };
        let (applied, end) = (users(&op), users("probe.commutative")[0]);
        let [first, second] = [0, 1].map(|index| ir.operand(end, index));
        let is_applied_once = |value| {
            ir.defining_op(value)
                .is_some_and(|op| applied.contains(&op))
        };
        let happened = match what.as_str() {
            "Erase" => applied.is_empty(),
            "Merge" => applied.len() == 1,
            "Constant" => first == input,
            "Commute" => ir.operand(*applied.first()?, 0) == input,
            "Cancel" => first == second,
            _ => is_applied_once(first) || is_applied_once(second),
        };
        (happened && users("probe.site").is_empty()).then_some((op, what))
    };
    let nested = ir.ops().flat_map(|op| ir.nested_ops(op));
    ir.ops().chain(nested).filter_map(taken).collect()
}

/// The names, traits and regions of the ops, as generated code would state them.
struct Definitions(&'static RuleSetInfo);

impl Definitions {
    fn new(ops: &[&ods::OpDefinition]) -> Self {
        let flag = |flag: &Trait| match flag {
            Trait::Removable => Traits::REMOVABLE,
            Trait::RecursiveEffects => Traits::RECURSIVE_EFFECTS,
            Trait::NoMemoryEffect => Traits::NO_MEMORY_EFFECT,
            Trait::Constant => Traits::CONSTANT,
            Trait::Terminator => Traits::TERMINATOR,
            Trait::Symbol => Traits::SYMBOL,
            Trait::Commutative => Traits::COMMUTATIVE,
            Trait::Involution => Traits::INVOLUTION,
            Trait::Idempotent => Traits::IDEMPOTENT,
            _ => Traits::NONE,
        };
        let defined = ops.iter().map(|op| OpDefinition {
            traits: op.traits.iter().map(flag).fold(Traits::NONE, Traits::union),
            regions: op.regions,
            successors: op.successors,
            ..OpDefinition::new(op.name.clone().leak())
        });
        let probes = [
            ("probe.site", Traits::NONE),
            ("probe.constant", Traits::CONSTANT),
            ("probe.commutative", Traits::COMMUTATIVE),
        ];
        let probes = probes.map(|(name, traits)| OpDefinition {
            traits,
            ..OpDefinition::new(name)
        });
        let table = Box::leak(Box::new(DialectTable {
            ops: Vec::from_iter(defined.chain(probes)).leak(),
            ..DialectTable::EMPTY
        }));
        Self(Box::leak(Box::new(RuleSetInfo::new("mlir", table))))
    }
}

impl<I: Ir> RuleSet<I> for Definitions {
    fn info(&self) -> &'static RuleSetInfo {
        self.0
    }

    fn rewrite(&self, _: &mut Rewriter<'_, I>, _: usize, _: I::Op, _: &mut [bool]) -> bool {
        false
    }

    fn broken_constraint(&self, _: &I, _: usize, _: I::Op) -> Option<&'static str> {
        None
    }
}

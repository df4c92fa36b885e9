//! The adapter on real MLIR, with rules written by hand. `examples/melior-arith` has compiled ones.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use drr_melior::{Error, MlirIr, Op};
use drr_runtime::{
    Attr, Driver, Ir, Name, Pattern, Report, RewriteError, Rewriter, Type, conformance,
};
use melior::Context;
use melior::dialect::{DialectHandle, DialectRegistry};
use melior::ir::Module;
use melior::ir::operation::{OperationLike, OperationPrintingFlags};
use melior::pass::PassManager;

const SAMPLE: &str = r#"
func.func @sample(%x: i32, %flag: i1, %t: tensor<?x4xf32>) -> i32 {
  %one = arith.constant 1 : i32
  %wide = arith.constant -170141183460469231731687303715884105728 : i128
  %true = arith.constant true
  %half = arith.constant 0.5 : bf16
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %low, %high = arith.mulsi_extended %x, %x {note = "né\FF", id = distinct[0]<>} : i32
  %sum = arith.addi %low, %one overflow<nsw> : i32
  %square = arith.mulf %t, %t fastmath<nnan,ninf> : tensor<?x4xf32>
  %buffer = memref.alloc() {alignment = 8} : memref<4xf32, affine_map<(d0) -> (d0 + 1)>>
  %chosen = scf.if %flag -> i32 {
    %inner = arith.subi %sum, %high : i32
    scf.yield %inner : i32
  } else {
    scf.yield %one : i32
  }
  cf.cond_br %true, ^exit(%chosen : i32), ^exit(%sum : i32)
^exit(%result: i32):
  return %result : i32
}"#;

const NEGATE: &str = r#"
func.func @negate(%x: f32) -> f32 {
  %y = arith.negf %x : f32 loc("input":3:4)
  return %y : f32
}"#;

type Outcome = Result<Report, RewriteError>;

/// A context, and the diagnostics that it has emitted.
fn context() -> (Context, Arc<Mutex<Vec<String>>>) {
    let registry = DialectRegistry::new();
    let dialects = [
        DialectHandle::arith(),
        DialectHandle::cf(),
        DialectHandle::func(),
        DialectHandle::llvm(),
        DialectHandle::memref(),
        DialectHandle::scf(),
    ];
    dialects
        .iter()
        .for_each(|dialect| dialect.insert_dialect(&registry));
    let context = Context::new_with_registry(&registry, true);
    let diagnostics = Arc::<Mutex<Vec<String>>>::default();
    let sink = Arc::clone(&diagnostics);
    context.attach_diagnostic_handler(move |diagnostic| {
        sink.lock().unwrap().push(diagnostic.to_string());
        true
    });
    (context, diagnostics)
}

fn text(module: &Module<'_>) -> String {
    module.as_operation().to_string()
}

/// Applies one rule to each `arith.negf`.
fn apply<'a>(
    ir: &mut MlirIr<'a>,
    rule: impl Fn(&mut Rewriter<'_, MlirIr<'a>>, Op) -> Option<()> + Sync,
) -> Outcome {
    Driver::new()
        .pattern(Pattern::new("Replace", "arith.negf", rule))
        .run(ir)
}

/// Replaces each `arith.negf` by an op on the same operand.
fn replace(ir: &mut MlirIr<'_>, name: &str, attributes: &[(Name, Attr)], ty: Type) -> Outcome {
    apply(ir, |rewriter, op| {
        let operands = [rewriter.operand(op, 0)];
        let locations = [rewriter.location(op), rewriter.named_location("rule")];
        let location = rewriter.fuse_locations(&locations);
        let new = rewriter.create(Name::new(name), location, &operands, attributes, &[ty])?;
        rewriter.replace_root(&[rewriter.result(new, 0)])
    })
}

#[test]
fn conforms() {
    let (context, _) = context();
    let mut module = Module::parse(&context, SAMPLE).unwrap();
    let before = text(&module);
    let coverage = conformance::check_with_attribute_edits(&mut MlirIr::new(&mut module)).unwrap();
    assert_eq!((coverage.copied.len(), coverage.refused.len()), (8, 0));
    assert!(module.as_operation().verify());
    assert_eq!(text(&module), before);
}

#[test]
fn attributes_that_print_alike_stay_apart() {
    let (context, _) = context();
    let source = "func.func private @f() attributes {a = distinct[0]<>, b = distinct[1]<>}";
    let mut module = Module::parse(&context, source).unwrap();
    let ir = MlirIr::new(&mut module);
    let function = ir.ops().next().unwrap();
    let [a, b] = ["a", "b"].map(|name| ir.attribute(function, Name::new(name)).unwrap());
    assert_ne!(a, b);
}

#[test]
fn what_mlir_cannot_build_is_refused_with_a_reason() {
    let (context, _) = context();
    let mut module = Module::parse(&context, NEGATE).unwrap();
    let before = text(&module);
    let mut ir = MlirIr::new(&mut module);
    let fastmath = Name::new("fastmath");
    replace(&mut ir, "llvm.fneg", &[], Type::f32()).unwrap();
    replace(
        &mut ir,
        "arith.negf",
        &[],
        Type::dialect("nowhere", "thing"),
    )
    .unwrap();
    replace(
        &mut ir,
        "arith.negf",
        &[(fastmath, Attr::i32(1))],
        Type::f32(),
    )
    .unwrap();
    let edited = apply(&mut ir, |rewriter, op| {
        rewriter.set_attribute(op, Name::new("mark"), Attr::unit());
        rewriter.set_attribute(op, fastmath, Attr::i32(2));
        Some(())
    });
    edited.unwrap();
    assert_eq!(
        ir.refusals().collect::<Vec<_>>(),
        [
            "`arith.negf`: MLIR does not accept `fastmath = 1 : i32`",
            "`arith.negf`: MLIR does not accept `fastmath = 2 : i32`",
            "`arith.negf`: MLIR does not accept the type `!nowhere.thing`",
            "`llvm.fneg`: no dialect that the context has loaded defines it",
        ]
    );
    drop(ir);
    assert_eq!(text(&module), before);
}

#[test]
fn an_invalid_result_is_an_error() {
    let (context, diagnostics) = context();
    let mut module = Module::parse(&context, NEGATE).unwrap();
    let outcome = drr_melior::rewrite(&mut module, |ir| {
        replace(ir, "arith.addf", &[], Type::f32())
    });
    assert_eq!(outcome.unwrap_err().to_string(), BLAME);
    assert_eq!(
        diagnostics.lock().unwrap()[0],
        "'arith.addf' op expected 2 operands, but found 1"
    );
}

const BLAME: &str = "Replace made the program invalid: `arith.addf` is rejected by MLIR's verifier";

#[test]
fn a_pass_names_the_rule_whose_op_mlir_rejects() {
    let diagnostics = run_pass(|ir| replace(ir, "arith.addf", &[], Type::f32())).unwrap_err();
    assert!(diagnostics.iter().any(|it| it == BLAME), "{diagnostics:?}");
}

#[test]
fn no_rule_is_blamed_for_an_edit_outside_the_driver() {
    let (context, _) = context();
    let mut module = Module::parse(&context, NEGATE).unwrap();
    let outcome = drr_melior::rewrite(&mut module, |ir| {
        let ops: Vec<_> = ir.nested_ops(ir.ops().next().unwrap()).collect();
        ir.erase(ops[1]);
        Ok(Report::default())
    });
    assert!(matches!(outcome, Err(Error::Invalid)));
}

#[test]
fn a_wide_float_is_never_read_as_its_neighbour() {
    let (context, _) = context();
    let source =
        "func.func private @f() attributes {a = 0x3FFBCCCCCCCCCCCCCCCD : f80, b = 0.1 : f80}";
    let mut module = Module::parse(&context, source).unwrap();
    let ir = MlirIr::new(&mut module);
    let function = ir.ops().next().unwrap();
    let [a, b] = ["a", "b"].map(|name| ir.attribute(function, Name::new(name)).unwrap().as_f64());
    assert_eq!([a, b], [None, Some(0.1)]);
}

/// Runs `apply` as a pass on each of many functions, and returns the result or the diagnostics.
fn run_pass(apply: fn(&mut MlirIr<'_>) -> Outcome) -> Result<String, Vec<String>> {
    let (context, diagnostics) = context();
    let copy = |number| NEGATE.replace("@negate", &format!("@negate{number}"));
    let mut module = Module::parse(&context, &String::from_iter((0..16).map(copy))).unwrap();
    let manager = PassManager::new(&context);
    let pass = drr_melior::pass("rules", &[DialectHandle::llvm()], apply);
    manager.nested_under("func.func").add_pass(pass);
    manager
        .run(&mut module)
        .map_err(|_| diagnostics.lock().unwrap().clone())?;
    let flags = OperationPrintingFlags::new()
        .enable_debug_info(true, false)
        .use_local_scope();
    Ok(module.as_operation().to_string_with_flags(flags).unwrap())
}

#[test]
fn a_pass_loads_its_dialects_and_fuses_locations() {
    let text = run_pass(|ir| replace(ir, "llvm.fneg", &[], Type::f32())).unwrap();
    let wanted = r#"llvm.fneg %arg0 : f32 loc(fused["input":3:4, "rule"])"#;
    assert_eq!(text.matches(wanted).count(), 16, "{text}");
}

#[test]
fn a_panic_fails_the_pass() {
    let diagnostics = run_pass(|ir| apply(ir, |_, _| panic!("on purpose")));
    assert_eq!(diagnostics.unwrap_err()[0], "a rule panicked: on purpose");
}

#[test]
fn rules_that_never_end_fail_the_pass() {
    let diagnostics = run_pass(|ir| replace(ir, "arith.negf", &[], Type::f32()));
    let message = &diagnostics.unwrap_err()[0];
    assert!(message.contains("Replace"), "{message}");
}

#[test]
fn misuse_panics_and_leaves_the_module_valid() {
    let (context, _) = context();
    let mut module = Module::parse(&context, SAMPLE).unwrap();
    let mut ir = MlirIr::new(&mut module);
    let function = ir.ops().next().unwrap();
    let ops: Vec<_> = ir.nested_ops(function).collect();
    let (used, unused) = (ops[0], ops[1]);
    let stale = ir.result(unused, 0);
    ir.erase(unused);
    let misuses: [&dyn Fn(&mut MlirIr<'_>); 6] = [
        &|ir| ir.erase(used),
        &|ir| ir.erase(unused),
        &|ir| _ = ir.value_type(stale),
        &|ir| _ = ir.value_type(ir.result(used, 1)),
        &|ir| _ = ir.operand(used, 0),
        &|ir| ir.move_before(function, used),
    ];
    for misuse in misuses {
        assert!(catch_unwind(AssertUnwindSafe(|| misuse(&mut ir))).is_err());
    }
    ir.erase(function);
    assert!(catch_unwind(AssertUnwindSafe(|| ir.name(used))).is_err());
    drop(ir);
    assert!(module.as_operation().verify());
    assert_eq!(text(&module), "module {\n}\n");
}

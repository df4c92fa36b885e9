//! The built-in meanings against Rust's own integers, against MLIR's folds, and against a solver.

use std::collections::BTreeSet;
use std::time::Duration;

use drr_meaning::circuit::{Circuit, Machine, Sort};
use drr_meaning::encode::Encoder;
use drr_meaning::program::{Instruction, Program};
use drr_meaning::tensor::{Lane, Shape, Tensor};
use drr_meaning::{Answer, Meaning, Meanings, Number, Operation, arith};
use drr_runtime::{Attr, Type};
use fastrand::Rng;

use crate::generate::numbers::Hints;
use crate::judge::smt;
use crate::{process, text};

const LIMIT: Duration = Duration::from_secs(300);

/// Every op of `arith` but its constant, with each flag that decides something, on many types.
fn operations() -> Vec<Operation> {
    let types =
        |names: &str| Vec::from_iter(names.split(' ').map(|name| name.parse::<Type>().unwrap()));
    let (integers, floats, bit) = (
        types("i1 i3 i8 i33 i64 index i128"),
        types("f8E5M2 bf16 f16 f32 f64"),
        Type::bool(),
    );
    let flags = |name, kind: &str, words: &str| {
        Vec::from_iter(
            words
                .split(' ')
                .map(|word| (name, Attr::dialect("arith", &format!("{kind}<{word}>")))),
        )
    };
    let (overflow, fast) = (
        flags("overflowFlags", "overflow", "nsw nuw"),
        flags("fastmath", "fastmath", "nnan ninf"),
    );
    let exact = [("isExact", Attr::unit())];
    let rounding = Vec::from_iter((0..5).map(|mode| ("roundingmode", Attr::i32(mode))));

    let mut ops = Vec::new();
    let mut add = |names: &str, operands: &[Type], results: &[Type], options: &[(&str, Attr)]| {
        for name in names.split(' ') {
            let op = Operation::new(&*format!("arith.{name}"), operands, results);
            ops.extend(
                options
                    .iter()
                    .map(|&(name, value)| op.clone().with(name, value)),
            );
            ops.extend((!name.starts_with("cmp")).then_some(op));
        }
    };
    let predicates = |count| Vec::from_iter((0..count).map(|case| ("predicate", Attr::i64(case))));
    for &ty in &integers {
        add("addi subi muli shli", &[ty, ty], &[ty], &overflow);
        add("divsi divui shrsi shrui", &[ty, ty], &[ty], &exact);
        add(
            "andi ori xori ceildivsi ceildivui floordivsi remsi remui maxsi maxui minsi minui",
            &[ty, ty],
            &[ty],
            &[],
        );
        add("addui_extended", &[ty, ty], &[ty, bit], &[]);
        add("mulsi_extended mului_extended", &[ty, ty], &[ty, ty], &[]);
        add("cmpi", &[ty, ty], &[bit], &predicates(10));
        add("select", &[bit, ty, ty], &[ty], &[]);
        for &other in &integers {
            add("index_cast index_castui", &[ty], &[other], &[]);
        }
    }
    let fixed = || {
        integers
            .iter()
            .copied()
            .filter(|&ty| ty != Type::index_type())
    };
    for (from, to) in fixed().flat_map(|from| fixed().map(move |to| (from, to))) {
        add("extsi extui", &[from], &[to], &[]);
        add("trunci", &[from], &[to], &overflow);
    }
    for &ty in &floats {
        add("negf", &[ty], &[ty], &fast);
        add(
            "addf subf mulf divf remf maximumf minimumf maxnumf minnumf",
            &[ty, ty],
            &[ty],
            &fast,
        );
        add("cmpf", &[ty, ty], &[bit], &predicates(16));
        for integer in fixed() {
            add("sitofp uitofp bitcast", &[integer], &[ty], &[]);
            add("fptosi fptoui bitcast", &[ty], &[integer], &[]);
        }
        for &other in &floats {
            add("extf", &[ty], &[other], &[]);
            add("truncf", &[ty], &[other], &rounding);
        }
    }
    let [scale, narrow, wide] = types("f8E8M0FNU f8E5M2 f32")[..] else {
        unreachable!()
    };
    add("scaling_extf", &[narrow, scale], &[wide], &[]);
    add("scaling_truncf", &[wide, scale], &[narrow], &[]);
    ops.retain(|op| arith::fault(op).is_none());
    ops
}

fn operands(op: &Operation, rng: &mut Rng) -> Vec<Number> {
    let mut hints = Hints::default();
    hints.widths.extend(op.result_types[0].bit_width());
    for &ty in &op.operand_types {
        let number = hints.number(rng, Sort::of(ty).unwrap());
        hints.known.push(number);
    }
    hints.known
}

#[test]
fn poison_and_undefined_behaviour_are_where_exact_arithmetic_puts_them() {
    let ty = Type::integer(4);
    let mut checked = 0;
    for op in operations()
        .into_iter()
        .filter(|op| op.operand_types == [Type::integer(3); 2])
    {
        let name = op.name.as_str().trim_start_matches("arith.");
        let op = Operation {
            operand_types: vec![ty; 2],
            result_types: vec![ty],
            ..op
        };
        let flag = op
            .attributes
            .first()
            .map_or_else(String::new, |(name, value)| format!("{name}{value}"));
        let range = if name.ends_with("ui") || flag.contains("nuw") {
            0..16
        } else {
            -8..8_i64
        };
        for (a, b) in range
            .clone()
            .flat_map(|a| range.clone().map(move |b| (a, b)))
        {
            let amount = b.rem_euclid(16);
            let (exact, is_whole) = match name {
                "addi" => (Some(a + b), true),
                "subi" => (Some(a - b), true),
                "muli" => (Some(a * b), true),
                "shli" => (Some(a << amount), true),
                "shrsi" | "shrui" => (Some(a >> amount), a % (1 << amount) == 0),
                "divsi" | "divui" => (
                    a.checked_div(b).filter(|quotient| range.contains(quotient)),
                    b != 0 && a % b == 0,
                ),
                "remsi" | "remui" => (a.checked_rem(b).filter(|_| range.contains(&(a / b))), true),
                _ => continue,
            };
            let wanted = match exact {
                None => Answer::Undefined,
                Some(_) if name.starts_with("sh") && amount >= 4 => Answer::Poison,
                Some(value) if !(flag.is_empty() || is_whole && range.contains(&value)) => {
                    Answer::Poison
                }
                Some(value) => Answer::Values(vec![Attr::integer(ty, value)]),
            };
            let found =
                Meanings::new().evaluate(&op, &[a, b].map(|value| Attr::integer(ty, value)));
            assert_eq!(found, wanted, "{name} {flag} {a}, {b}");
            checked += 1;
        }
    }
    assert_eq!(checked, 22 * 256);
}

#[test]
#[ignore = "needs mlir-opt"]
fn the_values_are_those_that_mlir_folds_to() {
    let (mut rng, mut cases) = (Rng::with_seed(0), Vec::new());
    for op in operations() {
        for _ in 0..24 {
            let numbers = operands(&op, &mut rng).into_iter().zip(&op.operand_types);
            let values: Vec<_> = numbers
                .map(|(number, &ty)| number.to_attr(ty).unwrap())
                .collect();
            let Answer::Values(results) = Meanings::new().evaluate(&op, &values) else {
                continue;
            };
            let constant = |&value: &Attr| Instruction {
                op: Operation::new("arith.constant", &[], value.ty().as_slice())
                    .with("value", value),
                operands: Vec::new(),
                successors: Vec::new(),
            };
            let mut program = Program::of(op.clone());
            program.arguments.clear();
            program
                .instructions
                .splice(..0, values.iter().map(constant));
            cases.push((op.name, program, results));
        }
    }
    let texts = cases
        .iter()
        .enumerate()
        .map(|(index, case)| text::generic(&case.1, &format!("f{index}")));
    let command = r#""$(llvm-config-22 --bindir)/mlir-opt" --canonicalize --mlir-print-op-generic"#;
    let ended = process::run(command, &texts.collect::<String>(), LIMIT).unwrap();
    assert!(ended.is_success(), "{}", ended.describe());
    let document = drr_ir::Document::parse(&ended.output).unwrap();
    let functions = text::functions(&document);

    let (mut folded, mut count, mut differences) = (BTreeSet::new(), 0, String::new());
    for (index, (name, before, wanted)) in cases.iter().enumerate() {
        let after = functions[&format!("f{index}")].as_ref().unwrap();
        if after
            .instructions
            .iter()
            .any(|instruction| !instruction.operands.is_empty())
        {
            continue;
        }
        let value = |&id: &usize| after.instructions[id].op.attribute("value").unwrap();
        // `maxnumf` and `minnumf` may give either zero.
        let is_same = |(a, &b): (Attr, &Attr)| {
            let floats = a.as_f64().zip(b.as_f64());
            a == b
                || floats.is_some_and(|(a, b)| {
                    a.is_nan() && b.is_nan() || name.as_str().ends_with("numf") && a == b
                })
        };
        if !after.returned.iter().map(value).zip(wanted).all(is_same) {
            differences += &format!(
                "{}{}ours: {wanted:?}\n",
                text::generic(before, "before"),
                text::generic(after, "mlir")
            );
        }
        folded.insert(name.as_str());
        count += 1;
    }
    assert!(differences.is_empty(), "{differences}");
    let never: BTreeSet<_> = cases
        .iter()
        .map(|case| case.0.as_str())
        .filter(|name| !folded.contains(name))
        .collect();
    assert_eq!(
        never,
        BTreeSet::from(["arith.scaling_extf", "arith.scaling_truncf"])
    );
    println!("{count} of {} cases fold", cases.len());
}

#[test]
#[ignore = "needs z3"]
fn the_solver_computes_what_the_evaluator_does() {
    let (mut rng, mut script, mut asked, meanings) = (
        Rng::with_seed(0),
        String::new(),
        Vec::new(),
        Meanings::new(),
    );
    for op in operations() {
        let circuit = Circuit::default();
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        for _ in 0..12 {
            let argument = |number: Number| {
                let (value, poison) = (circuit.input(number.sort()), circuit.bool(false));
                inputs.push((value.id, number));
                Tensor {
                    shape: Shape::new(),
                    lanes: vec![Lane { value, poison }],
                }
            };
            let arguments: Vec<_> = operands(&op, &mut rng).into_iter().map(argument).collect();
            let mut encoder = Encoder::new(&circuit, &meanings);
            encoder.fixed_choices = Some(rng.u64(..));
            for Lane { value, poison } in encoder
                .program(&Program::of(op.clone()), &arguments)
                .unwrap()
                .iter()
                .map(|result| result.lanes[0])
            {
                let is_free = encoder
                    .unknowns
                    .iter()
                    .fold(poison | encoder.undefined, |any, &(_, when)| any | when);
                outputs.extend([
                    encoder.undefined,
                    poison & !encoder.undefined,
                    is_free.select(value.like(0.0), value),
                ]);
            }
        }
        let mut machine = Machine::new(
            &circuit,
            &Vec::from_iter(outputs.iter().map(|term| term.id)),
        );
        inputs
            .iter()
            .for_each(|(id, number)| machine.set(*id, number.clone()));
        machine.run();
        let mut differs = circuit.bool(false);
        for &output in &outputs {
            differs = differs | !output.same(circuit.constant(machine.get(output.id).clone()));
        }
        let Some(definitions) = smt::definitions(&circuit, &[differs.id]) else {
            assert!(op.name.as_str().contains("scaling"), "{op:?}");
            continue;
        };
        let define = |line: &str| {
            let declared = inputs.iter().find_map(|(id, number)| {
                Some((
                    id,
                    number,
                    line.strip_prefix(&format!("(declare-const n{id} "))?,
                ))
            });
            declared.map_or_else(
                || format!("{line}\n"),
                |(id, number, rest)| {
                    format!(
                        "(define-fun n{id} () {} {})\n",
                        &rest[..rest.len() - 1],
                        smt::literal(number).unwrap()
                    )
                },
            )
        };
        script.extend(definitions.lines().map(define));
        script += &format!("(assert n{})\n(check-sat)\n(reset)\n", differs.id);
        asked.push((op, inputs));
    }
    let ended = process::run("z3 -in", &script, LIMIT).unwrap();
    let disputed: Vec<_> = ended
        .output
        .lines()
        .zip(&asked)
        .filter(|(answer, _)| *answer != "unsat")
        .collect();
    assert!(disputed.is_empty(), "{disputed:?}");
    assert_eq!(
        ended.output.lines().count(),
        asked.len(),
        "{}",
        ended.describe()
    );
}

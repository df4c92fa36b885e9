//! The adapter on pliron's LLVM dialect. `examples/pliron-peephole` has compiled rules.

use drr_pliron::{Builders, PlironIr};
use drr_runtime::{Attr, Driver, EditAttributes, FloatKind, Ir, Name, Pattern, Type, conformance};
use pliron::builtin::ops::ConstantOp;
use pliron::context::{Context, Ptr};
use pliron::irfmt::parsers::spaced;
use pliron::location::Location;
use pliron::operation::{Operation, verify_operation};
use pliron::parsable::parse_from_str;
use pliron_llvm::ops::{AddOp, AndOp, ICmpOp, ReturnOp, XorOp};

const SAMPLE: &str = "
builtin.module @sample {
  ^module():
  llvm.func @f: llvm.func <builtin.integer i64 (builtin.integer i64) variadic = false> [] {
    ^entry(x: builtin.integer i64):
    one = builtin.constant <builtin.integer <-1: i64>> : builtin.integer i64;
    wide = builtin.constant <builtin.integer <36893488147419103232: ui67>> : builtin.integer ui67;
    half = builtin.constant <builtin.single 0.5> : builtin.fp32;
    sum = llvm.add x, one <{nsw=true,nuw=false}> : builtin.integer i64;
    same = llvm.xor sum, sum : builtin.integer i64;
    less = llvm.icmp same <SLT> x : builtin.integer i1;
    llvm.cond_br if less ^exit(sum) else ^exit(one)
    ^exit(result: builtin.integer i64):
    either = llvm.or result, x : builtin.integer i64;
    llvm.return either
  }
}";

fn sample() -> (Context, Ptr<Operation>, Builders) {
    let mut context = Context::new();
    let module =
        parse_from_str(spaced(Operation::top_level_parser()), &mut context, SAMPLE).unwrap();
    let builders = Builders::new()
        .op::<ConstantOp>()
        .op::<AddOp>()
        .op::<AndOp>();
    (
        context,
        module,
        builders.op::<XorOp>().op::<ICmpOp>().op::<ReturnOp>(),
    )
}

fn find(ir: &PlironIr<'_>, name: &str) -> drr_pliron::Op {
    let mut ops = ir.ops().flat_map(|function| ir.nested_ops(function));
    ops.find(|&op| ir.name(op).as_str() == name).unwrap()
}

#[test]
fn conforms() {
    let (mut context, module, builders) = sample();
    let mut ir = PlironIr::new(&mut context, module, &builders);
    let coverage = conformance::check_with_attribute_edits(&mut ir).unwrap();
    assert_eq!(coverage.copied.len(), 5);
    assert_eq!(coverage.refused, [Name::new("llvm.or")]);
    assert!(
        ir.refusals()
            .any(|text| text == "`llvm.or`: it is not among the `Builders`")
    );
    drop(ir);
    verify_operation(module, &context).unwrap();
}

#[test]
fn attributes_survive_the_way_to_pliron_and_back() {
    let (mut context, module, builders) = sample();
    let mut ir = PlironIr::new(&mut context, module, &builders);
    let (op, name) = (find(&ir, "llvm.xor"), Name::new("mark"));
    let floats = [
        FloatKind::F16,
        FloatKind::BF16,
        FloatKind::F32,
        FloatKind::F64,
    ];
    let floats = floats.map(|kind| Attr::float(Type::float(kind), -1.5));
    let pointer = Type::dialect("llvm", "ptr<(0)>");
    for value in [
        Attr::bool(true),
        Attr::integer(Type::integer(200), -3),
        Attr::array(&floats),
        Attr::string("né\n"),
        Attr::of_type(pointer),
        Attr::dialect("llvm", "icmp_predicate<UGE>"),
        Attr::dialect("builtin", "bool<true>"),
    ] {
        assert!(ir.accepts_attribute(op, name, value), "{value}");
        ir.set_attribute(op, name, value, false);
        assert_eq!(ir.attribute(op, name), Some(value));
    }
    for value in [
        Attr::integer(Type::index_type(), 1),
        Attr::of_type(Type::tensor(&[2], Type::f32())),
        Attr::dialect("llvm", "icmp_predicate<EQ NE>"),
        Attr::dialect("nowhere", "thing"),
    ] {
        assert!(!ir.accepts_attribute(op, name, value), "{value}");
    }
    assert!(!ir.accepts_attribute(op, Name::new("no.dots"), Attr::unit()));
}

#[test]
fn a_new_op_has_the_locations_of_the_matched_ones() {
    let (mut context, module, builders) = sample();
    let mut ir = PlironIr::new(&mut context, module, &builders);
    let rule = Pattern::<PlironIr>::new("XorToAnd", "llvm.xor", |rewriter, op| {
        let x = rewriter.operand(op, 0);
        let location = rewriter.fused_location(&[op, rewriter.defining_op(x)?, op]);
        let types = [rewriter.value_type(x)];
        let new = rewriter.create(Name::new("llvm.and"), location, &[x, x], &[], &types)?;
        rewriter.replace_root(&[rewriter.result(new, 0)])
    });
    Driver::new().pattern(rule).run(&mut ir).unwrap();
    let new = ir.operation(find(&ir, "llvm.and"));
    drop(ir);
    let Location::Fused { locations, .. } = new.deref(&context).loc().clone() else {
        panic!("the location is not fused");
    };
    let line = |location: &Location| match location {
        Location::SrcPos { pos, .. } => Some(pos.line),
        _ => None,
    };
    assert_eq!(
        Vec::from_iter(locations.iter().map(line)),
        [Some(10), Some(9)]
    );
}

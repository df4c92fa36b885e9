//! Printing and then parsing is the identity.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use drr_ir::{Body, Document, Location, OpParts, Region, Syntax, Value, parse_attribute};
use drr_runtime::{ApFloat, ApInt, Attr, AttrKind, DYNAMIC, FloatKind, Ir, Name, Signedness, Type};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{files, reprint};

fn number_type() -> impl Strategy<Value = Type> + Clone {
    let signedness = select(&[
        Signedness::Signless,
        Signedness::Signed,
        Signedness::Unsigned,
    ]);
    let width = prop_oneof![0..10_u32, 60..70_u32, 120..200_u32];
    prop_oneof![
        (width, signedness).prop_map(|(width, signedness)| Type::integer_with(width, signedness)),
        select(FloatKind::ALL).prop_map(Type::float),
        Just(Type::index_type()),
    ]
}

fn any_type() -> impl Strategy<Value = Type> {
    let shape = vec(prop_oneof![0..5_i64, Just(DYNAMIC)], 0..3);
    let leaf = prop_oneof![
        number_type(),
        (shape, number_type()).prop_map(|(shape, element)| Type::tensor(&shape, element)),
        select(&["a", "a<b>", "a b", "\"]\"", "a<1>b<2>", "1-", ""])
            .prop_map(|body| Type::dialect("test", body)),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(|types| Type::tuple(&types)),
            (vec(inner.clone(), 0..3), vec(inner, 0..3))
                .prop_map(|(inputs, results)| Type::function(&inputs, &results)),
        ]
    })
}

fn number(ty: Type, bytes: &[u8]) -> Attr {
    Attr::new(match ty.float_kind() {
        Some(kind) => AttrKind::Float {
            ty,
            value: ApFloat::from_le_bytes(kind, bytes),
        },
        None => AttrKind::Integer {
            ty,
            value: ApInt::from_le_bytes(ty.bit_width().unwrap(), bytes),
        },
    })
}

fn any_name() -> impl Strategy<Value = Name> {
    vec(any::<char>(), 1..4).prop_map(|text| Name::new(&String::from_iter(text)))
}

fn any_attribute() -> impl Strategy<Value = Attr> {
    let bytes = || vec(any::<u8>(), 0..26);
    let dense = (
        number_type(),
        vec(select(&[0_i64, 1, 3, 11]), 0..3),
        vec(bytes(), 1..4),
    );
    let leaf = prop_oneof![
        Just(Attr::unit()),
        (number_type(), bytes()).prop_map(|(ty, bytes)| number(ty, &bytes)),
        bytes().prop_map(Attr::string),
        any_type().prop_map(Attr::of_type),
        any_name().prop_map(|name| Attr::symbol(name.as_str())),
        dense.prop_map(|(element, shape, seeds)| {
            let count = shape.iter().product::<i64>() as usize;
            let values: Vec<_> = seeds
                .iter()
                .cycle()
                .take(count)
                .map(|seed| number(element, seed))
                .collect();
            Attr::dense_from_attributes(Type::tensor(&shape, element), &values).unwrap()
        }),
    ];
    leaf.prop_recursive(2, 8, 4, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(|items| Attr::array(&items)),
            vec((any_name(), inner), 0..4).prop_map(|entries| Attr::dictionary(&entries)),
        ]
    })
}

#[derive(Clone, Debug)]
struct OpPlan {
    name: &'static str,
    operands: Vec<Index>,
    results: Vec<Type>,
    attribute: Attr,
    /// The argument types and the ops of each region's one block.
    regions: Vec<(Vec<Type>, Vec<OpPlan>)>,
}

fn op_plan(depth: u32) -> BoxedStrategy<OpPlan> {
    let regions = match depth {
        0 => Just(Vec::new()).boxed(),
        _ => vec((vec(any_type(), 0..2), vec(op_plan(depth - 1), 0..3)), 0..2).boxed(),
    };
    let name = select(&[
        "test.op",
        "odd \"name\"",
        "func.return",
        "func.call",
        "arith.constant",
    ]);
    (
        name,
        vec(any::<Index>(), 0..3),
        vec(any_type(), 0..3),
        any_attribute(),
        regions,
    )
        .prop_map(|(name, operands, results, attribute, regions)| OpPlan {
            name,
            operands,
            results,
            attribute,
            regions,
        })
        .boxed()
}

fn build(
    body: &mut Body,
    region: Region,
    arguments: &[Type],
    plans: &[OpPlan],
    mut visible: Vec<Value>,
) {
    let block = body.add_block();
    body.append_block(region, block);
    visible.extend(
        arguments
            .iter()
            .map(|&ty| body.add_argument(block, ty, Location::UNKNOWN)),
    );
    for plan in plans {
        let mut regions = Vec::new();
        for (arguments, plans) in &plan.regions {
            let region = body.add_region();
            build(body, region, arguments, plans, visible.clone());
            regions.push(region);
        }
        let operands = plan.operands.iter().filter(|_| !visible.is_empty());
        let parts = OpParts {
            operands: &Vec::from_iter(operands.map(|index| *index.get(&visible))),
            result_types: &plan.results,
            properties: &[(Name::new("value"), plan.attribute)],
            regions: &regions,
            ..OpParts::new(Name::new(plan.name))
        };
        let op = body.append_op(block, &parts).unwrap();
        visible.extend(body.results(op));
    }
}

/// All of a region, with each operand as its place among the values in `seen`. It does not use the
/// printer, so that it can tell if the printer loses something.
fn outline(body: &Body, region: Region, seen: &mut Vec<Value>) -> Vec<usize> {
    let mut numbers = Vec::new();
    for &block in body.blocks(region) {
        seen.extend(body.arguments(block));
        for op in body.block_ops(block) {
            numbers.extend([
                body.name(op).index(),
                body.operand_count(op),
                body.result_count(op),
                body.regions(op).len(),
            ]);
            numbers.extend(
                body.operands(op)
                    .map(|operand| seen.iter().position(|&value| value == operand).unwrap()),
            );
            numbers.extend(
                body.properties(op).iter().map(|entry| {
                    BuildHasherDefault::<DefaultHasher>::new().hash_one(entry) as usize
                }),
            );
            numbers.extend(
                body.regions(op)
                    .iter()
                    .flat_map(|&inner| outline(body, inner, seen)),
            );
            seen.extend(body.results(op));
        }
    }
    numbers.extend(seen.iter().map(|&value| body.value_type(value).index()));
    numbers
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn attributes_read_back(attributes in vec(any_attribute(), 4)) {
        for attribute in attributes {
            prop_assert_eq!(parse_attribute(&attribute.to_string()), Ok(attribute));
        }
    }

    #[test]
    fn programs_read_back(plans in vec(op_plan(2), 0..4), syntax in select(&[Syntax::Short, Syntax::Generic])) {
        let mut body = Body::new();
        let root = body.root();
        build(&mut body, root, &[], &plans, Vec::new());
        let expected = outline(&body, root, &mut Vec::new());
        let parsed = Document::parse(Document::from(body).to_text(syntax)).unwrap().body;
        let module = parsed.ops().next().unwrap();
        prop_assert_eq!(outline(&parsed, parsed.regions(module)[0], &mut Vec::new()), expected);
    }

    #[test]
    fn damaged_files_are_refused_or_read_back(at in any::<Index>(), removed in 0..4_usize, added in vec(any::<Index>(), 0..2)) {
        for (_, text) in files("canonical") {
            let start = at.index(text.len() - removed);
            let mut damaged = text.clone().into_bytes();
            damaged.splice(start..start + removed, added.iter().map(|index| *index.get(text.as_bytes())));
            if let Ok(printed) = reprint(damaged, Syntax::Short) {
                prop_assert_eq!(reprint(&printed, Syntax::Short), Ok(printed));
            }
        }
    }
}

//! The op definitions of `patterns/include` against the table of `drr-graphdef`.
//!
//! The one is what rules are compiled with, and the other what a GraphDef leaves to TensorFlow.

use drr_graphdef::{Graph, GraphDef};
use drr_runtime::{Arity, Ir, OpDefinition, Traits};

use super::{constant, float_node};

/// Each `tf` op that a rule set defines, by its name in a GraphDef.
fn definitions() -> Vec<(&'static str, &'static OpDefinition)> {
    let sets = drr::rule_sets::<Graph>();
    let ops = sets.iter().flat_map(|set| set.rules.info().ops);
    ops.filter_map(|op| Some((op.name.as_str().strip_prefix("tf.")?, op)))
        .collect()
}

/// An op that differed would make its rules silently miss, or lose an effect, on GraphDefs.
#[test]
fn each_op_has_the_same_values_and_effects_in_both() {
    for (name, definition) in definitions() {
        let known = drr_graphdef::known_ops().find(|known| known.0 == name);
        let (inputs, outputs) = known.expect(name).1.split_once("->").unwrap();
        let lists = inputs.split_whitespace().map(|input| input.contains('*'));
        let variadics = definition
            .operands
            .iter()
            .map(|slot| slot.arity == Arity::Variadic);
        assert!(lists.eq(variadics), "{name}");
        assert_eq!(
            outputs.split_whitespace().count(),
            definition.results.len(),
            "{name}"
        );

        let handles = inputs.split_whitespace().map(|input| input == "resource");
        let resources = definition
            .operands
            .iter()
            .map(|slot| slot.summary.ends_with("of resource"));
        assert!(handles.eq(resources), "{name}");
        // The table has it that an op writes if it has no outputs.
        let may_be_erased = definition.traits.has(Traits::REMOVABLE);
        assert!(!(outputs.trim().is_empty() && may_be_erased), "{name}");
    }
}

#[test]
fn a_constant_is_seen_on_the_right_of_just_the_commutative_ops() {
    for (name, definition) in definitions()
        .into_iter()
        .filter(|op| op.1.operands.len() == 2)
    {
        let text = constant("c", 1.0, "") + &float_node("x", "Placeholder", "", "");
        let mut file = GraphDef::from_text(&(text + &float_node("y", name, "c x", ""))).unwrap();
        file.set_feeds(&["x"]).unwrap();
        let graph = &file.graphs()[0];
        let is_mirrored = (graph.ops().nth(1))
            .is_some_and(|op| graph.defining_op(graph.operand(op, 1)).is_some());
        assert_eq!(
            is_mirrored,
            definition.traits.has(Traits::COMMUTATIVE),
            "{name}"
        );
    }
}

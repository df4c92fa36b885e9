//! Where new ops run: `device`, and the attributes that start with `_`, such as `_class`.

use drr_runtime::{Attr, EditAttributes, Ir, Name, Rewriter};
use smallvec::SmallVec;

/// These speak of one op's own operands, results or kernel, and would be false of another's.
const ABOUT_THE_OP_ITSELF: &[&str] = &[
    "_XlaSharding",
    "_XlaShardingV2",
    "_gradient_op_type",
    "_handle_dtypes",
    "_handle_shapes",
    "_input_hostmem",
    "_kernel",
    "_output_hostmem",
    "_output_shapes",
    "_read_only_resource_inputs",
    "_user_specified_name",
];

type Annotations = SmallVec<[(Name, Attr); 4]>;

/// Places every new op where the replaced op was.
pub(super) fn keep_placement<I: EditAttributes>(rewriter: &mut Rewriter<'_, I>) {
    place_like(rewriter, rewriter.root());
}

/// Gives every new op the placement of `model`, except for what it has been given already.
pub(super) fn place_like<I: EditAttributes>(rewriter: &mut Rewriter<'_, I>, model: I::Op) {
    let mut placement = annotations(rewriter.ir(), model);
    placement.retain(|(name, _)| !ABOUT_THE_OP_ITSELF.contains(&name.as_str()));
    for index in 0..rewriter.created().len() {
        fill_in(rewriter, rewriter.created()[index], &placement);
    }
}

/// Gives `successor`, which computes the same result, all of the replaced op's annotations.
pub(super) fn keep_annotations<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    successor: I::Op,
) {
    let annotations = annotations(rewriter.ir(), rewriter.root());
    fill_in(rewriter, successor, &annotations);
}

pub(super) fn is_annotation(name: Name) -> bool {
    name.as_str() == "device" || name.as_str().starts_with('_')
}

fn annotations<I: Ir>(ir: &I, op: I::Op) -> Annotations {
    ir.attributes(op)
        .filter(|&(name, _)| is_annotation(name))
        .collect()
}

fn fill_in<I: EditAttributes>(
    rewriter: &mut Rewriter<'_, I>,
    op: I::Op,
    annotations: &Annotations,
) {
    for &(name, value) in annotations {
        // TensorFlow writes "no device" as an empty string.
        let is_vacant = |present: Attr| present.as_bytes().is_some_and(<[u8]>::is_empty);
        if rewriter.attribute(op, name).is_none_or(is_vacant) {
            rewriter.set_attribute(op, name, value);
        }
    }
}

#[cfg(all(test, feature = "tool"))]
mod tests {
    use super::*;

    /// `drr-graphdef` has such a list too, because it places nodes for any rules.
    #[test]
    fn a_graph_passes_on_the_same_annotations() {
        for &name in ABOUT_THE_OP_ITSELF.iter().chain(&["_class"]) {
            let text = format!(
                "node {{ name: 'x' op: 'Custom' }}
                 node {{ name: 'y' op: 'LogicalNot' input: 'x' attr {{ key: '{name}' value {{ i: 1 }} }} }}"
            );
            let file = drr_graphdef::GraphDef::from_text(&text).unwrap();
            let graph = &file.graphs()[0];
            let inherited = annotations(graph, graph.ops().next().unwrap());
            assert_eq!(inherited.len(), usize::from(name == "_class"), "{name}");
        }
    }
}

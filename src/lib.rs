//! Rule sets for TensorFlow programs, compiled from the `.td` files in `patterns/`.
//!
//! Each set is a module whose `rules()` runs on any IR that has attributes and shaped types. With
//! `default-features = false` the crate leaves out the command line and the compiler.
//!
//! ```
//! use drr_ir::{Document, Syntax};
//! use drr_runtime::Driver;
//!
//! let mut document = Document::parse(include_str!("../examples/momentum_step.mlir"))?;
//! let (rules, folder) = (drr::decompose_resource_ops::rules(), drr::TensorFlowFolder::default());
//! let driver = Driver::new().rules(&rules).folder(&folder);
//! let report = document.body.rewrite(&driver, std::num::NonZeroUsize::MIN)?;
//!
//! assert_eq!(report.count("DecomposeResourceApplyMomentumOpNonNesterov"), 1);
//! assert!(document.to_text(Syntax::Short).contains("tf.AssignVariableOp"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod generated {
    include!(concat!(env!("OUT_DIR"), "/sets.rs"));
}
mod tensorflow;

#[cfg(feature = "tool")]
use drr_graphdef::{Graph, GraphDefFormat};
#[cfg(feature = "tool")]
use drr_ir::opt::{Catalog, Tool};
use drr_runtime::{EditAttributes, RuleSet, ShapedTypes};

pub use generated::{Natives, dialect};
pub use tensorflow::{Helpers, TensorFlowFolder, add_syntax};

/// One of the rule sets, for a program that chooses among them by name.
pub struct NamedRuleSet<I: EditAttributes> {
    /// The name that `drr opt --rules` takes.
    pub name: String,
    /// What the set does, in one line.
    pub description: &'static str,
    /// The rules.
    pub rules: Box<dyn RuleSet<I>>,
}

macro_rules! rule_sets {
    ($($module:ident: $description:literal,)*) => {
        $(
            #[doc = concat!($description, ".")]
            pub mod $module {
                pub use crate::generated::$module::*;

                /// The rules, with the helpers that they call.
                pub fn rules() -> Rules<crate::Helpers> {
                    Rules::new(crate::Helpers)
                }
            }
        )*

        /// Every rule set.
        pub fn rule_sets<I: EditAttributes + ShapedTypes>() -> Vec<NamedRuleSet<I>> {
            vec![$(NamedRuleSet {
                name: stringify!($module).replace('_', "-"),
                description: $description,
                rules: Box::new($module::rules()),
            }),*]
        }
    };
}

rule_sets! {
    canonicalize: "Simplifies Identity, Maximum and Minimum of constants; MatrixDiag becomes V3",
    const_to_arith: "Turns tf.Const into arith.constant",
    data_optimization: "Fuses a dataset's map with the batch after it",
    decompose_resource_ops: "Turns optimizers, gathers and scatters into reads, arithmetic and writes",
    legalize_hlo: "Turns mhlo.not and stablehlo.not into TensorFlow ops",
    lower_tf: "Turns softmax cross entropy into reductions and arithmetic",
    prepare_lifting: "Turns a shift and a scale after a convolution or MatMul into a scale and a bias",
    prepare_matmul: "Gives every MatMul a plain left and a transposed right operand",
    reassociate: "Merges constants that are added or subtracted in turn",
}

/// `drr opt`: every rule set and the folder, on MLIR text and on GraphDefs.
#[cfg(feature = "tool")]
pub fn tool() -> Tool {
    with_shipped_sets(Tool::new("drr opt"), || {
        with_shipped_graph_sets(Catalog::default())
    })
}

/// Adds all that [`tool`] has to a tool with sets of its own. `graphs` gives the sets for GraphDefs.
#[cfg(feature = "tool")]
pub fn with_shipped_sets(tool: Tool, graphs: fn() -> Catalog<Graph>) -> Tool {
    let tool = tool
        .folder(TensorFlowFolder::default())
        .syntax(add_syntax)
        .format(GraphDefFormat::new(graphs));
    rule_sets().into_iter().fold(tool, |tool, set| {
        tool.rule_set(&set.name, set.description, || set.rules)
    })
}

/// Adds every rule set and the folder to the sets for GraphDefs.
#[cfg(feature = "tool")]
pub fn with_shipped_graph_sets(mut catalog: Catalog<Graph>) -> Catalog<Graph> {
    catalog.add_folder(Box::new(TensorFlowFolder::default()));
    for set in rule_sets() {
        catalog.add_rule_set(&set.name, set.rules);
    }
    catalog
}

//! Runs drr's rewrite rules on TensorFlow GraphDefs, with no TensorFlow and no `protoc`.
//!
//! A [`GraphDef`] reads and writes the binary and the text format. Its main graph and each of its
//! functions is a [`Graph`], on which a driver runs rules written for MLIR's `tf` dialect.
//!
//! ```
//! use drr_graphdef::GraphDef;
//! use drr_runtime::Ir;
//!
//! let file = GraphDef::from_text(
//!     r#"node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
//!        node { name: "y" op: "Neg" input: "x" attr { key: "T" value { type: DT_FLOAT } } }"#,
//! )?;
//! let graph = &file.graphs()[0];
//! let negation = graph.ops().next().unwrap();
//! assert_eq!(graph.name(negation).as_str(), "tf.Neg");
//! assert_eq!(graph.value_type(graph.result(negation, 0)).to_string(), "tensor<*xf32>");
//!
//! let mut binary = Vec::new();
//! file.write_binary(&mut binary)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod file;
mod graph;
mod node_def;
mod ops;
#[cfg(feature = "opt")]
mod opt;
mod places;
mod proto;
mod values;

pub use error::{Error, TextPosition};
pub use file::GraphDef;
pub use graph::{Graph, NodeId, ValueId};
pub use ops::known_ops;
#[cfg(feature = "opt")]
pub use opt::GraphDefFormat;
pub use places::{NodePlaces, Place};

//! Protocol buffers, in both formats.
//!
//! The rest of the crate works on the binary format, in place: what it does not change it passes
//! on as the bytes that it read. Text is converted on the way in and out.

pub(crate) mod framing;
pub(crate) mod parse_text;
pub(crate) mod print_text;
pub(crate) mod schema;
pub(crate) mod wire;

/// The refusal of a `container` that holds a GraphDef at `path`.
fn not_a_graph(container: &str, path: &str) -> String {
    format!(
        "this is a {container}, not a GraphDef; \
         parse it in Python and save its `{path}` with `tf.io.write_graph`"
    )
}

fn is_meta_graph() -> String {
    not_a_graph("MetaGraph", "graph_def")
}

fn is_saved_model() -> String {
    not_a_graph("SavedModel", "meta_graphs[0].graph_def")
}

/// How deep messages may nest. It is also the default limit of TensorFlow's protobuf library.
pub(crate) const MAX_NESTING: usize = 100;

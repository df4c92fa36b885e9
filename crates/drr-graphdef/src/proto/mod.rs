//! Protocol buffers, in both formats.
//!
//! The rest of the crate works on the binary format, in place: what it does not change it passes
//! on as the bytes that it read. Text is converted on the way in and out.

pub(crate) mod framing;
pub(crate) mod parse_text;
pub(crate) mod print_text;
pub(crate) mod schema;
pub(crate) mod wire;

/// How deep messages may nest. It is also the default limit of TensorFlow's protobuf library.
pub(crate) const MAX_NESTING: usize = 100;

//! The GraphDef schema: whole for the text format, and the field numbers that the code reads.

use std::sync::LazyLock;

use prost_reflect::MessageDescriptor;
use protox::file::{File, FileResolver};

/// The descriptor of `GraphDef`. A run on binary files never builds it.
pub(crate) static GRAPH_DEF: LazyLock<MessageDescriptor> = LazyLock::new(|| {
    let mut compiler = protox::Compiler::with_file_resolver(Embedded);
    compiler
        .open_file("graph.proto")
        .expect("the embedded schema is valid");
    compiler
        .descriptor_pool()
        .get_message_by_name("GraphDef")
        .expect("the embedded schema defines GraphDef")
});

struct Embedded;

impl FileResolver for Embedded {
    fn open_file(&self, name: &str) -> Result<File, protox::Error> {
        File::from_source(name, include_str!("graph.proto"))
    }
}

macro_rules! field_numbers {
    ($($message:ident { $($field:ident = $number:literal),* })*) => {
        $(pub(crate) mod $message {
            $(pub(crate) const $field: u32 = $number;)*
        })*
    };
}

field_numbers! {
    graph_def { NODE = 1, LIBRARY = 2, VERSIONS = 4 }
    version_def { PRODUCER = 1 }
    node_def { NAME = 1, OP = 2, INPUT = 3, DEVICE = 4, ATTR = 5 }
    map_entry { KEY = 1, VALUE = 2 }
    attr_value {
        LIST = 1, STRING = 2, INT = 3, FLOAT = 4, BOOL = 5, TYPE = 6, SHAPE = 7, TENSOR = 8, FUNC = 10
    }
    list_value { FUNC = 9 }
    name_attr_list { NAME = 1, ATTR = 2 }
    tensor_shape { DIM = 2, UNKNOWN_RANK = 3 }
    dim { SIZE = 1 }
    tensor {
        DTYPE = 1, SHAPE = 2, CONTENT = 4, FLOAT_VAL = 5, DOUBLE_VAL = 6, INT_VAL = 7, STRING_VAL = 8,
        SCOMPLEX_VAL = 9, INT64_VAL = 10, BOOL_VAL = 11, DCOMPLEX_VAL = 12, HALF_VAL = 13,
        UINT32_VAL = 16, UINT64_VAL = 17
    }
    dtype_and_shape { DTYPE = 1, SHAPE = 2 }
    library { FUNCTION = 1 }
    function_def {
        SIGNATURE = 1, NODE_DEF = 3, RET = 4, ATTR = 5, CONTROL_RET = 6, ARG_ATTR = 7,
        RESOURCE_ARG_UNIQUE_ID = 8
    }
    arg_attrs { ATTR = 1 }
    op_def { NAME = 1, INPUT_ARG = 2, OUTPUT_ARG = 3 }
    arg_def { NAME = 1, TYPE = 3, HANDLE_DATA = 7 }
}

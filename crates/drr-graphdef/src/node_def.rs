//! Reading the fields of an encoded `NodeDef`.

use crate::proto::schema::{attr_value, map_entry, node_def};
use crate::proto::wire;
use crate::values::data_type::DataType;
use crate::values::shape::{self, Dimensions};

/// The attribute in which TensorFlow may record the shapes that it inferred.
const OUTPUT_SHAPES: &str = "_output_shapes";

/// The attributes of a node or a function's argument, as names and encoded `AttrValue`s.
#[derive(Default)]
pub(crate) struct Attributes<'a> {
    entries: smallvec::SmallVec<[(&'a [u8], &'a [u8]); 6]>,
    /// That of a node, which MLIR counts among the attributes.
    pub device: &'a [u8],
}

impl<'a> Attributes<'a> {
    #[inline]
    pub fn of_node(node: &'a [u8]) -> Self {
        let mut attributes = Self::default();
        for field in wire::fields(node) {
            if let Some(entry) = field.bytes_of(node_def::ATTR) {
                attributes.entries.push(split(entry));
            } else if let Some(device) = field.bytes_of(node_def::DEVICE) {
                attributes.device = device;
            }
        }
        attributes
    }

    pub fn of_map(message: &'a [u8], field: u32) -> Self {
        Self {
            entries: wire::repeated(message, field).map(split).collect(),
            device: &[],
        }
    }

    /// The entries in the file's order. Of two with one name, the later counts.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        (self.entries.iter()).filter_map(|&(name, value)| Some((str::from_utf8(name).ok()?, value)))
    }

    /// Those whose names start with `_`, which the op does not declare.
    pub fn annotations(&self) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        let entries = self
            .entries
            .iter()
            .filter(|entry| entry.0.starts_with(b"_"));
        entries.filter_map(|&(name, value)| Some((str::from_utf8(name).ok()?, value)))
    }

    pub fn get(&self, name: &str) -> Option<&'a [u8]> {
        let entry = self
            .entries
            .iter()
            .rfind(|entry| entry.0 == name.as_bytes());
        entry.map(|entry| entry.1)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.get(name)
            .is_some_and(|value| wire::varint(value, attr_value::BOOL) != 0)
    }

    /// Whether a flag that is true by default is turned off.
    pub fn is_false(&self, name: &str) -> bool {
        self.get(name).is_some() && !self.flag(name)
    }

    pub fn data_type(&self, name: &str) -> Option<DataType> {
        DataType::from_number(wire::varint(self.get(name)?, attr_value::TYPE))
    }

    /// The field `kind` of the value called `name`, if the value is of that kind.
    pub fn message(&self, name: &str, kind: u32) -> Option<&'a [u8]> {
        wire::repeated(self.get(name)?, kind).last()
    }

    pub fn shape(&self, name: &str) -> Option<Dimensions> {
        shape::decode(self.message(name, attr_value::SHAPE)?)
    }

    /// The encoded shape of each output, if they are recorded.
    pub fn output_shapes(&self) -> Vec<&'a [u8]> {
        let list = self.message(OUTPUT_SHAPES, attr_value::LIST);
        wire::repeated(list.unwrap_or_default(), attr_value::SHAPE).collect()
    }
}

/// The key and the value of a map's entry.
fn split(entry: &[u8]) -> (&[u8], &[u8]) {
    wire::fields(entry).fold((&[], &[]), |(key, value), field| {
        (
            field.bytes_of(map_entry::KEY).unwrap_or(key),
            field.bytes_of(map_entry::VALUE).unwrap_or(value),
        )
    })
}

/// Whether an attribute says where or how a node runs, as `_class` and `_XlaCompile` do, and so
/// holds for all the nodes that replace it.
pub(crate) fn is_inherited(name: &str) -> bool {
    let describes_kernel = matches!(
        name,
        "_kernel"
            | "_gradient_op_type"
            | "_input_hostmem"
            | "_output_hostmem"
            | "_read_only_resource_inputs"
    );
    name.starts_with('_') && !describes_kernel && !describes_outputs(name)
}

/// Whether an attribute holds for the one node that takes over the outputs of a replaced node.
pub(crate) fn describes_outputs(name: &str) -> bool {
    matches!(
        name,
        OUTPUT_SHAPES
            | "_handle_dtypes"
            | "_handle_shapes"
            | "_XlaSharding"
            | "_XlaShardingV2"
            | "_user_specified_name"
    )
}

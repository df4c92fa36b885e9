//! Which attributes of a node rules see, and which it is written with.

use std::ops::Range;

use drr_runtime::{Attr, AttrKind, Ir, Name, StaticName};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::export::Exporter;
use super::{Kind, NodeId};
use crate::node_def::{self, Attributes};
use crate::ops::shapes::ShapeRule;
use crate::ops::{Derived, Signature};
use crate::proto::schema::{self, attr_value, map_entry};
use crate::proto::wire;
use crate::values::attribute;
use crate::values::data_type::DataType;

static DEVICE: StaticName = StaticName::new("device");

/// The attribute that lists the nodes on whose device a node must run.
const COLOCATION: &str = "_class";

/// All decomposed updates on a device share one lock. So they exclude each other wherever their
/// handles come from, also across files, and no two locks can be taken in opposite orders.
const LOCK_NAME: &str = "drr/variable_updates";

/// Reads attributes. Most nodes repeat those of another, so it remembers them by their bytes.
#[derive(Default)]
pub(super) struct Decoder<'a> {
    known: FxHashMap<(&'a str, &'a [u8]), (Name, Attr)>,
}

impl<'a> Decoder<'a> {
    /// How many attributes to remember. Past that, a graph has too few repeats to gain.
    const CAPACITY: usize = 4096;

    /// The attributes that the node has in MLIR, or `None` for a constant that rules cannot read.
    pub fn visible(
        &mut self,
        attributes: &Attributes<'a>,
        signature: &Signature,
    ) -> Option<SmallVec<[(Name, Attr); 4]>> {
        let entries = (attributes.iter()).filter(|&(name, _)| is_visible(name, signature));
        let mut entries = SmallVec::<[_; 4]>::from_iter(entries);
        let mut visible = SmallVec::new();
        let mut lacks_value = signature.shape == ShapeRule::Constant;
        for &(name, encoded) in sorted(&mut entries) {
            if signature.shape == ShapeRule::Constant && name == "value" {
                lacks_value = false;
                visible.push(self.remembered("", encoded, || {
                    let value = attribute::decode_known(encoded).filter(|&value| is_dense(value));
                    Some((Name::new(name), value?))
                })?);
            } else {
                let decode = || Some((Name::new(name), attribute::decode(encoded)));
                visible.extend(self.remembered(name, encoded, decode));
            }
        }
        let device = attributes.device;
        visible.extend((!device.is_empty()).then(|| (DEVICE.get(), Attr::string(device))));
        (!lacks_value).then_some(visible)
    }

    fn remembered(
        &mut self,
        name: &'a str,
        encoded: &'a [u8],
        decode: impl FnOnce() -> Option<(Name, Attr)>,
    ) -> Option<(Name, Attr)> {
        /// Hashing the bytes of weights would cost more than refusing them.
        const MAX_SIZE: usize = 256;
        if encoded.len() > MAX_SIZE {
            return decode();
        }
        if let Some(&known) = self.known.get(&(name, encoded)) {
            return Some(known);
        }
        if self.known.len() == Self::CAPACITY {
            self.known.clear();
        }
        Some(*self.known.entry((name, encoded)).or_insert(decode()?))
    }
}

fn is_dense(value: Attr) -> bool {
    matches!(
        value.kind(),
        AttrKind::Dense(_) | AttrKind::DenseStrings { .. }
    )
}

fn is_visible(name: &str, signature: &Signature) -> bool {
    let is_internal = name.starts_with('_') && !node_def::is_inherited(name);
    !is_internal && !signature.derives(name) && name != DEVICE.as_str()
}

/// In the order of their names. Of two with one name, the later counts.
fn sorted<'a, 'b, T>(entries: &'a mut [(&'b str, T)]) -> impl Iterator<Item = &'a (&'b str, T)> {
    entries.sort_by_key(|entry| entry.0);
    (entries.chunk_by(|left, right| left.0 == right.0)).filter_map(<[_]>::last)
}

/// The attributes of the node that is being written. Its buffers serve all nodes in turn.
#[derive(Default)]
pub(super) struct Encoder<'a> {
    /// Most new nodes follow another of the same origin.
    origin: Option<(NodeId, Attributes<'a>)>,
    pending: Pending<'a>,
}

#[derive(Default)]
struct Pending<'a> {
    entries: Vec<(&'a str, Range<usize>)>,
    values: Vec<u8>,
}

impl<'a> Pending<'a> {
    fn add(&mut self, name: &'a str, encode: impl FnOnce(&mut Vec<u8>)) {
        let start = self.values.len();
        encode(&mut self.values);
        self.entries.push((name, start..self.values.len()));
    }

    fn flush(&mut self, out: &mut Vec<u8>) {
        for (name, value) in sorted(&mut self.entries) {
            wire::put_nested(out, schema::node_def::ATTR, |out| {
                wire::put_bytes(out, map_entry::KEY, name.as_bytes());
                wire::put_bytes(out, map_entry::VALUE, &self.values[value.clone()]);
            });
        }
        self.entries.clear();
        self.values.clear();
    }
}

impl<'a> Exporter<'a> {
    /// Appends the device and the attributes of a node that a rule built or edited.
    pub(super) fn encode_attributes(
        &self,
        node: NodeId,
        encoder: &mut Encoder<'a>,
        out: &mut Vec<u8>,
    ) {
        let (graph, pending) = (self.graph, &mut encoder.pending);
        let origin = graph.nodes[node].origin;
        if encoder
            .origin
            .as_ref()
            .is_some_and(|known| known.0 != origin)
        {
            encoder.origin = None;
        }
        let read = || (origin, Attributes::of_node(graph.input.encoded(origin)));
        let (_, origin) = &*encoder.origin.get_or_insert_with(read);
        if self.is_original(node) {
            let is_hidden = |name| (graph.signature(node)).is_none_or(|op| !is_visible(name, op));
            for (name, value) in origin.iter().filter(|&(name, _)| is_hidden(name)) {
                pending.add(name, |out| out.extend_from_slice(value));
            }
        } else {
            for (name, value) in origin.annotations() {
                if node_def::is_inherited(name)
                    || node_def::describes_outputs(name) && self.has_origin_name(node)
                {
                    pending.add(name, |out| out.extend_from_slice(value));
                }
            }
        }
        let mut device = origin.device;
        let types = || (self.data_inputs(node).into_iter()).map(|value| graph.value_type(value));
        match self.kind(node) {
            kind @ (Kind::Mutex | Kind::Lock | Kind::Unlock) => {
                if kind == Kind::Mutex {
                    let name = LOCK_NAME.as_bytes();
                    pending.add("shared_name", |out| {
                        wire::put_bytes(out, attr_value::STRING, name)
                    });
                }
                device = self.place_beside_variable(node, origin, pending);
            }
            Kind::Forwarder | Kind::Gate => {
                let types: SmallVec<_> = types().filter_map(DataType::of).collect();
                match types[..] {
                    [] => {}
                    [only] => pending.add("T", |out| Derived::Type(only).encode(out)),
                    _ => pending.add("T", |out| Derived::Types(types).encode(out)),
                }
            }
            _ => {
                for (name, value) in graph.attributes(node) {
                    if name == DEVICE.get() {
                        device = value.as_bytes().unwrap_or(device);
                    } else if let Some(encoded) = attribute::encode(value) {
                        // One that a GraphDef cannot hold was set after the op was built, which
                        // makes it a discardable one.
                        pending.add(name.as_str(), |out| out.extend(encoded));
                    }
                }
                let outputs = graph.outputs(node).map(|value| graph.value_type(value));
                let add = |name, value: Derived| pending.add(name, |out| value.encode(out));
                (graph.signature(node)).and_then(|op| op.derive_attributes(types(), outputs, add));
            }
        }
        if !device.is_empty() {
            wire::put_bytes(out, schema::node_def::DEVICE, device);
        }
        pending.flush(out);
    }

    /// Colocates a node of the lock with the updated variable, and returns the update's device if
    /// that is sure to agree. An update follows its variable even against its device, but a
    /// colocated node must not contradict it.
    fn place_beside_variable(
        &self,
        node: NodeId,
        update: &Attributes<'a>,
        pending: &mut Pending<'a>,
    ) -> &'a [u8] {
        let graph = self.graph;
        let handle = graph.inputs(graph.nodes[node].origin)[0].wired;
        let source = graph.nodes[graph.producer(handle)].origin;
        let inherited = update.message(COLOCATION, attr_value::LIST);
        let groups = wire::repeated(inherited.unwrap_or_default(), attr_value::STRING);
        let is_other =
            |group: &&[u8]| group.strip_prefix(b"loc:@") != Some(graph.input.name(source));
        let encode_list = |out: &mut Vec<u8>| {
            for group in groups.filter(is_other) {
                wire::put_bytes(out, attr_value::STRING, group);
            }
            wire::put_nested(out, attr_value::STRING, |out| {
                out.extend_from_slice(b"loc:@");
                self.name(source, out);
            });
        };
        pending.add(COLOCATION, |out| {
            wire::put_nested(out, attr_value::LIST, encode_list)
        });
        let device = || wire::bytes(graph.input.encoded(source), schema::node_def::DEVICE);
        let agrees = !update.device.is_empty()
            && graph.op(source).name == "VarHandleOp"
            && [update.device, &[]].contains(&device());
        if agrees { update.device } else { &[] }
    }
}

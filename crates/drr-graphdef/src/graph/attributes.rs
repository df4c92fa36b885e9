//! Which attributes of a node rules see, and which it is written with.

use std::borrow::Cow;

use drr_runtime::{Attr, AttrKind, Ir, Name, StaticName, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::export::Exporter;
use super::{Kind, NodeId};
use crate::node_def::{self, Attributes};
use crate::ops::shapes::ShapeRule;
use crate::ops::{self, Signature};
use crate::proto::schema::{self, attr_value, map_entry};
use crate::proto::wire;
use crate::values::attribute;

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
    ) -> Option<SmallVec<[(Name, Attr); 8]>> {
        let entries = (attributes.iter()).filter(|&(name, _)| is_visible(name, signature));
        let mut visible = SmallVec::new();
        let mut lacks_value = signature.shape == ShapeRule::Constant;
        for (name, encoded) in sorted(entries.collect()) {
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

type Entries<'a, T> = SmallVec<[(&'a str, T); 8]>;

/// In the order of their names. Of two with one name, the later counts.
fn sorted<T>(mut entries: Entries<'_, T>) -> Entries<'_, T> {
    entries.reverse();
    entries.sort_by_key(|entry| entry.0);
    entries.dedup_by_key(|entry| entry.0);
    entries
}

impl Exporter<'_> {
    /// Appends the device and the attributes of a node that a rule built or edited.
    pub(super) fn encode_attributes(&self, node: NodeId, out: &mut Vec<u8>) {
        let graph = self.graph;
        let origin = Attributes::of_node(graph.input.encoded(graph.nodes[node].origin));
        let is_kept = |name: &str| match graph.signature(node) {
            Some(signature) if self.is_original(node) => !is_visible(name, signature),
            _ if self.is_original(node) => true,
            _ => {
                node_def::is_inherited(name)
                    || (node_def::describes_outputs(name) && self.has_origin_name(node))
            }
        };
        let kept = origin.iter().filter(|&(name, _)| is_kept(name));
        let mut entries: Entries<'_, Cow<'_, [u8]>> =
            kept.map(|(name, value)| (name, value.into())).collect();
        let mut device = origin.device;
        if let kind @ (Kind::Mutex | Kind::Lock | Kind::Unlock) = self.kind(node) {
            if kind == Kind::Mutex {
                let mut name = Vec::new();
                wire::put_bytes(&mut name, attr_value::STRING, LOCK_NAME.as_bytes());
                entries.push(("shared_name", name.into()));
            }
            let (colocation, fits_device) = self.beside_variable(node, &origin);
            entries.push((COLOCATION, colocation.into()));
            device = if fits_device { device } else { &[] };
        }
        for (name, value) in self.own_attributes(node) {
            if name == DEVICE.as_str() {
                device = value.as_bytes().unwrap_or(device);
            } else {
                // A rule can add an attribute that a GraphDef cannot hold only after the op is
                // built, which makes it a discardable one.
                entries.extend(attribute::encode(value).map(|encoded| (name, encoded.into())));
            }
        }

        if !device.is_empty() {
            wire::put_bytes(out, schema::node_def::DEVICE, device);
        }
        for (name, value) in sorted(entries) {
            wire::put_nested(out, schema::node_def::ATTR, |out| {
                wire::put_bytes(out, map_entry::KEY, name.as_bytes());
                wire::put_bytes(out, map_entry::VALUE, &value);
            });
        }
    }

    /// The colocation that puts a node of the lock on the device of the updated variable, and
    /// whether the update's own device is sure to agree. An update follows its variable even
    /// against its device, but a colocated node must not contradict it.
    fn beside_variable(&self, node: NodeId, update: &Attributes<'_>) -> (Vec<u8>, bool) {
        let graph = self.graph;
        let handle = graph.inputs(graph.nodes[node].origin)[0].wired;
        let source = graph.nodes[graph.producer(handle)].origin;
        let mut colocation = Vec::with_capacity(64);
        wire::put_nested(&mut colocation, attr_value::LIST, |out| {
            let inherited = update.message(COLOCATION, attr_value::LIST);
            for group in wire::repeated(inherited.unwrap_or_default(), attr_value::STRING) {
                if group.strip_prefix(b"loc:@") != Some(graph.input.name(source)) {
                    wire::put_bytes(out, attr_value::STRING, group);
                }
            }
            wire::put_nested(out, attr_value::STRING, |out| {
                out.extend_from_slice(b"loc:@");
                self.name(source, out);
            });
        });
        let device = || wire::bytes(graph.input.encoded(source), schema::node_def::DEVICE);
        let fits_device = !update.device.is_empty()
            && graph.op(source).name == "VarHandleOp"
            && [update.device, &[]].contains(&device());
        (colocation, fits_device)
    }

    /// What rules gave the node, and what its types imply.
    fn own_attributes(&self, node: NodeId) -> Entries<'static, Attr> {
        let graph = self.graph;
        let inputs = self.data_inputs(node).into_iter();
        let inputs: SmallVec<[Type; 8]> = inputs.map(|value| graph.value_type(value)).collect();
        match self.kind(node) {
            Kind::Mutex | Kind::Lock | Kind::Unlock => Entries::new(),
            Kind::Forwarder | Kind::Gate => {
                let types = inputs.iter().filter_map(|&ty| ops::type_attribute(ty));
                let types: SmallVec<[Attr; 8]> = types.collect();
                let value = match types[..] {
                    [] => None,
                    [only] => Some(only),
                    _ => Some(Attr::array(&types)),
                };
                value.into_iter().map(|value| ("T", value)).collect()
            }
            _ => {
                let outputs = graph.outputs(node).map(|value| graph.value_type(value));
                let outputs: SmallVec<[Type; 4]> = outputs.collect();
                let derived = (graph.signature(node))
                    .and_then(|signature| signature.derived_attributes(&inputs, &outputs));
                let given = (graph.attributes(node)).map(|(name, value)| (name.as_str(), value));
                given.chain(derived.unwrap_or_default()).collect()
            }
        }
    }
}

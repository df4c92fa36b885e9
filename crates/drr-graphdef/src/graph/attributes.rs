//! Which attributes of a node rules see, and which it is written with.

use std::borrow::Cow;
use std::collections::BTreeMap;

use drr_runtime::{Attr, AttrKind, Ir, Name, StaticName, Type};

use super::{Graph, Kind, NodeId};
use crate::node_def::{self, Attributes};
use crate::ops::shapes::ShapeRule;
use crate::ops::{self, Signature};
use crate::proto::schema::{self, map_entry};
use crate::proto::wire;
use crate::values::attribute;

static DEVICE: StaticName = StaticName::new("device");

/// The attributes that the node has in MLIR, or `None` for a constant that rules cannot read.
pub(super) fn visible(
    node: &[u8],
    attributes: &Attributes<'_>,
    signature: &Signature,
) -> Option<Vec<(Name, Attr)>> {
    let distinct: BTreeMap<_, _> = attributes
        .iter()
        .filter(|&(name, _)| is_visible(name, signature))
        .collect();
    let mut visible = Vec::new();
    let mut lacks_value = signature.shape == ShapeRule::Constant;
    for (name, encoded) in distinct {
        let value = if lacks_value && name == "value" {
            lacks_value = false;
            attribute::decode_known(encoded).filter(|value| {
                matches!(
                    value.kind(),
                    AttrKind::Dense(_) | AttrKind::DenseStrings { .. }
                )
            })?
        } else {
            attribute::decode(encoded)
        };
        visible.push((Name::new(name), value));
    }
    let device = wire::bytes(node, schema::node_def::DEVICE);
    visible.extend((!device.is_empty()).then(|| (DEVICE.get(), Attr::string(device))));
    (!lacks_value).then_some(visible)
}

fn is_visible(name: &str, signature: &Signature) -> bool {
    let is_internal = name.starts_with('_') && !node_def::is_inherited(name);
    !is_internal && !signature.derives(name) && name != DEVICE.as_str()
}

impl Graph {
    /// Appends the device and the attributes of a node that a rule built or edited.
    pub(super) fn write_attributes(&self, id: NodeId, has_origin_name: bool, out: &mut Vec<u8>) {
        let node = &self.nodes[id];
        let origin = &self.nodes[node.origin].encoded;
        let is_edited_input = !self.is_new(id) && !matches!(node.kind, Kind::Forwarder(_));
        let is_kept = |name: &str| match node.signature {
            Some(signature) if is_edited_input => !is_visible(name, signature),
            _ if is_edited_input => true,
            _ => {
                node_def::is_inherited(name)
                    || (has_origin_name && node_def::describes_outputs(name))
            }
        };
        let mut entries: BTreeMap<&str, Cow<'_, [u8]>> = (Attributes::of_node(origin).iter())
            .filter(|&(name, _)| is_kept(name))
            .map(|(name, value)| (name, value.into()))
            .collect();
        let mut device = wire::bytes(origin, schema::node_def::DEVICE);
        for (name, value) in self.own_attributes(id) {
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
        let mut entry = Vec::new();
        for (name, value) in entries {
            entry.clear();
            wire::put_bytes(&mut entry, map_entry::KEY, name.as_bytes());
            wire::put_bytes(&mut entry, map_entry::VALUE, &value);
            wire::put_bytes(out, schema::node_def::ATTR, &entry);
        }
    }

    /// What rules gave the node, and what its types imply.
    fn own_attributes(&self, id: NodeId) -> Vec<(&'static str, Attr)> {
        let node = &self.nodes[id];
        let inputs: Vec<Type> = self
            .wired_inputs(id)
            .iter()
            .map(|&value| self.value_type(value))
            .collect();
        if let Kind::Forwarder(_) = node.kind {
            let types: Vec<Attr> = inputs
                .iter()
                .filter_map(|&ty| ops::type_attribute(ty))
                .collect();
            return match types[..] {
                [] => Vec::new(),
                [only] => vec![("T", only)],
                _ => vec![("T", Attr::array(&types))],
            };
        }
        let outputs: Vec<Type> = self
            .results(id)
            .map(|value| self.value_type(value))
            .collect();
        let derived = node
            .signature
            .and_then(|signature| signature.derived_attributes(&inputs, &outputs));
        let given = node
            .attributes
            .iter()
            .map(|&(name, value)| (name.as_str(), value));
        given.chain(derived.unwrap_or_default()).collect()
    }
}

//! Which values a caller may feed. Rules see those as they see a function's arguments.

use drr_runtime::Ir;

use super::{Graph, Kind, NodeId, Port, ValueId};
use crate::error::quoted;
use crate::values::data_type::DataType;

impl Graph {
    /// Until the user says otherwise, any tensor of the main graph may be fed. A handle or a
    /// dataset has no value that a caller could write down.
    pub(super) fn feed_everything(&mut self) {
        if self.input.function().is_none() {
            for value in &mut self.values {
                let data_type = DataType::of(value.ty);
                value.is_fed = !matches!(data_type, Some(DataType::RESOURCE | DataType::VARIANT));
            }
        }
        self.mirror_all();
    }

    /// Each name is that of a node, for all of its outputs, or of one output such as `split:1`.
    pub(crate) fn set_feeds<'a>(
        &mut self,
        names: impl Iterator<Item = &'a str>,
    ) -> Result<(), String> {
        let mut feeds = (names.map(|name| self.find_feed(name))).collect::<Result<Vec<_>, _>>()?;
        feeds.sort_unstable();
        for value in &mut self.values {
            let is_named = |index| feeds.binary_search(&(value.producer, index)).is_ok();
            value.is_fed =
                matches!(value.port, Port::Index(index) if is_named(None) || is_named(Some(index)));
        }
        self.has_known_feeds = true;
        // The users of a value that was replaced while it might be fed can now see the new one.
        for value in (0..self.values.len()).map(ValueId::at) {
            if self.values[value].replacement.is_some() && !self.values[value].is_fed {
                self.move_uses(value, self.seen_through(value));
            }
        }
        self.mirror_all();
        Ok(())
    }

    fn find_feed(&self, name: &str) -> Result<(NodeId, Option<u32>), String> {
        let output = name.rsplit_once(':');
        let output = output.and_then(|(node, index)| Some((node, index.parse().ok()?)));
        let (node, index) = output.map_or((name, None), |(node, index)| (node, Some(index)));
        let found = (self.input.find(node.as_bytes()))
            .ok_or_else(|| format!("no node of the main graph is named {}", quoted(node)))?;
        match self.signature(found) {
            Some(_) if index.unwrap_or(0) as usize >= self.result_count(found) => Err(format!(
                "{} names no output of the op {}",
                quoted(name),
                quoted(self.op(found).name)
            )),
            _ => Ok((found, index)),
        }
    }

    /// What rules see in place of `value`: its last replacement, or the first that may be fed.
    pub(super) fn seen_through(&self, mut value: ValueId) -> ValueId {
        while let Some(next) = self.values[value].replacement
            && !self.values[value].is_fed
        {
            value = next;
        }
        value
    }

    fn mirror_all(&mut self) {
        for node in self.input_nodes() {
            if self.nodes[node].kind == Kind::Op {
                self.update_mirroring(node);
            }
        }
    }
}

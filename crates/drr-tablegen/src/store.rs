//! The arenas that hold strings, types, values and records. Everything refers to them by index, so
//! nothing is freed piece by piece and no drop recurses.

pub mod names;
pub mod node;
pub mod operator;
pub mod print;
pub mod record;
pub mod types;

use rustc_hash::FxHashMap;

use names::{Name, Names};
use node::{Node, Term};
use record::{RecordData, RecordId};
use types::Types;

pub struct Store {
    pub names: Names,
    pub types: Types,
    nodes: Vec<Node>,
    operands: Vec<Term>,
    /// Classes and finished defs.
    pub records: Vec<RecordData>,
    pub classes: FxHashMap<Name, RecordId>,
    pub defs: FxHashMap<Name, RecordId>,
    /// The defs in the order in which they were finished.
    pub def_order: Vec<RecordId>,
}

impl Store {
    pub fn new() -> Self {
        Self {
            names: Names::default(),
            types: Types::new(),
            nodes: node::constants(),
            operands: Vec::new(),
            records: Vec::new(),
            classes: FxHashMap::default(),
            defs: FxHashMap::default(),
            def_order: Vec::new(),
        }
    }

    /// The memory that strings and values take.
    pub fn value_bytes(&self) -> usize {
        self.names.bytes() + size_of_val(&self.nodes[..]) + size_of_val(&self.operands[..])
    }
}

//! The arena that holds the ops of one function, or of the module around the functions.
//!
//! Everything sits in vectors behind 4-byte handles, and the slots of erased ops are reused. An op
//! holds its first result, so going from such a value to its op reads no memory. Any other value
//! takes a slot among the ops, so that a value's type and uses are found without a branch. Uses
//! form a doubly linked list for each value, newest first as in MLIR.

mod attributes;
mod blocks;
mod build;
mod definitions;
mod handles;
mod ir;
mod location;
mod module;
mod pool;
mod surroundings;
mod uses;

use drr_builtin::Lease;
use drr_runtime::{Attr, Name, StaticName, Type};

pub use self::build::OpParts;
use self::handles::{Arena, Extra, Handle};
pub use self::handles::{Block, Op, Region, Value};
pub use self::location::{Location, LocationKind};
use self::pool::{Pool, Run};
use self::uses::{NO_USE, Use, Uses};

/// A region of ops with all that is nested in it. Read and edit it through [`drr_runtime::Ir`].
///
/// A nested region that uses no value from outside, such as a function's, can be a body of its
/// own. Such bodies are rewritten in parallel. Handles belong to the body that gave them out.
#[derive(Clone, Debug)]
pub struct Body {
    ops: Arena<Op, OpData>,
    /// The free slots, linked through `next`.
    free_op: Option<Op>,
    op_count: usize,
    uses: Uses,
    attributes: Pool<(Name, Attr)>,
    /// Holds the values in `attributes`, and some that have left it.
    lease: Lease,
    extras: Arena<Extra, ExtraData>,
    free_extras: Vec<Extra>,
    blocks: Arena<Block, BlockData>,
    regions: Arena<Region, RegionData>,
    /// The two halves of each fused location.
    fused_locations: Vec<[Location; 2]>,
    location_names: Vec<Name>,
    /// A block outside all regions, with a copy of each op around this body, innermost first.
    surroundings: Option<Block>,
    has_forward_uses: bool,
    has_branches: bool,
}

/// An op with its first result, or another value.
///
/// The slot of another value has a type, uses and a location. If it is a result, it has its op's
/// `name`, that op in `next`, and its own number in `position`; if not, the name is empty, and
/// `block` is the one that it is an argument of.
#[derive(Clone, Copy, Debug)]
struct OpData {
    name: Name,
    next: Option<Op>,
    operands: Run,
    /// The type of the first result, if there is one.
    result_type: Option<Type>,
    /// The newest use of the first result.
    first_use: Use,
    extra: Option<Extra>,
    previous: Option<Op>,
    block: Block,
    /// Where the properties start, which the discardable attributes follow.
    attributes_start: u32,
    attribute_count: u16,
    property_count: u16,
    location: Location,
    /// The position in the input, or `NO_POSITION`.
    position: u32,
}

const NO_POSITION: u32 = u32::MAX;

impl Default for OpData {
    fn default() -> Self {
        static NO_NAME: StaticName = StaticName::new("");
        Self {
            name: NO_NAME.get(),
            next: None,
            operands: Run::default(),
            result_type: None,
            first_use: NO_USE,
            extra: None,
            previous: None,
            block: Block::from_index(1),
            attributes_start: 0,
            attribute_count: 0,
            property_count: 0,
            location: Location::UNKNOWN,
            position: NO_POSITION,
        }
    }
}

/// The parts that most ops lack.
#[derive(Clone, Debug, Default)]
struct ExtraData {
    later_results: Vec<Value>,
    regions: Vec<Region>,
    successors: Vec<Block>,
}

#[derive(Clone, Debug, Default)]
struct BlockData {
    first: Option<Op>,
    last: Option<Op>,
    region: Option<Region>,
    arguments: Vec<Value>,
}

#[derive(Clone, Debug, Default)]
struct RegionData {
    owner: Option<Op>,
    blocks: Vec<Block>,
    isolated: Option<Box<Body>>,
}

impl Default for Body {
    fn default() -> Self {
        Self::new()
    }
}

impl Body {
    /// A body whose [root region](Self::root) has no blocks yet.
    pub fn new() -> Self {
        let mut body = Self {
            ops: Arena::default(),
            free_op: None,
            op_count: 0,
            uses: Uses::default(),
            attributes: Pool::default(),
            lease: Lease::default(),
            extras: Arena::default(),
            free_extras: Vec::new(),
            blocks: Arena::default(),
            regions: Arena::default(),
            fused_locations: Vec::new(),
            location_names: Vec::new(),
            surroundings: None,
            has_forward_uses: false,
            has_branches: false,
        };
        body.add_region();
        body
    }

    /// The outermost region.
    pub fn root(&self) -> Region {
        Region::FIRST
    }

    /// The number of ops, without those of isolated bodies inside this one.
    pub fn op_count(&self) -> usize {
        self.op_count
    }

    /// One more than the greatest [`Op::index`].
    pub fn op_index_limit(&self) -> usize {
        self.ops.len()
    }

    /// One more than the greatest [`Value::index`].
    pub fn value_index_limit(&self) -> usize {
        self.ops.len()
    }

    /// One more than the greatest [`Block::index`].
    pub fn block_index_limit(&self) -> usize {
        self.blocks.len()
    }

    /// Reads the ops and operands in the order of their addresses, at which memory is fastest. After
    /// rewriting, a walk in program order jumps about, and would wait for each op in turn.
    pub(crate) fn prefetch(&self) {
        let ops = self.ops.iter().map(|data| data.position);
        let uses = self.uses.items.iter().step_by(4).map(|data| data.next);
        std::hint::black_box(ops.chain(uses).fold(0, u32::wrapping_add));
    }

    /// The blocks of `region`, the entry block first. An [isolated](Self::isolated) region has none.
    #[inline]
    pub fn blocks(&self, region: Region) -> &[Block] {
        &self.regions[region].blocks
    }

    /// The body that holds the contents of `region`, if it has its own.
    #[inline]
    pub fn isolated(&self, region: Region) -> Option<&Body> {
        self.regions[region].isolated.as_deref()
    }

    /// The bodies of the isolated regions directly inside this body, in the order of their making.
    pub fn isolated_bodies(&self) -> impl DoubleEndedIterator<Item = &Body> {
        (self.regions.iter()).filter_map(|region| region.isolated.as_deref())
    }

    /// Like [`Body::isolated_bodies`], for editing.
    pub fn isolated_bodies_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Body> {
        (self.regions.iter_mut()).filter_map(|region| region.isolated.as_deref_mut())
    }

    /// The arguments of `block`.
    #[inline]
    pub fn arguments(&self, block: Block) -> &[Value] {
        &self.blocks[block].arguments
    }

    /// The ops of `block`, in order.
    #[inline]
    pub fn block_ops(&self, block: Block) -> impl Iterator<Item = Op> {
        std::iter::successors(self.blocks[block].first, |&op| self.ops[op].next)
    }

    /// The op after `op` in its block.
    #[inline]
    pub(crate) fn next_op(&self, op: Op) -> Option<Op> {
        self.ops[op].next
    }

    /// The last op of `block`.
    #[inline]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].last
    }

    /// The block that holds `op`.
    #[inline]
    pub fn block(&self, op: Op) -> Block {
        self.ops[op].block
    }

    /// The regions of `op`.
    #[inline]
    pub fn regions(&self, op: Op) -> &[Region] {
        self.extra(op).map_or(&[], |extra| &extra.regions)
    }

    /// The blocks that `op` may branch to.
    #[inline]
    pub fn successors(&self, op: Op) -> &[Block] {
        self.extra(op).map_or(&[], |extra| &extra.successors)
    }

    /// The op that defines `value` and which of its results that is, or `None` for an argument.
    #[inline]
    pub fn result_of(&self, value: Value) -> Option<(Op, usize)> {
        if value.is_first_result() {
            return Some((value.slot()?, 0));
        }
        let data = self.ops.of(value);
        data.next.map(|op| (op, data.position as usize))
    }

    #[inline]
    fn extra(&self, op: Op) -> Option<&ExtraData> {
        self.ops[op].extra.map(|extra| &self.extras[extra])
    }
}

//! The main graph or one function of a GraphDef, as an IR.
//!
//! The graph has two faces. Rules see ops and the values that flow between them, as in MLIR.
//! Underneath are the nodes that will be written, where nothing that the input named goes away:
//! a replaced node turns into a *forwarder*, which passes on the values that replace it and waits
//! for the effects that do. After every rewrite those nodes are a complete TensorFlow graph.
//!
//! A node owns no memory. Its lists are spans of the graph's vectors, and its text is in the file.

mod attributes;
mod calls;
pub(crate) mod export;
mod feeds;
pub(crate) mod import;
pub(crate) mod input;
pub(crate) mod ir;
mod splice;
mod typing;
pub(crate) mod updates;
mod variables;

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use drr_runtime::{Attr, Name, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::input::InputNodes;
use self::updates::Update;
use crate::ops::{Op, Role, Signature};

/// The main graph of a [`GraphDef`](crate::GraphDef), or one of its functions.
///
/// It implements [`Ir`](drr_runtime::Ir). A node of the op `AddV2` is the op `tf.AddV2`, and a
/// node that rules must leave alone is named `graphdef.` and its op. The outputs of such a node,
/// and those that may be fed, have no defining op.
pub struct Graph {
    input: Arc<InputNodes>,
    /// Those of the input in its order, the arguments, [`Graph::caller`], and then the new ones.
    nodes: Vec<Node>,
    values: Vec<Value>,
    edges: Vec<Edge>,
    controls: Vec<NodeId>,
    attributes: Vec<(Name, Attr)>,
    ops: Vec<Op>,
    /// The ops that rules have built.
    built_ops: FxHashMap<Name, OpId>,
    /// Stands for whoever fetches a value or takes a function's results.
    caller: NodeId,
    /// What a function returns, in the order of its `ret` entries.
    returns: Vec<EdgeId>,
    /// What an edge named in the input, if a rule has set it since.
    declared: FxHashMap<EdgeId, ValueId>,
    /// The one node that stands for the many control inputs of a node that rules went round.
    bundles: FxHashMap<NodeId, NodeId>,
    /// In the order of their nodes.
    updates: Vec<Update>,
    /// Whether there are TensorFlow 1 loops, where a node without inputs runs outside the loop.
    has_frames: bool,
    /// Whether the user has said which nodes are fed.
    has_known_feeds: bool,
    /// Whether some dataset of the file goes on after an error.
    ignores_errors: bool,
    /// The node that the rewrite in progress replaces, and the index of the first that it built.
    rewrite: Option<(NodeId, usize)>,
}

#[derive(Clone, Copy)]
struct Node {
    kind: Kind,
    op: OpId,
    /// The input node that this one is, or helps to replace.
    origin: NodeId,
    /// Of the edges.
    inputs: Span,
    controls: Span,
    /// Of the values. Without a signature it is empty, and only edges lead to the outputs.
    outputs: Span,
    /// What rules see: the device, and the attributes that types do not imply.
    attributes: Span,
    has_edited_attributes: bool,
    /// Whether rules see the two inputs in the other order.
    is_mirrored: bool,
    /// Whether the nodes that replace this input node run under the lock.
    is_locked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A node that rules can match.
    Op,
    /// An op that the driver erased without a replacement.
    Unused,
    /// A node that rules must leave alone.
    Opaque,
    /// An argument of a function.
    Argument,
    /// A replaced op: a `NoOp`, `Identity` or `IdentityN` of the replacements of its outputs.
    Forwarder,
    /// A `NoOp`, `Identity` or `IdentityN` of its inputs, for other nodes to wait for.
    Gate,
    /// The handle of the lock that decomposed updates hold.
    Mutex,
    /// Takes the lock. Its first control input is the [`Kind::Mutex`], and is written as data.
    Lock,
    /// A replaced update. Its first control input is the [`Kind::Lock`], and is written as data.
    Unlock,
}

struct Value {
    producer: NodeId,
    port: Port,
    /// The element type is `none` where nothing tells it.
    ty: Type,
    replacement: Option<ValueId>,
    newest_use: Option<EdgeId>,
    /// Whether it is written even if no op uses it, as when a name of the input stands for it.
    is_kept: bool,
    /// Whether a caller may put another tensor in its place.
    is_fed: bool,
}

/// Which output of its node a value is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Port {
    Index(u32),
    /// What follows the node's name inside a function, if the op is unknown: `:output:0`.
    Suffix(Name),
}

/// A data input of a node, and a link in the list of its value's uses.
struct Edge {
    user: NodeId,
    /// What rules see.
    value: ValueId,
    /// What the node names: `value`, or an output of a forwarder that leads to it.
    wired: ValueId,
    newer: Option<EdgeId>,
    older: Option<EdgeId>,
}

/// A range in half the space.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
}

impl Span {
    fn of(range: Range<usize>) -> Self {
        Self {
            start: narrow(range.start),
            len: narrow(range.len()),
        }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }

    fn len(self) -> usize {
        self.len as usize
    }

    /// Adds the item at `index`, which directly follows any others.
    fn push(&mut self, index: usize) {
        *self = Self::of(index - self.len()..index + 1);
    }
}

fn narrow(index: usize) -> u32 {
    u32::try_from(index).expect("a file of 2 GiB has fewer entities")
}

macro_rules! handles {
    ($($(#[$doc:meta])* $visibility:vis $handle:ident: $entity:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $handle(NonZeroU32);

        impl $handle {
            fn at(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(narrow(index)))
            }

            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl Index<$handle> for Vec<$entity> {
            type Output = $entity;

            fn index(&self, handle: $handle) -> &$entity {
                &self[handle.index()]
            }
        }

        impl IndexMut<$handle> for Vec<$entity> {
            fn index_mut(&mut self, handle: $handle) -> &mut $entity {
                &mut self[handle.index()]
            }
        }
    )*};
}

handles! {
    /// A node of a [`Graph`].
    pub NodeId: Node;
    /// An output of a node, or an argument of a function.
    pub ValueId: Value;
    EdgeId: Edge;
    OpId: Op;
}

type NodeList = SmallVec<[NodeId; 8]>;
type ValueList = SmallVec<[ValueId; 8]>;

impl Graph {
    fn add_op(&mut self, name: &str) -> OpId {
        self.ops.push(Op::new(name));
        OpId::at(self.ops.len() - 1)
    }

    fn add_node(&mut self, kind: Kind, op: OpId, origin: Option<NodeId>) -> NodeId {
        let id = NodeId::at(self.nodes.len());
        self.nodes.push(Node {
            kind,
            op,
            origin: origin.unwrap_or(id),
            inputs: Span::default(),
            controls: Span::default(),
            outputs: Span::default(),
            attributes: Span::default(),
            has_edited_attributes: false,
            is_mirrored: false,
            is_locked: false,
        });
        id
    }

    fn add_value(&mut self, producer: NodeId, port: Port, ty: Type) -> ValueId {
        self.values.push(Value {
            producer,
            port,
            ty,
            replacement: None,
            newest_use: None,
            is_kept: !self.is_new(producer),
            is_fed: false,
        });
        ValueId::at(self.values.len() - 1)
    }

    /// A node gets all of its outputs in a row.
    fn add_output(&mut self, producer: NodeId, port: Port, ty: Type) {
        let value = self.add_value(producer, port, ty);
        self.nodes[producer].outputs.push(value.index());
    }

    /// A node gets all of its inputs in a row. The edge is not yet among the uses of a value.
    fn add_input(&mut self, user: NodeId, wired: ValueId) -> EdgeId {
        let edge = EdgeId::at(self.edges.len());
        self.edges.push(Edge {
            user,
            value: wired,
            wired,
            newer: None,
            older: None,
        });
        self.nodes[user].inputs.push(edge.index());
        edge
    }

    fn link(&mut self, edge: EdgeId, value: ValueId) {
        let older = self.values[value].newest_use.replace(edge);
        if let Some(older) = older {
            self.edges[older].newer = Some(edge);
        }
        let edge = &mut self.edges[edge];
        (edge.value, edge.newer, edge.older) = (value, None, older);
    }

    fn unlink(&mut self, edge: EdgeId) {
        let Edge {
            value,
            newer,
            older,
            ..
        } = self.edges[edge];
        match newer {
            Some(newer) => self.edges[newer].older = older,
            None => self.values[value].newest_use = older,
        }
        if let Some(older) = older {
            self.edges[older].newer = newer;
        }
    }

    fn set_controls(&mut self, node: NodeId, controls: &[NodeId]) {
        let start = self.controls.len();
        self.controls.extend_from_slice(controls);
        self.nodes[node].controls = Span::of(start..self.controls.len());
    }

    fn input_nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        (0..self.input.count()).map(NodeId::at)
    }

    /// Whether a rewrite built `node`.
    fn is_new(&self, node: NodeId) -> bool {
        node > self.caller
    }

    fn op(&self, node: NodeId) -> &Op {
        &self.ops[self.nodes[node].op]
    }

    fn signature(&self, node: NodeId) -> Option<&'static Signature> {
        self.op(node).signature
    }

    fn role(&self, node: NodeId) -> Option<Role> {
        self.signature(node).map(|signature| signature.role)
    }

    fn controls(&self, node: NodeId) -> &[NodeId] {
        &self.controls[self.nodes[node].controls.range()]
    }

    fn inputs(&self, node: NodeId) -> &[Edge] {
        &self.edges[self.nodes[node].inputs.range()]
    }

    fn outputs(&self, node: NodeId) -> impl ExactSizeIterator<Item = ValueId> + use<> {
        self.nodes[node].outputs.range().map(ValueId::at)
    }

    fn producer(&self, value: ValueId) -> NodeId {
        self.values[value].producer
    }

    /// The values that `node` is written with.
    fn wired_inputs(&self, node: NodeId) -> ValueList {
        match self.nodes[node].kind {
            Kind::Forwarder | Kind::Unlock => (self.outputs(node))
                .filter_map(|value| self.values[value].replacement)
                .collect(),
            _ => self.inputs(node).iter().map(|edge| edge.wired).collect(),
        }
    }

    /// Whether rules see `value` as a constant.
    fn is_constant(&self, value: ValueId) -> bool {
        let Value {
            producer, is_fed, ..
        } = self.values[value];
        !is_fed && self.nodes[producer].kind == Kind::Op && self.op(producer).is_constant()
    }

    /// Shows a constant on the right of a commutative input node, as the driver would have moved
    /// it there, but leaves the node as it is.
    fn update_mirroring(&mut self, node: NodeId) {
        if self.op(node).is_commutative
            && !self.is_new(node)
            && let [left, right] = self.inputs(node)
        {
            let is_mirrored = self.is_constant(left.value) && !self.is_constant(right.value);
            self.nodes[node].is_mirrored = is_mirrored;
        }
    }
}

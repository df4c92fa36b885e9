//! The main graph or one function of a GraphDef, as an IR.
//!
//! The graph has two faces. Rules see ops and the values that flow between them, as in MLIR.
//! Underneath are the nodes that will be written, where nothing that the input named goes away:
//! a replaced node turns into a *forwarder*, which passes on the values that replace it and waits
//! for the effects that do. After every rewrite those nodes are a complete TensorFlow graph.

mod attributes;
pub(crate) mod export;
pub(crate) mod import;
mod ir;
mod splice;
mod typing;

use std::ops::{Index, IndexMut};

use bytes::Bytes;
use drr_runtime::{Attr, Name, Type};
use smallvec::SmallVec;

use crate::ops::{Role, Signature};

/// The main graph of a [`GraphDef`](crate::GraphDef), or one of its functions.
///
/// It implements [`Ir`](drr_runtime::Ir). A node of the op `AddV2` is the op `tf.AddV2`, and a
/// node that rules must leave alone is named `graphdef.` and its op.
#[derive(Default)]
pub struct Graph {
    /// The nodes of the input come first, in its order.
    nodes: Vec<Node>,
    values: Vec<Value>,
    edges: Vec<Edge>,
    input_node_count: usize,
    /// The number of input nodes in the graphs before this one.
    first_position: usize,
    /// What a function returns, in the order of its `ret` entries.
    returns: Vec<EdgeId>,
    is_function: bool,
    /// Whether there are TensorFlow 1 loops, where a node without inputs runs outside the loop.
    has_frames: bool,
    /// The node that the rewrite in progress replaces, and the index of the first that it built.
    rewrite: Option<(NodeId, usize)>,
}

struct Node {
    kind: Kind,
    /// The name that rules see.
    op: Name,
    /// The input node that this one is, or helps to replace.
    origin: NodeId,
    /// The `NodeDef` of an input node, or the name of an argument.
    encoded: Bytes,
    signature: Option<&'static Signature>,
    inputs: SmallVec<[EdgeId; 4]>,
    controls: Vec<NodeId>,
    /// All outputs if there is a signature, else those that something uses.
    outputs: SmallVec<[ValueId; 2]>,
    /// What rules see: the device, and the attributes that types do not imply.
    attributes: Vec<(Name, Attr)>,
    /// Whether a rule changed `attributes`.
    has_edited_attributes: bool,
    /// Whether rules see the two inputs in the other order.
    is_mirrored: bool,
    /// Whether the rule that built this node matched more nodes than the one it replaced.
    comes_from_several: bool,
}

enum Kind {
    /// A node that rules can match.
    Op,
    /// An op that the driver found unused. It is written if it is from the input, or a name
    /// still stands for one of its values.
    Unused,
    /// A node that rules must leave alone.
    Opaque,
    /// A `NoOp`, `Identity` or `IdentityN` of these values, which rules look through.
    Forwarder(SmallVec<[ValueId; 2]>),
    /// An argument of a function.
    Argument,
    /// No node, but a use by a caller. It keeps the driver from dropping what may be fetched.
    Fetch,
}

struct Value {
    producer: NodeId,
    port: Port,
    /// The element type is `none` where nothing tells it.
    ty: Type,
    replacement: Option<ValueId>,
    newest_use: Option<EdgeId>,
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
    /// What the node named at first.
    declared: ValueId,
    newer: Option<EdgeId>,
    older: Option<EdgeId>,
}

macro_rules! handles {
    ($($(#[$doc:meta])* $visibility:vis $handle:ident: $entity:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $handle(u32);

        impl $handle {
            fn at(index: usize) -> Self {
                Self(u32::try_from(index).expect("a file of 2 GiB has fewer entities"))
            }

            fn index(self) -> usize {
                self.0 as usize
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
}

impl Node {
    /// The op as a GraphDef names it.
    fn op_name(&self) -> &'static str {
        let name = self.op.as_str();
        name.split_once('.').map_or(name, |(_, op)| op)
    }

    fn role(&self) -> Option<Role> {
        self.signature.map(|signature| signature.role)
    }

    fn is_constant(&self) -> bool {
        matches!(self.kind, Kind::Op) && self.op_name() == "Const"
    }
}

impl Graph {
    fn add_node(&mut self, kind: Kind, op: Name, origin: Option<NodeId>) -> NodeId {
        let id = NodeId::at(self.nodes.len());
        self.nodes.push(Node {
            kind,
            op,
            origin: origin.unwrap_or(id),
            encoded: Bytes::new(),
            signature: None,
            inputs: SmallVec::new(),
            controls: Vec::new(),
            outputs: SmallVec::new(),
            attributes: Vec::new(),
            has_edited_attributes: false,
            is_mirrored: false,
            comes_from_several: false,
        });
        id
    }

    fn add_output(&mut self, producer: NodeId, port: Port, ty: Type) -> ValueId {
        let id = ValueId::at(self.values.len());
        self.values.push(Value {
            producer,
            port,
            ty,
            replacement: None,
            newest_use: None,
        });
        self.nodes[producer].outputs.push(id);
        id
    }

    fn add_input(&mut self, user: NodeId, value: ValueId, wired: ValueId) -> EdgeId {
        let id = EdgeId::at(self.edges.len());
        self.edges.push(Edge {
            user,
            value,
            wired,
            declared: wired,
            newer: None,
            older: None,
        });
        self.link(id, value);
        self.nodes[user].inputs.push(id);
        id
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

    /// Whether a rewrite built `node`.
    fn is_new(&self, node: NodeId) -> bool {
        self.nodes[node].origin != node
    }

    fn producer(&self, value: ValueId) -> &Node {
        &self.nodes[self.values[value].producer]
    }

    /// The values that `node` is written with.
    fn wired_inputs(&self, node: NodeId) -> SmallVec<[ValueId; 8]> {
        match &self.nodes[node].kind {
            Kind::Forwarder(sources) => sources.iter().copied().collect(),
            _ => (self.nodes[node].inputs.iter())
                .map(|&edge| self.edges[edge].wired)
                .collect(),
        }
    }

    /// Shows a constant on the right of a commutative input node, as the driver would have moved
    /// it there, but leaves the node as it is.
    fn update_mirroring(&mut self, node: NodeId) {
        if let [left, right] = self.nodes[node].inputs[..]
            && !self.is_new(node)
            && crate::ops::is_commutative(self.nodes[node].op_name())
        {
            let is_constant = |edge: EdgeId| self.producer(self.edges[edge].value).is_constant();
            self.nodes[node].is_mirrored = is_constant(left) && !is_constant(right);
        }
    }
}

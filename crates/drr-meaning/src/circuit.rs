//! Abstract numbers.
//!
//! A meaning computes on [`Term`]s, and so records a graph of [`Primitive`]s with its flags, types
//! and shapes already resolved. A [`Machine`] runs that graph on concrete numbers, and `drr-verify`
//! writes the same graph as SMT-LIB.

use std::cell::{Ref, RefCell};
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Sub};

use drr_builtin::{ApFloat, ApInt, FloatKind, Rounding, Type};
use rustc_hash::FxHashMap;

use crate::Number;
use crate::call::Call;

/// The kind of number that a term stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Bool,
    Integer(u32),
    Float(FloatKind),
    /// Where a branch goes.
    Destination,
}

impl Sort {
    /// The sort of a scalar type. `index` has 64 bits.
    pub fn of(ty: Type) -> Option<Self> {
        let width = ty.integer_layout().map(|(width, _)| width);
        let integer = width.filter(|&width| width > 0).map(Self::Integer);
        integer.or_else(|| ty.float_kind().map(Self::Float))
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        match self {
            Self::Bool | Self::Destination => 1,
            Self::Integer(width) => width,
            Self::Float(kind) => kind.width(),
        }
    }
}

/// A total function on numbers. Where it has no natural result, as for a division by zero, the
/// meaning that uses it must not let the result matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Not,
    And,
    Or,
    Xor,
    /// Of floats: both are NaN, or they have the same bits.
    Same,
    Select,
    Add,
    Sub,
    Mul,
    /// Toward zero, for integers.
    Div(Sign),
    /// With the sign of the dividend.
    Rem(Sign),
    ShiftLeft,
    ShiftRight(Sign),
    Less(Sign),
    /// To the node's width, whether wider or narrower.
    Resize(Sign),
    Negate,
    /// As IEEE 754 compares: the zeros are equal, and NaN equals nothing.
    Equal,
    IsNan,
    IsInfinite,
    Convert(Rounding),
    FromInteger(Sign),
    ToInteger(Sign),
    /// Whether `ToInteger` of this width has a result.
    Fits(Sign, u32),
    FromBits,
    ToBits,
}

/// How an integer is read. Floats are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Signed,
    Unsigned,
}

/// An index into a circuit's nodes. A node refers only to earlier ones.
pub type NodeId = usize;

/// How a number is computed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(Number),
    /// Set from outside.
    Input,
    /// A primitive with fewer than three operands repeats its last.
    Apply(Primitive, [NodeId; 3]),
    /// The call with this index. Its outputs follow it.
    Call(usize),
    /// Set by the call at this node.
    Output(NodeId),
}

/// The graph that terms record. Equal terms share a node, and those of constants are folded.
#[derive(Default)]
pub struct Circuit<'m> {
    nodes: RefCell<Vec<(Node, Sort)>>,
    known: RefCell<FxHashMap<(Node, Sort), NodeId>>,
    pub(crate) calls: RefCell<Vec<Call<'m>>>,
}

/// What a term needs of its circuit, without the lifetime of the meanings in it.
trait Graph {
    fn node(&self, id: NodeId) -> Ref<'_, (Node, Sort)>;
    fn intern(&self, node: Node, sort: Sort) -> NodeId;
}

impl Graph for Circuit<'_> {
    fn node(&self, id: NodeId) -> Ref<'_, (Node, Sort)> {
        Ref::map(self.nodes.borrow(), |nodes| &nodes[id])
    }

    fn intern(&self, node: Node, sort: Sort) -> NodeId {
        let mut known = self.known.borrow_mut();
        let entry = known.entry((node, sort));
        *entry.or_insert_with_key(|(node, sort)| self.push(node.clone(), *sort).id)
    }
}

impl<'m> Circuit<'m> {
    /// A new input.
    pub fn input(&self, sort: Sort) -> Term<'_> {
        self.push(Node::Input, sort)
    }

    /// A constant.
    pub fn constant(&self, number: Number) -> Term<'_> {
        let sort = number.sort();
        self.term(self.intern(Node::Constant(number), sort))
    }

    /// `true` or `false`.
    pub fn bool(&self, value: bool) -> Term<'_> {
        self.constant(Number::Bool(value))
    }

    /// Every node, with its sort.
    pub fn nodes(&self) -> Ref<'_, Vec<(Node, Sort)>> {
        self.nodes.borrow()
    }

    /// The nodes that `roots` depend on, in order.
    pub fn needed_by(&self, roots: &[NodeId]) -> Vec<NodeId> {
        let (nodes, calls) = (self.nodes.borrow(), self.calls.borrow());
        let mut is_needed = vec![false; nodes.len()];
        roots.iter().for_each(|&root| is_needed[root] = true);
        for id in (0..nodes.len()).rev() {
            let operands = match &nodes[id].0 {
                _ if !is_needed[id] => continue,
                Node::Constant(_) | Node::Input => continue,
                Node::Apply(_, operands) => &operands[..],
                Node::Call(call) => &calls[*call].inputs,
                Node::Output(call) => std::slice::from_ref(call),
            };
            operands.iter().for_each(|&id| is_needed[id] = true);
        }
        (0..nodes.len()).filter(|&id| is_needed[id]).collect()
    }

    /// Adds a call, and gives a term for each of its outputs.
    pub(crate) fn call(&self, call: Call<'m>, outputs: &[Sort]) -> Vec<Term<'_>> {
        let index = self.calls.borrow().len();
        self.calls.borrow_mut().push(call);
        let call = self.push(Node::Call(index), Sort::Bool).id;
        let output = |&sort: &Sort| self.push(Node::Output(call), sort);
        outputs.iter().map(output).collect()
    }

    fn push(&self, node: Node, sort: Sort) -> Term<'_> {
        let mut nodes = self.nodes.borrow_mut();
        nodes.push((node, sort));
        self.term(nodes.len() - 1)
    }

    fn term(&self, id: NodeId) -> Term<'_> {
        Term { graph: self, id }
    }
}

/// An abstract number or truth value. The operands of an operation have one sort.
#[derive(Clone, Copy)]
pub struct Term<'c> {
    graph: &'c dyn Graph,
    /// Its node.
    pub id: NodeId,
}

impl<'c> Term<'c> {
    pub fn sort(self) -> Sort {
        self.graph.node(self.id).1
    }

    pub fn width(self) -> u32 {
        self.sort().width()
    }

    /// The integer of this term's width, or the float of its format, that is nearest to `value`.
    pub fn like(self, value: f64) -> Self {
        self.constant(match self.sort() {
            Sort::Float(kind) => Number::Float(ApFloat::from_f64(kind, value)),
            Sort::Integer(width) => Number::Integer(ApInt::from_i64(width, value as i64)),
            Sort::Bool | Sort::Destination => Number::Bool(value != 0.0),
        })
    }

    /// The integer of this term's width with only its top bit set.
    pub fn sign_bit(self) -> Self {
        self.like(1.0)
            .shift_left(self.like((self.width() - 1).into()))
    }

    pub fn same(self, other: Self) -> Self {
        self.apply(Primitive::Same, Sort::Bool, other, other)
    }

    /// Of floats: 0 or -0.
    pub fn is_zero(self) -> Self {
        self.equal(self.like(0.0))
    }

    pub fn equal(self, other: Self) -> Self {
        match self.sort() {
            Sort::Float(_) => self.apply(Primitive::Equal, Sort::Bool, other, other),
            _ => self.same(other),
        }
    }

    pub fn less(self, sign: Sign, other: Self) -> Self {
        self.apply(Primitive::Less(sign), Sort::Bool, other, other)
    }

    pub fn is_negative(self) -> Self {
        self.less(Sign::Signed, self.like(0.0))
    }

    /// `if self { then } else { otherwise }`
    pub fn select(self, then: Self, otherwise: Self) -> Self {
        self.apply(Primitive::Select, then.sort(), then, otherwise)
    }

    pub fn div(self, sign: Sign, other: Self) -> Self {
        self.binary(Primitive::Div(sign), other)
    }

    pub fn rem(self, sign: Sign, other: Self) -> Self {
        self.binary(Primitive::Rem(sign), other)
    }

    pub fn shift_left(self, amount: Self) -> Self {
        self.binary(Primitive::ShiftLeft, amount)
    }

    pub fn shift_right(self, sign: Sign, amount: Self) -> Self {
        self.binary(Primitive::ShiftRight(sign), amount)
    }

    pub fn resize(self, sign: Sign, width: u32) -> Self {
        self.unary(Primitive::Resize(sign), Sort::Integer(width))
    }

    /// A truth value as an `i1`.
    pub fn as_bit(self) -> Self {
        let bit = |value| self.constant(Number::Integer(ApInt::from_u64(1, value)));
        self.select(bit(1), bit(0))
    }

    pub fn negate(self) -> Self {
        self.unary(Primitive::Negate, self.sort())
    }

    pub fn is_nan(self) -> Self {
        self.unary(Primitive::IsNan, Sort::Bool)
    }

    pub fn is_infinite(self) -> Self {
        self.unary(Primitive::IsInfinite, Sort::Bool)
    }

    pub fn convert(self, kind: FloatKind, rounding: Rounding) -> Self {
        self.unary(Primitive::Convert(rounding), Sort::Float(kind))
    }

    pub fn to_float(self, sign: Sign, kind: FloatKind) -> Self {
        self.unary(Primitive::FromInteger(sign), Sort::Float(kind))
    }

    pub fn to_integer(self, sign: Sign, width: u32) -> Self {
        self.unary(Primitive::ToInteger(sign), Sort::Integer(width))
    }

    pub fn fits(self, sign: Sign, width: u32) -> Self {
        self.unary(Primitive::Fits(sign, width), Sort::Bool)
    }

    /// The float that this integer encodes.
    pub fn decode(self, kind: FloatKind) -> Self {
        self.unary(Primitive::FromBits, Sort::Float(kind))
    }

    /// The encoding of this float, and whether that is unspecified: a NaN that arithmetic gives
    /// may be any NaN, while one that is only passed on keeps its bits.
    pub fn encode(self) -> (Self, Self) {
        let (node, sort) = self.graph.node(self.id).clone();
        let term = |id| Self { id, ..self };
        let certain = self.constant(Number::Bool(false));
        let bits = || self.unary(Primitive::ToBits, Sort::Integer(sort.width()));
        match node {
            Node::Constant(_) => (bits(), certain),
            Node::Apply(Primitive::FromBits, [bits, ..]) => (term(bits), certain),
            Node::Apply(Primitive::Negate, [operand, ..]) => {
                let (bits, is_unspecified) = term(operand).encode();
                (bits ^ bits.sign_bit(), is_unspecified)
            }
            Node::Apply(Primitive::Select, [condition, then, otherwise]) => {
                let (a, b) = (term(then).encode(), term(otherwise).encode());
                let condition = term(condition);
                (condition.select(a.0, b.0), condition.select(a.1, b.1))
            }
            _ => (bits(), self.is_nan()),
        }
    }

    /// Its value, if it is the same for all inputs.
    pub fn as_constant(self) -> Option<Number> {
        match &self.graph.node(self.id).0 {
            Node::Constant(number) => Some(number.clone()),
            _ => None,
        }
    }

    fn as_bool(self) -> Option<bool> {
        match self.graph.node(self.id).0 {
            Node::Constant(Number::Bool(value)) => Some(value),
            _ => None,
        }
    }

    fn constant(self, number: Number) -> Self {
        let sort = number.sort();
        let id = self.graph.intern(Node::Constant(number), sort);
        Self { id, ..self }
    }

    fn unary(self, primitive: Primitive, sort: Sort) -> Self {
        self.apply(primitive, sort, self, self)
    }

    fn binary(self, primitive: Primitive, other: Self) -> Self {
        self.apply(primitive, self.sort(), other, other)
    }

    /// In one order, so that a solver need not prove a multiplier commutative.
    fn commutative(self, primitive: Primitive, other: Self) -> Self {
        match self.id < other.id {
            true => self.binary(primitive, other),
            false => other.binary(primitive, self),
        }
    }

    fn apply(self, primitive: Primitive, sort: Sort, second: Self, third: Self) -> Self {
        match (primitive, self.as_bool(), second.as_bool()) {
            (Primitive::And, Some(true), _)
            | (Primitive::And, _, Some(false))
            | (Primitive::Or, Some(false), _)
            | (Primitive::Or, _, Some(true))
            | (Primitive::Select, Some(true), _) => return second,
            (Primitive::And | Primitive::Or, Some(_), _)
            | (Primitive::And | Primitive::Or, _, Some(_)) => return self,
            (Primitive::Select, Some(false), _) => return third,
            (Primitive::Select, ..) if second.id == third.id => return second,
            (Primitive::And | Primitive::Or, ..) if self.id == second.id => return self,
            (Primitive::Resize(_) | Primitive::Convert(_), ..) if self.sort() == sort => {
                return self;
            }
            (Primitive::Same, ..) if self.id == second.id => {
                return self.constant(Number::Bool(true));
            }
            _ => {}
        }
        if let Some(a) = self.as_constant()
            && let (Some(b), Some(c)) = (second.as_constant(), third.as_constant())
        {
            return self.constant(primitive.apply(sort, &a, &b, &c));
        }
        let node = Node::Apply(primitive, [self.id, second.id, third.id]);
        let id = self.graph.intern(node, sort);
        Self { id, ..self }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident: $build:ident $primitive:ident,)*) => {$(
        impl $operator for Term<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.$build(Primitive::$primitive, other)
            }
        }
    )*};
}

operators! {
    Add add: commutative Add,
    Sub sub: binary Sub,
    Mul mul: commutative Mul,
    BitAnd bitand: commutative And,
    BitOr bitor: commutative Or,
    BitXor bitxor: commutative Xor,
}

impl Not for Term<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.unary(Primitive::Not, self.sort())
    }
}

/// Runs a circuit on concrete numbers, again and again.
pub struct Machine<'m> {
    values: Vec<Number>,
    steps: Vec<(NodeId, Node, Sort)>,
    calls: Vec<Call<'m>>,
}

impl<'m> Machine<'m> {
    /// A machine that computes `roots`. Its inputs start as zero or false.
    pub fn new(circuit: &Circuit<'m>, roots: &[NodeId]) -> Self {
        let nodes = circuit.nodes();
        let initial = |(node, sort): &(Node, Sort)| match node {
            Node::Constant(number) => number.clone(),
            Node::Input | Node::Output(_) => Number::zero(*sort),
            _ => Number::Bool(false),
        };
        let needed = circuit.needed_by(roots).into_iter();
        let steps = needed.filter(|&id| matches!(nodes[id].0, Node::Apply(..) | Node::Call(_)));
        Self {
            values: nodes.iter().map(initial).collect(),
            steps: (steps.map(|id| (id, nodes[id].0.clone(), nodes[id].1))).collect(),
            calls: circuit.calls.borrow().clone(),
        }
    }

    /// The same machine, if it borrows no meaning.
    pub(crate) fn without_calls(self) -> Option<Machine<'static>> {
        self.calls.is_empty().then_some(Machine {
            values: self.values,
            steps: self.steps,
            calls: Vec::new(),
        })
    }

    /// Sets an input.
    #[inline]
    pub fn set(&mut self, input: NodeId, value: Number) {
        self.values[input] = value;
    }

    /// Computes the roots from the inputs.
    pub fn run(&mut self) {
        for &(id, ref node, sort) in &self.steps {
            let (earlier, later) = self.values.split_at_mut(id);
            match *node {
                Node::Apply(primitive, [a, b, c]) => {
                    later[0] = primitive.apply(sort, &earlier[a], &earlier[b], &earlier[c]);
                }
                Node::Call(call) => self.calls[call].run(earlier, &mut later[1..]),
                _ => {}
            }
        }
    }

    /// The value of an input, or of a root after a run.
    #[inline]
    pub fn get(&self, id: NodeId) -> &Number {
        &self.values[id]
    }

    /// Whether [`get`](Self::get) gives `true`.
    #[inline]
    pub fn holds(&self, id: NodeId) -> bool {
        matches!(self.values[id], Number::Bool(true))
    }
}

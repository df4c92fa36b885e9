//! What a GraphDef leaves to TensorFlow's registry: the types, names and effects of an op's
//! inputs and outputs.

pub(crate) mod shapes;
mod table;

use std::ops::Range;
use std::sync::LazyLock;

use drr_runtime::{Name, Type};
use prost::encoding::WireType;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::node_def::Attributes;
use crate::proto::schema::attr_value;
use crate::proto::wire;
use crate::values::data_type::DataType;
use shapes::ShapeRule;

/// What is known of an op, looked up once for all of its nodes.
pub(crate) struct Op {
    /// As a GraphDef names it.
    pub name: &'static str,
    /// The name of the nodes that rules can match.
    pub visible: Name,
    /// The name of the others.
    pub hidden: Name,
    pub signature: Option<&'static Signature>,
    pub handle_role: HandleRole,
    pub is_commutative: bool,
    pub is_reference: bool,
    /// Whether its output goes to the next iteration of a loop.
    pub is_back_edge: bool,
}

/// What an op does with the handles of variables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HandleRole {
    Creates,
    /// Its output is fed, or else is its input.
    Placeholder,
    /// Its outputs are its first input.
    Forwards,
    /// Each output is the input at the same place.
    ForwardsEach,
    /// Its first output is one of its inputs.
    Merges,
    Reads,
    /// It writes a value that does not depend on the old one.
    Assigns,
    /// It reads and writes, with no other op in between.
    Updates,
    Unknown,
}

impl Op {
    pub fn new(name: &str) -> Self {
        const HIDDEN: &str = "graphdef.";
        let hidden = Name::new(&format!("{HIDDEN}{name}"));
        let signature = Signature::of(name);
        Self {
            name: &hidden.as_str()[HIDDEN.len()..],
            visible: signature.map_or(hidden, |_| Name::new(&format!("tf.{name}"))),
            hidden,
            signature,
            handle_role: table::handle_role(name, signature),
            is_commutative: table::is_commutative(name),
            is_reference: table::yields_reference(name),
            is_back_edge: name.ends_with("NextIteration"),
        }
    }

    pub fn is_constant(&self) -> bool {
        (self.signature).is_some_and(|signature| signature.shape == ShapeRule::Constant)
    }
}

/// The signature that a group of ops shares.
pub(crate) struct Signature {
    inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    pub shape: ShapeRule,
    pub role: Role,
}

/// What rules may do with an op.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Its outputs depend on its inputs alone.
    Pure,
    /// It reads a variable.
    Reads,
    /// It writes a variable.
    Writes,
    /// It only gives its outputs their types: rules neither match nor build it.
    Structural,
}

enum Input {
    One(TypeSource),
    /// As many inputs of one type as the named attribute says.
    Counted(&'static str, TypeSource),
    /// An input for each type that the named attribute lists.
    Listed(&'static str),
}

pub(crate) struct Output {
    /// The name by which nodes in a function refer to it.
    pub name: &'static str,
    pub data_type: TypeSource,
}

#[derive(Clone, Copy)]
pub(crate) enum TypeSource {
    Fixed(DataType),
    Attribute {
        name: &'static str,
        default: Option<DataType>,
    },
}

/// The value of an attribute that types imply.
#[derive(Clone, PartialEq)]
pub(crate) enum Derived {
    Type(DataType),
    Count(usize),
    Types(SmallVec<[DataType; 8]>),
}

static SIGNATURES: LazyLock<Vec<Signature>> =
    LazyLock::new(|| table::GROUPS.iter().map(Signature::parse).collect());

static BY_OP: LazyLock<FxHashMap<&str, &Signature>> = LazyLock::new(|| {
    (table::GROUPS.iter().zip(&*SIGNATURES))
        .flat_map(|(group, signature)| group.ops.split_whitespace().map(move |op| (op, signature)))
        .collect()
});

/// Each op that rules can meet in a graph, with its signature, such as `T T -> z:T` for `AddV2`.
pub fn known_ops() -> impl Iterator<Item = (&'static str, &'static str)> {
    (table::GROUPS.iter())
        .flat_map(|group| group.ops.split_whitespace().map(|op| (op, group.signature)))
}

impl Signature {
    pub fn of(op: &str) -> Option<&'static Signature> {
        BY_OP.get(op).copied()
    }

    fn parse(group: &table::Group) -> Self {
        let (inputs, outputs) = group
            .signature
            .split_once("->")
            .expect("a signature has an arrow");
        let input = |text: &'static str| match text.split_once('*') {
            None => Input::One(TypeSource::parse(text)),
            Some(("", list)) => Input::Listed(list),
            Some((count, item)) => Input::Counted(count, TypeSource::parse(item)),
        };
        let output = |text: &'static str| {
            let (name, data_type) = text.split_once(':').expect("an output has a name");
            Output {
                name,
                data_type: TypeSource::parse(data_type),
            }
        };
        Self {
            inputs: inputs.split_whitespace().map(input).collect(),
            outputs: outputs.split_whitespace().map(output).collect(),
            shape: group.shape,
            role: group.role,
        }
    }

    /// The types of a node's inputs by its attributes, if they are all given and `count` many.
    pub fn input_types(
        &self,
        attributes: &Attributes<'_>,
        count: usize,
    ) -> Option<SmallVec<[DataType; 8]>> {
        let mut types = SmallVec::new();
        for input in &self.inputs {
            match *input {
                Input::One(source) => types.push(source.resolve(attributes)?),
                Input::Counted(name, source) => {
                    let length = wire::varint(attributes.get(name)?, attr_value::INT);
                    let length = usize::try_from(length)
                        .ok()
                        .filter(|&length| length <= count)?;
                    types.extend(std::iter::repeat_n(source.resolve(attributes)?, length));
                }
                Input::Listed(name) => {
                    let list = attributes.message(name, attr_value::LIST)?;
                    for number in wire::numbers(list, attr_value::TYPE, WireType::Varint) {
                        types.push(DataType::from_number(number)?);
                    }
                }
            }
        }
        (types.len() == count).then_some(types)
    }

    /// Those of a node's `count` inputs that its list of types stands for, if it has one.
    pub fn listed_inputs(&self, count: usize) -> Option<Range<usize>> {
        let start = (self.inputs.iter()).position(|input| matches!(input, Input::Listed(_)))?;
        Some(start..start + (count + 1).checked_sub(self.inputs.len())?)
    }

    /// Whether MLIR leaves out the attribute, because the op's types imply it.
    pub fn derives(&self, attribute: &str) -> bool {
        let gives =
            |source| matches!(source, TypeSource::Attribute { name, .. } if name == attribute);
        self.outputs.iter().any(|output| gives(output.data_type))
            || self.inputs.iter().any(|input| match *input {
                Input::One(source) => gives(source),
                Input::Counted(name, source) => name == attribute || gives(source),
                Input::Listed(name) => name == attribute,
            })
    }

    /// Gives `found` each attribute that these types imply, once. It fails if they do not fit.
    pub fn derive_attributes(
        &self,
        mut inputs: impl ExactSizeIterator<Item = Type>,
        outputs: impl ExactSizeIterator<Item = Type>,
        mut found: impl FnMut(&'static str, Derived),
    ) -> Option<()> {
        let mut bound = Bindings::new();
        // No signature has two lists.
        let list_length = (inputs.len() + 1).saturating_sub(self.inputs.len());
        for input in &self.inputs {
            match *input {
                Input::One(source) => source.bind(inputs.next()?, &mut bound)?,
                Input::Counted(name, source) => {
                    found(name, Derived::Count(list_length));
                    for ty in inputs.by_ref().take(list_length) {
                        source.bind(ty, &mut bound)?;
                    }
                }
                Input::Listed(name) => {
                    let types = inputs.by_ref().take(list_length).map(DataType::of);
                    found(name, Derived::Types(types.collect::<Option<_>>()?));
                }
            }
        }
        (inputs.len() == 0 && outputs.len() == self.outputs.len()).then_some(())?;
        for (output, ty) in self.outputs.iter().zip(outputs) {
            output.data_type.bind(ty, &mut bound)?;
        }
        for &(name, data_type) in &bound {
            found(name, Derived::Type(data_type));
        }
        Some(())
    }
}

type Bindings = SmallVec<[(&'static str, DataType); 3]>;

impl Derived {
    /// Appends the fields of an `AttrValue`.
    pub fn encode(&self, out: &mut Vec<u8>) {
        match self {
            Self::Type(data_type) => wire::put_varint(out, attr_value::TYPE, data_type.number()),
            Self::Count(count) => wire::put_varint(out, attr_value::INT, *count as u64),
            Self::Types(types) => wire::put_nested(out, attr_value::LIST, |out| {
                // Each number is a varint of one byte.
                let packed = types.iter().map(|data_type| data_type.number() as u8);
                if !types.is_empty() {
                    wire::put_nested(out, attr_value::TYPE, |out| out.extend(packed));
                }
            }),
        }
    }
}

impl TypeSource {
    fn parse(text: &'static str) -> Self {
        let (name, default) = text.split_once('=').unwrap_or((text, ""));
        let default = DataType::from_name(default);
        DataType::from_name(name).map_or(Self::Attribute { name, default }, Self::Fixed)
    }

    pub fn resolve(self, attributes: &Attributes<'_>) -> Option<DataType> {
        match self {
            Self::Fixed(data_type) => Some(data_type),
            Self::Attribute { name, default } if attributes.get(name).is_none() => default,
            Self::Attribute { name, .. } => attributes.data_type(name),
        }
    }

    fn bind(self, ty: Type, bound: &mut Bindings) -> Option<()> {
        let found = DataType::of(ty)?;
        let wanted = match self {
            Self::Fixed(data_type) => data_type,
            Self::Attribute { name, .. } => match bound.iter().find(|entry| entry.0 == name) {
                Some(earlier) => earlier.1,
                None => {
                    bound.push((name, found));
                    found
                }
            },
        };
        (found == wanted && ty.is_tensor()).then_some(())
    }
}

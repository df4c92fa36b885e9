//! The shapes that follow from a node's attributes and the shapes of its inputs.
//!
//! Rules work on unranked tensors too, so this knows only the ops whose shapes let them do better.

use drr_builtin::broadcast_shapes;
use drr_runtime::{DYNAMIC, Type};
use smallvec::smallvec;

use crate::node_def::Attributes;
use crate::proto::schema::attr_value;
use crate::values::shape::Dimensions;
use crate::values::tensor;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShapeRule {
    Unknown,
    /// That of the `value` attribute.
    Constant,
    /// The `shape` attribute.
    Declared,
    /// A scalar: a handle to a variable of the declared shape.
    Handle,
    /// That of the variable that the first input is a handle to.
    Variable,
    /// The outputs are the first input, so a handle stays one to the same variable.
    Forwarded,
    OfFirst,
    Broadcast,
    MatMul,
    Rank(usize),
}

impl ShapeRule {
    /// The shape of every output. `variable` is the type of what the first input is a handle to.
    pub fn infer(
        self,
        attributes: &Attributes<'_>,
        inputs: &[Type],
        variable: Option<Type>,
    ) -> Option<Dimensions> {
        match self {
            Self::Unknown => None,
            Self::Constant => {
                let value = attributes.message("value", attr_value::TENSOR)?;
                tensor::type_of(value)?.shape().map(Dimensions::from_slice)
            }
            Self::Declared => attributes.shape("shape"),
            Self::Handle => Some(Dimensions::new()),
            Self::Variable => variable?.shape().map(Dimensions::from_slice),
            Self::Forwarded | Self::OfFirst => inputs.first()?.shape().map(Dimensions::from_slice),
            // Shapes that do not broadcast then give a scalar.
            Self::Broadcast if attributes.is_false("incompatible_shape_error") => None,
            Self::Broadcast => (inputs.iter()).try_fold(Dimensions::new(), |shape, input| {
                broadcast_shapes(&shape, input.shape()?)
            }),
            Self::MatMul => {
                let size = |input: usize, axis: bool| match inputs[input].shape() {
                    Some(shape @ [_, _]) => shape[usize::from(axis)],
                    _ => DYNAMIC,
                };
                let rows = size(0, attributes.flag("transpose_a"));
                Some(smallvec![rows, size(1, !attributes.flag("transpose_b"))])
            }
            Self::Rank(rank) => Some(smallvec![DYNAMIC; rank]),
        }
    }
}

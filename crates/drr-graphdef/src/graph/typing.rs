//! Giving values their types, and showing to rules the nodes that are then fully known.

use drr_runtime::{Name, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Graph, Kind, NodeId, Port, ValueId, attributes};
use crate::node_def::Attributes;
use crate::ops::shapes::ShapeRule;
use crate::ops::{self, Role};
use crate::proto::schema::{arg_attrs, arg_def, dtype_and_shape, function_def, map_entry, op_def};
use crate::proto::wire;
use crate::values::data_type::{self, DataType};
use crate::values::shape;

/// Up to this version, a placeholder of unknown rank was written as a scalar.
const LAST_VERSION_WITH_AMBIGUOUS_SCALARS: u64 = 21;

#[derive(Default)]
struct Inference {
    producer: u64,
    /// What each type of handle refers to.
    variables: FxHashMap<Type, Type>,
    visible_ops: FxHashMap<Name, Name>,
}

impl Graph {
    /// Visits producers before users. Only a loop's back edge may close a cycle: the nodes on or
    /// after any other cycle are never visited, and stay opaque.
    pub(super) fn infer_types(&mut self, producer: u64) {
        let mut inference = Inference {
            producer,
            ..Inference::default()
        };
        let count = self.input_node_count;
        let is_forward = |graph: &Graph, value: ValueId| {
            let is_back_edge = graph.producer(value).op_name().ends_with("NextIteration");
            graph.values[value].producer.index() < count && !is_back_edge
        };
        let mut missing = vec![0_u32; self.nodes.len()];
        for edge in self
            .edges
            .iter()
            .filter(|edge| is_forward(self, edge.value))
        {
            missing[edge.user.index()] += 1;
        }
        let mut ready: Vec<_> = (0..count)
            .rev()
            .filter(|&index| missing[index] == 0)
            .map(NodeId::at)
            .collect();
        while let Some(node) = ready.pop() {
            self.infer_node(node, &mut inference);
            for &output in self.nodes[node]
                .outputs
                .iter()
                .filter(|&&value| is_forward(self, value))
            {
                for user in drr_runtime::Ir::users(self, output) {
                    missing[user.index()] -= 1;
                    ready.extend(
                        (missing[user.index()] == 0 && user.index() < count).then_some(user),
                    );
                }
            }
        }
    }

    fn infer_node(&mut self, node: NodeId, inference: &mut Inference) {
        let encoded = self.nodes[node].encoded.clone();
        let attributes = Attributes::of_node(&encoded);
        let is_typed = self.apply_signature(node, &attributes, inference).is_some();
        self.apply_recorded_shapes(node, &attributes);

        let reads_reference = (self.wired_inputs(node).iter())
            .any(|&input| ops::yields_reference(self.producer(input).op_name()));
        let entry = &mut self.nodes[node];
        if let Some(signature) = entry.signature
            && is_typed
            && signature.role != Role::Structural
            && !reads_reference
        {
            let visible = attributes::visible(&encoded, &attributes, signature);
            if let Some(visible) = visible {
                let visible_op = || Name::new(&format!("tf.{}", entry.op_name()));
                entry.op = *inference
                    .visible_ops
                    .entry(entry.op)
                    .or_insert_with(visible_op);
                entry.kind = Kind::Op;
                entry.attributes = visible;
                self.update_mirroring(node);
            }
        }
    }

    /// Types the node's outputs, and any input whose producer is unknown.
    fn apply_signature(
        &mut self,
        node: NodeId,
        attributes: &Attributes<'_>,
        inference: &mut Inference,
    ) -> Option<()> {
        let signature = self.nodes[node].signature?;
        let inputs = self.wired_inputs(node);
        let mut input_types = SmallVec::<[Type; 8]>::new();
        for (&input, data_type) in inputs
            .iter()
            .zip(signature.input_types(attributes, inputs.len())?)
        {
            let ty = &mut self.values[input].ty;
            if DataType::of(*ty).is_none() {
                *ty = shape::tensor_type(ty.shape(), data_type.element_type());
            }
            input_types.push(*ty);
        }

        let first_element = input_types.first().map(|ty| ty.element_type_or_self());
        let variable = first_element.and_then(|handle| inference.variables.get(&handle).copied());
        let mut dimensions = signature.shape.infer(attributes, &input_types, variable);
        if signature.shape == ShapeRule::Declared
            && inference.producer <= LAST_VERSION_WITH_AMBIGUOUS_SCALARS
        {
            dimensions.take_if(|dimensions| dimensions.is_empty());
        }
        for (index, output) in signature.outputs.iter().enumerate() {
            let data_type = output.data_type.resolve(attributes)?;
            let element = match (signature.shape, first_element) {
                (ShapeRule::Handle, _) => {
                    let content = attributes.data_type("dtype")?.element_type();
                    let content = shape::tensor_type(attributes.shape("shape").as_deref(), content);
                    let handle = data_type::handle_type(content);
                    inference.variables.insert(handle, content);
                    handle
                }
                (ShapeRule::Forwarded, Some(element))
                    if DataType::of(element) == Some(data_type) =>
                {
                    element
                }
                _ => data_type.element_type(),
            };
            let value = self.nodes[node].outputs[index];
            self.values[value].ty = shape::tensor_type(dimensions.as_deref(), element);
        }
        Some(())
    }

    /// TensorFlow knows more shapes than [`ShapeRule`] does.
    fn apply_recorded_shapes(&mut self, node: NodeId, attributes: &Attributes<'_>) {
        let recorded = attributes.output_shapes();
        for &output in &self.nodes[node].outputs {
            let value = &mut self.values[output];
            let encoded = match (value.port, &recorded[..]) {
                (Port::Index(index), _) => recorded.get(index as usize),
                (Port::Suffix(_), [only]) => Some(only),
                (Port::Suffix(_), _) => None,
            };
            if let Some(dimensions) = encoded.and_then(|encoded| shape::decode(encoded))
                && value.ty.element_count().is_none()
            {
                value.ty = shape::tensor_type(Some(&dimensions), value.ty.element_type_or_self());
            }
        }
    }
}

/// The type of each argument of an encoded `FunctionDef`.
pub(super) fn argument_types(function: &[u8]) -> impl Iterator<Item = Type> {
    let attributes: FxHashMap<_, _> = wire::repeated(function, function_def::ARG_ATTR)
        .map(|entry| {
            (
                wire::varint(entry, map_entry::KEY),
                wire::bytes(entry, map_entry::VALUE),
            )
        })
        .collect();
    let arguments = wire::repeated(
        wire::bytes(function, function_def::SIGNATURE),
        op_def::INPUT_ARG,
    );
    (0..).zip(arguments).map(move |(index, argument)| {
        let data_type = DataType::from_number(wire::varint(argument, arg_def::TYPE));
        if data_type == Some(DataType::RESOURCE) {
            let handle = wire::bytes(argument, arg_def::HANDLE_DATA);
            let content = DataType::from_number(wire::varint(handle, dtype_and_shape::DTYPE));
            let dimensions = shape::decode(wire::bytes(handle, dtype_and_shape::SHAPE));
            let handle = content.map_or(DataType::RESOURCE.element_type(), |content| {
                data_type::handle_type(shape::tensor_type(
                    dimensions.as_deref(),
                    content.element_type(),
                ))
            });
            return Type::unranked_tensor(handle);
        }
        let attributes =
            Attributes::of_map(attributes.get(&index).unwrap_or(&&[][..]), arg_attrs::ATTR);
        let dimensions = attributes
            .output_shapes()
            .first()
            .and_then(|encoded| shape::decode(encoded));
        shape::tensor_type(
            dimensions.as_deref(),
            data_type.map_or(Type::none(), DataType::element_type),
        )
    })
}

//! Giving values their types, and showing to rules the nodes that are then fully known.

use drr_runtime::{Ir, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::attributes::Decoder;
use super::{Graph, Kind, NodeId, Port, Span, ValueId};
use crate::node_def::Attributes;
use crate::ops::Role;
use crate::ops::shapes::ShapeRule;
use crate::proto::schema::{arg_attrs, arg_def, dtype_and_shape, function_def, map_entry, op_def};
use crate::proto::wire;
use crate::values::data_type::{self, DataType};
use crate::values::shape;

/// Up to this version, a placeholder of unknown rank was written as a scalar.
const LAST_VERSION_WITH_AMBIGUOUS_SCALARS: u64 = 21;

#[derive(Default)]
struct Inference<'a> {
    producer: u64,
    /// What each type of handle refers to, and the reverse.
    variables: FxHashMap<Type, Type>,
    handles: FxHashMap<Type, Type>,
    decoder: Decoder<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Unvisited,
    /// It waits for a producer. On or after a cycle it does so for good.
    Waiting,
    Typed,
}

impl Graph {
    /// Visits producers before users. Only a loop's back edge may close a cycle: the nodes on or
    /// after any other cycle stay opaque.
    pub(super) fn infer_types(&mut self, producer: u64, mut unknown_outputs: Vec<ValueId>) {
        let input = self.input.clone();
        unknown_outputs.retain(|&value| self.producer(value).index() < input.count());
        unknown_outputs.sort_unstable_by_key(|&value| self.producer(value));
        let mut rest = &unknown_outputs[..];
        while let Some(node) = rest.first().map(|&value| self.producer(value)) {
            let count = rest
                .iter()
                .take_while(|&&value| self.producer(value) == node);
            let outputs;
            (outputs, rest) = rest.split_at(count.count());
            let attributes = Attributes::of_node(input.encoded(node));
            self.apply_recorded_shapes(outputs.iter().copied(), &attributes);
        }

        let mut inference = Inference {
            producer,
            ..Inference::default()
        };
        let mut progress = vec![Progress::Unvisited; input.count()];
        let mut pending = Vec::new();
        for node in self.input_nodes() {
            pending.push((node, false));
            while let Some((node, is_expanded)) = pending.pop() {
                if is_expanded {
                    let is_typed = |source: NodeId| progress[source.index()] == Progress::Typed;
                    if self.sources(node).all(is_typed) {
                        progress[node.index()] = Progress::Typed;
                        self.infer_node(node, input.encoded(node), &mut inference);
                    }
                } else if progress[node.index()] == Progress::Unvisited {
                    progress[node.index()] = Progress::Waiting;
                    pending.push((node, true));
                    pending.extend(self.sources(node).map(|source| (source, false)));
                }
            }
        }
    }

    /// The nodes that must have their types before `node`.
    fn sources(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let producers = (self.inputs(node).iter()).map(|edge| self.producer(edge.value));
        producers.filter(|&node| node.index() < self.input.count() && !self.op(node).is_back_edge)
    }

    fn infer_node<'a>(&mut self, node: NodeId, encoded: &'a [u8], inference: &mut Inference<'a>) {
        let Some(signature) = self.signature(node) else {
            return;
        };
        let attributes = Attributes::of_node(encoded);
        let is_typed = self.apply_signature(node, &attributes, inference).is_some();
        self.apply_recorded_shapes(self.outputs(node), &attributes);

        let reads_reference =
            (self.inputs(node).iter()).any(|edge| self.op(self.producer(edge.value)).is_reference);
        if is_typed
            && signature.role != Role::Structural
            && !reads_reference
            && let Some(visible) = inference.decoder.visible(&attributes, signature)
        {
            let start = self.attributes.len();
            self.attributes.extend_from_slice(&visible);
            self.nodes[node].attributes = Span::of(start..self.attributes.len());
            self.nodes[node].kind = Kind::Op;
        }
    }

    /// Types the node's outputs, and any input whose producer is unknown.
    fn apply_signature(
        &mut self,
        node: NodeId,
        attributes: &Attributes<'_>,
        inference: &mut Inference<'_>,
    ) -> Option<()> {
        let signature = self.signature(node)?;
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
                    *inference.handles.entry(content).or_insert_with(|| {
                        let handle = data_type::handle_type(content);
                        inference.variables.insert(handle, content);
                        handle
                    })
                }
                (ShapeRule::Forwarded, Some(element))
                    if DataType::of(element) == Some(data_type) =>
                {
                    element
                }
                _ => data_type.element_type(),
            };
            let value = self.result(node, index);
            self.values[value].ty = shape::tensor_type(dimensions.as_deref(), element);
        }
        Some(())
    }

    /// TensorFlow knows more shapes than [`ShapeRule`] does.
    fn apply_recorded_shapes(
        &mut self,
        outputs: impl Iterator<Item = ValueId>,
        attributes: &Attributes<'_>,
    ) {
        let recorded = attributes.output_shapes();
        for output in outputs {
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

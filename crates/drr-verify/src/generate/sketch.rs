//! Draws one program, from the root to the leaves.
//!
//! An op's constraints are tests that cannot be solved, so its types and attributes are drawn
//! again until the op alone is valid. Each operand then gets a definition of the type that it drew.

use std::rc::Rc;

use drr_meaning::Operation;
use drr_meaning::program::{Instruction, Program};
use drr_meaning::tensor::{Shape, numbers_in};
use drr_runtime::{Arity, Attr, DYNAMIC, Name, OpDefinition, Traits, Type, ValueSlot};
use rustc_hash::FxHashMap;

use super::attributes::Setting;
use super::numbers::Hints;
use super::pattern::{Origin, Pattern};
use super::types::Relation::{self, AnyElement, AnyShape, KnownElement, Same, Unrelated};
use super::{Draw, Generator, Genes, Liberty, Sample};
use crate::outline::Spot;

const TRIES_FOR_AN_OP: usize = 16;

/// Repeats give the weights.
#[rustfmt::skip]
const RELATIONS: [Relation; 16] = [
    Same, Same, Same, Same, Same, Same, Same, KnownElement, KnownElement, KnownElement,
    AnyElement, AnyElement, AnyElement, AnyElement, AnyShape, Unrelated,
];

pub(super) fn draw(generator: &mut Generator<'_>, genes: &mut Genes) -> Option<Sample> {
    let pattern = genes.about("variant").pick(&generator.patterns);
    let mut sketch = Sketch {
        hints: generator.hints.clone(),
        generator,
        started: vec![None; pattern.ops.len()],
        pattern,
        arguments: Vec::new(),
        ops: Vec::new(),
        types: FxHashMap::default(),
        elements: Vec::new(),
        flags: Vec::new(),
        lengths: FxHashMap::default(),
        values: FxHashMap::default(),
        attributes: FxHashMap::default(),
    };
    sketch.pattern_op(genes, 0, None)?;
    Some(sketch.finish(genes))
}

/// `ty` with `size` for each size that it leaves open.
pub(super) fn static_type(ty: Type, size: i64) -> Type {
    let known = |&known: &i64| if known == DYNAMIC { size } else { known };
    let shape: Shape = ty.shape().unwrap_or(&[DYNAMIC]).iter().map(known).collect();
    drr_meaning::tensor::sized(ty, &shape)
}

#[derive(Clone, Copy, PartialEq)]
enum Value {
    Argument(usize),
    /// An index into [`Sketch::ops`], and one into that op's results.
    Result(usize, usize),
}

/// An op whose operands are defined.
struct Drawn {
    op: Operation,
    operands: Vec<Value>,
    successors: Vec<usize>,
}

/// The result that an op is drawn for: its slot if the pattern names one, and its type.
type Wanted = (Option<usize>, Type);

struct Sketch<'g, 'a> {
    generator: &'g mut Generator<'a>,
    pattern: Rc<Pattern>,
    hints: Hints,
    arguments: Vec<Type>,
    ops: Vec<Drawn>,
    /// For each op of the pattern that has been started, its index in `ops` once it is finished.
    started: Vec<Option<Option<usize>>>,
    elements: Vec<Type>,
    /// The values of enums and flag sets so far.
    flags: Vec<Attr>,
    // These are by the class of a spot.
    types: FxHashMap<Spot, Type>,
    lengths: FxHashMap<Spot, usize>,
    values: FxHashMap<Spot, Value>,
    attributes: FxHashMap<Spot, Option<Attr>>,
}

/// One operand or result of an op that is being drawn.
#[derive(Clone, Copy)]
struct Position {
    slot: &'static ValueSlot,
    class: Spot,
    fixed: Option<Type>,
}

impl Sketch<'_, '_> {
    fn pattern_op(
        &mut self,
        genes: &mut Genes,
        id: usize,
        wanted: Option<Wanted>,
    ) -> Option<Value> {
        let Some(index) = self.started[id] else {
            self.started[id] = Some(None);
            let value = self.op(genes, id, self.pattern.ops[id], wanted)?;
            self.started[id] = Some(Some(self.ops.len() - 1));
            return Some(value);
        };
        let (index, (slot, ty)) = (index?, wanted?);
        let results = &self.ops[index].op.result_types;
        let result = slot.or_else(|| results.iter().position(|&own| own == ty))?;
        (*results.get(result)? == ty).then_some(Value::Result(index, result))
    }

    /// An op that the pattern does not name.
    fn other_op(
        &mut self,
        genes: &mut Genes,
        definition: &'static OpDefinition,
        ty: Type,
    ) -> Option<Value> {
        self.started.push(None);
        self.op(genes, self.started.len() - 1, definition, Some((None, ty)))
    }

    fn op(
        &mut self,
        genes: &mut Genes,
        id: usize,
        definition: &'static OpDefinition,
        wanted: Option<Wanted>,
    ) -> Option<Value> {
        let (operands, sizes) = self.operands(genes, id, definition);
        let mut positions = Vec::new();
        for (index, slot) in definition.results.iter().enumerate() {
            let class = Spot::Result(id, index);
            let fixed = self.types.get(&class).copied();
            positions.push(Position { slot, class, fixed });
        }
        let (result_count, mut used) = (positions.len(), 0);
        if let Some((slot, ty)) = wanted {
            used = slot
                .unwrap_or_else(|| genes.about((id, "result")).below(result_count as u64) as usize);
            positions.get_mut(used)?.fixed = Some(ty);
        }
        positions.extend(&operands);
        let count = definition.successors.unwrap_or(2) as u64;
        let blocks = (0..count)
            .map(|block| block - u64::from(block > 0 && genes.about((id, block)).one_in(3)));
        let successors: Vec<_> = blocks.map(|block| block as usize).collect();

        let (op, attributes) = (0..TRIES_FOR_AN_OP).find_map(|attempt| {
            genes.attempt(|genes| {
                let types = self.types_of(genes, (id, attempt), definition, &positions)?;
                let (results, operands) = types.split_at(result_count);
                let mut op = Operation::new(definition.name.get(), operands, results);
                let attributes = self.attributes_of(genes, (id, attempt), definition, &types)?;
                let slots = definition.attributes.iter().zip(&attributes);
                op.attributes
                    .extend(slots.filter_map(|(slot, &value)| Some((slot.name.get(), value?))));
                op.attributes.extend(segments(definition, &sizes));
                self.generator
                    .is_valid(&op, &successors)
                    .then_some((op, attributes))
            })
        })?;
        for (position, &ty) in positions
            .iter()
            .zip(op.result_types.iter().chain(&op.operand_types))
        {
            self.types.insert(position.class, ty);
            self.elements.push(ty.element_type_or_self());
            self.hints.widths.extend(
                ty.element_type_or_self()
                    .bit_width()
                    .filter(|&width| width > 0),
            );
        }
        for (index, value) in attributes.into_iter().enumerate() {
            self.attributes
                .insert(self.pattern.class(Spot::Attribute(id, index)), value);
            if definition.attributes[index].enumeration.is_none() {
                self.hints
                    .known
                    .extend(value.and_then(numbers_in).into_iter().flatten());
            } else {
                self.flags.extend(value);
            }
        }
        let values = (operands.iter().zip(&op.operand_types))
            .map(|(position, &ty)| self.value(genes, (id, op.name), position.class, ty));
        let operands = values.collect::<Option<_>>()?;
        self.ops.push(Drawn {
            op,
            operands,
            successors,
        });
        Some(Value::Result(self.ops.len() - 1, used))
    }

    /// The operands, and how many each slot has.
    fn operands(
        &mut self,
        genes: &mut Genes,
        id: usize,
        definition: &'static OpDefinition,
    ) -> (Vec<Position>, Vec<i32>) {
        let (mut positions, mut sizes) = (Vec::new(), Vec::new());
        for (index, slot) in definition.operands.iter().enumerate() {
            let list = self.pattern.class(Spot::Operands(id, index));
            let options: &[usize] = match slot.arity {
                Arity::One => &[1],
                Arity::Optional => &[0, 1],
                Arity::Variadic => &[0, 1, 2, 2, 3],
            };
            let length = || {
                self.pattern
                    .length(list)
                    .unwrap_or_else(|| genes.about(list).pick(options))
            };
            let length = *self.lengths.entry(list).or_insert_with(length);
            sizes.push(length as i32);
            positions.extend((0..length).map(|item| {
                let class = self.pattern.class(Spot::Operand(id, index, item));
                let fixed = self.types.get(&class).copied();
                Position { slot, class, fixed }
            }));
        }
        (positions, sizes)
    }

    fn types_of(
        &mut self,
        genes: &mut Genes,
        topic: (usize, usize),
        definition: &OpDefinition,
        positions: &[Position],
    ) -> Option<Vec<Type>> {
        let mut anchors: Vec<_> = positions
            .iter()
            .filter_map(|position| position.fixed)
            .collect();
        let mut types: Vec<Type> = Vec::new();
        for (index, position) in positions.iter().enumerate() {
            let twin = positions[..index]
                .iter()
                .position(|other| other.class == position.class);
            if let Some(ty) = position.fixed.or(twin.map(|twin| types[twin])) {
                types.push(ty);
                continue;
            }
            let accepted = self.generator.types.accepted(position.slot);
            let genes = genes.about((topic, "type", index));
            let ty = match genes.pick_if_any(&anchors) {
                None => accepted.any(genes)?,
                Some(anchor) if definition.traits.has(Traits::SAME_OPERANDS_AND_RESULT_TYPE) => {
                    anchor
                }
                Some(anchor) => {
                    let stretches =
                        definition.traits.has(Traits::BROADCASTABLE_RESULTS) && genes.one_in(2);
                    let relation = if stretches {
                        AnyShape
                    } else {
                        genes.pick(&RELATIONS)
                    };
                    accepted.related(genes, relation, anchor, &self.elements)?
                }
            };
            anchors.extend((!anchors.contains(&ty)).then_some(ty));
            types.push(ty);
        }
        Some(types)
    }

    fn attributes_of(
        &mut self,
        genes: &mut Genes,
        topic @ (id, _): (usize, usize),
        definition: &'static OpDefinition,
        types: &[Type],
    ) -> Option<Vec<Option<Attr>>> {
        let mut values = Vec::new();
        for (index, slot) in definition.attributes.iter().enumerate() {
            let class = |index| self.pattern.class(Spot::Attribute(id, index));
            let twin = (0..index).find(|&other| class(other) == class(index));
            if let Some(&value) = twin
                .map(|twin| &values[twin])
                .or(self.attributes.get(&class(index)))
            {
                values.push(value);
                continue;
            }
            let genes = genes.about((topic, "attribute", index));
            // Seldom another, since the pattern's C++ may mean more than the number that it spells.
            let number = (self.pattern.number(class(index))).filter(|_| !genes.one_in(16));
            // A rule that merges flags is tested only by ops that share them.
            let flags = slot
                .enumeration
                .filter(|enumeration| enumeration.definition.flags.is_some());
            let earlier = flags.and_then(|flags| {
                self.flags
                    .iter()
                    .rfind(|&&value| flags.read(value).is_some())
            });
            if let Some(&value) = earlier.filter(|_| number.is_none() && genes.one_in(2)) {
                values.push(Some(value));
                continue;
            }
            if !slot.required && genes.below(4) == 0 {
                values.push(None);
                continue;
            }
            let setting = Setting {
                slot,
                number,
                ty: types.first().copied().unwrap_or_else(|| Type::integer(64)),
                hints: &self.hints,
                strings: &self.generator.strings,
            };
            let value = self.generator.attribute_kinds.draw(genes, &setting);
            (value.is_some() || !slot.required).then_some(())?;
            values.push(value);
        }
        Some(values)
    }

    /// What defines an operand of the op with this number and name.
    fn value(
        &mut self,
        genes: &mut Genes,
        (id, user): (usize, Name),
        class: Spot,
        ty: Type,
    ) -> Option<Value> {
        if let Some(&value) = self.values.get(&class) {
            return Some(value);
        }
        let options = match genes.liberty {
            _ if id >= self.pattern.ops.len() => 1,
            Liberty::Plain => 1,
            Liberty::Loose => 5,
            Liberty::Wild => 6,
        };
        let choice = genes.about(class).below(options);
        let value = match (self.pattern.origin(class), choice) {
            (Origin::Op(id, slot), _) => self.pattern_op(genes, id, Some((slot, ty)))?,
            (_, 5) => {
                let definition = genes.pick_if_any(&self.generator.other_ops)?;
                self.other_op(genes, definition, ty)?
            }
            (Origin::Matched, _) | (_, 3 | 4) => self.constant(genes, user, ty)?,
            (_, 2) if self.arguments.contains(&ty) => {
                Value::Argument(self.arguments.iter().rposition(|&other| other == ty)?)
            }
            _ => {
                self.arguments.push(ty);
                Value::Argument(self.arguments.len() - 1)
            }
        };
        self.values.insert(class, value);
        Some(value)
    }

    /// A constant op, of its user's dialect if that has one for the type.
    fn constant(&mut self, genes: &mut Genes, user: Name, ty: Type) -> Option<Value> {
        let dialect = |name: &'static str| name.split('.').next();
        let mut definitions = self.generator.constant_ops.clone();
        definitions.sort_by_key(|op| dialect(op.name.as_str()) != dialect(user.as_str()));
        definitions.retain(|op| {
            op.results[0]
                .accepts
                .is_none_or(|accepts| accepts(ty) == Some(true))
        });
        (definitions.into_iter()).find_map(|definition| self.other_op(genes, definition, ty))
    }

    fn finish(self, genes: &mut Genes) -> Sample {
        let mut starts = vec![self.arguments.len()];
        for drawn in &self.ops {
            starts.push(starts[starts.len() - 1] + drawn.op.result_types.len());
        }
        let id = |&value: &Value| match value {
            Value::Argument(index) => index,
            Value::Result(op, index) => starts[op] + index,
        };
        let results = starts[self.ops.len() - 1]..starts[self.ops.len()];
        let genes = genes.about("uses");
        let is_loose = genes.liberty > Liberty::Plain;
        let may_be_unused = is_loose || results.len() > 1;
        let mut returned: Vec<_> = results
            .clone()
            .filter(|_| !(may_be_unused && genes.one_in(4)))
            .collect();
        let branches = self.ops.iter().any(|drawn| !drawn.successors.is_empty());
        if branches {
            returned.clear();
        } else if is_loose && results.start > 0 && genes.one_in(2) {
            returned.push(genes.below(results.start as u64) as usize);
        }
        let mut shape = |&ty: &Type| {
            let size = if static_type(ty, 1) == ty {
                1
            } else {
                genes.pick(&[2, 2, 1])
            };
            static_type(ty, size).shape().unwrap_or_default().into()
        };
        let instruction = |drawn: Drawn| Instruction {
            operands: drawn.operands.iter().map(id).collect(),
            op: drawn.op,
            successors: drawn.successors,
        };
        Sample {
            shapes: self.arguments.iter().map(&mut shape).collect(),
            program: Program {
                instructions: self.ops.into_iter().map(instruction).collect(),
                arguments: self.arguments,
                returned,
            },
        }
    }
}

/// The attributes that divide the operands and the results among their slots. Each result slot has one.
fn segments(definition: &OpDefinition, sizes: &[i32]) -> impl Iterator<Item = (Name, Attr)> {
    let segments = |has_them, name, sizes: &[i32]| {
        definition
            .traits
            .has(has_them)
            .then(|| (Name::new(name), Attr::i32_array(sizes)))
    };
    let ones = vec![1; definition.results.len()];
    (segments(Traits::OPERAND_SEGMENTS, "operandSegmentSizes", sizes).into_iter()).chain(segments(
        Traits::RESULT_SEGMENTS,
        "resultSegmentSizes",
        &ones,
    ))
}

//! The types of an op by slot, and those that its text leaves out.

use std::ops::Range;

use drr_runtime::api::format::{Part, Source};
use drr_runtime::{Arity, Attr, Name, OpDefinition, Type, ValueSlot};
use smallvec::SmallVec;

use crate::syntax::Types;
use crate::{Body, Region};

/// A short type such as `vector<99999999xi1>` must not ask for that many results.
const MOST_ELEMENTS: usize = 1 << 16;

/// Works out the types that a format leaves to C++, in place of `inferReturnTypes` or of the function in a
/// `TypesMatchWith`. It gives `None` if the types that it is given do not fit the op.
pub type InferenceHook = fn(&mut Inference) -> Option<()>;

/// An op as far as its text gives it, for an [`InferenceHook`]. Names are those of the op's definition.
pub struct Inference<'a> {
    pub(super) definition: &'static OpDefinition,
    pub(super) types: &'a mut SlotTypes,
    pub(super) attribute: &'a dyn Fn(Name) -> Option<Attr>,
    pub(super) body: &'a Body,
    pub(super) regions: &'a [Region],
}

impl Inference<'_> {
    /// The types of the operand or result called `name`, if they are known.
    pub fn types(&self, name: &str) -> &[Type] {
        self.part(name).map_or(&[], |part| self.types.get(part))
    }

    /// The first of the [`types`](Self::types).
    pub fn ty(&self, name: &str) -> Option<Type> {
        self.types(name).first().copied()
    }

    /// The known types of all operands.
    pub fn operand_types(&self) -> Types {
        let slots = 0..self.definition.operands.len();
        slots
            .flat_map(|slot| self.types.operands.get(slot))
            .copied()
            .collect()
    }

    /// The attribute called `name`, or its default.
    pub fn attribute(&self, name: &str) -> Option<Attr> {
        let slot = self
            .definition
            .attributes
            .iter()
            .find(|slot| slot.name.get().as_str() == name)?;
        (self.attribute)(slot.name.get()).or_else(|| slot.default?())
    }

    /// The op's regions, and the body that holds them.
    pub fn regions(&self) -> (&Body, &[Region]) {
        (self.body, self.regions)
    }

    /// Sets the types of the operand or result called `name`. It gives `None` if there is no such thing.
    pub fn set_types(&mut self, name: &str, types: &[Type]) -> Option<()> {
        self.types.set(self.part(name)?, types);
        Some(())
    }

    /// Sets the types of all results.
    pub fn set_result_types(&mut self, types: &[Type]) {
        self.types.set(Part::ResultTypes, types);
    }

    fn part(&self, name: &str) -> Option<Part> {
        let position = |slots: &[ValueSlot]| slots.iter().position(|slot| slot.name == name);
        let operand = position(self.definition.operands).map(Part::OperandType);
        operand.or_else(|| position(self.definition.results).map(Part::ResultType))
    }
}

/// A list for each slot, filled in any order. Or one list, until it is split.
pub(super) struct Lists<T> {
    items: SmallVec<[T; 8]>,
    ranges: SmallVec<[(u32, u32); 8]>,
    pub(super) is_one_list: bool,
}

impl<T: Copy> Lists<T> {
    #[inline]
    pub(super) fn new(slots: usize) -> Self {
        Self {
            items: SmallVec::new(),
            ranges: SmallVec::from_elem((0, 0), slots),
            is_one_list: false,
        }
    }

    #[inline]
    pub(super) fn range(&self, slot: usize) -> Range<usize> {
        let (start, end) = self.ranges[slot];
        start as usize..end as usize
    }

    #[inline]
    pub(super) fn get(&self, slot: usize) -> &[T] {
        &self.items[self.range(slot)]
    }

    /// Meaningful if it was given as one list.
    pub(super) fn all(&self) -> &[T] {
        &self.items
    }

    /// `None` stands for all slots.
    #[inline]
    pub(super) fn set(&mut self, slot: Option<usize>, items: &[T]) {
        match slot {
            Some(slot) => {
                let start = self.items.len() as u32;
                self.ranges[slot] = (start, start + items.len() as u32);
            }
            None => {
                self.items.clear();
                self.ranges.fill((0, 0));
                self.is_one_list = true;
            }
        }
        items.iter().for_each(|&item| self.items.push(item));
    }

    /// Gives the slots these many items in turn. False if that is not all of them.
    #[inline]
    pub(super) fn split(&mut self, sizes: impl Iterator<Item = usize>) -> bool {
        let mut end = 0;
        for (range, size) in self.ranges.iter_mut().zip(sizes) {
            *range = (end, end + size as u32);
            end = range.1;
        }
        self.is_one_list = false;
        end as usize == self.items.len()
    }

    pub(super) fn sizes(&self) -> impl Iterator<Item = usize> {
        self.ranges
            .iter()
            .map(|&(start, end)| (end - start) as usize)
    }

    /// The items of each slot in turn.
    #[inline]
    pub(super) fn in_order(&self) -> impl Iterator<Item = T> {
        let whole = self.is_one_list.then_some(&self.items[..]);
        let slots = (0..self.ranges.len()).map(|slot| self.get(slot));
        whole.into_iter().chain(slots).flatten().copied()
    }
}

pub(super) struct SlotTypes {
    pub(super) operands: Lists<Type>,
    pub(super) results: Lists<Type>,
}

impl SlotTypes {
    #[inline]
    pub(super) fn new(definition: &OpDefinition) -> Self {
        Self {
            operands: Lists::new(definition.operands.len()),
            results: Lists::new(definition.results.len()),
        }
    }

    #[inline]
    pub(super) fn get(&self, part: Part) -> &[Type] {
        match part {
            Part::OperandType(slot) => self.operands.get(slot),
            Part::OperandTypes => self.operands.all(),
            Part::ResultType(slot) => self.results.get(slot),
            Part::ResultTypes => self.results.all(),
            _ => &[],
        }
    }

    /// False if the part has no types.
    #[inline]
    pub(super) fn set(&mut self, part: Part, types: &[Type]) -> bool {
        match part {
            Part::OperandType(slot) => self.operands.set(Some(slot), types),
            Part::OperandTypes => self.operands.set(None, types),
            Part::ResultType(slot) => self.results.set(Some(slot), types),
            Part::ResultTypes => self.results.set(None, types),
            _ => return false,
        }
        true
    }
}

/// How many values a part can have.
#[inline]
pub(super) fn arity(definition: &OpDefinition, part: Part) -> Arity {
    match part {
        Part::Operand(slot) | Part::OperandType(slot) => definition.operands[slot].arity,
        Part::ResultType(slot) => definition.results[slot].arity,
        Part::Attribute(_) | Part::Region(_) | Part::Successor(_) => Arity::One,
        _ => Arity::Variadic,
    }
}

/// What a source gives.
pub(super) enum Implied {
    /// The type of each value.
    Each(Type),
    List(Types),
}

/// The types that `source` gives to `target`. `count` is the number of values, unless the target is a
/// list of results.
#[inline]
pub(super) fn implied<'t>(
    source: Source,
    count: Option<usize>,
    types: impl Fn(Part) -> &'t [Type],
    attribute: impl Fn(usize) -> Option<Attr>,
) -> Option<Implied> {
    let first = |part| match part {
        Part::Attribute(slot) => attribute(slot)?.ty(),
        _ => types(part).first().copied(),
    };
    Some(match source {
        _ if count == Some(0) => Implied::List(Types::new()),
        Source::Same(part @ (Part::OperandType(_) | Part::ResultType(_)))
            if types(part).len() != 1 && count.is_none_or(|count| count == types(part).len()) =>
        {
            Implied::List(types(part).into())
        }
        Source::Same(part) => Implied::Each(first(part)?),
        Source::Built(build) => Implied::Each(build()?),
        // An absent optional value leaves out the result that follows from it.
        Source::Derived(part, _) if count.is_none() && first(part).is_none() => {
            Implied::List(Types::new())
        }
        Source::Derived(part, derive) => Implied::Each(derive(first(part)?)?),
        Source::DerivedList(part, derive) => Implied::List(derive(first(part)?)?[..].into()),
        Source::Elements(part) => {
            let shaped = first(part)?;
            let size = |product: usize, &size: &i64| product.checked_mul(size.try_into().ok()?);
            let elements = shaped.shape()?.iter().try_fold(1, size)?;
            let is_allowed = count.map_or(elements <= MOST_ELEMENTS, |count| count == elements);
            let element = shaped.element_type().filter(|_| is_allowed)?;
            Implied::List(Types::from_elem(element, elements))
        }
    })
}

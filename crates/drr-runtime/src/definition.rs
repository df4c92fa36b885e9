//! What the ODS records say about an op, as tables that generated code fills in.

use std::ops::Range;

use crate::{Attr, EnumAttr, Ir, Name, OpSyntax, StaticName, Type, Values};

/// The operands, results, attributes and traits of one op.
#[derive(Debug)]
pub struct OpDefinition {
    /// The name with its dialect.
    pub name: StaticName,
    /// The traits that the driver and the verifier act on.
    pub traits: Traits,
    /// The declared operands.
    pub operands: &'static [ValueSlot],
    /// The declared results.
    pub results: &'static [ValueSlot],
    /// The declared attributes and properties.
    pub attributes: &'static [AttrSlot],
    /// The number of regions, or `None` if it varies.
    pub regions: Option<usize>,
    /// The least and the greatest number of blocks for each region slot. It is empty if all are free
    /// and their number is fixed.
    pub region_blocks: &'static [(usize, Option<usize>)],
    /// The number of successors, or `None` if it varies.
    pub successors: Option<usize>,
    /// How it is written.
    pub syntax: OpSyntax,
}

/// A declared operand or result.
#[derive(Debug)]
pub struct ValueSlot {
    /// The declared name, without `$`.
    pub name: &'static str,
    /// How many values it holds.
    pub arity: Arity,
    /// The type constraint in words.
    pub summary: &'static str,
    /// The type constraint, unless it allows everything or needs a helper.
    pub accepts: Option<fn(Type) -> Option<bool>>,
}

impl ValueSlot {
    /// One value of any type, without a name.
    pub const ANY: Self = Self {
        name: "",
        arity: Arity::One,
        summary: "any type",
        accepts: None,
    };

    /// The slot under this name.
    #[must_use]
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

/// How many values a [`ValueSlot`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

/// A declared attribute or property.
#[derive(Debug)]
pub struct AttrSlot {
    /// The declared name, without `$`.
    pub name: StaticName,
    /// Whether it is neither optional nor has a default.
    pub required: bool,
    /// Whether it stays absent if it is not given. Otherwise MLIR fills in its default.
    pub optional: bool,
    /// Whether it is a `Property`, which C++ stores as a plain value.
    pub is_property: bool,
    /// The constraint in words.
    pub summary: &'static str,
    /// The constraint, unless it allows everything or needs a helper.
    pub accepts: Option<fn(Attr) -> Option<bool>>,
    /// Builds the value that stands in for an absent one, unless there is none or it needs a helper.
    pub default: Option<fn() -> Option<Attr>>,
    /// The enum that it holds.
    pub enumeration: Option<&'static EnumAttr>,
}

impl AttrSlot {
    /// A required attribute of any kind, without a name.
    #[expect(
        clippy::declare_interior_mutable_const,
        reason = "each copy gets a name of its own"
    )]
    pub const ANY: Self = Self {
        name: StaticName::new(""),
        required: true,
        optional: false,
        is_property: false,
        summary: "any attribute",
        accepts: None,
        default: None,
        enumeration: None,
    };

    /// The slot under this name.
    #[must_use]
    pub const fn named(self, name: &'static str) -> Self {
        let name = StaticName::new(name);
        Self { name, ..self }
    }

    /// The attribute that MLIR gives an op that is built without one.
    #[inline]
    pub fn stored_default(&self) -> Option<Attr> {
        self.default.filter(|_| self.stores_default())?()
    }

    #[inline]
    pub(crate) fn stores_default(&self) -> bool {
        self.default.is_some() && !self.optional && !self.is_property
    }
}

/// A set of op traits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits(pub u32);

impl Traits {
    /// No trait.
    pub const NONE: Self = Self(0);
    /// At most reads memory or allocates its own results, so it can go when unused.
    pub const REMOVABLE: Self = Self(1);
    /// Has the effects of its nested ops, and none of its own that would keep it.
    pub const RECURSIVE_EFFECTS: Self = Self(1 << 1);
    /// `ConstantLike`.
    pub const CONSTANT: Self = Self(1 << 2);
    /// Ends a block.
    pub const TERMINATOR: Self = Self(1 << 3);
    /// Defines a symbol.
    pub const SYMBOL: Self = Self(1 << 4);
    /// `IsolatedFromAbove`.
    pub const ISOLATED: Self = Self(1 << 5);
    /// `Commutative`: folding moves constant operands to the right.
    pub const COMMUTATIVE: Self = Self(1 << 6);
    /// `Involution`: `f(f(x))` folds to `x`.
    pub const INVOLUTION: Self = Self(1 << 7);
    /// `Idempotent`: `f(f(x))` folds to `f(x)`, and `f(x, x)` to `x`.
    pub const IDEMPOTENT: Self = Self(1 << 8);
    /// `AttrSizedOperandSegments`.
    pub const OPERAND_SEGMENTS: Self = Self(1 << 9);
    /// `AttrSizedResultSegments`.
    pub const RESULT_SEGMENTS: Self = Self(1 << 10);
    /// `SameTypeOperands`.
    pub const SAME_TYPE_OPERANDS: Self = Self(1 << 11);
    /// `SameOperandsAndResultType`.
    pub const SAME_OPERANDS_AND_RESULT_TYPE: Self = Self(1 << 12);
    /// `SameOperandsShape`.
    pub const SAME_OPERANDS_SHAPE: Self = Self(1 << 13);
    /// `SameOperandsAndResultShape`.
    pub const SAME_OPERANDS_AND_RESULT_SHAPE: Self = Self(1 << 14);
    /// `SameOperandsElementType`.
    pub const SAME_OPERANDS_ELEMENT_TYPE: Self = Self(1 << 15);
    /// `SameOperandsAndResultElementType`.
    pub const SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE: Self = Self(1 << 16);
    /// `ResultsBroadcastableShape`.
    pub const BROADCASTABLE_RESULTS: Self = Self(1 << 17);
    /// Has no memory effect of its own, not even a read or an allocation.
    pub const NO_MEMORY_EFFECT: Self = Self(1 << 18);
    /// `NoTerminator`.
    pub const NO_TERMINATOR: Self = Self(1 << 19);
    /// Its regions may be graphs, in which a use need not follow its definition.
    pub const GRAPH_REGIONS: Self = Self(1 << 20);
    /// Its dialect keeps inherent attributes in the op's dictionary, and not as properties.
    pub const NO_PROPERTIES: Self = Self(1 << 21);
    /// Has a constraint on the whole op, which [`RuleSet::broken_constraint`](crate::RuleSet::broken_constraint) tests.
    pub const CONSTRAINED: Self = Self(1 << 22);

    /// The traits of both sets.
    #[must_use]
    #[inline]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether this set has any trait of `other`.
    #[inline]
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

static OPERAND_SEGMENT_SIZES: StaticName = StaticName::new("operandSegmentSizes");
static RESULT_SEGMENT_SIZES: StaticName = StaticName::new("resultSegmentSizes");
static VALUE: StaticName = StaticName::new("value");

impl OpDefinition {
    /// An op with no slots and no traits.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name: StaticName::new(name),
            traits: Traits::NONE,
            operands: &[],
            results: &[],
            attributes: &[],
            regions: Some(0),
            region_blocks: &[],
            successors: Some(0),
            syntax: OpSyntax::Generic,
        }
    }

    /// Whether an attribute called `name` is inherent to the op. A `Property` is no attribute.
    pub fn is_inherent(&self, name: Name) -> bool {
        (self.attributes.iter()).any(|slot| slot.name.get() == name && !slot.is_property)
            || [self.operand_segments(), self.result_segments()].contains(&Some(name))
    }

    /// How many regions a new op gets. A list of them, which must come last, starts empty.
    pub(crate) fn least_regions(&self) -> usize {
        (self.regions).unwrap_or(self.region_blocks.len().saturating_sub(1))
    }

    /// Whether the numbers of operands and results of `op` agree with the declared slots.
    pub fn fits<I: Ir>(&self, ir: &I, op: I::Op) -> bool {
        self.operand_layout(ir, op).fits() && self.result_layout(ir, op).fits()
    }

    /// The operands in a slot, as indices. The range is meaningful if the op [fits](Self::fits).
    pub fn operand_range<I: Ir>(&self, ir: &I, op: I::Op, slot: usize) -> Range<usize> {
        self.operand_layout(ir, op).range(slot)
    }

    /// The results in a slot, as indices. The range is meaningful if the op [fits](Self::fits).
    pub fn result_range<I: Ir>(&self, ir: &I, op: I::Op, slot: usize) -> Range<usize> {
        self.result_layout(ir, op).range(slot)
    }

    /// The operands in a slot.
    pub fn operand_values<I: Ir>(&self, ir: &I, op: I::Op, slot: usize) -> Values<I> {
        self.operand_range(ir, op, slot)
            .map(|index| ir.operand(op, index))
            .collect()
    }

    /// The results in a slot.
    pub fn result_values<I: Ir>(&self, ir: &I, op: I::Op, slot: usize) -> Values<I> {
        self.result_range(ir, op, slot)
            .map(|index| ir.result(op, index))
            .collect()
    }

    /// The value of a `ConstantLike` op: its only declared attribute, or else the one called `value`.
    pub fn constant_value<I: Ir>(&self, ir: &I, op: I::Op) -> Option<Attr> {
        ir.attribute(op, self.constant_attribute()?)
    }

    /// The name of the attribute that holds a `ConstantLike` op's [value](Self::constant_value).
    pub fn constant_attribute(&self) -> Option<Name> {
        (self.traits.has(Traits::CONSTANT)).then(|| constant_attribute(Some(self)))
    }

    /// The name of the attribute that divides the operands among the slots, if there is one.
    #[inline]
    pub(crate) fn operand_segments(&self) -> Option<Name> {
        self.traits
            .has(Traits::OPERAND_SEGMENTS)
            .then(|| OPERAND_SEGMENT_SIZES.get())
    }

    /// The name of the attribute that divides the results among the slots, if there is one.
    #[inline]
    pub(crate) fn result_segments(&self) -> Option<Name> {
        self.traits
            .has(Traits::RESULT_SEGMENTS)
            .then(|| RESULT_SEGMENT_SIZES.get())
    }

    /// The segment sizes that give the result slots of varying size equal shares of `count`.
    pub(crate) fn equal_result_segments(&self, count: usize) -> Attr {
        let layout = Layout {
            slots: self.results,
            count,
            segments: None,
        };
        segment_attribute(layout.sizes())
    }

    #[inline(always)]
    pub(crate) fn operand_layout<I: Ir>(&self, ir: &I, op: I::Op) -> Layout {
        Layout {
            slots: self.operands,
            count: ir.operand_count(op),
            segments: self.operand_segments().map(|name| ir.attribute(op, name)),
        }
    }

    #[inline(always)]
    pub(crate) fn result_layout<I: Ir>(&self, ir: &I, op: I::Op) -> Layout {
        Layout {
            slots: self.results,
            count: ir.result_count(op),
            segments: self.result_segments().map(|name| ir.attribute(op, name)),
        }
    }
}

/// The attribute in which a constant op keeps its value.
#[inline]
pub(crate) fn constant_attribute(definition: Option<&OpDefinition>) -> Name {
    match definition.map(|definition| definition.attributes) {
        Some([only]) => only.name.get(),
        _ => VALUE.get(),
    }
}

/// How the operands or the results of one op divide among the declared slots.
pub(crate) struct Layout {
    pub slots: &'static [ValueSlot],
    pub count: usize,
    /// `Some` if an attribute must give the sizes; inside it, that attribute.
    pub segments: Option<Option<Attr>>,
}

impl Layout {
    #[inline]
    pub fn fits(&self) -> bool {
        match (self.slots, self.segments) {
            ([only], None) => match only.arity {
                Arity::One => self.count == 1,
                Arity::Optional => self.count <= 1,
                Arity::Variadic => true,
            },
            (_, None) => self.fits_equal_shares(),
            (_, Some(_)) => self.fits_segments(),
        }
    }

    fn fits_equal_shares(&self) -> bool {
        let fixed = self.fixed_count();
        let has_optional = || self.slots.iter().any(|slot| slot.arity == Arity::Optional);
        match (self.count.checked_sub(fixed), self.slots.len() - fixed) {
            (Some(left), 0) => left == 0,
            (Some(left), varying) => {
                (varying == 1 || left % varying == 0) && (left <= varying || !has_optional())
            }
            (None, _) => false,
        }
    }

    fn fits_segments(&self) -> bool {
        let sizes = self.segments.flatten().and_then(segment_sizes);
        let Some(sizes) = sizes.filter(|sizes| sizes.len() == self.slots.len()) else {
            return false;
        };
        let mut total = 0_usize;
        self.slots.iter().zip(sizes).all(|(slot, size)| {
            total = total.saturating_add(size);
            match slot.arity {
                Arity::One => size == 1,
                Arity::Optional => size <= 1,
                Arity::Variadic => true,
            }
        }) && total == self.count
    }

    #[inline]
    pub fn range(&self, slot: usize) -> Range<usize> {
        match (self.slots, self.segments) {
            ([only], None) if slot == 0 && only.arity != Arity::One => 0..self.count,
            _ => self.range_among_several(slot),
        }
    }

    fn range_among_several(&self, slot: usize) -> Range<usize> {
        let mut sizes = self.sizes();
        let start = sizes.by_ref().take(slot).fold(0, usize::saturating_add);
        let end = start.saturating_add(sizes.next().unwrap_or(0));
        start.min(self.count)..end.min(self.count)
    }

    /// Without segment sizes, the slots of varying size share what the others leave.
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        let mut segments = self.segments.flatten().and_then(segment_sizes);
        let fixed = self.fixed_count();
        let left = self.count.saturating_sub(fixed);
        let shared = match self.slots.len() - fixed {
            0 | 1 => left,
            varying => left / varying,
        };
        self.slots.iter().map(move |slot| match &mut segments {
            Some(sizes) => sizes.next().unwrap_or(0),
            None if slot.arity == Arity::One => 1,
            None => shared,
        })
    }

    #[inline]
    pub fn fixed_count(&self) -> usize {
        let is_fixed = |slot: &&ValueSlot| slot.arity == Arity::One;
        self.slots.iter().filter(is_fixed).count()
    }
}

/// The sizes in an `array<i32: …>`. A negative size reads as one that no op can have.
fn segment_sizes(attribute: Attr) -> Option<impl ExactSizeIterator<Item = usize>> {
    let array = attribute.as_dense_array()?;
    (array.element_type().bit_width() == Some(32)).then(|| {
        (0..array.data().len() / 4).map(move |index| {
            let bytes = array.data().as_chunks().0[index];
            usize::try_from(i32::from_le_bytes(bytes)).unwrap_or(usize::MAX)
        })
    })
}

pub(crate) fn segment_attribute(sizes: impl Iterator<Item = usize>) -> Attr {
    let sizes: smallvec::SmallVec<[_; 8]> =
        sizes.map(|size| size.try_into().unwrap_or(-1)).collect();
    Attr::i32_array(&sizes)
}

/// Finds an op's index in a list of definitions by its name, without hashing.
#[derive(Debug)]
pub struct OpKinds(Box<[u32]>);

impl OpKinds {
    /// Indexes `definitions`.
    pub fn new(definitions: &[OpDefinition]) -> Self {
        let mut kinds = Vec::new();
        for (number, definition) in (1..).zip(definitions) {
            let index = definition.name.get().index();
            kinds.resize(kinds.len().max(index + 1), 0);
            kinds[index] = number;
        }
        Self(kinds.into())
    }

    /// The index of the definition called `name`, or `usize::MAX` if there is none.
    #[inline]
    pub fn of(&self, name: Name) -> usize {
        let number = self.0.get(name.index()).copied().unwrap_or(0);
        (number as usize).wrapping_sub(1)
    }
}

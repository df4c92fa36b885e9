//! What the driver knows about each op name, in vectors indexed by the name.

use std::ops::Range;

use crate::{Ir, Name, OpDefinition, Traits};

/// Facts about one op, as bits. Past the named ones, a bit of the lower half stands for the name of
/// the first operand's producer. The upper half says the same of the later operands.
pub(crate) type Facts = u64;

/// Turns facts about the first operand into facts about the later ones.
#[inline]
pub(crate) const fn of_later_operands(facts: Facts) -> Facts {
    facts << 32
}

/// Holds for every op.
pub(crate) const ALWAYS: Facts = 1;
/// No result is used.
pub(crate) const UNUSED: Facts = 1 << 1;
/// A constant op defines the first operand.
pub(crate) const FIRST_IS_CONSTANT: Facts = 1 << 2;
/// A constant op defines an operand.
pub(crate) const CONSTANT_OPERAND: Facts = FIRST_IS_CONSTANT | of_later_operands(FIRST_IS_CONSTANT);
/// Two operands may be the same value.
pub(crate) const REPEATED_OPERAND: Facts = 1 << 3;
/// The first of the bits that stand for names.
pub(crate) const FIRST_NAME_BIT: u32 = 4;

/// Names whose indices differ by a multiple of this share a filter, which only makes it less sharp.
const FILTERS: usize = 2048;

/// An [`OpEntry`] and a [`Filter`] for every name.
#[derive(Debug)]
pub(crate) struct OpTable {
    pub entries: Vec<OpEntry>,
    /// The entry of all names past the end of `entries`.
    pub other: OpEntry,
    /// Every op and operand looks one up, so they are packed and need no bounds check.
    pub filters: Box<[Filter; FILTERS]>,
}

impl Default for OpTable {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            other: OpEntry::default(),
            filters: Box::new([Filter::default(); FILTERS]),
        }
    }
}

/// What is known about the ops with one name.
#[derive(Clone, Debug, Default)]
pub(crate) struct OpEntry {
    pub traits: Traits,
    pub definition: Option<&'static OpDefinition>,
    /// The driver's source that `definition` is from, and the op's kind there.
    pub defined_by: (u32, u32),
    /// Whether a new op needs more than the rule gives: regions, successors or defaults.
    pub needs_completing: bool,
    /// The place of its steps in the driver's plan.
    pub steps: Range<u32>,
}

/// A quick test for whether anything can happen to an op with one name.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Filter {
    /// The facts that such an op makes true of an op whose first operand it defines.
    pub gives: Facts,
    /// A rule, a fold or removal applies only if one of these facts holds.
    pub needs: Facts,
}

impl OpTable {
    #[inline]
    pub fn get(&self, name: Name) -> &OpEntry {
        self.entries.get(name.index()).unwrap_or(&self.other)
    }

    pub fn entry(&mut self, name: Name) -> (&mut OpEntry, &mut Filter) {
        let len = self.entries.len().max(name.index() + 1);
        self.entries.resize_with(len, OpEntry::default);
        (
            &mut self.entries[name.index()],
            &mut self.filters[name.index() % FILTERS],
        )
    }

    #[inline]
    pub fn traits<I: Ir>(&self, ir: &I, op: I::Op) -> Traits {
        self.get(ir.name(op)).traits_of(ir, op)
    }

    /// The filter of `op`, with what the IR knows of it where no rule set defines it.
    #[inline(always)]
    pub fn filter<I: Ir>(&self, ir: &I, op: I::Op) -> Filter {
        let mut filter = self.filter_by_name(ir.name(op));
        if let Some(traits) = ir.traits(op) {
            filter.add_traits(traits);
        }
        filter
    }

    /// Whether its operands, or its being unused, let `op` pass `filter`.
    #[inline(always)]
    pub fn passes<I: Ir>(&self, ir: &I, op: I::Op, filter: Filter) -> bool {
        let mut facts = if ir.is_unused(op) {
            ALWAYS | UNUSED
        } else {
            ALWAYS
        };
        // A processor cannot guess whether an op has one operand or two, so those share a path.
        match ir.operand_count(op) {
            0 => {}
            count @ (1 | 2) => {
                let (first, last) = (ir.operand(op, 0), ir.operand(op, count - 1));
                facts |= self.given(ir, first) | of_later_operands(self.given(ir, last));
                facts |= Facts::from(first == last) * REPEATED_OPERAND;
            }
            _ if filter.needs & (ALWAYS | REPEATED_OPERAND) != 0 => return true,
            // A wide op is pushed once for each replaced operand, so reading them all is quadratic.
            33.. => return filter.needs != 0,
            _ => facts |= self.given_by_all(ir, op),
        }
        facts & filter.needs != 0
    }

    #[inline(always)]
    pub fn may_be_constant<I: Ir>(&self, ir: &I, value: I::Value) -> bool {
        self.given(ir, value) & FIRST_IS_CONSTANT != 0
    }

    #[inline(never)]
    fn given_by_all<I: Ir>(&self, ir: &I, op: I::Op) -> Facts {
        let mut given = ir.operands(op).map(|value| self.given(ir, value));
        given.next().unwrap_or(0) | of_later_operands(given.fold(0, |all, facts| all | facts))
    }

    #[inline(always)]
    fn given<I: Ir>(&self, ir: &I, value: I::Value) -> Facts {
        let mut filter = self.filter_by_name(ir.producer_name(value));
        if let Some(traits) = ir.defining_op(value).and_then(|op| ir.traits(op)) {
            filter.add_traits(traits);
        }
        filter.gives
    }

    #[inline(always)]
    fn filter_by_name(&self, name: Name) -> Filter {
        self.filters[name.index() % FILTERS]
    }
}

impl OpEntry {
    /// The traits of `op`, which has this entry's name.
    #[inline]
    pub fn traits_of<I: Ir>(&self, ir: &I, op: I::Op) -> Traits {
        match self.definition {
            Some(_) => self.traits,
            None => ir.traits(op).unwrap_or(self.traits),
        }
    }
}

impl Filter {
    #[inline]
    pub fn add_traits(&mut self, traits: Traits) {
        if traits.has(Traits::CONSTANT) {
            self.gives |= FIRST_IS_CONSTANT;
        }
        if traits.has(Traits::REMOVABLE.union(Traits::RECURSIVE_EFFECTS)) {
            self.needs |= UNUSED;
        }
    }

    #[inline]
    pub fn may_be_constant(self) -> bool {
        self.gives & FIRST_IS_CONSTANT != 0
    }
}

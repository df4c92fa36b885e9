//! The names and types of ops that have passed. Programs repeat themselves.

use crate::Ir;

const FIRST_PLACES: usize = 16;
const MOST_PLACES: usize = 1024;
/// Types whose numbers have at most this many bits fit ten to a signature.
const PACKED_BITS: usize = 12;

/// An op's name with its counts, and then the types of its operands and results. Whole words stay
/// in registers, where a processor would stall on reading back their halves.
#[derive(Clone, Copy, Default)]
pub(super) struct Signature([u64; 3]);

/// What else follows from a signature.
#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    /// Whether the op has attributes or a constraint on the whole.
    pub has_more_checks: bool,
    /// Whether it neither has regions nor ends a block.
    pub is_leaf: bool,
}

impl Signature {
    /// That of an op with at most two operands and one result.
    #[inline(always)]
    pub fn of_small<I: Ir>(ir: &I, op: I::Op) -> Option<Self> {
        let (head, operands, results) = head(ir, op)?;
        let index = |value| ir.value_type(value).index() as u64;
        let inputs = match operands {
            // A processor cannot guess whether an op has one operand or two, so those share a path.
            1 | 2 => index(ir.operand(op, 0)) << 32 | index(ir.operand(op, operands - 1)),
            0 => 0,
            _ => return None,
        };
        match results {
            1 => Some(Self([head, inputs, index(ir.result(op, 0))])),
            0 => Some(Self([head, inputs, 0])),
            _ => None,
        }
    }

    /// `None` if the op is too unusual.
    pub fn of<I: Ir>(ir: &I, op: I::Op) -> Option<Self> {
        Self::of_small(ir, op).or_else(|| {
            let (head, operands, results) = head(ir, op)?;
            ((operands + results) * PACKED_BITS <= u128::BITS as usize).then_some(())?;
            let add = |types: u128, value| {
                let index = ir.value_type(value).index();
                (index >> PACKED_BITS == 0).then_some(types << PACKED_BITS | index as u128)
            };
            let types = ir.operands(op).try_fold(0, add)?;
            let types = ir.results(op).try_fold(types, add)?;
            Some(Self([head, types as u64, (types >> u64::BITS) as u64]))
        })
    }
}

/// The first word, with the numbers of operands and results.
#[inline(always)]
fn head<I: Ir>(ir: &I, op: I::Op) -> Option<(u64, usize, usize)> {
    let (operands, results) = (ir.operand_count(op), ir.result_count(op));
    // The low bit keeps a signature apart from an empty place.
    let head = (ir.name(op).index() as u64) << 32 | (operands << 8 | results << 1 | 1) as u64;
    (ir.region_count(op) + ir.successor_count(op) == 0).then_some((head, operands, results))
}

/// Each signature has one place here, where it ousts another.
///
/// The table starts small, since a compiler may make a worker for each of its functions.
pub(super) struct Passed {
    /// Their number is a power of two.
    places: Vec<(Signature, Role)>,
    inserted: usize,
}

impl Default for Passed {
    fn default() -> Self {
        Self::with_places(FIRST_PLACES)
    }
}

impl Passed {
    fn with_places(count: usize) -> Self {
        Self {
            places: vec![Default::default(); count],
            inserted: 0,
        }
    }

    #[inline(always)]
    pub fn find(&self, signature: Signature) -> Option<Role> {
        let (known, role) = self.places.get(self.place(signature))?;
        let differing = std::iter::zip(known.0, signature.0).fold(0, |bits, (a, b)| bits | a ^ b);
        (differing == 0).then_some(*role)
    }

    pub fn insert(&mut self, signature: Signature, role: Role) {
        if self.inserted == FIRST_PLACES && self.places.len() == FIRST_PLACES {
            *self = Self::with_places(MOST_PLACES);
        }
        let place = self.place(signature);
        self.places[place] = (signature, role);
        self.inserted += 1;
    }

    #[inline(always)]
    fn place(&self, Signature([head, first, second]): Signature) -> usize {
        let mixed = head ^ first.rotate_left(11) ^ second.rotate_left(22);
        let hash = mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - MOST_PLACES.ilog2());
        hash as usize & self.places.len().wrapping_sub(1)
    }
}

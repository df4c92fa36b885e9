//! What an IR must offer for rules to run on it.

use std::hash::Hash;

use smallvec::SmallVec;

use crate::adapter::NewOp;
use crate::{Attr, Name, OpDefinition, RuleName, StaticName, Traits, Type};

/// A short list of values.
pub type Values<I> = SmallVec<[<I as Ir>::Value; 4]>;

/// One body of SSA operations that rules can read and rewrite, such as a function.
///
/// Ops and values are small copyable handles. The provided methods describe an IR without
/// regions, blocks or locations; an IR that has those overrides their group of methods.
/// Indices passed to a method are always in range, and handles always live.
pub trait Ir {
    /// A handle to an operation.
    type Op: Copy + Eq + Hash;
    /// A handle to an op's result or a block's argument.
    type Value: Copy + Eq + Hash;
    /// A source location, or `()`. The default is the unknown location.
    type Location: Copy + Default;

    /// The outermost ops, in program order.
    fn ops(&self) -> impl Iterator<Item = Self::Op>;

    /// A small number that no other live op has, and that stays the same while `op` lives.
    ///
    /// The driver indexes a vector by it. The number of an erased op may be given out again.
    fn op_index(&self, op: Self::Op) -> usize;

    /// The op's name with its dialect, such as `arith.addi`.
    fn name(&self, op: Self::Op) -> Name;

    /// The number of operands.
    fn operand_count(&self, op: Self::Op) -> usize;

    /// One operand.
    fn operand(&self, op: Self::Op, index: usize) -> Self::Value;

    /// The number of results.
    fn result_count(&self, op: Self::Op) -> usize;

    /// One result.
    fn result(&self, op: Self::Op, index: usize) -> Self::Value;

    /// The op's properties and discardable attributes.
    fn attributes(&self, op: Self::Op) -> impl Iterator<Item = (Name, Attr)>;

    /// The op that `value` is a result of, or `None` for an argument.
    fn defining_op(&self, value: Self::Value) -> Option<Self::Op>;

    /// The type of `value`.
    fn value_type(&self, value: Self::Value) -> Type;

    /// The ops that use `value`, once for each use. MLIR's order is the newest use first.
    fn users(&self, value: Self::Value) -> impl Iterator<Item = Self::Op>;

    /// Inserts a new op just before `before`. `attributes` are its inherent ones.
    ///
    /// An IR that cannot represent the op returns `None`, and the rule does not fire.
    fn create(
        &mut self,
        before: Self::Op,
        name: Name,
        location: Self::Location,
        operands: &[Self::Value],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Option<Self::Op>;

    /// Changes one operand.
    fn set_operand(&mut self, op: Self::Op, index: usize, value: Self::Value);

    /// Moves `op` to just before `before`. The driver hoists constants with it.
    fn move_before(&mut self, op: Self::Op, before: Self::Op);

    /// Removes `op`, whose results are unused, and every op nested in it.
    fn erase(&mut self, op: Self::Op);

    /// All operands, in order.
    #[inline]
    fn operands(&self, op: Self::Op) -> impl Iterator<Item = Self::Value> {
        (0..self.operand_count(op)).map(move |index| self.operand(op, index))
    }

    /// All results, in order.
    #[inline]
    fn results(&self, op: Self::Op) -> impl Iterator<Item = Self::Value> {
        (0..self.result_count(op)).map(move |index| self.result(op, index))
    }

    /// The property or discardable attribute called `name`.
    #[inline]
    fn attribute(&self, op: Self::Op, name: Name) -> Option<Attr> {
        self.attributes(op)
            .find_map(|(key, value)| (key == name).then_some(value))
    }

    /// Whether the attribute called `name` is inherent to the op, rather than discardable.
    fn is_property(&self, op: Self::Op, name: Name) -> bool {
        self.attribute(op, name).is_some()
    }

    /// The attributes that are not inherent to `op`. As in MLIR, one may share its name with an
    /// inherent one.
    fn discardable_attributes(&self, op: Self::Op) -> impl Iterator<Item = (Name, Attr)> {
        (self.attributes(op)).filter(move |&(name, _)| !self.is_property(op, name))
    }

    /// The name of the op that defines `value`, or the empty name for an argument.
    #[inline]
    fn producer_name(&self, value: Self::Value) -> Name {
        static NO_NAME: StaticName = StaticName::new("");
        (self.defining_op(value)).map_or_else(|| NO_NAME.get(), |op| self.name(op))
    }

    /// Whether no result of `op` has a use.
    #[inline]
    fn is_unused(&self, op: Self::Op) -> bool {
        self.results(op)
            .all(|result| self.users(result).next().is_none())
    }

    /// Makes every use of `old` a use of `new`, which is another value.
    fn replace_uses(&mut self, old: Self::Value, new: Self::Value) {
        let users: Vec<_> = self.users(old).collect();
        for user in users {
            let index = self.operands(user).position(|operand| operand == old);
            if let Some(index) = index {
                self.set_operand(user, index, new);
            }
        }
    }

    /// The traits of ops with the name of `op`, where no rule set defines that name.
    ///
    /// `None` leaves the op unknown: it is never erased, and constants do not leave its regions.
    fn traits(&self, _op: Self::Op) -> Option<Traits> {
        None
    }

    /// Called before a run, for an IR that was read without its ops' definitions. It can then tell
    /// inherent attributes from discardable ones, and store defaults.
    fn conform(&mut self, _definition: impl Fn(Name) -> Option<&'static OpDefinition>) {}

    /// What the IR itself demands of `op`, such as that a return fits its function. The error
    /// completes a sentence that starts with the op's name.
    #[inline]
    fn check(&self, _op: Self::Op) -> Result<(), String> {
        Ok(())
    }

    /// Called when `rule` has built or edited `op`, unless verification is off. An IR that runs a verifier of its own after
    /// the driver can then [name the rule](crate::RewriteError::invalid).
    #[inline]
    fn note_rule(&self, _op: Self::Op, _rule: &RuleName) {}

    /// Whether the operands of `op` must keep exactly their types, as those of a call must.
    fn has_fixed_operand_types(&self, _op: Self::Op) -> bool {
        false
    }

    /// Whether the driver may fold `op`, or merge and hoist it as a constant. Rules apply anyway.
    #[inline]
    fn may_fold(&self, _op: Self::Op) -> bool {
        true
    }

    /// The number of regions.
    #[inline]
    fn region_count(&self, _op: Self::Op) -> usize {
        0
    }

    /// The number of blocks that `op` may branch to.
    #[inline]
    fn successor_count(&self, _op: Self::Op) -> usize {
        0
    }

    /// The [number](Ir::block_number) of a block that `op` may branch to.
    fn successor(&self, _op: Self::Op, _index: usize) -> Option<usize> {
        None
    }

    /// A number for the block that holds `op`, which no other live block has.
    ///
    /// Without it, terminators are not verified, and dominance is known only where [`Ir::ops`] is
    /// one straight line.
    #[inline]
    fn block_number(&self, _op: Self::Op) -> Option<usize> {
        None
    }

    /// The [number](Ir::block_number) of the block that has the argument `value`. `None` lets every
    /// op use it.
    #[inline]
    fn argument_block(&self, _value: Self::Value) -> Option<usize> {
        None
    }

    /// Like [`Ir::create`], for an op with regions, successors or defaults.
    fn create_with(&mut self, before: Self::Op, new: &NewOp<'_, Self>) -> Option<Self::Op> {
        if !new.successors.is_empty() {
            return None;
        }
        let (operands, attributes, types) = (new.operands, new.attributes, new.result_types);
        let op = self.create(before, new.name, new.location, operands, attributes, types)?;
        if self.region_count(op) < new.regions {
            self.erase(op);
            return None;
        }
        Some(op)
    }

    /// Moves all blocks of one region into another, and says whether it did. Each is given by its
    /// op and its index there. It must refuse a target that is not empty.
    fn move_region(&mut self, _source: (Self::Op, usize), _target: (Self::Op, usize)) -> bool {
        false
    }

    /// The traits that govern the regions of `owner`, where no rule set defines it, or for `None`
    /// the outermost region.
    ///
    /// Where they are unknown, a region of one block needs no terminator, and its ops may use each
    /// other in any order.
    fn region_traits(&self, owner: Option<Self::Op>) -> Option<Traits> {
        match owner {
            Some(op) => self.traits(op),
            None => (!self.may_have_cycles()).then_some(Traits::NO_TERMINATOR),
        }
    }

    /// The ops directly inside the regions of `op`, in program order.
    fn nested_ops(&self, _op: Self::Op) -> impl Iterator<Item = Self::Op> {
        std::iter::empty()
    }

    /// The op whose region holds `op`, or `None` for one of [`Ir::ops`].
    #[inline]
    fn parent(&self, _op: Self::Op) -> Option<Self::Op> {
        None
    }

    /// Like [`Ir::parent`], but it goes on outside the body, to its function and module. Of those,
    /// only the name, attributes and location can be read.
    fn enclosing_op(&self, op: Self::Op) -> Option<Self::Op> {
        self.parent(op)
    }

    /// The first op in the entry block of the region that holds `op`.
    fn region_front(&self, _op: Self::Op) -> Option<Self::Op> {
        self.ops().next()
    }

    /// Removes the blocks that no branch reaches, and says whether there were any.
    fn erase_unreachable_blocks(&mut self) -> bool {
        false
    }

    /// Whether ops may use each other's results in a cycle, as in MLIR's graph regions.
    ///
    /// If so, the driver also looks for dead cycles, and passes their ops to [`Ir::erase`] one
    /// after another while they still use each other.
    fn may_have_cycles(&self) -> bool {
        false
    }

    /// The location of `op`.
    #[inline]
    fn location(&self, _op: Self::Op) -> Self::Location {
        Self::Location::default()
    }

    /// The location of the op or argument that defines `value`.
    fn value_location(&self, value: Self::Value) -> Self::Location {
        self.defining_op(value)
            .map(|op| self.location(op))
            .unwrap_or_default()
    }

    /// One location that stands for all of `locations`.
    #[inline]
    fn fuse_locations(&mut self, locations: &[Self::Location]) -> Self::Location {
        locations.first().copied().unwrap_or_default()
    }

    /// One location that stands for those of all `ops`.
    fn fused_location(&mut self, ops: &[Self::Op]) -> Self::Location {
        let locations: SmallVec<[_; 8]> = ops.iter().map(|&op| self.location(op)).collect();
        self.fuse_locations(&locations)
    }

    /// One location that stands for all of `locations`, with `note` as its metadata.
    fn fuse_locations_with(&mut self, locations: &[Self::Location], _note: &str) -> Self::Location {
        self.fuse_locations(locations)
    }

    /// Makes the location of `op` unknown. As MLIR does, the driver does so to a constant that it
    /// moves, or that stands in for another.
    fn forget_location(&mut self, _op: Self::Op) {}

    /// A location that is only a name.
    fn named_location(&mut self, _name: &str) -> Self::Location {
        Self::Location::default()
    }

    /// Where `op` stands in the input, such as a byte offset.
    ///
    /// Errors and explanations carry the number back to the caller, who knows what it means.
    fn position(&self, _op: Self::Op) -> Option<usize> {
        None
    }

    /// What `value`, which has no defining op, is called in an explanation.
    fn describe_argument(&self, _value: Self::Value) -> String {
        "a block argument".into()
    }

    /// Why [`Ir::create`] refuses to replace `op`, if an explanation should say more than that.
    fn refusal(&self, _op: Self::Op) -> Option<String> {
        None
    }

    /// Whether the IR puts each attribute that it stores in a [`Lease`](crate::Lease). If so, those that
    /// rules make are freed once nothing holds them. If not, they live as long as the process.
    const LEASES_ATTRIBUTES: bool = false;

    /// Asks such an IR, between rewrites, to let go of the attributes that no op has any more.
    fn release_attributes(&mut self) {}

    /// Called when a driver's run is over. The IR can give back the memory that it took to grow.
    fn trim(&mut self) {}
}

/// An IR whose ops can gain and lose attributes after they are built.
#[diagnostic::on_unimplemented(
    message = "a rule sets or removes attributes, which `{Self}` cannot do",
    note = "implement `EditAttributes` for `{Self}`, or leave out the rules that edit attributes"
)]
pub trait EditAttributes: Ir {
    /// Adds or replaces an attribute. `is_property` says whether a new one is inherent to the op.
    fn set_attribute(&mut self, op: Self::Op, name: Name, value: Attr, is_property: bool);

    /// Whether the IR can hold this attribute. If not, the rule that sets it does not fire.
    fn accepts_attribute(&mut self, _op: Self::Op, _name: Name, _value: Attr) -> bool {
        true
    }

    /// Removes an attribute, if `op` has it.
    fn remove_attribute(&mut self, op: Self::Op, name: Name);

    /// Sets a discardable attribute, or removes it for `None`, and says whether it could. An
    /// inherent attribute of that name must stay as it is.
    fn set_discardable(&mut self, op: Self::Op, name: Name, value: Option<Attr>) -> bool {
        if self.is_property(op, name) {
            return value.is_none();
        }
        match value {
            Some(value) => self.set_attribute(op, name, value, false),
            None => self.remove_attribute(op, name),
        }
        true
    }
}

/// An IR whose values can have tensor, vector and memref types.
#[diagnostic::on_unimplemented(
    message = "a rule builds tensor, vector or memref types, which `{Self}` does not have",
    note = "if `{Self}` can hold such types, say so with `impl ShapedTypes for {Self} {{}}`"
)]
pub trait ShapedTypes: Ir {}

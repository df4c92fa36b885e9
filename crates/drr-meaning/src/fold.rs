//! Folding by meanings.

use drr_runtime::{
    ApInt, Attr, FoldResult, FoldWhen, Folded, Folder, Ir, Name, OpDefinition, Rewriter, Traits,
    Type,
};

use crate::{Answer, Meaning, Meanings, Operation};

impl<I: Ir> Folder<I> for Meanings<'_> {
    fn ops(&self) -> Vec<(Name, FoldWhen)> {
        let folds = |definition: &OpDefinition| {
            definition.traits.has(Traits::REMOVABLE)
                && (definition.regions, definition.successors) == (Some(0), Some(0))
                && self.covers(definition.name.get())
        };
        let ops = self
            .ops
            .iter()
            .filter(|(_, defined)| folds(defined.definition));
        let mut names: Vec<_> = ops.map(|(&name, _)| name).collect();
        names.sort();
        (names
            .into_iter()
            .map(|name| (name, FoldWhen::ConstantOperand)))
        .collect()
    }

    fn fold(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        op: I::Op,
        constants: &[Option<Attr>],
    ) -> Option<Folded<I>> {
        if constants.contains(&None) || rewriter.result_count(op) == 0 {
            return None;
        }
        let ir = rewriter.ir();
        let operand = |value| self.value(&Operation::of(ir, ir.defining_op(value)?));
        let operands: Vec<_> = ir.operands(op).map(operand).collect::<Option<_>>()?;
        match self.evaluate(&Operation::of(ir, op), &operands) {
            Answer::Values(values) => Some(values.into_iter().map(FoldResult::Constant).collect()),
            _ => None,
        }
    }

    /// It uses the constant op of an operand, or else one of the folded op's dialect.
    fn materialize(
        &self,
        rewriter: &mut Rewriter<'_, I>,
        value: Attr,
        result_type: Type,
        location: I::Location,
    ) -> Option<I::Op> {
        let (ir, root) = (rewriter.ir(), rewriter.root());
        let mut used = ir.operands(root).map(|operand| ir.producer_name(operand));
        let constant = |name| self.constant(name, value, result_type);
        let op = (used.find_map(constant)).or_else(|| {
            self.constants_beside(ir.name(root))
                .into_iter()
                .find_map(constant)
        })?;
        drop(used);
        rewriter.create(op.name, location, &[], &op.attributes, &op.result_types)
    }
}

impl Meanings<'_> {
    /// What a constant op gives, which need not be its attribute.
    fn value(&self, constant: &Operation) -> Option<Attr> {
        match self.evaluate(constant, &[]) {
            Answer::Values(values) if values.len() == 1 => Some(values[0]),
            _ => None,
        }
    }

    fn constants_beside(&self, name: Name) -> Vec<Name> {
        let dialect = |name: Name| name.as_str().split('.').next();
        let constants = self.ops.iter().filter(|(other, defined)| {
            defined.definition.traits.has(Traits::CONSTANT) && dialect(**other) == dialect(name)
        });
        let mut names: Vec<_> = constants.map(|(&name, _)| name).collect();
        names.sort();
        names
    }

    /// A valid op called `name` that gives `value`.
    fn constant(&self, name: Name, value: Attr, ty: Type) -> Option<Operation> {
        let definition = self.ops.get(&name)?.definition;
        let holder = definition.constant_attribute()?;
        let mut slots = definition.attributes.iter();
        let slot = slots.clone().find(|slot| slot.name.get() == holder)?;
        let [result] = definition.results else {
            return None;
        };
        let is_complete = slots.all(|other| !other.required || other.name.get() == holder);
        (is_complete
            && result
                .accepts
                .is_none_or(|accepts| accepts(ty) == Some(true)))
        .then_some(())?;

        // Many dialects keep an integer of any width in an `I64Attr`, with or without its sign.
        let word = value.as_apint().filter(|bits| bits.width() < 64);
        let words = word
            .into_iter()
            .flat_map(|bits| [bits.sext(64), bits.zext(64)]);
        let words = words.map(|bits: ApInt| Attr::of_apint(Type::integer(64), bits));
        let accepted = |&held: &Attr| {
            slot.accepts
                .is_none_or(|accepts| accepts(held) == Some(true))
        };
        let candidates = std::iter::once(value).chain(words).filter(accepted);
        let mut ops = candidates.map(|held| Operation::new(name, &[], &[ty]).with(holder, held));
        ops.find(|op| self.value(op) == Some(value))
    }
}

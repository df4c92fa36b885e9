//! What definitions add to ops that were read without them, and what MLIR's own ops demand beyond
//! their definitions.

use drr_runtime::{Attr, Ir, Name, OpDefinition, StaticName, Traits, Type, TypeKind};
use smallvec::SmallVec;

use super::handles::Handle;
use super::{Body, Op, Region, Value};

static RETURN: StaticName = StaticName::new("func.return");
static FUNCTION: StaticName = StaticName::new("func.func");
static FUNCTION_TYPE: StaticName = StaticName::new("function_type");

/// Whether an op hands its operands to arguments or results whose types stand elsewhere.
pub(super) fn passes_operands_on(op: Name) -> bool {
    matches!(
        op.as_str().split_once('.'),
        Some(
            ("func", "call" | "call_indirect")
                | ("cf", "br" | "cond_br" | "switch")
                | ("scf", "for" | "while" | "yield" | "condition")
        )
    )
}

impl Body {
    /// Checks that a return gives what its function declares, and a branch what its targets take.
    #[inline]
    pub(super) fn check_passed_values(&self, op: Op) -> Result<(), String> {
        if self.name(op) == RETURN.get() {
            self.check_returned_types(op)
        } else if self.successor_count(op) != 0 {
            self.check_branch_types(op)
        } else {
            Ok(())
        }
    }

    fn check_branch_types(&self, op: Op) -> Result<(), String> {
        let conditions = match self.name(op).as_str() {
            "cf.br" => 0,
            "cf.cond_br" | "cf.switch" => 1,
            _ => return Ok(()),
        };
        let passed = self.operands(op).skip(conditions);
        let taken = (self.successors(op).iter()).flat_map(|&block| self.arguments(block));
        let taken = SmallVec::<[_; 8]>::from_iter(taken.map(|&value| self.value_type(value)));
        self.check_types(passed, &taken, "its successors take")
    }

    fn check_returned_types(&self, op: Op) -> Result<(), String> {
        let function = (self.enclosing_op(op)).filter(|&owner| self.name(owner) == FUNCTION.get());
        let declared = function.and_then(|owner| self.attribute(owner, FUNCTION_TYPE.get()));
        let Some(&TypeKind::Function { results, .. }) =
            declared.and_then(Attr::as_type).map(Type::kind)
        else {
            return Ok(());
        };
        self.check_types(self.operands(op), results, "its function returns")
    }

    fn check_types(
        &self,
        values: impl Iterator<Item = Value>,
        wanted: &[Type],
        who: &str,
    ) -> Result<(), String> {
        let given = SmallVec::<[_; 8]>::from_iter(values.map(|value| self.value_type(value)));
        if *given == *wanted {
            return Ok(());
        }
        let list = |types: &[Type]| Vec::from_iter(types.iter().map(Type::to_string)).join(", ");
        Err(format!(
            "gives ({}), but {who} ({})",
            list(&given),
            list(wanted)
        ))
    }

    /// Makes each op's inherent attributes its properties, with their defaults, as MLIR does.
    pub(super) fn conform_ops(
        &mut self,
        definition: impl Fn(Name) -> Option<&'static OpDefinition>,
    ) {
        // Asking for each op would branch unpredictably.
        let mut without_defaults = [None; 256];
        for region in (1..self.regions.len()).map(Region::from_index) {
            for place in 0..self.blocks(region).len() {
                let mut next = self.blocks[self.blocks(region)[place]].first;
                while let Some(op) = next {
                    let data = &self.ops[op];
                    next = data.next;
                    let known = &mut without_defaults[data.name.index() % 256];
                    if *known == Some(data.name) && data.attribute_count == data.property_count {
                        continue;
                    }
                    let definition = definition(data.name);
                    let slots = definition.map_or(&[][..], |definition| definition.attributes);
                    if slots.iter().all(|slot| slot.default.is_none()) {
                        *known = Some(data.name);
                    }
                    if let Some(definition) = definition {
                        self.conform_op(op, definition);
                    }
                }
            }
        }
    }

    #[inline]
    fn conform_op(&mut self, op: Op, definition: &OpDefinition) {
        let is_property = !definition.traits.has(Traits::NO_PROPERTIES);
        if is_property {
            for index in self.properties(op).len()..self.all_attributes(op).len() {
                let (name, _) = self.all_attributes(op)[index];
                if definition.is_inherent(name) && !self.is_property(op, name) {
                    self.promote_attribute(op, index);
                }
            }
        }
        for slot in definition.attributes.iter().filter(|slot| !slot.required) {
            let name = slot.name.get();
            if self.attribute_index(op, name).is_none()
                && let Some(value) = slot.stored_default()
            {
                self.add_attribute(op, name, value, is_property);
            }
        }
    }
}

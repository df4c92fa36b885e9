//! Operations that look at records and types.

use std::cmp::Ordering;

use super::{Call, Folded, Stall, known};
use crate::eval::report::Activity;
use crate::eval::{Evaluator, Pass, Terms};
use crate::store::names::Name;
use crate::store::node::Term;
use crate::store::record::RecordId;
use crate::store::types::{Type, TypeId};

impl Evaluator<'_> {
    pub(super) fn fold_field(&mut self, name: Name, call: Call<'_>) -> Folded {
        let def = known(self.store.as_def(call.operands[0]))?;
        let value = known(self.field_of(def, name))?.value;
        known((!self.store[value].open).then_some(value))
    }

    pub(super) fn fold_cast(&mut self, call: Call<'_>) -> Folded {
        let value = call.operands[0];
        let converted = match self.store.types[call.ty] {
            Type::String if let Some(def) = self.store.as_def(value) => Some(self.store[def].name),
            Type::String if let Some(number) = self.store.as_int(value) => {
                Some(self.make_string(&number.to_string(), false, call.place))
            }
            Type::Record(_) if let Some(name) = self.store.as_name(value) => {
                let def = self.named_def(name, value)?;
                let reference = self.store[def].reference.at(call.place);
                let fits = self.store.is_subtype(self.store[reference].ty, call.ty);
                return if fits {
                    Ok(reference)
                } else {
                    Err(Stall::Fault(Box::new(
                        self.type_mismatch(call.ty, reference),
                    )))
                };
            }
            _ => {
                return self
                    .convert(value, call.ty)
                    .ok_or_else(|| self.cast_failure(value, call.ty));
            }
        };
        Ok(known(converted)?.node.at(call.place))
    }

    fn cast_failure(&self, value: Term, ty: TypeId) -> Stall {
        if self.store[value].open {
            Stall::Waiting
        } else {
            Stall::Latent(Box::new(self.type_mismatch(ty, value)))
        }
    }

    fn named_def(&mut self, name: Name, written: Term) -> Result<RecordId, Stall> {
        if let Some(def) = self.find_def(name)? {
            return Ok(def);
        }
        known((self.reporter.knows_all_names || !self.is_speculative).then_some(()))?;
        self.spend(self.store.defs.len() * 10, written.place);
        let text = &self.store.names[name];
        let error = self.error(
            "unknown-name",
            format!("there is no def named `{text}`"),
            written.place,
        );
        Err(Stall::Fault(Box::new(error.suggesting(
            text,
            self.store.defs.keys().map(|&it| &self.store.names[it]),
        ))))
    }

    /// The def of this name. Until the final pass, one that is missing may yet be defined.
    fn find_def(&self, name: Name) -> Result<Option<RecordId>, Stall> {
        match (self.store.defs.get(&name), self.pass) {
            (Some(&def), _) => Ok(Some(def)),
            (None, Pass::Early) => Err(Stall::Waiting),
            (None, Pass::Final(own)) => {
                Ok(own.filter(|&own| self.store.as_name(self.store[own].name) == Some(name)))
            }
        }
    }

    pub(super) fn fold_exists(&mut self, wanted: TypeId, call: Call<'_>) -> Folded {
        let def = self.find_def(known(self.store.as_name(call.operands[0]))?)?;
        let exists = def.is_some_and(|def| self.has_type(def, wanted));
        Ok(self.make_int(exists.into(), call.place))
    }

    pub(super) fn fold_isa(&mut self, wanted: TypeId, call: Call<'_>) -> Folded {
        let node = self.store[call.operands[0]];
        let holds = self.store.is_convertible(node.ty, wanted);
        // A record that is not known yet may turn out to have more classes than its type says.
        let may_come_to_hold = node.open && matches!(self.store.types[wanted], Type::Record(_));
        known((node.ty != TypeId::ANY && (holds || !may_come_to_hold)).then_some(()))?;
        Ok(self.make_int(holds.into(), call.place))
    }

    pub(super) fn fold_instances(&mut self, wanted: TypeId, call: Call<'_>) -> Folded {
        let in_record = self.scopes.record().is_some()
            || self
                .contexts
                .iter()
                .any(|context| !matches!(context.activity, Activity::Expanding(_)));
        known((self.pass != Pass::Early || !in_record).then_some(()))?;
        known(
            self.spend(self.store.def_order.len() * 4, call.place)
                .then_some(()),
        )?;
        let mut defs: Vec<RecordId> = self
            .store
            .def_order
            .iter()
            .copied()
            .filter(|&def| self.has_type(def, wanted))
            .collect();
        if let Some(&pattern) = call.operands.first() {
            let regex = self.regex(
                pattern,
                defs.iter()
                    .map(|&def| self.store.record_name(def).len())
                    .sum(),
            )?;
            defs.retain(|&def| regex.is_match(self.store.record_name(def)));
        }
        self.spend(defs.len() * 32, call.place);
        defs.sort_by(|&left, &right| {
            natural_order(self.store.record_name(left), self.store.record_name(right))
        });
        let elements: Terms = defs
            .into_iter()
            .map(|def| self.store[def].reference.at(call.place))
            .collect();
        Ok(self.make_list(&elements, wanted, call.place))
    }

    fn has_type(&self, def: RecordId, wanted: TypeId) -> bool {
        let reference = self.store[def].reference;
        self.store.is_subtype(
            self.store[reference.at(self.store[def].name.place)].ty,
            wanted,
        )
    }
}

/// Orders names as text, except that a longer run of digits comes after a shorter one.
fn natural_order(left: &str, right: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name
            .as_bytes()
            .chunk_by(|first, next| first.is_ascii_digit() && next.is_ascii_digit());
        runs.map(|run| {
            (
                if run[0].is_ascii_digit() {
                    b'0'
                } else {
                    run[0]
                },
                run.len(),
                run,
            )
        })
    }
    pieces(left).cmp(pieces(right))
}

//! Tests for the ops, traits and interfaces that the records declare.

use drr_tablegen::Record;

use super::{Outcome, Translator, refuse};
use crate::ods::{AttrOrType, OpRecord, TraitRecord, traits_of};
use crate::snippet::expr::{Access, Comparison, Connective, Expr};
use crate::snippet::syntax::Path;
use crate::snippet::ty::Ty;

const VALUE_SEMANTICS: &str = "mlir::ValueSemantics";

impl<'r> Translator<'_, 'r> {
    /// The qualified name of the one trait that `path` can name.
    pub(super) fn resolve_trait(&self, path: &Path) -> Outcome<String> {
        let segments = path.qualifiers.iter().chain([&path.last]);
        let suffix: String = segments.flat_map(|segment| ["::", &segment.text]).collect();
        let declared = TraitRecord::all(self.context.classes.records);
        let mut candidates = (declared.filter_map(|it| Some(it.cpp_name()?.to_string())))
            .chain([VALUE_SEMANTICS.to_owned()])
            .filter(|name| format!("::{name}").ends_with(&suffix));
        match candidates.next() {
            None => refuse(format!("no record declares the trait `{}`", path.name())),
            Some(first) if candidates.all(|other| other == first) => Ok(first),
            Some(_) => refuse(format!("several traits are called `{}`", path.name())),
        }
    }

    /// Whether an op, type or attribute has the trait or interface of this qualified C++ name.
    pub(super) fn has_trait(&mut self, name: &str, subject: Expr) -> Outcome<Expr> {
        let records = self.context.classes.records;
        if *subject.ty() == Ty::Op {
            return Ok(Expr::api_with(
                Access::Read,
                "is_op_in",
                vec![subject, self.ops_with_trait(name)],
                Ty::Bool,
            ));
        }
        let has_value_semantics = name == VALUE_SEMANTICS && *subject.ty() == Ty::Type;
        let mut definitions: Vec<_> = match subject.ty() {
            Ty::Type => AttrOrType::types(records).collect(),
            _ => AttrOrType::attributes(records).collect(),
        };
        definitions.retain(|definition| declares(definition.0, name));
        if !has_value_semantics && !definitions.iter().copied().all(AttrOrType::has_mnemonic) {
            return refuse(format!(
                "drr cannot tell which types or attributes have `{name}`"
            ));
        }
        let test = self.share(None, subject.into(), |_, subject| {
            let builtin = Expr::api("has_value_semantics", vec![subject.expr.clone()], Ty::Bool);
            let declared = definitions
                .into_iter()
                .filter(|definition| definition.has_mnemonic());
            let declared = declared.map(|definition| {
                super::definitions::is_instance(definition.0, subject.expr.clone())
            });
            Ok(Expr::logical(
                Connective::Or,
                has_value_semantics
                    .then_some(builtin)
                    .into_iter()
                    .chain(declared),
            )
            .into())
        })?;
        self.condition(test)
    }

    /// The runtime's set of the ops that have the trait of this qualified name.
    pub(super) fn ops_with_trait(&self, name: &str) -> Expr {
        let mut sets = self.context.op_sets.borrow_mut();
        let set = sets.entry(name.to_owned()).or_insert_with(|| {
            let ops = OpRecord::all(self.context.classes.records).filter(|op| declares(op.0, name));
            let names = Expr::list(ops.map(|op| Expr::string(op.name())), Ty::Str);
            Expr::api("name_set", vec![names], Ty::Table("NameSet"))
        });
        set.clone()
    }
}

pub(super) fn is_op(op: Record<'_>, value: Expr) -> Expr {
    Expr::api_with(Access::Read, "op_name", vec![value], Ty::Name)
        .compare(Comparison::Equal, Expr::name(&op_name(op)))
}

/// The op's name in the IR.
pub(super) fn op_name(op: Record<'_>) -> String {
    OpRecord(op).name()
}

fn declares(owner: Record<'_>, name: &str) -> bool {
    let mut classes = traits_of(owner)
        .into_iter()
        .filter_map(TraitRecord::cpp_name);
    classes.any(|class| class.to_string() == name)
}

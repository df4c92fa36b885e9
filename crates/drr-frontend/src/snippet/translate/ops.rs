//! Tests for the ops, traits and interfaces that the records declare.

use drr_tablegen::Record;

use super::{Outcome, Translator, refuse};
use crate::snippet::classes::has_mnemonic;
use crate::snippet::expr::{Access, Comparison, Connective, Expr};
use crate::snippet::ty::Ty;

impl<'r> Translator<'_, 'r> {
    /// Whether an op, type or attribute has the trait or interface of this unqualified C++ name.
    pub(super) fn has_trait(&mut self, name: &str, subject: Expr) -> Outcome<Expr> {
        let records = self.context.classes.records;
        if name != "ValueSemantics"
            && !records
                .derived_from("Trait")
                .any(|record| names_trait(record, name))
        {
            return refuse(format!("no record declares the trait `{name}`"));
        }
        if *subject.ty() == Ty::Op {
            return Ok(Expr::api_with(
                Access::Read,
                "is_op_in",
                vec![subject, self.ops_with_trait(name)],
                Ty::Bool,
            ));
        }
        let has_value_semantics = name == "ValueSemantics" && *subject.ty() == Ty::Type;
        let class = if *subject.ty() == Ty::Type {
            "TypeDef"
        } else {
            "AttrDef"
        };
        let definitions: Vec<_> = records
            .derived_from(class)
            .filter(|record| declares(*record, name, 0))
            .collect();
        if !has_value_semantics && !definitions.iter().copied().all(has_mnemonic) {
            return refuse(format!(
                "drr cannot tell which types or attributes have `{name}`"
            ));
        }
        let test = self.share(None, subject.into(), |_, subject| {
            let builtin = Expr::api("has_value_semantics", vec![subject.expr.clone()], Ty::Bool);
            let declared = definitions
                .into_iter()
                .filter(|definition| has_mnemonic(*definition));
            let declared = declared.map(|definition| {
                super::definitions::is_instance(definition, subject.expr.clone())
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

    /// The runtime's set of the ops that have a trait.
    pub(super) fn ops_with_trait(&self, name: &str) -> Expr {
        let mut sets = self.context.op_sets.borrow_mut();
        let set = sets.entry(name.to_owned()).or_insert_with(|| {
            let ops = self
                .context
                .classes
                .records
                .derived_from("Op")
                .filter(|op| declares(*op, name, 0));
            let names = Expr::list(ops.map(|op| Expr::string(op_name(op))), Ty::Str);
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
    let mnemonic = op.string("opName").unwrap_or_default();
    match op
        .def("opDialect")
        .and_then(|dialect| dialect.string("name"))
    {
        None | Some("") => mnemonic.to_owned(),
        Some(dialect) => format!("{dialect}.{mnemonic}"),
    }
}

fn declares(record: Record<'_>, name: &str, depth: usize) -> bool {
    const MAX_NESTED_LISTS: usize = 4;
    let mut members = record.defs("traits").chain(record.defs("baseInterfaces"));
    depth <= MAX_NESTED_LISTS
        && members.any(|member| names_trait(member, name) || declares(member, name, depth + 1))
}

fn names_trait(record: Record<'_>, name: &str) -> bool {
    let cpp_name = record
        .string("cppInterfaceName")
        .or_else(|| record.string("trait"));
    cpp_name.and_then(|qualified| qualified.rsplit("::").next()) == Some(name)
}

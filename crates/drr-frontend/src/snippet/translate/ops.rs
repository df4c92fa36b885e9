//! Tests for the ops, traits and interfaces that the records declare.

use std::rc::Rc;

use drr_tablegen::Record;

use super::definitions::is_instance;
use super::intrinsics::ensure;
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
        if *subject.ty() == Ty::Op {
            let operands = vec![subject, self.ops_by_trait(name), self.declared_dialects()];
            return Ok(Expr::try_api_with(
                Access::Read,
                "op_has_trait",
                operands,
                Ty::Bool,
            ));
        }
        if name != VALUE_SEMANTICS || *subject.ty() != Ty::Type {
            let is_builtin =
                |definition: &Record<'r>| AttrOrType(*definition).dialect() == "builtin";
            if self
                .all_declaring(name, subject.ty())
                .any(|it| is_builtin(&it))
            {
                return refuse(format!(
                    "drr cannot tell which types or attributes have `{name}`"
                ));
            }
            return self.declared_by_dialect(name, subject);
        }
        let test = self.share(None, subject.into(), |this, subject| {
            let builtin = Expr::api("has_value_semantics", vec![subject.expr.clone()], Ty::Bool);
            let declared = this.declared_by_dialect(name, subject.expr)?;
            Ok(Expr::logical(Connective::Or, [builtin, declared]).into())
        })?;
        self.condition(test)
    }

    fn all_declaring(&self, name: &str, ty: &Ty) -> impl Iterator<Item = Record<'r>> {
        let records = self.context.classes.records;
        let definitions: Vec<_> = match ty.non_null() {
            Ty::Type => AttrOrType::types(records).collect(),
            _ => AttrOrType::attributes(records).collect(),
        };
        definitions
            .into_iter()
            .map(|it| it.0)
            .filter(move |it| declares(*it, name))
    }

    /// The dialects' own types or attributes that have the trait of this qualified name.
    pub(super) fn declaring(&self, name: &str, ty: &Ty) -> Rc<[Record<'r>]> {
        let mut known = self.context.declaring.borrow_mut();
        let find = || {
            self.all_declaring(name, ty)
                .filter(|it| AttrOrType(*it).dialect() != "builtin")
                .collect()
        };
        known
            .entry((name.to_owned(), ty.clone()))
            .or_insert_with(find)
            .clone()
    }

    /// Whether a handle is one of those. One with no mnemonic cannot be told from the rest of its dialect, so these fail.
    pub(super) fn declared_by_dialect(&mut self, name: &str, handle: Expr) -> Outcome<Expr> {
        let definitions = self.declaring(name, handle.ty());
        if definitions.is_empty() {
            return Ok(Expr::bool(false));
        }
        let test = self.share(None, handle.into(), |_, handle| {
            let (named, unnamed): (Vec<_>, Vec<_>) = definitions
                .iter()
                .partition(|it| AttrOrType(**it).has_mnemonic());
            let instances = named
                .into_iter()
                .map(|it| is_instance(it, handle.expr.clone()));
            let strangers = unnamed.into_iter().map(|it| {
                let dialect = Expr::name(AttrOrType(it).dialect());
                let is_of_dialect = Expr::api(
                    "is_of_dialect",
                    vec![handle.expr.clone(), dialect],
                    Ty::Bool,
                );
                ensure(is_of_dialect.not()).then(Expr::bool(false))
            });
            Ok(Expr::logical(Connective::Or, instances.chain(strangers)).into())
        })?;
        self.condition(test)
    }

    /// The runtime's table of the ops that have the trait of this qualified name, and of those that lack it.
    pub(super) fn ops_by_trait(&self, name: &str) -> Expr {
        let mut sets = self.context.op_sets.borrow_mut();
        let table = sets.entry(name.to_owned()).or_insert_with(|| {
            let (mut with, mut without) = (Vec::new(), Vec::new());
            for op in OpRecord::all(self.context.classes.records) {
                match declares(op.0, name)
                    .then_some(true)
                    .or_else(|| self.context.op(op.0).implies_interface(name))
                {
                    Some(true) => with.push(op.name()),
                    Some(false) => without.push(op.name()),
                    None => {}
                }
            }
            let names = [with, without].map(|names| Expr::string(names.join(" ")));
            Expr::api("trait_table", names.into(), Ty::Table("TraitTable"))
        });
        table.clone()
    }
}

pub(super) fn name_set(names: impl Iterator<Item = String>) -> Expr {
    let names = Expr::list(names.map(Expr::string), Ty::Str);
    Expr::api("name_set", vec![names], Ty::Table("NameSet"))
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

//! The methods of the generated `Natives` trait, and their names.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::expr::Access;
use super::names::{Namespace, fingerprint, identifier};
use super::ty::Ty;
use crate::ods::EnumAttr;

/// What identifies a helper: calls with equal signatures share one method.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Signature {
    /// The name, unless another helper wants it too.
    pub(super) stem: String,
    /// The C++ namespace, which tells functions of one name apart.
    pub(super) qualifier: String,
    /// What the helper stands for.
    pub purpose: Purpose,
    /// `Read` or `Rewrite`.
    pub access: Access,
    /// The types of the parameters after the IR.
    pub parameters: Vec<HelperType>,
    /// The type of the result.
    pub result: HelperType,
    /// The names that a declaration gives the parameters, some of which may be empty.
    pub(super) declared_names: Vec<String>,
}

/// The type of a helper's parameter or result.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HelperType {
    /// What the snippet holds.
    pub ty: Ty,
    /// The enum that the helper sees in its place, if the snippet holds one in a number or an attribute.
    pub enumeration: Option<EnumAttr>,
}

impl HelperType {
    /// A word for this type in identifiers.
    fn word(&self) -> String {
        match (&self.enumeration, self.ty.non_null()) {
            (Some(held), Ty::Int(_)) => held.class.name.clone(),
            _ => self.ty.word(),
        }
    }
}

/// What a helper stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Purpose {
    /// The C++ function, method or constant of this name.
    Function(String),
    /// `isa` for this C++ class.
    Class(String),
    /// The C++ builder of the op of this name.
    Builder(String),
    /// A whole snippet.
    Snippet {
        /// Its text.
        code: String,
        /// Why it was not translated.
        reason: String,
    },
}

/// A method of the `Natives` trait.
#[derive(Debug)]
pub struct Helper {
    /// The method's name.
    pub name: String,
    /// Its types.
    pub signature: Arc<Signature>,
    /// A name for each parameter.
    pub parameter_names: Vec<String>,
    /// The distinct snippets that call it.
    pub uses: Vec<Use>,
}

/// A snippet and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    /// The snippet's text, or a constraint's name.
    pub code: String,
    /// `file:line`.
    pub place: String,
}

/// Names the helpers and sorts them by name.
///
/// A name depends only on the helpers that share its stem, so that it survives unrelated edits.
pub(super) fn assign_names(mut helpers: Vec<Helper>) -> Vec<Helper> {
    helpers.sort_by(|left, right| left.signature.cmp(&right.signature));
    let mut wanted = Vec::new();
    for group in helpers.chunk_by(|left, right| left.signature.stem == right.signature.stem) {
        let signatures: Vec<&Signature> = group.iter().map(|helper| &*helper.signature).collect();
        wanted.extend(
            signatures
                .iter()
                .map(|signature| overload_name(signature, &signatures)),
        );
    }
    let mut claims = BTreeMap::<&str, usize>::new();
    for name in &wanted {
        *claims.entry(name).or_default() += 1;
    }
    let mut namespace = Namespace::default();
    for (helper, name) in helpers.iter_mut().zip(&wanted) {
        helper.name = match claims[name.as_str()] {
            1 => namespace.claim(name),
            _ => namespace.claim(&format!(
                "{name}_{}",
                fingerprint(helper.signature.purpose.text())
            )),
        };
    }
    helpers.sort_by(|left, right| left.name.cmp(&right.name));
    helpers
}

/// The stem, with a word for each respect in which the signatures of its group differ.
fn overload_name(signature: &Signature, group: &[&Signature]) -> String {
    let mut words = vec![signature.stem.clone()];
    if group
        .iter()
        .any(|other| other.qualifier != signature.qualifier)
    {
        words.insert(0, signature.qualifier.clone());
    }
    let rivals: Vec<_> = group
        .iter()
        .filter(|other| other.qualifier == signature.qualifier)
        .collect();
    for (position, ty) in signature.parameters.iter().enumerate() {
        if rivals
            .iter()
            .any(|other| other.parameters.get(position) != Some(ty))
        {
            words.push(ty.word());
        }
    }
    let twins: Vec<_> = rivals
        .iter()
        .filter(|other| other.parameters == signature.parameters)
        .collect();
    if twins.iter().any(|other| other.result != signature.result) {
        words.push(format!("to_{}", signature.result.word()));
    }
    if twins
        .iter()
        .any(|other| other.result == signature.result && other.access < signature.access)
    {
        words.push("rewriting".to_owned());
    }
    identifier(&words.join("_"))
}

impl Purpose {
    pub(super) fn text(&self) -> &str {
        match self {
            Purpose::Function(text) | Purpose::Class(text) | Purpose::Builder(text) => text,
            Purpose::Snippet { code, .. } => code,
        }
    }
}

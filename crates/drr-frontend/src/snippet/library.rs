//! The translated functions and the helpers that they call.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::expr::{Access, Comparison, Expr, ExprKind};
use super::helper::{self, Helper, Signature, Use};
use super::names::Namespace;
use super::rust::RustHost;
use super::syntax::Syntax;
use super::ty::{IntTy, Ty};

/// Identifies a [`Function`] in its [`Library`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);

/// A snippet at given parameter types.
#[derive(Debug)]
pub struct Function {
    /// An identifier that no other function has.
    pub name: String,
    /// The first snippet that gave this function.
    pub origin: Use,
    /// The names and types of the parameters.
    pub parameters: Vec<(String, Ty)>,
    /// What it computes.
    pub body: Expr,
    result_class: Option<String>,
    literal_comparison: Option<(FunctionId, i128)>,
}

/// The capabilities that a function asks of the IR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// It sets or removes an attribute.
    pub edit_attributes: bool,
    /// It builds a tensor, vector or memref type.
    pub shaped_types: bool,
}

impl Function {
    /// The type of the result.
    pub fn result(&self) -> &Ty {
        self.body.ty()
    }

    /// The C++ class of the result, for the `Param` of a snippet that receives it.
    pub fn result_class(&self) -> Option<&str> {
        self.result_class.as_deref()
    }

    /// Whether it calls a method of `Natives`.
    pub fn needs_helper(&self) -> bool {
        self.body.effects().helper
    }

    /// Whether it holds the author's own Rust.
    pub fn is_rust(&self) -> bool {
        any_part(&self.body, &|kind| matches!(kind, ExprKind::Rust(_)))
    }

    /// Whether it is a matcher that fails on every op but a constant.
    pub fn matches_only_constants(&self) -> bool {
        Syntax::expression(&self.origin.code).is_some_and(|code| code.matches_only_constants())
    }

    /// The result, if it is always true or always false.
    pub fn constant_truth(&self) -> Option<bool> {
        self.body.truth()
    }

    /// What the IR must support.
    pub fn needs(&self) -> Needs {
        Needs {
            edit_attributes: self.body.effects().access == Access::EditAttributes,
            shaped_types: any_part(
                &self.body,
                &|kind| matches!(kind, ExprKind::Api(call) if ["tensor_type", "unranked_tensor_type", "vector_type", "memref_type"].contains(&call.function)),
            ),
        }
    }

    /// For a body `E == literal`: the function that computes `E` as an `i128`, and the literal.
    pub fn literal_comparison(&self) -> Option<(FunctionId, i128)> {
        self.literal_comparison
    }
}

fn any_part(expr: &Expr, test: &impl Fn(&ExprKind) -> bool) -> bool {
    test(expr.kind())
        || expr
            .operands()
            .iter()
            .any(|operand| any_part(operand, test))
}

/// All the functions and helpers of one `.td` file.
#[derive(Debug, Default)]
pub struct Library {
    functions: Vec<Function>,
    helpers: Vec<Helper>,
}

impl Library {
    /// The function with this id.
    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0 as usize]
    }

    /// The author's types, if the Rust in one of these functions is written for them.
    pub fn rust_host(&self, functions: &BTreeSet<FunctionId>) -> Option<&RustHost> {
        fn find(expr: &Expr) -> Option<&RustHost> {
            match expr.kind() {
                ExprKind::Rust(code) if code.host.is_some() => code.host.as_ref(),
                _ => expr.operands().iter().find_map(find),
            }
        }
        functions
            .iter()
            .find_map(|&id| find(&self.function(id).body))
    }

    /// The helpers that these functions call, by name.
    pub fn helpers(&self, functions: &BTreeSet<FunctionId>) -> Vec<&Helper> {
        let mut called = FxHashSet::default();
        let mut pending: Vec<&Expr> = functions
            .iter()
            .map(|&id| &self.function(id).body)
            .collect();
        while let Some(expr) = pending.pop() {
            if let ExprKind::Helper(signature) = expr.kind() {
                called.insert(signature);
            }
            pending.extend(
                expr.operands()
                    .iter()
                    .filter(|operand| operand.effects().helper),
            );
        }
        self.helpers
            .iter()
            .filter(|helper| called.contains(&helper.signature))
            .collect()
    }
}

/// A function that is about to join the library.
pub(super) struct Draft {
    pub name_hint: String,
    pub origin: Use,
    pub parameters: Vec<(String, Ty)>,
    /// The rule's symbol for each parameter.
    pub symbols: Vec<Option<String>>,
    pub body: Expr,
    pub result_class: Option<String>,
}

type FunctionKey = (Vec<(String, Ty)>, Expr, Option<String>);

/// Collects functions, merging those that compute the same.
#[derive(Default)]
pub(crate) struct LibraryBuilder {
    pub(super) library: Library,
    ids: FxHashMap<FunctionKey, FunctionId>,
    helper_positions: FxHashMap<Arc<Signature>, usize>,
    names: Namespace,
}

impl LibraryBuilder {
    pub(super) fn add(&mut self, draft: Draft) -> FunctionId {
        self.register_helpers(&draft.body, &draft);
        let key = (
            draft.parameters.clone(),
            draft.body.clone(),
            draft.result_class.clone(),
        );
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let literal_comparison = self.add_compared_value(&draft);
        let id = FunctionId(self.library.functions.len() as u32);
        self.ids.insert(key, id);
        self.library.functions.push(Function {
            name: self.names.claim(&draft.name_hint),
            origin: draft.origin,
            parameters: draft.parameters,
            body: draft.body,
            result_class: draft.result_class,
            literal_comparison,
        });
        id
    }

    pub fn finish(self) -> Library {
        Library {
            helpers: helper::assign_names(self.library.helpers),
            functions: self.library.functions,
        }
    }

    fn add_compared_value(&mut self, draft: &Draft) -> Option<(FunctionId, i128)> {
        let (ExprKind::Compare(Comparison::Equal), [value, literal]) =
            (draft.body.kind(), draft.body.operands())
        else {
            return None;
        };
        let &ExprKind::Int(literal) = literal.kind() else {
            return None;
        };
        let id = self.add(Draft {
            name_hint: format!("compared_by_{}", draft.name_hint),
            origin: draft.origin.clone(),
            parameters: draft.parameters.clone(),
            symbols: draft.symbols.clone(),
            body: value.clone().cast(&Ty::Int(IntTy::I128)),
            result_class: None,
        });
        Some((id, literal))
    }

    fn register_helpers(&mut self, expr: &Expr, draft: &Draft) {
        if !expr.effects().helper {
            return;
        }
        if let ExprKind::Helper(signature) = expr.kind() {
            let helpers = &mut self.library.helpers;
            let position = *self
                .helper_positions
                .entry(signature.clone())
                .or_insert_with(|| {
                    helpers.push(Helper {
                        name: String::new(),
                        signature: signature.clone(),
                        parameter_names: parameter_names(signature, expr.operands(), draft),
                        uses: Vec::new(),
                    });
                    helpers.len() - 1
                });
            let uses = &mut helpers[position].uses;
            if uses.iter().all(|known| known.code != draft.origin.code) {
                uses.push(draft.origin.clone());
            }
        }
        for operand in expr.operands() {
            self.register_helpers(operand, draft);
        }
    }
}

/// Names each argument as it is declared, after the rule's symbol that it passes on, or else after its type.
fn parameter_names(signature: &Signature, arguments: &[Expr], draft: &Draft) -> Vec<String> {
    let symbol = |argument: &Expr| {
        let ExprKind::Variable(variable) = argument.kind() else {
            return None;
        };
        let position = draft
            .parameters
            .iter()
            .position(|(name, _)| name == variable)?;
        draft.symbols[position].clone()
    };
    let mut names = Namespace::default();
    let hints = arguments.iter().enumerate().map(|(position, argument)| {
        let declared = signature
            .declared_names
            .get(position)
            .filter(|name| !name.is_empty());
        (declared.cloned().or_else(|| symbol(argument)))
            .unwrap_or_else(|| variable_hint(argument.ty()))
    });
    hints.map(|hint| names.claim(&hint)).collect()
}

/// What to call a variable of which only the type is known.
pub(super) fn variable_hint(ty: &Ty) -> String {
    match ty.non_null() {
        Ty::Bool => "flag".to_owned(),
        Ty::Int(_) | Ty::Float(_) => "number".to_owned(),
        Ty::List(item) if item.is_number() => "numbers".to_owned(),
        other => other.word(),
    }
}

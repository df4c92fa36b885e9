//! `RustPred` and `RustCall`: snippets that hold Rust.

use proc_macro2::{TokenStream, TokenTree};

use super::expr::Access;
use super::placeholder::{Mention, Placeholder, mentions};
use super::ty::Ty;

/// syn and prettyplease recurse over what they read, so its size is bounded first.
const MAX_TOKENS: usize = 1000;
const MAX_DEPTH: usize = 32;
const MAX_OPERATOR_RUN: usize = 32;

/// The body of a Rust snippet, at given types.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RustCode {
    /// Statements that end in the value, with parameters in place of the placeholders. They are known to parse.
    pub code: String,
    /// The names and types of the parameters.
    pub parameters: Vec<(String, Ty)>,
    /// `Read` if the code uses `ir`, and `Rewrite` if it uses `rewriter`.
    pub access: Access,
}

impl RustCode {
    /// `code` must have passed [`check_syntax`].
    pub(super) fn new(code: &str, inputs: &[(Placeholder, Ty)], may_rewrite: bool) -> RustCode {
        let uses = |wanted| mentions(code).iter().any(|(_, mention)| *mention == wanted);
        let access = match (uses(Mention::Builder), uses(Mention::Ir)) {
            (true, _) if may_rewrite => Access::Rewrite,
            (false, false) => Access::None,
            _ => Access::Read,
        };
        let placeholders: Vec<Placeholder> =
            inputs.iter().map(|(placeholder, _)| *placeholder).collect();
        RustCode {
            code: substitute(code, &placeholders, access),
            parameters: inputs
                .iter()
                .map(|(placeholder, ty)| (parameter_name(*placeholder), ty.clone()))
                .collect(),
            access,
        }
    }
}

/// Says what is wrong with the code, if it is not the inside of a Rust block.
pub(super) fn check_syntax(code: &str, placeholders: &[Placeholder]) -> Result<(), String> {
    let code = substitute(code, placeholders, Access::Read);
    let tokens: TokenStream = code
        .parse()
        .map_err(|_| "a bracket or quote is not closed")?;
    let mut budget = MAX_TOKENS;
    if !fits(tokens.clone(), MAX_DEPTH, &mut budget) {
        return Err(format!(
            "it exceeds {MAX_TOKENS} tokens or {MAX_DEPTH} levels of nesting; move the code into a function"
        ));
    }
    match syn::parse::Parser::parse2(syn::Block::parse_within, tokens) {
        Ok(statements) if statements.is_empty() => Err("it is empty".to_owned()),
        Ok(_) => Ok(()),
        Err(error) => Err(error.to_string()),
    }
}

fn fits(tokens: TokenStream, depth: usize, budget: &mut usize) -> bool {
    let mut operator_run = 0;
    tokens.into_iter().all(|token| {
        operator_run = if matches!(token, TokenTree::Punct(_)) {
            operator_run + 1
        } else {
            0
        };
        let Some(left) = budget.checked_sub(1) else {
            return false;
        };
        *budget = left;
        match token {
            TokenTree::Group(group) => depth > 0 && fits(group.stream(), depth - 1, budget),
            _ => operator_run <= MAX_OPERATOR_RUN,
        }
    })
}

fn substitute(code: &str, placeholders: &[Placeholder], access: Access) -> String {
    let mut result = String::new();
    let mut copied = 0;
    for (range, mention) in mentions(code) {
        result.push_str(&code[copied..range.start]);
        copied = range.end;
        match (mention, access) {
            (Mention::Builder, Access::Rewrite) => result.push_str("rewriter"),
            (Mention::Ir, Access::Rewrite) => result.push_str("rewriter.ir()"),
            (Mention::Builder | Mention::Ir, _) => result.push_str("ir"),
            (Mention::One(placeholder), _) => result.push_str(&parameter_name(placeholder)),
            (Mention::Pack(_), _) => {
                let covered = placeholders
                    .iter()
                    .filter(|placeholder| mention.covers(**placeholder));
                result.push_str(
                    &covered
                        .copied()
                        .map(parameter_name)
                        .collect::<Vec<_>>()
                        .join(", "),
                );
            }
            (Mention::Context | Mention::Unknown, _) => result.push_str(&code[range]),
        }
    }
    result + &code[copied..]
}

/// The names are unusual, so that a snippet's own variables do not hide them.
fn parameter_name(placeholder: Placeholder) -> String {
    format!(
        "placeholder_{}",
        placeholder.to_string().trim_start_matches(['$', '_'])
    )
}

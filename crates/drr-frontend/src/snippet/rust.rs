//! `RustPred` and `RustCall`: snippets that hold Rust.

use std::fmt::Write;

use drr_tablegen::{Diagnostic, Record, Records, Sources, Span};
use proc_macro2::{TokenStream, TokenTree};

use super::expr::Access;
use super::placeholder::{Mention, Placeholder, mentions, piece_length, substituted};
use super::request::code_span;
use super::ty::Ty;

/// syn and prettyplease recurse over what they read, so its size is bounded first.
const MAX_TOKENS: usize = 1000;
const MAX_DEPTH: usize = 32;
const MAX_OPERATOR_RUN: usize = 32;

/// rustc cuts the end off a long line that it shows, and with it the comment that names the `.td` line.
const SHORT_LINE: usize = 64;

/// The body of a Rust snippet, at given types.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RustCode {
    /// Statements that end in the value, with parameters in place of the placeholders. They are known to parse.
    /// A comment on each line names the line of the `.td` file, for rustc to show with its errors.
    pub code: String,
    /// The names and types of the parameters.
    pub parameters: Vec<(String, Ty)>,
    /// `Read` if the code uses [`RustCode::IR`], and `Rewrite` if that is the rewriter.
    pub access: Access,
    /// Present if the code sees one of the author's own types.
    pub host: Option<RustHost>,
}

/// The author's types that a file's Rust snippets are written for. Each is known to parse.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RustHost {
    /// The type of `$_ir`, from `RustIr`.
    pub ir: Option<String>,
    /// The type of `$_state`, from `RustState`.
    pub state: Option<String>,
}

impl RustHost {
    /// A declaration with a mistake is left out.
    pub(super) fn read(records: &Records, diagnostics: &mut Vec<Diagnostic>) -> RustHost {
        let mut declared = |class| {
            let mut first: Option<(&str, Span)> = None;
            for record in records.derived_from(class) {
                let (text, span) = (record.string("rustType").unwrap_or_default(), record.span());
                let error = |message| Diagnostic::error("rust-syntax", message, span);
                match (
                    tokens(text).and_then(|tokens| parsed(syn::parse2::<syn::Type>(tokens))),
                    first,
                ) {
                    (Err(problem), _) => {
                        diagnostics.push(error(format!("this Rust type does not parse: {problem}")))
                    }
                    (_, Some((other, at))) if other != text => {
                        diagnostics.push(
                            error(format!("the rules can have only one `{class}`"))
                                .label(at, "another is here"),
                        );
                    }
                    _ => first = Some((text, span)),
                }
            }
            first.map(|(text, _)| text.to_owned())
        };
        RustHost {
            ir: declared("RustIr"),
            state: declared("RustState"),
        }
    }
}

impl RustCode {
    /// The name of the `&I` or the `&mut Rewriter<I>`. These names are unusual, so that a snippet's own do not hide them.
    pub const IR: &str = "__ir";
    /// The name of the author's state.
    pub const STATE: &str = "__state";

    /// `code` must have passed [`check_syntax`].
    pub(super) fn new(
        code: &str,
        inputs: &[(Placeholder, Ty)],
        result: &Ty,
        may_rewrite: bool,
        host: &RustHost,
    ) -> RustCode {
        let uses = |wanted| mentions(code).iter().any(|(_, mention)| *mention == wanted);
        let access = match (uses(Mention::Builder), uses(Mention::Ir)) {
            (true, _) if may_rewrite => Access::Rewrite,
            (false, false) => Access::None,
            _ => Access::Read,
        };
        let sees_ir = access > Access::None
            || result.is_in_ir()
            || inputs.iter().any(|(_, ty)| ty.is_in_ir());
        let placeholders: Vec<Placeholder> =
            inputs.iter().map(|(placeholder, _)| *placeholder).collect();
        RustCode {
            code: with_parameters(code, &placeholders, access),
            parameters: inputs
                .iter()
                .map(|(placeholder, ty)| (parameter_name(*placeholder), ty.clone()))
                .collect(),
            access,
            host: (uses(Mention::State) || (sees_ir && host.ir.is_some())).then(|| host.clone()),
        }
    }
}

/// `code` with a comment on each line that says where the code of `owner` stands. `usage` stands in for a built-in file.
pub(crate) fn located(code: &str, owner: Record<'_>, usage: Span, sources: &Sources) -> String {
    let span = code_span(owner).filter(|span| !sources.is_builtin(span.file));
    let span = span.unwrap_or(usage);
    let (file, first) = (
        sources.portable_name(span.file).escape_debug(),
        sources.line(span),
    );
    let last = first + sources.slice(span).matches('\n').count();
    let mut text = String::new();
    for (line, offset) in short_lines(code) {
        let number = last.min(first + offset);
        let _ = match line.trim() {
            "" => writeln!(text),
            _ => writeln!(text, "{} // {file}:{number}", line.trim_end()),
        };
    }
    // A raw string can hide where a line may end, and a comment within it would change it.
    let lexed = |code: &str| {
        code.parse::<TokenStream>()
            .ok()
            .map(|tokens| tokens.to_string())
    };
    let is_harmless = tokens(code).is_ok() && lexed(&text) == lexed(code);
    if is_harmless {
        text
    } else {
        format!("{code} // {file}:{first}\n")
    }
}

/// The lines of `code`, each with the number of line breaks before it. Long ones are split, and no literal is.
fn short_lines(code: &str) -> Vec<(&str, usize)> {
    let (mut lines, mut breaks) = (Vec::new(), 0);
    let (mut start, mut position) = (0, 0);
    loop {
        let (line, rest) = (&code[start..position], &code[position..]);
        let may_split = rest.starts_with(' ') || line.ends_with(')') && rest.starts_with('.');
        let ends = rest.starts_with('\n');
        let is_before_comment = rest.starts_with("//") && !line.trim().is_empty();
        if ends || rest.is_empty() || is_before_comment || may_split && line.len() > SHORT_LINE {
            lines.push((line, breaks));
            breaks += line.matches('\n').count() + usize::from(ends);
            start = position + usize::from(ends);
        }
        if rest.is_empty() {
            return lines;
        }
        position += piece_length(rest);
    }
}

/// Says what is wrong with the code, if it is not the inside of a Rust block.
pub(super) fn check_syntax(code: &str, placeholders: &[Placeholder]) -> Result<(), String> {
    let tokens = tokens(&with_parameters(code, placeholders, Access::Read))?;
    match parsed(syn::parse::Parser::parse2(syn::Block::parse_within, tokens))? {
        statements if statements.is_empty() => Err("it is empty".to_owned()),
        _ => Ok(()),
    }
}

fn tokens(code: &str) -> Result<TokenStream, String> {
    let tokens: TokenStream = code
        .parse()
        .map_err(|_| "a bracket or quote is not closed")?;
    match fits(tokens.clone(), MAX_DEPTH, &mut { MAX_TOKENS }) {
        true => Ok(tokens),
        false => Err(format!(
            "it exceeds {MAX_TOKENS} tokens or {MAX_DEPTH} levels of nesting; move the code into a function"
        )),
    }
}

fn parsed<T>(result: syn::Result<T>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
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

fn with_parameters(code: &str, placeholders: &[Placeholder], access: Access) -> String {
    substituted(code, |_, mention| {
        Some(match (mention, access) {
            (Mention::Ir, Access::Rewrite) => format!("{}.ir()", RustCode::IR),
            (Mention::Builder | Mention::Ir, _) => RustCode::IR.to_owned(),
            (Mention::State, _) => RustCode::STATE.to_owned(),
            (Mention::One(_) | Mention::Pack(_), _) => {
                let covered = placeholders
                    .iter()
                    .filter(|placeholder| mention.covers(**placeholder));
                covered
                    .copied()
                    .map(parameter_name)
                    .collect::<Vec<_>>()
                    .join(", ")
            }
            (Mention::Context | Mention::Unknown, _) => return None,
        })
    })
}

fn parameter_name(placeholder: Placeholder) -> String {
    format!(
        "__{}",
        placeholder.to_string().trim_start_matches(['$', '_'])
    )
}

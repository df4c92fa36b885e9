//! Parses the stream into statements.

mod recovery;
mod tree;

use pest::Parser;
use pest::error::{Error, ErrorVariant};

use crate::diagnostic::Diagnostic;
use crate::limits::{self, Limit};
use crate::stream::{Place, Stream};
use grammar::Grammar;
pub use grammar::Rule;
pub use recovery::{Broken, Governs};
pub use tree::{Children, Syntax, Tree};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub struct Grammar;
}

/// Words that cannot be names.
pub const KEYWORDS: [&str; 26] = [
    "assert",
    "bit",
    "bits",
    "class",
    "code",
    "dag",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "else",
    "false",
    "field",
    "foreach",
    "if",
    "in",
    "include",
    "int",
    "let",
    "list",
    "multiclass",
    "string",
    "then",
    "true",
];

pub enum Statement {
    Parsed(Tree),
    Broken(Box<Broken>),
    /// The text goes past a limit. No statement follows.
    Excessive(Limit, Place),
}

/// All statements of a stream, in order. Each is parsed when the evaluator asks for it.
pub struct Statements<'a> {
    stream: &'a Stream,
    offset: usize,
}

impl<'a> Statements<'a> {
    pub fn new(stream: &'a Stream) -> Self {
        Self { stream, offset: 0 }
    }
}

impl Iterator for Statements<'_> {
    type Item = Statement;

    fn next(&mut self) -> Option<Statement> {
        let start = skip_whitespace(&self.stream.text, self.offset);
        if start == self.stream.text.len() {
            return None;
        }
        let (statement, end) = parse_statement(self.stream, start);
        self.offset = end;
        Some(statement)
    }
}

/// The statement at `start`, and where the next one is to be looked for.
fn parse_statement(stream: &Stream, start: usize) -> (Statement, usize) {
    let text = stream.text.as_str();
    let excessive = |limit| {
        (
            Statement::Excessive(limit, token_at(text, start).1),
            text.len(),
        )
    };
    let window_end = text.floor_char_boundary(start + limits::STATEMENT_BYTES.most);
    match Grammar::parse(Rule::statement, &text[start..window_end]) {
        Ok(pairs) => match Tree::new(pairs, text, start) {
            Some(tree) => {
                let end = tree.place().end as usize;
                (Statement::Parsed(tree), end)
            }
            None => excessive(limits::NESTING),
        },
        Err(Error {
            variant: ErrorVariant::CustomError { .. },
            ..
        }) => excessive(limits::NESTING),
        Err(error) => {
            let found = token_at(text, start + recovery::position(&error)).1;
            if window_end < text.len() && found.end as usize + 2 >= window_end {
                return excessive(limits::STATEMENT_BYTES);
            }
            let (broken, end) = recovery::recover(stream, start, error);
            (Statement::Broken(Box::new(broken)), end)
        }
    }
}

/// The first token from `offset` on. It is empty at the end of the text.
fn token_at(text: &str, offset: usize) -> (Rule, Place) {
    let start = skip_whitespace(text, offset);
    match Grammar::parse(Rule::token, &text[start..])
        .ok()
        .and_then(|mut pairs| pairs.next())
    {
        Some(pair) => (
            pair.as_rule(),
            Place::new(
                start,
                start + pair.as_str().trim_end_matches(is_space).len(),
            ),
        ),
        None => (Rule::punctuation, Place::new(start, start)),
    }
}

fn skip_whitespace(text: &str, offset: usize) -> usize {
    text.len() - text[offset..].trim_start_matches(is_space).len()
}

/// The grammar's `space`.
fn is_space(character: char) -> bool {
    matches!(character, '\t'..=' ')
}

pub const FLOAT_HELP: &str =
    "TableGen has no floats; write one in a string, as in `ConstantAttr<F32Attr, \"2e-3\">`";

/// Whether the text starts as `2.5`, `2e3` or `2e-3` do.
pub fn starts_with_float(text: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let number = text.trim_start_matches(['+', '-']);
    let rest = number.trim_start_matches(is_digit);
    let exponent = || {
        Some(
            rest.strip_prefix(['e', 'E'])?
                .trim_start_matches(['+', '-']),
        )
    };
    rest.len() < number.len()
        && rest
            .strip_prefix('.')
            .or_else(exponent)
            .is_some_and(|tail| tail.starts_with(is_digit))
}

/// The error for a token that the grammar accepts but that cannot stand where it does.
pub fn syntax_error(stream: &Stream, place: Place, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("syntax-error", message, stream.map.span(place))
}

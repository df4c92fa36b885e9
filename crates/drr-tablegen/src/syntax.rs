//! Parses the stream into statements, on a thread that runs ahead of the evaluator.

mod recovery;
mod tree;

use std::iter::{Flatten, Peekable};
use std::sync::mpsc::{self, IntoIter, SyncSender};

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

/// Statements are sent in batches of about this much text, so that the threads rarely wake each other.
const BATCH_BYTES: usize = 8 << 10;
/// Few, so that the parser reuses the memory of the trees that are done with.
const BATCHES_AHEAD: usize = 8;

pub enum Statement {
    Parsed(Tree),
    Broken(Box<Broken>),
    /// The text goes past a limit. No statement follows.
    Excessive(Limit, Place),
}

pub type Statements = Peekable<Flatten<IntoIter<Vec<Statement>>>>;

pub struct Sender(SyncSender<Vec<Statement>>);

pub fn channel() -> (Sender, Statements) {
    let (sender, receiver) = mpsc::sync_channel(BATCHES_AHEAD);
    (Sender(sender), receiver.into_iter().flatten().peekable())
}

impl Sender {
    /// Sends every statement of `stream`, unless the receiver is dropped before.
    pub fn parse(self, stream: &Stream) {
        let text = stream.text.as_str();
        let mut offset = skip_whitespace(text, 0);
        while offset < text.len() {
            let batch_end = text.len().min(offset + BATCH_BYTES);
            let mut batch = Vec::new();
            while offset < batch_end {
                let (statement, end) = parse_statement(stream, offset);
                batch.push(statement);
                offset = skip_whitespace(text, end);
            }
            if self.0.send(batch).is_err() {
                return;
            }
        }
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

/// The error for a token that the grammar accepts but that cannot stand where it does.
pub fn syntax_error(stream: &Stream, place: Place, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("syntax-error", message, stream.map.span(place))
}

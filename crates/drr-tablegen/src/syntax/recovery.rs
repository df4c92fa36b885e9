//! Describes a syntax error in the author's words, and finds where the next statement starts.

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::{FLOAT_HELP, Grammar, Rule, starts_with_float, syntax_error, token_at};
use crate::diagnostic::Diagnostic;
use crate::stream::{Place, Stream};

/// The keywords that start a statement and never occur in the body of a record.
const OUTER_KEYWORDS: [&str; 8] = [
    "def",
    "class",
    "defm",
    "multiclass",
    "foreach",
    "defset",
    "deftype",
    "if",
];
const INNER_KEYWORDS: [&str; 4] = ["let", "defvar", "assert", "dump"];

/// A statement with a syntax error.
pub struct Broken {
    pub error: Diagnostic,
    /// Its first token.
    pub keyword: Place,
    /// The name that it would have declared.
    pub name: Option<Place>,
    pub governs: Governs,
}

/// What belongs to a broken statement but was not skipped with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Governs {
    Nothing,
    NextStatement,
    /// The statements up to a `}` whose `{` was skipped.
    RestOfBlock,
}

/// The broken statement at `start`, and where it ends.
pub(super) fn recover(stream: &Stream, start: usize, mut error: Error<Rule>) -> (Broken, usize) {
    let text = stream.text.as_str();
    let first = token_at(text, start).1;
    let skipped = skip(stream, first, start + position(&error));
    // The grammar takes the keyword of the next statement for a name, and so fails too late.
    if skipped.end < start + position(&error)
        && let Err(earlier) = Grammar::parse(Rule::statement, &text[start..skipped.end])
    {
        error = earlier;
    }
    let governs = match stream.slice(first) {
        "let" | "foreach" | "if" | "multiclass" | "defset" if skipped.in_braces => {
            Governs::RestOfBlock
        }
        "foreach" | "if" if !skipped.is_closed => Governs::NextStatement,
        _ => Governs::Nothing,
    };
    let (rule, second) = token_at(text, first.end as usize);
    let name = (rule == Rule::identifier).then_some(second);
    (
        Broken {
            error: describe(stream, start, &error),
            keyword: first,
            name,
            governs,
        },
        skipped.end,
    )
}

pub(super) fn position(error: &Error<Rule>) -> usize {
    let (InputLocation::Pos(position) | InputLocation::Span((position, _))) = error.location;
    position
}

struct Skipped {
    end: usize,
    in_braces: bool,
    /// Whether it ended in its own `;` or `}`.
    is_closed: bool,
}

fn skip(stream: &Stream, first: Place, failed_at: usize) -> Skipped {
    let has_body = matches!(stream.slice(first), "def" | "class");
    let mut braces = 0_usize;
    let mut token = first;
    loop {
        let (start, end) = (token.start as usize, token.end as usize);
        let word = stream.slice(token);
        let is_outer = OUTER_KEYWORDS.contains(&word);
        let is_keyword = is_outer || (INNER_KEYWORDS.contains(&word) && (braces == 0 || !has_body));
        let starts_line = || {
            stream.text[..start]
                .trim_end_matches([' ', '\t'])
                .ends_with('\n')
        };
        let starts_next =
            (is_keyword && (starts_line() || start >= failed_at)) || (word == "}" && braces == 0);
        if word.is_empty() || (starts_next && token != first) {
            return Skipped {
                end: start,
                in_braces: braces > 0,
                is_closed: false,
            };
        }
        match word {
            "{" => braces += 1,
            "}" => braces = braces.saturating_sub(1),
            _ => {}
        }
        token = token_at(&stream.text, end).1;
        let closes =
            word == ";" || (word == "}" && has_body && ends_statement(stream.slice(token)));
        if closes && braces == 0 && end > failed_at {
            return Skipped {
                end,
                in_braces: false,
                is_closed: true,
            };
        }
    }
}

/// Whether a `}` before `next` ends a statement, as opposed to a value.
fn ends_statement(next: &str) -> bool {
    next == "}" || next == "else"
}

fn describe(stream: &Stream, start: usize, error: &Error<Rule>) -> Diagnostic {
    let trail = Trail::before(stream, start, start + position(error));
    let (rule, found) = token_at(&stream.text, trail.last.end as usize);
    let word = stream.slice(found);
    if word == "\"" {
        return syntax_error(stream, found, "this string has no closing `\"` on its line")
            .note("text that spans lines goes between `[{` and `}]`");
    }
    let found_text = match rule {
        Rule::string => "a string".to_owned(),
        Rule::code => "code".to_owned(),
        _ if word.is_empty() => "the end of the file".to_owned(),
        _ => format!(
            "`{}`",
            word.escape_debug()
                .to_string()
                .replace(r"\'", "'")
                .replace(r"\\", r"\")
        ),
    };
    if found.start as usize == start {
        let message =
            format!("expected a statement such as `def`, `class` or `let`, found {found_text}");
        let error = syntax_error(stream, found, message);
        return match word {
            ";" => error.note("no `;` follows a `}` or an `include`"),
            "#" => error.note("the directives are `#ifdef`, `#ifndef`, `#else`, `#endif` and `#define`; `include` has no `#`"),
            _ => error.suggesting(word, OUTER_KEYWORDS.into_iter().chain(INNER_KEYWORDS).chain(["include"])),
        };
    }
    let rules = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let message = format!("expected {}, found {found_text}", expectation(rules));

    // What is missing at the end of a line is missing there, and not before the next statement.
    let gap = &stream.text[trail.last.end as usize..found.start as usize];
    let is_next_statement =
        word == "}" || OUTER_KEYWORDS.contains(&word) || INNER_KEYWORDS.contains(&word);
    let is_missing = word.is_empty()
        || (gap.contains('\n') && (is_next_statement || rules.contains(&Rule::want_semicolon)));
    let error = syntax_error(stream, if is_missing { trail.last } else { found }, message);
    let number = stream.text[start..trail.last.end as usize]
        .trim_end_matches('.')
        .trim_end_matches(|character: char| character.is_ascii_alphanumeric());
    if starts_with_float(&stream.text[start + number.len()..]) {
        return error.note(FLOAT_HELP);
    }
    match trail.open_brackets.last() {
        Some(&bracket)
            if bracket != trail.last && rules.iter().any(|&rule| closes_bracket(rule)) =>
        {
            error.label(
                stream.map.span(bracket),
                format!("this `{}` is still open", stream.slice(bracket)),
            )
        }
        _ => error,
    }
}

/// The tokens of a statement before its error.
struct Trail {
    last: Place,
    open_brackets: Vec<Place>,
}

impl Trail {
    fn before(stream: &Stream, start: usize, failed_at: usize) -> Self {
        let mut trail = Self {
            last: Place::new(start, start),
            open_brackets: Vec::new(),
        };
        loop {
            let token = token_at(&stream.text, trail.last.end as usize).1;
            // The grammar can fail inside a token, as after the first `.` of `...`.
            if token.end as usize > failed_at || token.start == token.end {
                return trail;
            }
            match stream.slice(token) {
                "(" | "[" | "{" | "<" => trail.open_brackets.push(token),
                ")" | "]" | "}" | ">" => drop(trail.open_brackets.pop()),
                _ => {}
            }
            trail.last = token;
        }
    }
}

fn closes_bracket(rule: Rule) -> bool {
    matches!(
        rule,
        Rule::want_end_of_angles
            | Rule::want_end_of_body
            | Rule::want_end_of_braces
            | Rule::want_end_of_brackets
            | Rule::want_end_of_parentheses
    )
}

/// What could have come next, as in "a value or `]`".
fn expectation(rules: &[Rule]) -> String {
    let wants_value = rules
        .iter()
        .any(|rule| matches!(rule, Rule::value | Rule::range));
    let mut phrases: Vec<&str> = Vec::new();
    for &phrase in rules.iter().flat_map(|&rule| alternatives(rule)) {
        let is_misplaced = wants_value && phrase == "`,`";
        if !is_misplaced && !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    match phrases.split_last() {
        None => "something else".to_owned(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}

/// Nothing, for a rule that only continues what is already complete.
fn alternatives(rule: Rule) -> &'static [&'static str] {
    match rule {
        Rule::value | Rule::range | Rule::named_value | Rule::case_value => &["a value"],
        Rule::slice | Rule::braced_ranges | Rule::angled_ranges => &["an index or a range"],
        Rule::identifier | Rule::name => &["a name"],
        Rule::parent => &["the name of a class"],
        Rule::field_name | Rule::assignment => &["the name of a field"],
        Rule::type_name | Rule::parameter => &["a type"],
        Rule::integer => &["a number"],
        Rule::symbol | Rule::label => &["a `$name`"],
        Rule::arguments => &["a value", "`>`"],
        Rule::parents => &["`:`"],
        Rule::field => &["a field"],
        Rule::keyword_let => &["`let`"],
        Rule::keyword_in => &["`in`"],
        Rule::keyword_then => &["`then`"],
        Rule::no_body | Rule::want_semicolon => &["`;`"],
        Rule::body | Rule::want_brace => &["`{`"],
        Rule::want_comma => &["`,`"],
        Rule::want_equals => &["`=`"],
        Rule::want_parenthesis => &["`(`"],
        Rule::want_end_of_body => &["`}`"],
        Rule::want_end_of_type => &["`>`"],
        Rule::want_end_of_angles => &["`,`", "`>`"],
        Rule::want_end_of_braces => &["`,`", "`}`"],
        Rule::want_end_of_brackets => &["`,`", "`]`"],
        Rule::want_end_of_parentheses => &["`,`", "`)`"],
        _ => &[],
    }
}

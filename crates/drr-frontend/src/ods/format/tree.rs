//! The text of a format as a tree, before its names are looked up.

use std::ops::Range;

use drr_tablegen::{Diagnostic, Sources, Span, Value};
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;

use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "ods/format/grammar.pest"]
    pub struct Grammar;
}

/// Every later stage recurses over the tree, so its depth is bounded here.
const MAX_DEPTH: usize = 32;

pub(super) type Checked<T> = Result<T, Diagnostic>;

pub(super) struct Node<'t> {
    pub kind: Kind<'t>,
    pub span: Span,
    /// The `^` after it.
    pub anchor: Option<Span>,
}

pub(super) enum Kind<'t> {
    /// Without its backticks.
    Literal(&'t str),
    /// Without its `$`.
    Variable(&'t str),
    /// Without its quotes.
    String(&'t str),
    /// A directive other than `custom` and `oilist`, with its arguments.
    Directive(&'t str, Vec<Node<'t>>),
    Custom(&'t str, Vec<Node<'t>>),
    Group(Vec<Node<'t>>, Vec<Node<'t>>),
    Clauses(Vec<Vec<Node<'t>>>),
}

impl Node<'_> {
    pub fn mistake(&self, message: impl Into<String>) -> Diagnostic {
        mistake(message, self.span)
    }

    pub fn is_white_space(&self) -> bool {
        matches!(self.kind, Kind::Literal("" | " " | "\\n"))
    }

    pub fn unknown_directive(&self, name: &str, known: &[&'static str]) -> Diagnostic {
        self.mistake(format!(
            "`{name}` is not a directive of this kind of format"
        ))
        .suggesting(name, known.iter().copied())
        .note("a keyword stands in backticks, and a variable has a `$`")
    }

    /// The arguments of a directive that takes `N`.
    pub fn arguments<const N: usize>(&self) -> Checked<&[Self; N]> {
        let Kind::Directive(name, arguments) = &self.kind else {
            return Err(self.mistake("expected a directive"));
        };
        let count = if N == 1 {
            "one argument"
        } else {
            "two arguments"
        };
        arguments[..]
            .try_into()
            .map_err(|_| self.mistake(format!("`{name}` takes {count}")))
    }
}

pub(super) fn mistake(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::error("bad-format", message, span)
}

/// The one element of an optional group that has a `^`, and whether it is in the second branch.
pub(super) fn anchor<'n, 't>(
    group: &Node<'t>,
    then: &'n [Node<'t>],
    otherwise: &'n [Node<'t>],
) -> Checked<(&'n Node<'t>, bool)> {
    let nodes =
        (then.iter().map(|node| (node, false))).chain(otherwise.iter().map(|node| (node, true)));
    let mut anchors = nodes.filter(|(node, _)| node.anchor.is_some());
    let first = anchors.next().ok_or_else(|| {
        group
            .mistake("this optional group has no anchor")
            .note("put `^` after the variable whose presence decides whether the group is printed")
    })?;
    match anchors.next() {
        Some((second, _)) => Err(second
            .mistake("an optional group has only one anchor")
            .label(first.0.span, "the first anchor")),
        None => Ok(first),
    }
}

/// Parses the value of an `assemblyFormat` field.
pub(super) fn parse<'t>(field: Value<'t>, sources: &Sources) -> Checked<Vec<Node<'t>>> {
    parse_written(field, sources.slice(field.span()))
}

/// Without the text that was `written` in the file, each span is that of the whole field.
pub(super) fn parse_written<'t>(field: Value<'t>, written: &str) -> Checked<Vec<Node<'t>>> {
    let text = field.as_str().unwrap_or_default();
    let places = Places::new(text, field.span(), written);
    if let Some(offset) = too_deep_at(text) {
        let message = format!("this format nests deeper than the limit of {MAX_DEPTH}");
        return Err(mistake(message, places.span(offset..offset + 1)));
    }
    let pairs = Grammar::parse(Rule::format, text).map_err(|error| places.syntax_error(error))?;
    places.nodes(pairs, false)
}

fn too_deep_at(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        match (quote, byte) {
            (None, b'`' | b'"') => quote = Some(byte),
            (None, b'(') => depth += 1,
            (None, b')') => depth = depth.saturating_sub(1),
            (Some(open), _) if byte == open && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = quote == Some(b'"') && byte == b'\\' && !is_escaped;
        depth > MAX_DEPTH
    })
}

/// Finds the parts of a format in the file.
struct Places<'t, 's> {
    text: &'t str,
    span: Span,
    written: &'s str,
    /// Where the text starts in what was written, unless escapes or operators made it.
    start: Option<usize>,
}

impl<'t, 's> Places<'t, 's> {
    fn new(text: &'t str, span: Span, written: &'s str) -> Self {
        Self {
            text,
            span,
            written,
            start: written.find(text),
        }
    }

    fn span(&self, range: Range<usize>) -> Span {
        let part = &self.text[range.clone()];
        let only_match = || {
            let first = self.written.find(part)?;
            (self.written.rfind(part) == Some(first)).then_some(first)
        };
        match self
            .start
            .map(|start| start + range.start)
            .or_else(only_match)
        {
            Some(offset) => {
                let start = self.span.range().start + offset;
                Span::new(self.span.file, start..start + part.len())
            }
            None => self.span,
        }
    }

    fn span_of(&self, pair: &Pair<'t, Rule>) -> Span {
        let start = pair.as_span().start();
        self.span(start..start + pair.as_str().trim_end().len())
    }

    fn syntax_error(&self, error: pest::error::Error<Rule>) -> Diagnostic {
        let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
        let found = self.text[start..].chars().next();
        let span = self.span(start..start + found.map_or(0, char::len_utf8));
        let expected = match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
            ErrorVariant::CustomError { .. } => &[],
        };
        let mut wanted: Vec<_> = expected.iter().filter_map(describe).collect();
        wanted.sort_unstable();
        wanted.dedup();
        let message = match found {
            Some(quote @ ('`' | '"')) if !self.text[start + 1..].contains(quote) => {
                "this quote has no partner".to_owned()
            }
            Some(_) => format!("expected {}", wanted.join(" or ")),
            None => format!("expected {}, but the format ends", wanted.join(" or ")),
        };
        mistake(message, span)
    }

    fn nodes(
        &self,
        pairs: impl Iterator<Item = Pair<'t, Rule>>,
        may_anchor: bool,
    ) -> Checked<Vec<Node<'t>>> {
        let elements = pairs.filter(|pair| pair.as_rule() == Rule::element);
        let node = |element| {
            let node = self.node(element)?;
            match node.anchor {
                Some(span) if !may_anchor => Err(mistake(
                    "`^` marks an element of an optional group, and this is none",
                    span,
                )),
                _ => Ok(node),
            }
        };
        elements.map(node).collect()
    }

    fn node(&self, element: Pair<'t, Rule>) -> Checked<Node<'t>> {
        let mut parts = element.into_inner();
        let pair = parts.next().expect("an element is not empty");
        let (span, text, rule) = (self.span_of(&pair), pair.as_str(), pair.as_rule());
        let inner = pair.into_inner();
        let child = |rule| {
            let child = inner.clone().find(|pair| pair.as_rule() == rule);
            child.map_or("", |pair| pair.as_str())
        };
        let mut branches = (inner.clone().filter(|pair| pair.as_rule() == Rule::branch))
            .map(|branch| self.nodes(branch.into_inner(), rule == Rule::group));
        let kind = match rule {
            Rule::literal => Kind::Literal(literal(&text[1..text.len() - 1], span)?),
            Rule::variable => Kind::Variable(&text[1..]),
            Rule::string => Kind::String(&text[1..text.len() - 1]),
            Rule::word => Kind::Directive(text, Vec::new()),
            Rule::call => {
                Kind::Directive(child(Rule::call_word), self.nodes(inner.clone(), false)?)
            }
            Rule::custom => Kind::Custom(child(Rule::name), self.nodes(inner.clone(), false)?),
            Rule::oilist => Kind::Clauses(branches.collect::<Checked<_>>()?),
            _ => {
                let mut branch = || branches.next().unwrap_or(Ok(Vec::new()));
                Kind::Group(branch()?, branch()?)
            }
        };
        let anchor = parts.next().map(|anchor| self.span_of(&anchor));
        Ok(Node { kind, span, anchor })
    }
}

fn describe(rule: &Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::EOI | Rule::anchor => return None,
        Rule::open => "`(`",
        Rule::close => "`)`",
        Rule::less => "`<`",
        Rule::greater => "`>`",
        Rule::comma => "`,`",
        Rule::bar => "`|`",
        Rule::question => "`?`",
        Rule::name => "the directive's name",
        _ => "a literal, a variable, a directive or an optional group",
    })
}

fn literal(text: &str, span: Span) -> Checked<&str> {
    let is_punctuation = text.len() == 1 && ":,=<>()[]{}?+-*".contains(text);
    if is_punctuation || is_keyword(text) || matches!(text, "" | " " | "\\n" | "->" | "...") {
        return Ok(text);
    }
    Err(mistake("this literal is not one token", span)
        .note("a literal is a keyword, white space, `->`, `...` or one of `:,=<>()[]{}?+-*`"))
}

pub(super) fn is_keyword(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && (text.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte))
}

//! Checks each `Pattern` record and lowers it to a [`Rule`].

mod build;
mod constraints;
mod fit;
mod meanings;
mod numbers;
mod result;
mod rust;
mod same_types;
mod source;
mod survey;
mod symbols;
mod syntax;

pub(crate) use meanings::lower_meanings;
pub(crate) use numbers::bare_number;
pub use symbols::SymbolUse;
pub use symbols::split_index;
pub use syntax::count;
pub(crate) use syntax::{Directive, directive, named, span_of};

use crate::domain::{Cells, Domains};
use crate::model::{Check, Matchers, OpId, Place, PlaceId, Rewrite, Rule, Test, TestId, Variant};
use crate::ods::Ops;
use crate::snippet::{FunctionId, Snippets};
use drr_tablegen::{Dag, Diagnostic, Origin, Record, Records, Severity, Sources, Span};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cmp::Reverse;
use survey::Survey;
use symbols::Binding;

/// What the rules of one file share while they are lowered.
pub(crate) struct Context<'a, 'r> {
    pub(crate) sources: &'r Sources,
    pub(crate) ops: &'a Ops<'r>,
    pub(crate) snippets: &'a mut Snippets<'r>,
    pub(crate) matchers: Matchers,
    pub(crate) domains: Domains,
    /// For a test of one type or attribute, what is certain to pass it.
    pub(crate) accepted: FxHashMap<TestId, Cells>,
    /// For a test that an attribute is some constant, the function that builds that constant.
    pub(crate) constants: FxHashMap<TestId, FunctionId>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) symbol_uses: Vec<SymbolUse>,
}

/// A rule with what the lints need beyond it.
pub(crate) struct Lowered<'r> {
    pub(crate) rule: Rule,
    pub(crate) record: Record<'r>,
    pub(crate) survey: Survey<'r>,
    /// For each variant, the bounds on its matched values and attributes.
    pub(crate) facts: Vec<FxHashMap<PlaceId, Known>>,
}

/// A bound on a type or an attribute, with the constraint that narrowed it last.
#[derive(Clone)]
pub(crate) struct Known {
    pub(crate) cells: Cells,
    span: Span,
    written: String,
}

/// Proof that a mistake has been reported, so that callers stay quiet.
#[derive(Clone, Copy)]
struct Reported;

type Checked<T> = Result<T, Reported>;

/// The rules without mistakes, in the order they are tried.
pub(crate) fn lower_all<'r>(
    context: &mut Context<'_, 'r>,
    records: &'r Records,
) -> Vec<Lowered<'r>> {
    for error in &mut context.diagnostics {
        syntax::explain_bare_result(error, context.sources);
    }
    let mut rules = Vec::new();
    let keeps_attributes = (records.derived_from("KeepDiscardableAttributes").next()).is_some();
    let mut lines_taken = FxHashMap::<String, usize>::default();
    for record in records
        .derived_from("Pattern")
        .filter(|record| !record.has_errors())
    {
        let Some(mut lowered) = lower(context, record) else {
            continue;
        };
        if record.is_anonymous() {
            let count = lines_taken.entry(lowered.rule.name.clone()).or_default();
            *count += 1;
            if *count > 1 {
                lowered.rule.name = format!("{}#{count}", lowered.rule.name);
            }
        }
        lowered.rule.rewrite.keeps_attributes = keeps_attributes;
        rules.push(lowered);
    }
    rules.sort_by_cached_key(|lowered| {
        (
            Reverse(lowered.rule.benefit),
            registration_key(lowered.record.name()),
        )
    });
    rules
}

/// Orders names as MLIR registers rules: by bytes, except that a longer run of digits comes later.
fn registration_key(name: &str) -> Vec<(u8, usize)> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let mut key = Vec::with_capacity(name.len() + 1);
    for run in runs {
        if run[0].is_ascii_digit() {
            key.push((b'0', run.len()));
        }
        key.extend(run.iter().map(|&byte| (byte, 0)));
    }
    key
}

/// Adds the `foreach`, `defm` or class through which a rule came from the place that a diagnostic points at.
pub(crate) fn with_origins(
    mut diagnostic: Diagnostic,
    record: Record<'_>,
    sources: &Sources,
) -> Diagnostic {
    for (origin, span) in record.origins() {
        let statement = match origin {
            Origin::Foreach => "foreach",
            Origin::Defm => "defm",
        };
        diagnostic = diagnostic.label(span, format!("the rule comes from this `{statement}`"));
    }
    let definition = record.span();
    let is_elsewhere = |span: Span| span.file != definition.file || span.start < definition.start;
    let is_labelled = diagnostic
        .labels
        .iter()
        .any(|label| label.span == definition);
    if diagnostic.span().is_some_and(is_elsewhere)
        && !is_labelled
        && !sources.is_builtin(definition.file)
    {
        diagnostic = diagnostic.label(definition, "in this rule");
    }
    diagnostic
}

fn lower<'r>(context: &mut Context<'_, 'r>, record: Record<'r>) -> Option<Lowered<'r>> {
    let sources = context.sources;
    let survey = match Survey::of(record) {
        Ok(survey) => survey,
        Err(diagnostic) => {
            context
                .diagnostics
                .push(with_origins(diagnostic, record, sources));
            return None;
        }
    };
    let (mut variants, mut facts, mut first) = (Vec::new(), Vec::new(), None);
    for swaps in 0..1 << survey.eithers {
        let mut lowering = Lowering::new(context, record, &survey, swaps);
        let head = lowering.run();
        let Lowering {
            diagnostics,
            uses,
            checks,
            inputs,
            rewrite,
            facts: known,
            can_match,
            ..
        } = lowering;
        let failed = diagnostics
            .iter()
            .any(|diagnostic| diagnostic.severity == Severity::Error);
        if swaps == 0 {
            context.symbol_uses.extend(uses);
        }
        // One order of an `either` that can never match is no mistake while another can.
        if swaps == 0
            || failed
            || (can_match
                && first
                    .as_ref()
                    .is_some_and(|&(.., could): &(_, _, _, bool)| !could))
        {
            first = Some((
                head.ok().filter(|_| !failed),
                rewrite,
                diagnostics,
                can_match,
            ));
        }
        if head.is_err() || failed {
            break;
        }
        variants.push(Variant { checks, inputs });
        facts.push(known);
    }
    let (head, rewrite, diagnostics, _) = first?;
    let located = diagnostics
        .into_iter()
        .map(|diagnostic| with_origins(diagnostic, record, sources));
    context.diagnostics.extend(located);
    let (root, benefit) = head?;

    let span = record.span();
    let (file, line) = (
        sources.portable_name(span.file).to_owned(),
        sources.line(span),
    );
    let name = if record.is_anonymous() {
        format!("{file}:{line}")
    } else {
        record.name().to_owned()
    };
    let is_anonymous = record.is_anonymous();
    let mut rule = Rule {
        name,
        is_anonymous,
        comment: comment_above(span, sources),
        span,
        file,
        line,
        root,
        changes_rounding: record.is_a("ChangesRounding"),
        tags: Vec::from_iter(
            record
                .list("ruleTags")
                .filter_map(|tag| Some(tag.as_str()?.to_owned())),
        ),
        benefit,
        variants,
        rewrite,
        needs_helper: false,
    };
    let functions = rule.functions(&context.matchers);
    rule.needs_helper = functions
        .into_iter()
        .any(|function| context.snippets.function(function).needs_helper());
    Some(Lowered {
        rule,
        record,
        survey,
        facts,
    })
}

fn comment_above(span: Span, sources: &Sources) -> Vec<String> {
    let lines = sources.text(span.file)[..span.range().start]
        .rsplit('\n')
        .skip(1);
    let comments = lines.map_while(|line| line.trim().strip_prefix("//"));
    let mut comment: Vec<_> = comments
        .map(|line| line.trim_start_matches('/').trim().to_owned())
        .collect();
    comment.reverse();
    comment
}

/// The state of lowering one rule with one order of its `either`s.
struct Lowering<'c, 'a, 'r> {
    context: &'c mut Context<'a, 'r>,
    record: Record<'r>,
    survey: &'c Survey<'r>,
    /// A bit for each `either` that has not been met yet, the next one highest. A set bit swaps it.
    swaps: u32,
    eithers_left: usize,
    diagnostics: Vec<Diagnostic>,
    uses: Vec<SymbolUse>,
    symbols: IndexMap<&'r str, (Binding, Span), FxBuildHasher>,
    checks: Vec<Check>,
    facts: FxHashMap<PlaceId, Known>,
    /// The pairs of places that hold one thing.
    same_places: Vec<[PlaceId; 2]>,
    can_match: bool,
    /// The root, then the other source ops in the order that MLIR fuses their locations.
    matched_ops: Vec<(PlaceId, OpId)>,
    inputs: Vec<PlaceId>,
    rewrite: Rewrite,
    /// The step that fuses the locations of `matched_ops`, once something has needed it.
    default_location: Option<usize>,
}

impl<'c, 'a, 'r> Lowering<'c, 'a, 'r> {
    fn new(
        context: &'c mut Context<'a, 'r>,
        record: Record<'r>,
        survey: &'c Survey<'r>,
        swaps: u32,
    ) -> Self {
        Lowering {
            context,
            record,
            survey,
            swaps,
            eithers_left: survey.eithers,
            diagnostics: Vec::new(),
            uses: Vec::new(),
            symbols: IndexMap::default(),
            checks: Vec::new(),
            facts: FxHashMap::default(),
            same_places: Vec::new(),
            can_match: true,
            matched_ops: Vec::new(),
            inputs: Vec::new(),
            rewrite: Rewrite::default(),
            default_location: None,
        }
    }

    /// Goes through every part of the rule even after a mistake, and gives its root and benefit.
    fn run(&mut self) -> Checked<(OpId, i64)> {
        let survey = self.survey;
        let root = self.source_pattern(survey.source);
        let constraints = all(survey
            .constraints
            .iter()
            .map(|&dag| self.listed_constraint(dag)));
        self.spread_type_facts();
        let results = self.result_patterns(self.matched_ops.first().map(|&(_, kind)| kind));
        let delta = self.benefit_delta();
        constraints.and(results)?;
        Ok((root?, delta?.saturating_add(self.matched_ops.len() as i64)))
    }

    fn benefit_delta(&mut self) -> Checked<i64> {
        let Some(dag) = self.record.dag("benefitDelta") else {
            return Ok(0);
        };
        let mut numbers = dag.args().map(|argument| argument.value.as_int());
        match (
            syntax::operator_name(dag),
            numbers.next().flatten(),
            numbers.next(),
        ) {
            (Some("addBenefit"), Some(delta), None) => Ok(delta),
            _ => self.fail(Diagnostic::error(
                "directive-arguments",
                "the benefit must be `(addBenefit N)` with one integer",
                dag.span(),
            )),
        }
    }

    fn fail<T>(&mut self, diagnostic: Diagnostic) -> Checked<T> {
        self.diagnostics.push(diagnostic);
        Err(Reported)
    }

    fn translated(&mut self, outcome: Result<FunctionId, Diagnostic>) -> Checked<FunctionId> {
        outcome.or_else(|diagnostic| self.fail(diagnostic))
    }

    fn place(&mut self, place: Place) -> PlaceId {
        self.context.matchers.intern_place(place)
    }

    /// Adds a test to the variant, once. The check is returned for the caller to mark.
    fn require(&mut self, test: Test, span: Span, wanted: String) -> &mut Check {
        let function = test
            .function()
            .map(|function| self.context.snippets.function(function));
        let keeps_order =
            function.is_some_and(|function| function.needs_helper() || function.is_rust());
        let test = self.context.matchers.intern_test(test, wanted);
        let index = self
            .checks
            .iter()
            .position(|check| check.test == test)
            .unwrap_or_else(|| {
                let line = self.context.sources.line(span);
                self.checks.push(Check {
                    test,
                    span,
                    line,
                    keeps_order,
                    is_formality: false,
                });
                self.checks.len() - 1
            });
        &mut self.checks[index]
    }

    fn never_matches(&mut self, reason: &str, span: Span, cause: Option<(Span, String)>) {
        if std::mem::take(&mut self.can_match) {
            let warning = Diagnostic::warning(
                "never-matches",
                format!("this rule can never match: {reason}"),
                span,
            );
            self.diagnostics.push(
                cause
                    .into_iter()
                    .fold(warning, |warning, (span, text)| warning.label(span, text)),
            );
        }
    }

    /// Gives every name in a pattern with a mistake a binding that raises no further errors.
    fn poison(&mut self, dag: Dag<'r>) {
        for symbol in syntax::symbols_in(dag) {
            self.symbols
                .entry(symbols::split_index(symbol.text).0)
                .or_insert((Binding::Poisoned, symbol.span));
        }
    }
}

/// Collects every outcome before it gives up, so that each item can report its own mistakes.
fn all<T>(outcomes: impl Iterator<Item = Checked<T>>) -> Checked<Vec<T>> {
    outcomes.collect::<Vec<_>>().into_iter().collect()
}

//! A first pass over a rule: it enforces the size limits, so that later passes may recurse, and counts names.

use super::symbols::split_index;
use super::syntax::operator_name;
use drr_tablegen::{Dag, Diagnostic, Record, Span, Value};
use rustc_hash::FxHashMap;

const MAX_DEPTH: usize = 64;
const MAX_ARGUMENTS: usize = 4096;
/// Each `either` doubles the ways to match.
const MAX_EITHERS: usize = 8;

/// The parts of a rule, and what is known of them before any is checked.
pub(crate) struct Survey<'r> {
    pub(crate) source: Dag<'r>,
    pub(crate) constraints: Vec<Dag<'r>>,
    pub(crate) results: Vec<Dag<'r>>,
    pub(super) supplemental: Vec<Dag<'r>>,
    pub(super) eithers: usize,
    /// Every pattern on the result side, nested ones too.
    pub(crate) result_side: Vec<Dag<'r>>,
    mentions: FxHashMap<&'r str, usize>,
    constrained: Vec<&'r str>,
    arguments: usize,
}

/// The words of a `NativeCodeCall` that may be variables, with their offsets.
pub(super) fn cpp_variables(call: Record<'_>) -> impl Iterator<Item = (usize, &str)> {
    let code = call.string("expression").filter(|_| !call.is_a("RustCall"));
    crate::snippet::variables(code.unwrap_or_default())
}

impl<'r> Survey<'r> {
    pub(super) fn of(record: Record<'r>) -> Result<Self, Diagnostic> {
        let missing = |span| {
            Diagnostic::error(
                "not-a-pattern",
                "expected a pattern in parentheses, found `?`",
                span,
            )
        };
        let as_dag = |value: Value<'r>| value.as_dag().ok_or_else(|| missing(value.span()));
        let dags = |field| {
            record
                .list(field)
                .map(as_dag)
                .collect::<Result<Vec<_>, _>>()
        };
        let mut survey = Survey {
            source: as_dag(
                record
                    .field("sourcePattern")
                    .ok_or_else(|| missing(record.span()))?,
            )?,
            constraints: dags("constraints")?,
            results: dags("resultPatterns")?,
            supplemental: dags("supplementalPatterns")?,
            eithers: 0,
            result_side: Vec::new(),
            mentions: FxHashMap::default(),
            constrained: Vec::new(),
            arguments: 0,
        };
        let source = survey.visit(&[survey.source])?;
        let eithers: Vec<_> = source
            .into_iter()
            .filter(|&dag| operator_name(dag) == Some("either"))
            .collect();
        if let Some(extra) = eithers.get(MAX_EITHERS) {
            return Err(too_large(
                &format!("has more than {MAX_EITHERS} `either`s"),
                extra.span(),
            ));
        }
        survey.eithers = eithers.len();

        let constraints = survey.visit(&survey.constraints.clone())?;
        let symbols = constraints.into_iter().flat_map(super::syntax::symbols_in);
        survey.constrained = symbols.map(|symbol| split_index(symbol.text).0).collect();
        survey.result_side = survey.visit(&[&survey.results[..], &survey.supplemental].concat())?;
        for &dag in &survey.result_side {
            for (_, name) in dag.operator().as_def().into_iter().flat_map(cpp_variables) {
                survey.mentions.entry(name).and_modify(|count| *count += 1);
            }
        }
        Ok(survey)
    }

    /// Whether a name stands anywhere but where it is bound.
    pub(crate) fn is_used(&self, name: &str) -> bool {
        self.mentions.get(name).is_some_and(|&count| count > 1)
    }

    pub(crate) fn is_constrained(&self, name: &str) -> bool {
        self.constrained.contains(&name)
    }

    /// Whether a `NativeCodeCall` on the result side is given the name.
    pub(crate) fn is_given_to_code(&self, name: &str) -> bool {
        let is_call = |value: Value<'_>| value.as_def().is_some_and(|it| it.is_a("NativeCodeCall"));
        self.result_side.iter().any(|dag| {
            let given = dag
                .args()
                .filter(|it| is_call(dag.operator()) || is_call(it.value));
            given
                .filter_map(|it| it.name)
                .any(|it| split_index(it.text).0 == name)
        })
    }

    /// Where the result side binds a name.
    pub(super) fn result_binding(&self, name: &str) -> Option<Span> {
        let mut bindings = self.result_side.iter().filter_map(|dag| dag.name());
        bindings
            .find(|symbol| split_index(symbol.text).0 == name)
            .map(|symbol| symbol.span)
    }

    /// Returns the patterns and all that they hold.
    fn visit(&mut self, roots: &[Dag<'r>]) -> Result<Vec<Dag<'r>>, Diagnostic> {
        let mut seen = Vec::new();
        let mut pending: Vec<_> = roots.iter().rev().map(|&dag| (dag, 1)).collect();
        while let Some((dag, depth)) = pending.pop() {
            self.arguments += 1 + dag.args().len();
            if depth > MAX_DEPTH {
                return Err(too_large(
                    &format!("nests more than {MAX_DEPTH} patterns deep"),
                    dag.span(),
                ));
            }
            if self.arguments > MAX_ARGUMENTS {
                return Err(too_large(
                    &format!("has more than {MAX_ARGUMENTS} patterns and arguments"),
                    dag.span(),
                ));
            }
            for symbol in dag
                .name()
                .into_iter()
                .chain(dag.args().filter_map(|argument| argument.name))
            {
                *self.mentions.entry(split_index(symbol.text).0).or_default() += 1;
            }
            let records = dag
                .args()
                .map(|argument| argument.value)
                .chain([dag.operator()]);
            for name in records
                .filter_map(Value::as_def)
                .flat_map(super::rust::names_in)
            {
                *self.mentions.entry(split_index(name).0).or_default() += 1;
            }
            let nested: Vec<_> = dag
                .args()
                .filter_map(|argument| argument.value.as_dag())
                .collect();
            pending.extend(nested.into_iter().rev().map(|inner| (inner, depth + 1)));
            seen.push(dag);
        }
        Ok(seen)
    }
}

fn too_large(excess: &str, span: Span) -> Diagnostic {
    Diagnostic::error("rule-too-large", format!("this rule {excess}"), span)
}

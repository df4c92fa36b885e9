//! The whole frontend, from a file's name to its checked rules.

use crate::agreement;
use crate::builtin;
use crate::domain::Domains;
use crate::lints::{self, Levels};
use crate::model::{Matchers, RuleSet};
use crate::ods::{Declarations, Ops};
use crate::rules::{self, Context, SymbolUse};
use crate::snippet::{LibraryBuilder, Snippets};
use crate::syntax::Syntax;
use crate::verifier::Verifier;
use drr_tablegen::{Diagnostic, Loaded, Options, Severity};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;
use std::sync::Arc;

/// All that is known of a `.td` file, mistakes or not.
pub struct Analysis {
    /// The sources and records. Its diagnostics are those of every stage, in the order of the source.
    pub loaded: Loaded,
    /// The ops and rules that have no mistakes.
    pub rule_set: RuleSet,
    /// Every `$name` in a rule.
    pub symbol_uses: Vec<SymbolUse>,
}

impl Analysis {
    /// The rule set, if the file has no errors.
    pub fn checked(&self) -> Option<&RuleSet> {
        (!self.loaded.has_errors()).then_some(&self.rule_set)
    }

    /// Makes every warning an error.
    pub fn deny_warnings(&mut self) {
        for diagnostic in &mut self.loaded.diagnostics {
            if diagnostic.severity == Severity::Warning {
                diagnostic.severity = Severity::Error;
            }
        }
    }
}

/// Evaluates a file as TableGen, with the built-in include files after those of `options`.
pub fn load(path: &Path, options: &Options) -> Loaded {
    drr_tablegen::load(
        path,
        &Options {
            builtin_files: builtin::FILES,
            ..options.clone()
        },
    )
}

/// Loads, checks and lints a file, with the usual warnings.
pub fn analyze(path: &Path, options: &Options) -> Analysis {
    analyze_together(&[path], options, &Levels::default()).remove(0)
}

/// Finds all that [`analyze`] does, and sooner. No code may be generated from the result, since its
/// verifier knows only the ops that rules match or build.
pub fn check(path: &Path, options: &Options, levels: &Levels) -> Analysis {
    analyze_all(&[path], options, levels, Extent::OpsOfRules).remove(0)
}

/// Loads, checks and lints files whose sets are to share their definitions, snippets and helpers.
pub fn analyze_together(paths: &[&Path], options: &Options, levels: &Levels) -> Vec<Analysis> {
    analyze_all(paths, options, levels, Extent::AllOps)
}

/// The ops whose constraints are translated. For a large dialect that is much of the work, and it
/// finds no mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    AllOps,
    OpsOfRules,
}

fn analyze_all(
    paths: &[&Path],
    options: &Options,
    levels: &Levels,
    extent: Extent,
) -> Vec<Analysis> {
    let (mut analyses, mut functions) = (Vec::<Analysis>::new(), LibraryBuilder::default());
    for path in paths {
        let mut analysis = run_stages(path, options, levels, extent, &mut functions);
        let earlier = analyses.iter().filter_map(Analysis::checked);
        let conflicts = earlier.flat_map(|earlier| agreement::check(&analysis.rule_set, earlier));
        analysis.loaded.diagnostics.extend(conflicts);
        analyses.push(analysis);
    }
    let library = Arc::new(functions.finish());
    for analysis in &mut analyses {
        analysis.rule_set.library = library.clone();
    }
    analyses
}

/// The set's library stays empty, since a helper's name depends on all other helpers.
fn run_stages(
    path: &Path,
    options: &Options,
    levels: &Levels,
    extent: Extent,
    functions: &mut LibraryBuilder,
) -> Analysis {
    let mut loaded = load(path, options);
    let mut diagnostics = std::mem::take(&mut loaded.diagnostics);
    let (sources, records) = (&loaded.sources, &loaded.records);
    let ops = Ops::read(records, sources, &mut diagnostics);
    let mut snippets = Snippets::adding_to(std::mem::take(functions), records, sources);
    diagnostics.extend(snippets.bad_signatures());
    let mut context = Context {
        sources,
        ops: &ops,
        snippets: &mut snippets,
        matchers: Matchers::default(),
        domains: Domains::new(records),
        accepted: FxHashMap::default(),
        constants: FxHashMap::default(),
        diagnostics,
        symbol_uses: Vec::new(),
    };
    let rules = rules::lower_all(&mut context, records);
    let warnings = lints::check(&context, &rules, &loaded, levels);
    let meanings = rules::lower_meanings(&mut context, records);
    let Context {
        matchers,
        mut diagnostics,
        symbol_uses,
        ..
    } = context;
    diagnostics.extend(warnings);

    let rules = Vec::from_iter(rules.into_iter().map(|lowered| lowered.rule));
    let used = FxHashSet::from_iter(rules.iter().flat_map(|rule| rule.ops(&matchers)));
    let is_wanted = |op| extent == Extent::AllOps || used.contains(&op);
    let verifier = Verifier::translate(&ops, is_wanted, &mut snippets);
    let syntax = Syntax::translate(records, sources, &ops, &mut snippets, &mut diagnostics);
    let rule_set = RuleSet {
        name: path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        ops: ops.all.into_iter().map(|op| op.definition).collect(),
        declarations: Declarations::read(records),
        unverified_constraints: verifier.left_out(),
        verifier,
        syntax,
        rules,
        meanings,
        matchers,
        library: Arc::default(),
    };
    *functions = snippets.into_builder();
    levels.apply(&mut diagnostics, &loaded);
    // A `foreach` repeats a mistake in each rule that it makes.
    let mut seen = FxHashSet::default();
    diagnostics.retain(|diagnostic| seen.insert((diagnostic.span(), diagnostic.message.clone())));
    diagnostics.sort_by_key(Diagnostic::span);
    loaded.diagnostics = diagnostics;
    Analysis {
        loaded,
        rule_set,
        symbol_uses,
    }
}

//! Finds what drr accepts in a rule, and `mlir-tblgen` 22 refuses or turns into C++ that does not compile or work.

use super::written::{Entry, Source, as_directive, op_of};
use crate::ods::{Argument, Arity, Constraint, Op, ValueSlot};
use crate::rules::{
    Context, Directive, Lowered, bare_number, count, directive, named, span_of, split_index,
    with_origins,
};
use drr_tablegen::{Dag, DagArg, Diagnostic, Loaded, Span, Symbol};
use rustc_hash::FxHashMap;

/// A symbol becomes a C++ variable. These are C++17's keywords, and the variables that every rule has.
const TAKEN_NAMES: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t \
    char32_t class compl const const_cast constexpr continue decltype default delete do double dynamic_cast else enum \
    explicit export extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq \
    nullptr operator or or_eq private protected public register reinterpret_cast return short signed sizeof static \
    static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename union \
    unsigned using virtual void volatile wchar_t while xor xor_eq \
    rewriter op0 castedOp0 odsLoc tblgen_ops tblgen_repl_values";

/// What concerns the files as a whole.
pub(super) fn check_files(loaded: &Loaded) -> Vec<Diagnostic> {
    let sources = &loaded.sources;
    let first_read = sources
        .files()
        .filter_map(|file| Some((sources.included_at(file)?, file)));
    let in_root = loaded
        .index
        .references
        .iter()
        .filter(|it| it.target.range().is_empty());
    let includes = first_read.chain(in_root.map(|it| (it.span, it.target.file)));
    let includes = includes.filter(|&(span, file)| {
        !sources.is_builtin(span.file)
            && sources.is_builtin(file)
            && sources.portable_name(file).starts_with("drr/")
    });
    let includes = includes.map(|(span, _)| {
        Diagnostic::not_portable("does not have this file, which is drr's own", span)
            .note("put what needs it under an `#ifdef`")
    });
    loaded.extensions.iter().cloned().chain(includes).collect()
}

pub(super) fn check_rule<'r>(
    context: &Context<'_, 'r>,
    loaded: &Loaded,
    lowered: &Lowered<'r>,
) -> Vec<Diagnostic> {
    let source = Source::of(context.ops, lowered.survey.source);
    let mut rule = Rule {
        context,
        lowered,
        infers_types: loaded.records.get("InferTypeOpInterface").is_some(),
        symbols: FxHashMap::default(),
        errors: Vec::new(),
    };
    rule.source(&source);
    rule.numbers(&source);
    rule.constraints();
    rule.results();
    let mut functions = lowered.rule.functions(&context.matchers).into_iter();
    if functions.any(|function| context.snippets.function(function).is_rust()) {
        rule.refuse("cannot compile the Rust in this rule", lowered.rule.span);
    }
    if !lowered.rule.tags.is_empty() || lowered.rule.rewrite.keeps_attributes {
        rule.refuse(
            "has neither `Tags` nor `KeepDiscardableAttributes`",
            lowered.rule.span,
        );
    }
    if !(0..i64::from(u16::MAX)).contains(&lowered.rule.benefit) {
        let refuses = format!(
            "wraps the benefit {} around, as it takes only 0 to 65534",
            lowered.rule.benefit
        );
        rule.refuse(&refuses, lowered.rule.span);
    }
    let located = |error| with_origins(error, lowered.record, context.sources);
    rule.errors.into_iter().map(located).collect()
}

/// What a symbol is in the generated C++.
#[derive(Clone, Copy)]
enum Variable<'a> {
    Operand(Arity),
    Attribute {
        is_property: bool,
    },
    /// An op with these results.
    Op(&'a [ValueSlot]),
    /// What a `NativeCodeCall` gives.
    Unknown,
}

struct Rule<'a, 'c, 'r> {
    context: &'a Context<'c, 'r>,
    lowered: &'a Lowered<'r>,
    /// ODS gives an op a builder that infers its types only if that interface is included.
    infers_types: bool,
    symbols: FxHashMap<&'r str, Variable<'a>>,
    errors: Vec<Diagnostic>,
}

impl<'a, 'r> Rule<'a, '_, 'r> {
    fn refuse(&mut self, refuses: &str, span: Span) {
        self.errors.push(Diagnostic::not_portable(refuses, span));
    }

    fn source(&mut self, source: &Source<'a, 'r>) {
        for (index, matched) in source.ops.iter().enumerate() {
            self.argument_count(
                matched.dag,
                matched.op,
                matched.given,
                "list the others; `$_` matches whatever one holds",
            );
            let Some(symbol) = matched.dag.name() else {
                continue;
            };
            if split_index(symbol.text).1.is_some() {
                self.refuse(
                    "writes C++ that does not compile for `__N` in a source pattern",
                    symbol.span,
                );
            }
            let depth = source.enclosing(index).count() - 1;
            self.bind(symbol, Variable::Op(&matched.op.definition.results), depth);
        }
        for entry in &source.entries {
            self.entry(
                entry,
                source.ops[entry.op].op,
                source.enclosing(entry.op).count() - 1,
            );
        }
        for &either in &source.eithers {
            self.either(either, source);
        }
    }

    fn argument_count(&mut self, dag: Dag<'r>, op: &Op<'r>, given: usize, advice: &str) {
        let definition = &op.definition;
        if given < definition.arguments.len() {
            let refuses = format!(
                "needs all {} of `{}`, but the pattern has {given}",
                count(definition.arguments.len(), "argument"),
                definition.def_name
            );
            let error = Diagnostic::not_portable(&refuses, dag.span())
                .label(
                    definition.span,
                    format!("defined as {}", definition.signature()),
                )
                .note(advice);
            self.errors.push(error);
        }
    }

    fn entry(&mut self, entry: &Entry<'r>, op: &Op<'r>, depth: usize) {
        let argument = &entry.argument;
        let variable = match entry.slot {
            Argument::Attribute(slot) => Variable::Attribute {
                is_property: op.definition.attributes[slot].is_property,
            },
            Argument::Operand(slot) => {
                let arity = op.definition.operands[slot].arity;
                let is_narrowed = argument
                    .value
                    .as_def()
                    .is_some_and(|it| it != op.operands[slot].constraint);
                if arity != Arity::One && is_narrowed {
                    self.refuse(
                        "takes no constraint on an optional or variadic operand",
                        argument.value.span(),
                    );
                } else if arity == Arity::Optional && argument.value.as_dag().is_some() {
                    self.refuse(
                        "takes no nested pattern for an optional operand",
                        argument.value.span(),
                    );
                }
                Variable::Operand(if entry.is_item { Arity::One } else { arity })
            }
        };
        let mut bind = |symbol: Option<Symbol<'r>>, variable| {
            named(symbol).inspect(|&symbol| self.bind(symbol, variable, depth))
        };
        match argument.value.as_dag() {
            None => drop(bind(argument.name, variable)),
            Some(dag) if directive(dag).is_some() => drop(bind(dag.name(), variable)),
            Some(dag) if op_of(self.context.ops, dag).is_none() => {
                for symbol in dag.args().filter_map(|output| named(output.name)) {
                    self.bind(symbol, Variable::Unknown, depth);
                }
            }
            Some(_) => {}
        }
    }

    /// `depth` counts the ops above, each of which has its variables in scope.
    fn bind(&mut self, symbol: Symbol<'r>, variable: Variable<'a>, depth: usize) {
        let name = split_index(symbol.text).0;
        let level = name.strip_prefix("op").or(name.strip_prefix("castedOp"));
        let is_hidden = (1..=depth).any(|it| level == Some(&it.to_string()));
        match (self.symbols.insert(name, variable), variable) {
            (None, _) if is_hidden || TAKEN_NAMES.split(' ').any(|taken| taken == name) => {
                self.refuse(
                    &format!("cannot make a C++ variable named `{name}`"),
                    symbol.span,
                );
            }
            (None, _) | (Some(Variable::Operand(Arity::One)), Variable::Operand(Arity::One)) => {}
            (Some(Variable::Operand(_)), Variable::Operand(_)) => {
                self.refuse("compares only the first values of optional or variadic operands, even if there are none", symbol.span);
            }
            _ => {
                let refuses = format!(
                    "lets only an operand's name stand twice, and `${name}` is something else"
                );
                let error = Diagnostic::not_portable(&refuses, symbol.span);
                self.errors
                    .push(error.note("use two names, and a constraint that compares them"));
            }
        }
    }

    /// MLIR keeps the first order whose structure fits, and two bare names always do.
    fn either(&mut self, either: Dag<'r>, source: &Source<'a, 'r>) {
        let names: Vec<_> = either
            .args()
            .map(|it| it.name.map(|symbol| symbol.text))
            .collect();
        let bindings = |name| {
            source
                .entries
                .iter()
                .filter(move |it| it.argument.name.is_some_and(|symbol| symbol.text == name))
        };
        let is_tested = |&name: &&'r str| {
            name != "_" && (self.lowered.survey.is_constrained(name) || bindings(name).count() > 1)
        };
        if either.args().all(|it| it.value.is_unset())
            && names[0] != names[1]
            && names.iter().flatten().any(is_tested)
        {
            let refuses = "never tries the other order here, since the written one fits before any name is tested";
            self.errors.push(
                Diagnostic::not_portable(refuses, either.span())
                    .note("write a rule for each order"),
            );
        }
    }

    fn numbers(&mut self, source: &Source<'a, 'r>) {
        let patterns = self.lowered.survey.result_side.iter().filter(|dag| {
            dag.operator()
                .as_def()
                .is_some_and(|it| it.name() != "successor")
        });
        let matched = source.entries.iter().map(|entry| entry.argument);
        for number in matched
            .chain(patterns.flat_map(|dag| dag.args()))
            .filter(|it| bare_number(it).is_some())
        {
            let error = Diagnostic::not_portable(
                "takes only constants whose type is written",
                span_of(&number),
            );
            self.errors
                .push(error.note("write it as in `ConstantAttr<I32Attr, \"1\">`"));
        }
    }

    fn constraints(&mut self) {
        for &dag in &self.lowered.survey.constraints {
            let Some(constraint) = dag.operator().as_def().map(Constraint) else {
                continue;
            };
            let refuses = if constraint.is_on_attributes() {
                "takes no attribute constraint in this list; put it before the name in the source pattern"
            } else if constraint.is_on_types() && dag.args().len() != 1 {
                "needs the name as the argument of a type constraint, as in `(I32 $x)`"
            } else if constraint.is_on_types()
                && dag.args().any(|it| self.is_range(&it) == Some(true))
            {
                "writes C++ that does not compile for a type constraint on a list of values"
            } else if dag.args().len() > 4 {
                "gives a constraint at most 4 names"
            } else {
                continue;
            };
            self.refuse(refuses, dag.span());
        }
    }

    fn results(&mut self) {
        let (survey, ops) = (&self.lowered.survey, self.context.ops);
        for &dag in &survey.result_side {
            if let Some(symbol) = named(dag.name()) {
                let variable = op_of(ops, dag)
                    .map_or(Variable::Unknown, |op| Variable::Op(&op.definition.results));
                self.bind(symbol, variable, 0);
            }
        }
        let replaced = ops.get(self.lowered.rule.root).definition.results.len();
        let replacing = &survey.results[survey.results.len().saturating_sub(replaced)..];
        for &dag in replacing {
            let picks = dag
                .name()
                .filter(|symbol| split_index(symbol.text).1.is_some());
            let values = dag
                .operator()
                .as_def()
                .and_then(|call| call.int("numReturns"));
            if let Some(symbol) = picks.filter(|_| values.is_some_and(|values| values > 1)) {
                self.refuse(
                    "takes all of a call's values for the replacement, even with `__N`",
                    symbol.span,
                );
            }
        }
        for &dag in &survey.result_side {
            match (op_of(ops, dag), directive(dag)) {
                (Some(op), _) => {
                    self.new_op(dag, op, replacing.iter().any(|it| it.span() == dag.span()))
                }
                (_, Some(Directive::Variadic)) => {
                    for item in dag.args() {
                        if self.is_range(&item) == Some(true) {
                            self.refuse("takes only single values in `variadic`", span_of(&item));
                        }
                    }
                }
                (_, Some(Directive::Location)) => {
                    for place in dag.args() {
                        let results = match self.variable(&place) {
                            Some((Variable::Op(results), None)) => results.len(),
                            _ => 1,
                        };
                        if self.is_range(&place) == Some(true)
                            || (results > 1 && dag.args().len() == 1)
                        {
                            self.refuse(
                                "cannot take a location from several values",
                                span_of(&place),
                            );
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn new_op(&mut self, dag: Dag<'r>, op: &Op<'r>, replaces_root: bool) {
        let definition = &op.definition;
        let picks_successors = (dag.args().filter_map(|it| it.value.as_dag())).any(|inner| {
            inner
                .operator()
                .as_def()
                .is_some_and(|it| it.name() == "successor")
        });
        if picks_successors || definition.successors != Some(0) && !op.has_own_builders() {
            return self.refuse(
                "has no builder that gives a new op the root's successors",
                dag.operator().span(),
            );
        }
        let types = dag
            .args()
            .find_map(|it| as_directive(&it, Directive::ReturnType));
        let is_argument = |it: &DagArg<'r>| {
            as_directive(it, Directive::ReturnType)
                .or(as_directive(it, Directive::Location))
                .is_none()
        };
        let arguments: Vec<_> = dag.args().filter(is_argument).collect();
        self.argument_count(
            dag,
            op,
            arguments.len(),
            "list the others; a `NativeCodeCall` that gives a null leaves one absent",
        );

        let picks = dag
            .name()
            .is_some_and(|symbol| split_index(symbol.text).1.is_some());
        let has_builder = self.infers_types
            || definition.results.is_empty()
            || op.has_own_builders()
            || op.has_trait("SameOperandsAndResultType")
            || op.has_trait("FirstAttrDerivedResultType");
        match types {
            Some(types) if replaces_root && picks => self.refuse(
                "takes no `returnType` for an op that replaces the root",
                types.span(),
            ),
            None if !replaces_root && !has_builder => {
                let refuses = format!(
                    "gives `{}` no builder that finds its types",
                    definition.def_name
                );
                let error = Diagnostic::not_portable(&refuses, dag.operator().span());
                self.errors.push(error.note("include \"mlir/Interfaces/InferTypeOpInterface.td\" before the op, or add a `returnType`"));
            }
            _ => {}
        }

        for (argument, &slot) in arguments.iter().zip(&definition.arguments) {
            let refuses = match (slot, self.variable(argument)) {
                _ if argument.value.is_unset() && named(argument.name).is_none() => {
                    "takes no `?` in a result pattern; use a `NativeCodeCall` that gives a null"
                }
                (Argument::Operand(slot), _)
                    if definition.operands[slot].arity == Arity::Variadic
                        && self.is_range(argument) == Some(false) =>
                {
                    "needs a list for a variadic operand; put the values in `(variadic …)`"
                }
                (Argument::Attribute(slot), Some((Variable::Attribute { is_property }, _)))
                    if is_property != definition.attributes[slot].is_property
                        && !op.has_own_builders() =>
                {
                    "does not convert between attributes and properties"
                }
                _ => continue,
            };
            self.refuse(refuses, span_of(argument));
        }
    }

    /// What a name or a nested op stands for, and the result that it picks.
    fn variable(&self, argument: &DagArg<'r>) -> Option<(Variable<'a>, Option<usize>)> {
        if let Some(dag) = argument.value.as_dag() {
            let results = &op_of(self.context.ops, dag)?.definition.results;
            return Some((
                Variable::Op(results),
                dag.name().and_then(|symbol| split_index(symbol.text).1),
            ));
        }
        let is_call = argument
            .value
            .as_def()
            .is_some_and(|it| !Constraint(it).is_constraint());
        let (name, index) = split_index(argument.name.filter(|_| !is_call)?.text);
        Some((*self.symbols.get(name)?, index))
    }

    /// Whether the C++ for an argument is a range of values, if that is known.
    fn is_range(&self, argument: &DagArg<'r>) -> Option<bool> {
        let arity = match self.variable(argument)? {
            (Variable::Operand(arity), _) => arity,
            (Variable::Op(results), Some(index)) => results.get(index)?.arity,
            (Variable::Op([result]), None) => result.arity,
            (Variable::Op(_), None) => Arity::One,
            _ => return None,
        };
        Some(arity == Arity::Variadic)
    }
}

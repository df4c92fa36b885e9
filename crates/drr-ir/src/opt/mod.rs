//! The `main` of a tool that applies rule sets to a file.
//!
//! ```no_run
//! # use drr_ir::{Body, opt::Tool};
//! # fn rules() -> Box<dyn drr_runtime::RuleSet<Body>> { unreachable!() }
//! fn main() -> std::process::ExitCode {
//!     Tool::new("my-opt")
//!         .rule_set("simplify", "Removes needless ops", rules)
//!         .default_rules(&["simplify"])
//!         .main()
//! }
//! ```

mod arguments;
mod catalog;
mod clock;
mod job;
mod mlir;
mod output;
mod pieces;
mod progress;
mod protobuf;
mod relay;
mod stream;

/// The `#[global_allocator]` with which a tool's speed and memory are measured: the system's.
pub use std::alloc::System as Allocator;
use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, FromArgMatches};
use drr_meaning::Meanings;
use drr_runtime::{Folder, Pattern, RuleSet};

pub use self::arguments::Arguments;
pub use self::catalog::Catalog;
use self::clock::Clock;
pub use self::job::{Failure, Job, Places, Program};
pub use self::output::replace_file;
pub use self::protobuf::Protobuf;
use crate::syntax::Registry;
use crate::{Body, BodyHost};

/// A kind of file besides MLIR text, with an IR of its own.
pub trait Format {
    /// Whether the name of a file says that it is of this kind.
    fn claims(&self, path: &Path) -> bool;

    /// Whether the first bytes of a file say so, if no format claims its name.
    fn claims_content(&self, _head: &[u8]) -> bool {
        false
    }

    /// Reads the job's input, transforms it and writes it.
    fn run(&self, job: &mut Job<'_>) -> Result<(), Failure>;
}

/// A command that reads a program, verifies it, applies rule sets and prints it.
///
/// Its work is compiled in this crate, so a crate that uses it compiles only its own rules.
pub struct Tool {
    name: &'static str,
    catalog: Catalog<Body>,
    registry: Registry,
    descriptions: Vec<String>,
    default_rules: Vec<String>,
    formats: Vec<Box<dyn Format>>,
}

impl Tool {
    /// A tool with no rule sets. `name` is that of the program.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            catalog: Catalog::default(),
            registry: Registry::new(),
            descriptions: Vec::new(),
            default_rules: Vec::new(),
            formats: Vec::new(),
        }
    }

    /// Offers a set to `--rules`. The input is verified against its ops, selected or not, and those
    /// that have a meaning fold.
    #[must_use]
    pub fn rule_set(
        mut self,
        name: &str,
        description: &str,
        make: impl FnOnce() -> Box<dyn RuleSet<Body>>,
    ) -> Self {
        let mut set = make();
        if Meanings::has_any(set.info()) {
            // The folder runs the set's `Meaning<>` rules, and so borrows it for good.
            let lasting = &*Box::leak(set);
            self = self.folder(Meanings::new().rules(BodyHost, lasting));
            set = Box::new(lasting);
        }
        self.registry.add_dialect(set.info().table);
        self.catalog.add_rule_set(name, set);
        self.descriptions.push(description.to_owned());
        self
    }

    /// The sets to apply if there is no `--rules`.
    #[must_use]
    pub fn default_rules(mut self, names: &[&str]) -> Self {
        self.default_rules = names.iter().map(|&name| name.to_owned()).collect();
        self
    }

    /// Adds a dialect's folds, which run with any rule set.
    #[must_use]
    pub fn folder(mut self, folder: impl Folder<Body> + 'static) -> Self {
        self.catalog.add_folder(Box::new(folder));
        self
    }

    /// Adds a rule written in Rust, which runs with any rule set.
    #[must_use]
    pub fn pattern(mut self, pattern: Pattern<'static, Body>) -> Self {
        self.catalog.add_pattern(pattern);
        self
    }

    /// Lets `add` put hooks for custom syntax into the tool's registry.
    #[must_use]
    pub fn syntax(mut self, add: impl FnOnce(&mut Registry)) -> Self {
        add(&mut self.registry);
        self
    }

    /// Adds a kind of file.
    #[must_use]
    pub fn format(mut self, format: impl Format + 'static) -> Self {
        self.formats.push(Box::new(format));
        self
    }

    /// Whether `--rules` takes this name.
    pub fn has_rule_set(&self, name: &str) -> bool {
        self.catalog.get(name).is_some()
    }

    /// Whether this file is read as something other than MLIR text.
    pub fn has_format_for(&self, path: &Path) -> bool {
        let head = protobuf::head_of(path);
        (self.formats.iter()).any(|format| format.claims(path) || format.claims_content(&head))
    }

    /// The list of rule sets, for the end of `--help`.
    pub fn help(&self) -> String {
        let width = self.catalog.names().map(str::len).max().unwrap_or(0);
        let mut text = "Rule sets:".to_owned();
        for (name, description) in self.catalog.names().zip(&self.descriptions) {
            let is_default = self.default_rules.iter().any(|default| default == name);
            _ = write!(
                text,
                "\n  {name:width$}  {description}{}",
                if is_default { " [default]" } else { "" }
            );
        }
        text
    }

    /// Parses the process's arguments and runs.
    pub fn main(&self) -> ExitCode {
        let command = Arguments::augment_args(clap::Command::new(self.name));
        let command = command
            .about("Applies rewrite rules to a program")
            .after_help(self.help());
        match Arguments::from_arg_matches(&command.get_matches()) {
            Ok(arguments) => self.run(arguments),
            Err(error) => error.exit(),
        }
    }

    /// Runs, with messages on standard error. The status is 1 for bad input or rewriting that does
    /// not end, and 2 for wrong usage.
    pub fn run(&self, arguments: Arguments) -> ExitCode {
        Failure::exit_code(self.try_run(&arguments))
    }

    fn try_run(&self, arguments: &Arguments) -> Result<(), Failure> {
        let clock = Clock::start();
        let selected = self.select(arguments.rules.as_ref().unwrap_or(&self.default_rules))?;
        if let Some(rule) = &arguments.explain {
            self.check_rule(rule, &selected)?;
        }
        let format_of = |path: &Path| self.formats.iter().position(|format| format.claims(path));
        let mut job = Job::new(arguments, selected, clock);
        let format = match format_of(&arguments.input) {
            Some(format) => Some(format),
            None => self.format_by_content(&job)?,
        };
        if let Some(output) = &arguments.output
            && format_of(output).is_some_and(|wanted| Some(wanted) != format)
        {
            let (input, output) = (arguments.input.display(), output.display());
            return Err(Failure::usage(format!(
                "{input} cannot be converted to the format of {output}"
            )));
        }
        let outcome = match format {
            Some(format) => self.formats[format].run(&mut job),
            None => mlir::run(&mut job, &self.catalog, &self.registry),
        };
        job.finish();
        outcome
    }

    fn format_by_content(&self, job: &Job<'_>) -> Result<Option<usize>, Failure> {
        let head = job.peek();
        let format = (self.formats.iter()).position(|format| format.claims_content(&head));
        if format.is_none() && Protobuf::of(&head).is_some() {
            return Err(Failure::input(format!(
                "{} is a TensorFlow GraphDef, and this tool reads only MLIR; run `drr opt --rules FILE.td` \
                 on the file, or give the tool the `GraphDefFormat` of the crate drr-graphdef",
                job.input_name()
            )));
        }
        Ok(format)
    }

    fn select<'a>(&self, names: &'a [String]) -> Result<Vec<&'a str>, Failure> {
        let mut selected = Vec::new();
        for name in names
            .iter()
            .map(|name| name.trim())
            .filter(|name| !name.is_empty())
        {
            if self.catalog.get(name).is_none() {
                return Err(Failure::usage(format!(
                    "there is no rule set `{name}`\n\n{}",
                    self.help()
                )));
            }
            if !selected.contains(&name) {
                selected.push(name);
            }
        }
        Ok(selected)
    }

    /// Fails unless `rule` runs with the `selected` sets.
    fn check_rule(&self, rule: &str, selected: &[&str]) -> Result<(), Failure> {
        let rules_of = |set: &str| {
            self.catalog
                .get(set)
                .map_or(&[][..], |set| set.info().rules)
                .iter()
                .map(|rule| rule.name)
        };
        let driver = self.catalog.driver(selected);
        if driver.rule_names().any(|known| known.name == rule) {
            return Ok(());
        }
        let rules = self
            .catalog
            .names()
            .flat_map(|set| rules_of(set).map(move |name| (name, set)));
        let nearest = rules.min_by_key(|(name, _)| strsim::levenshtein(name, rule));
        Err(Failure::usage(match nearest {
            Some((name, set)) if name == rule => {
                format!("`{rule}` is not being applied; add `--rules {set}`")
            }
            Some((name, set)) => {
                format!("there is no rule `{rule}`; the nearest is `{name}` in the set `{set}`")
            }
            None => format!("there is no rule `{rule}`"),
        }))
    }
}

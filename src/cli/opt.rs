//! `drr opt`, which hands its work to a cached program if the command line names a `.td` file.

use super::cache::{self, Package, Program};
use super::compile::{Includes, MessageFormat};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args};
use drr_frontend::Analysis;
use drr_ir::opt::Failure;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Args)]
#[group(id = "opt")]
pub struct Arguments {
    #[command(flatten)]
    tool: drr_ir::opt::Arguments,
    /// Read, verify and print the ops of this file; may be repeated
    #[arg(long, value_name = "FILE.td", help_heading = "Your own .td files")]
    dialect: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Your own .td files")]
    includes: Includes,
}

/// The end of `--help`.
pub fn help() -> String {
    format!(
        "{}\n\nA name that ends in .td stands for the rules of that file.",
        drr::tool().help()
    )
}

/// A `.td` file on the command line, which becomes a rule set of the program.
#[derive(Debug)]
struct Set {
    name: String,
    /// Whether its rules are wanted, or only its ops.
    has_rules: bool,
}

#[derive(Default)]
struct Sets {
    files: Vec<PathBuf>,
    sets: Vec<Set>,
}

impl Sets {
    /// Gives the file's name as a set. It is the same however the path is spelt, so the build is too.
    fn add(&mut self, file: &Path, has_rules: bool) -> String {
        if let Some(index) = self.files.iter().position(|other| other == file) {
            return self.sets[index].name.clone();
        }
        let file_name = file.file_name().unwrap_or_default().to_string_lossy();
        let mut name = file_name.trim().replace(',', "_");
        if self.sets.iter().any(|set| set.name == name) || !is_file_name(&name) {
            name = format!("{name}#{}", self.sets.len() + 1);
        }
        self.files.push(file.to_owned());
        self.sets.push(Set {
            name: name.clone(),
            has_rules,
        });
        name
    }
}

pub fn run(mut arguments: Arguments, matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let names = arguments
        .tool
        .rules
        .iter()
        .flatten()
        .map(|name| name.trim());
    let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    let shipped = drr::tool();
    if arguments.dialect.is_empty() && !names.iter().any(|name| is_file_name(name)) {
        return Ok(shipped.run(arguments.tool));
    }
    let shipped_names: Vec<_> = names.iter().filter(|name| !is_file_name(name)).collect();
    if let Some(unknown) = shipped_names
        .iter()
        .find(|name| !shipped.has_rule_set(name))
    {
        // The shipped tool can say so without a build.
        arguments.tool.rules = Some(vec![unknown.to_string()]);
        return Ok(shipped.run(arguments.tool));
    }
    let needs_library = !shipped_names.is_empty() || shipped.has_format_for(&arguments.tool.input);

    let mut own = Sets::default();
    let mut selected = Vec::new();
    for &name in &names {
        selected.push(match is_file_name(name) {
            true => own.add(Path::new(name), true),
            false => name.to_owned(),
        });
    }
    for file in &arguments.dialect {
        let name = own.add(file, false);
        // The driver knows only the ops of the sets that it applies, and with none it changes nothing.
        selected.extend((!names.is_empty()).then_some(name));
    }
    let program = Program {
        purpose: format!("opt {:?} {needs_library}", own.sets),
        files: &own.files,
        options: &arguments.includes.options(),
        format: MessageFormat::Human,
    };
    program.run(tool_arguments(matches, &selected), |analyses| {
        package(&own, analyses, needs_library)
    })
}

fn is_file_name(name: &str) -> bool {
    name.ends_with(".td")
}

/// The command line again, as any `opt` tool takes it.
fn tool_arguments(matches: &ArgMatches, rules: &[String]) -> Vec<OsString> {
    let command = drr_ir::opt::Arguments::augment_args(clap::Command::new("opt"));
    let mut options = vec![OsString::from(format!("--rules={}", rules.join(",")))];
    let mut positionals = vec![OsString::from("--")];
    for argument in command.get_arguments() {
        let id = argument.get_id().as_str();
        if id == "rules" || matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let values = matches.get_raw(id).into_iter().flatten();
        match argument.get_long() {
            None => positionals.extend(values.map(OsString::from)),
            Some(long) if argument.get_action().takes_values() => {
                options.extend(values.map(|value| {
                    let mut option = OsString::from(format!("--{long}="));
                    option.push(value);
                    option
                }));
            }
            Some(long) => options.push(format!("--{long}").into()),
        }
    }
    options.into_iter().chain(positionals).collect()
}

/// The library of shipped sets takes long to build, so a program has it only where it matters.
fn package(
    own: &Sets,
    analyses: Vec<Analysis>,
    mut needs_library: bool,
) -> Result<Package, Failure> {
    let (mut modules, mut for_text, mut for_graphs) = (Vec::new(), String::new(), String::new());
    for (index, mut analysis) in analyses.into_iter().enumerate() {
        let (Set { name, has_rules }, set) = (&own.sets[index], &mut analysis.rule_set);
        if !has_rules {
            set.rules.clear();
        }
        set.drop_meanings_with_helpers();
        cache::refuse_helpers(&own.files[index], set)?;
        // TensorFlow's syntax and folds are in the library.
        needs_library |= set
            .ops
            .iter()
            .any(|op| op.name.starts_with("tf.") || op.name.starts_with("tf_"));
        modules.push(drr_codegen::generate(set, &Default::default()));
        let rules = format!("Box::new(file_{index}::Rules::new(()))");
        for_text += &format!("\n        .rule_set({name:?}, \"\", || {rules})");
        for_graphs += &format!("        catalog.add_rule_set({name:?}, {rules});\n");
    }
    let mut dependencies = vec![("drr-ir", &["opt"][..]), ("drr-runtime", &[])];
    let mut statements = format!("let tool = drr_ir::opt::Tool::new(\"drr opt\"){for_text};");
    if needs_library {
        dependencies.push(("drr", &["tool"]));
        statements += &format!(
            r#"
    let tool = drr::with_shipped_sets(tool, || {{
        let mut catalog = drr_ir::opt::Catalog::default();
{for_graphs}        drr::with_shipped_graph_sets(catalog)
    }});"#
        );
    }
    let main = format!(
        "\nfn main() -> std::process::ExitCode {{\n    {statements}\n    tool.main()\n}}\n"
    );
    Ok(Package {
        dependencies,
        main,
        modules,
    })
}

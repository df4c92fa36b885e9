//! `drr check`: many files at once, as a gate for a build.

use super::compile::{Includes, MessageFormat};
use super::report::{self, Rendered};
use super::write_output;
use clap::Args;
use drr_frontend::model::RuleSet;
use drr_frontend::{Levels, Warning, count};
use drr_ir::opt::Failure;
use drr_lsp::CompileCommands;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Args)]
pub struct Arguments {
    /// The files to check [default: all that --compile-commands lists]
    #[arg(value_name = "FILE.td", required_unless_present = "compile_commands")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    includes: Includes,
    /// Take each file's include folders from CMake's tablegen_compile_commands.yml, after those of -I
    #[arg(long, value_name = "FILE.yml")]
    compile_commands: Option<PathBuf>,
    /// Make every warning an error
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the warnings with this code
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<Warning>,
    /// Give the warnings with this code, which are off by default
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    warn: Vec<Warning>,
    /// Make an error of what mlir-tblgen 22 would refuse or miscompile
    #[arg(long)]
    portable: bool,
    /// On success, write a Makefile rule by which FILE depends on every file that was read
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// How to print diagnostics
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    message_format: MessageFormat,
}

/// What is left of a file's analysis, which is too large to keep for each of many.
struct Outcome {
    diagnostics: Vec<Rendered>,
    /// If there is no error.
    summary: Option<String>,
    read: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut commands = CompileCommands::default();
    if let Some(path) = &arguments.compile_commands {
        commands.read(path).map_err(Failure::input)?;
    }
    let files: Vec<&Path> = match arguments.files.is_empty() {
        true => commands.files().collect(),
        false => arguments.files.iter().map(PathBuf::as_path).collect(),
    };
    if files.is_empty() {
        return Err(Failure::input("the compile commands list no file"));
    }
    let outcomes = in_parallel(&files, |file| {
        check(arguments, &commands, file, files.len() == 1)
    });

    // Files that include another would repeat what is wrong in it.
    let (mut seen, mut errors) = (HashSet::new(), 0);
    let format = arguments.message_format;
    for outcome in &outcomes {
        for diagnostic in outcome
            .diagnostics
            .iter()
            .filter(|it| seen.insert(&it.text))
        {
            diagnostic.print()?;
            errors += usize::from(diagnostic.is_error);
        }
        match (&outcome.summary, format) {
            (Some(summary), MessageFormat::Human) => {
                write_output(None, |out| writeln!(out, "{summary}"))?
            }
            (Some(summary), MessageFormat::Json) => {
                report::write_error_stream(&format!("{summary}\n"))?
            }
            (None, _) => {}
        }
    }
    report::fail_for(errors)?;
    let read = outcomes
        .iter()
        .flat_map(|it| &it.read)
        .chain(&arguments.compile_commands);
    match &arguments.depfile {
        Some(path) => write_depfile(path, read.collect()),
        None => Ok(()),
    }
}

fn check(arguments: &Arguments, commands: &CompileCommands, file: &Path, is_last: bool) -> Outcome {
    let mut options = arguments.includes.options();
    options
        .include_dirs
        .extend_from_slice(commands.include_dirs(file));
    let levels = Levels {
        allowed: arguments.allow.clone(),
        wanted: arguments.warn.clone(),
        portable: arguments.portable,
    };
    let mut analysis = drr_frontend::check(file, &options, &levels);
    if arguments.deny_warnings {
        analysis.deny_warnings();
    }
    let outcome = Outcome {
        diagnostics: report::render(&analysis.loaded, arguments.message_format),
        summary: analysis.checked().map(|set| summary(file, set)),
        read: analysis
            .loaded
            .sources
            .disk_paths()
            .map(Path::to_owned)
            .collect(),
    };
    if is_last {
        // The process ends soon after, so freeing the records would only cost time.
        std::mem::forget(analysis);
    }
    outcome
}

/// The results, in the order of the files.
fn in_parallel<T: Send>(files: &[&Path], work: impl Fn(&Path) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        Some((index, work(files.get(index)?)))
    };
    let worker = || Vec::from_iter(std::iter::from_fn(take));
    let threads = std::thread::available_parallelism()
        .map_or(1, usize::from)
        .min(files.len());
    let mut results = std::thread::scope(|scope| {
        // Where the system refuses a thread, the others do its share.
        let spawn = |_| {
            std::thread::Builder::new()
                .stack_size(8 << 20)
                .spawn_scoped(scope, worker)
                .ok()
        };
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut results = worker();
        for other in others {
            results.extend(
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn write_depfile(path: &Path, read: BTreeSet<&PathBuf>) -> Result<(), Failure> {
    super::compile::refuse_to_overwrite(path, read.iter().map(|it| it.as_path()))?;
    let escape = |path: &Path| match path.to_str().filter(|text| !text.contains(['\n', '\r'])) {
        Some(text) => Ok(text
            .replace('$', "$$")
            .replace(' ', "\\ ")
            .replace('#', "\\#")),
        None => Err(Failure::input(format!("a depfile cannot name {path:?}"))),
    };
    let mut text = escape(path)? + ":";
    for file in read {
        // A build tool reads the rule from a folder of its own.
        let file = std::path::absolute(file).map_err(Failure::input)?;
        text += &format!(" \\\n  {}", escape(&file)?);
    }
    write_output(Some(path), |out| writeln!(out, "{text}"))
}

fn summary(file: &Path, set: &RuleSet) -> String {
    let plain = set.rules.iter().filter(|rule| !rule.needs_helper).count();
    let verb = if plain == 1 { "needs" } else { "need" };
    let mut text = format!(
        "{}: {}, of which {plain} {verb} no helper",
        file.display(),
        count(set.rules.len(), "rule")
    );
    if set.unverified_constraints > 0 {
        let left_out = count(set.unverified_constraints, "op constraint");
        text += &format!("; the input verifier leaves out {left_out}");
    }
    text
}

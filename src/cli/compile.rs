//! The commands that read a `.td` file.

use super::report::report;
use super::write_output;
use clap::{Args, ValueEnum};
use drr_frontend::{Analysis, Options};
use drr_ir::opt::Failure;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Input {
    /// The file to read
    #[arg(value_name = "FILE.td")]
    pub file: PathBuf,
    #[command(flatten)]
    pub includes: Includes,
}

#[derive(Args)]
pub struct Includes {
    /// Look for included files in this folder first
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define a name for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,
}

impl Includes {
    pub fn options(&self) -> Options {
        Options {
            include_dirs: self.include_dirs.clone(),
            defines: self.defines.clone(),
            ..Options::default()
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum MessageFormat {
    /// With source lines, on standard error
    #[default]
    Human,
    /// One object a line in the shape of rustc's, on standard output
    Json,
}

pub fn generate(input: &Input, output: Option<&Path>) -> Result<(), Failure> {
    let analysis = analyze(input, MessageFormat::Human)?;
    if let Some(output) = output {
        refuse_to_overwrite(output, analysis.loaded.sources.disk_paths())?;
    }
    let text = drr_codegen::generate(&analysis.rule_set, &Default::default());
    write_output(output, |out| out.write_all(text.as_bytes()))
}

pub fn natives(input: &Input) -> Result<(), Failure> {
    let text = drr_codegen::skeleton(&analyze(input, MessageFormat::Human)?.rule_set);
    write_output(None, |out| out.write_all(text.as_bytes()))
}

pub fn dump_json(input: &Input) -> Result<(), Failure> {
    // The output is to equal `llvm-tblgen`'s, which keeps the line endings inside code.
    let options = Options {
        keep_crlf: true,
        ..input.includes.options()
    };
    let loaded = ManuallyDrop::new(drr_frontend::load(&input.file, &options));
    report(&loaded, MessageFormat::Human)?;
    write_output(None, |out| loaded.records.write_json(out))
}

pub fn graph(input: &Input, rule: Option<&str>) -> Result<(), Failure> {
    let analysis = analyze(input, MessageFormat::Human)?;
    let set = &analysis.rule_set;
    let text = match rule.map(|name| (name, set.rules.iter().find(|rule| rule.name == name))) {
        None => drr_codegen::tree_graph(set),
        Some((_, Some(rule))) => drr_codegen::rule_graph(set, rule),
        Some((name, None)) => {
            let nearest =
                drr_frontend::suggest(name, set.rules.iter().map(|rule| rule.name.as_str()));
            let hint = nearest
                .map(|nearest| format!("; did you mean `{nearest}`?"))
                .unwrap_or_default();
            return Err(Failure::usage(format!(
                "{} has no rule `{name}`{hint}",
                input.file.display()
            )));
        }
    };
    write_output(None, |out| out.write_all(text.as_bytes()))
}

/// The process ends soon after, so freeing the records would only cost time.
fn analyze(input: &Input, format: MessageFormat) -> Result<ManuallyDrop<Analysis>, Failure> {
    super::report::analyze(&input.file, &input.includes.options(), format).map(ManuallyDrop::new)
}

pub fn refuse_to_overwrite<'a>(
    output: &Path,
    mut inputs: impl Iterator<Item = &'a Path>,
) -> Result<(), Failure> {
    let target = output.canonicalize().ok();
    match inputs.find(|path| target.is_some() && path.canonicalize().ok() == target) {
        Some(input) => Err(Failure::usage(format!(
            "the output would overwrite the input {}",
            input.display()
        ))),
        None => Ok(()),
    }
}

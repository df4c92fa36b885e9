//! Prints the diagnostics of a `.td` file.

use super::compile::MessageFormat;
use super::write_output;
use drr_frontend::{Analysis, Loaded, Options};
use drr_ir::opt::Failure;
use std::io::{IsTerminal, Write};
use std::path::Path;

/// Checks a file, prints its diagnostics, and fails if there is an error among them.
pub fn analyze(file: &Path, options: &Options, format: MessageFormat) -> Result<Analysis, Failure> {
    let analysis = drr_frontend::analyze(file, options);
    report(&analysis.loaded, format).map(|()| analysis)
}

/// Prints the diagnostics, and fails if there is an error among them.
pub fn report(loaded: &Loaded, format: MessageFormat) -> Result<(), Failure> {
    let diagnostics = render(loaded, format);
    diagnostics.iter().try_for_each(Rendered::print)?;
    fail_for(diagnostics.iter().filter(|it| it.is_error).count())
}

/// A diagnostic that no longer needs its sources.
pub struct Rendered {
    pub text: String,
    pub is_error: bool,
    format: MessageFormat,
}

impl Rendered {
    pub fn print(&self) -> Result<(), Failure> {
        match self.format {
            MessageFormat::Human => write_error_stream(&self.text),
            MessageFormat::Json => write_output(None, |out| writeln!(out, "{}", self.text)),
        }
    }
}

pub fn render(loaded: &Loaded, format: MessageFormat) -> Vec<Rendered> {
    let color = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let rendered = loaded.diagnostics.iter().map(|diagnostic| Rendered {
        text: match format {
            MessageFormat::Human => diagnostic.render(&loaded.sources, color),
            MessageFormat::Json => diagnostic.to_json(&loaded.sources),
        },
        is_error: diagnostic.is_error(),
        format,
    });
    rendered.collect()
}

pub fn fail_for(errors: usize) -> Result<(), Failure> {
    match errors {
        0 => Ok(()),
        _ => Err(Failure::input(format!(
            "found {}",
            drr_frontend::count(errors, "error")
        ))),
    }
}

pub fn write_error_stream(text: &str) -> Result<(), Failure> {
    std::io::stderr()
        .write_all(text.as_bytes())
        .map_err(Failure::input)
}

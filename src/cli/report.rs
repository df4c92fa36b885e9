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
    let (diagnostics, sources) = (&loaded.diagnostics, &loaded.sources);
    match format {
        MessageFormat::Human => {
            let color = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
            diagnostics
                .iter()
                .try_for_each(|it| write_error_stream(&it.render(sources, color)))?;
        }
        MessageFormat::Json => write_output(None, |out| {
            diagnostics
                .iter()
                .try_for_each(|it| writeln!(out, "{}", it.to_json(sources)))
        })?,
    }
    match diagnostics.iter().filter(|it| it.is_error()).count() {
        0 => Ok(()),
        errors => Err(Failure::input(format!(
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

//! Simplifies the functions of a `.clif` file.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use cranelift_codegen::ir::Function;
use cranelift_codegen::ir::entities::AnyEntity;
use cranelift_codegen::print_errors::pretty_verifier_error;
use cranelift_codegen::settings::{self, Flags};
use cranelift_codegen::verify_function;
use cranelift_peephole::{Editor, simplify};
use cranelift_reader::{IsaSpec, ParseOptions, parse_test};
use drr_runtime::adapter::SharedDriver;

/// Simplifies the functions of a .clif file, and prints the file.
#[derive(Parser)]
struct Arguments {
    /// The file. Without one, standard input is read.
    file: Option<PathBuf>,
    /// Turns off a rule, or the rules with a tag.
    #[arg(long, value_name = "NAME")]
    disable: Vec<String>,
    /// Prints how often each rule fired in each function, on standard error.
    #[arg(long)]
    statistics: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let place = (arguments.file.as_ref()).map_or("<stdin>".into(), |file| file.to_string_lossy());
    match run(&arguments, &place) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", error.to_string().trim_end());
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments, place: &str) -> Result<(), Box<dyn Error>> {
    let text = match &arguments.file {
        Some(file) => std::fs::read_to_string(file),
        None => io::read_to_string(io::stdin()),
    };
    let text = text.map_err(|error| format!("{place}: {error}"))?;
    let file =
        parse_test(&text, ParseOptions::default()).map_err(|error| format!("{place}:{error}"))?;
    let flags = match file.isa_spec {
        IsaSpec::None(flags) => flags,
        IsaSpec::Some(_) => Flags::new(settings::builder()),
    };

    // What stands before the first function says how to test the file.
    let first = file.functions.first();
    let header = first.map_or(usize::MAX, |(_, details)| details.location.line_number - 1);
    let mut output: String = text.split_inclusive('\n').take(header).collect();

    let simplifier = SharedDriver::new(simplify::Rules::new(()));
    for (index, (mut function, details)) in file.functions.into_iter().enumerate() {
        let place = format!("{place}:{}", details.location.line_number);
        verify(&function, &flags).map_err(|error| format!("{place}: invalid input\n{error}"))?;
        let report = {
            let driver = simplifier.driver().cse(true);
            let driver = (arguments.disable.iter()).fold(driver, |all, name| all.disable(name));
            driver.check()?;
            driver.run(&mut Editor::new(&mut function))
        };
        let report = report.map_err(|error| format!("{place}: {error}"))?;
        verify(&function, &flags).map_err(|error| format!("{place}: invalid result\n{error}"))?;
        if arguments.statistics {
            eprint!("{}\n{}", function.name, report.statistics());
        }

        output += if index == 0 { "" } else { "\n" };
        output += &function.to_string();
        // These hold the `; run:` lines.
        let comments = details.comments.iter();
        for comment in comments.filter(|comment| comment.entity == AnyEntity::Function) {
            output.extend([comment.text, "\n"]);
        }
    }
    Ok(io::stdout().write_all(output.as_bytes())?)
}

fn verify(function: &Function, flags: &Flags) -> Result<(), String> {
    verify_function(function, flags).map_err(|errors| pretty_verifier_error(function, None, errors))
}

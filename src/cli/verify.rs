//! `drr verify`, which builds the file's rules into a cached program that searches for their faults.

use super::cache::{Package, Program};
use super::compile::{Input, MessageFormat};
use clap::Args;
use drr_frontend::Analysis;
use drr_frontend::outline::Outline;
use drr_ir::opt::Failure;
use std::process::ExitCode;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Check only this rule; may be repeated
    #[arg(long, value_name = "NAME")]
    rule: Vec<String>,
    /// Pipe the programs through this compiler, such as 'mlir-opt --canonicalize', in place of the generated rewriter
    #[arg(long, value_name = "COMMAND")]
    with: Option<String>,
    /// Also ask this SMT-LIB solver, such as 'z3 -in', about all inputs of the wider programs
    #[arg(long, value_name = "COMMAND")]
    solver: Option<String>,
    /// Try other programs and inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    message_format: MessageFormat,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let settings = serde_json::json!({
        "rules": arguments.rule,
        "with": arguments.with,
        "solver": arguments.solver,
        "seed": arguments.seed,
        "json": arguments.message_format == MessageFormat::Json,
    });
    let program = Program {
        purpose: "verify".to_owned(),
        files: std::slice::from_ref(&arguments.input.file),
        options: &arguments.input.includes.options(),
        // Standard output has one line for each rule, and nothing else.
        format: MessageFormat::Human,
    };
    program.run([settings.to_string().into()], |mut analyses| {
        Ok(package(analyses.remove(0)))
    })
}

fn package(mut analysis: Analysis) -> Package {
    let mut outline = Outline::new(&analysis);
    let set = &mut analysis.rule_set;
    outline.leave_out_helpers(set);
    let outline = drr_codegen::outline(set, &outline);
    let main = format!(
        "
fn main() -> std::process::ExitCode {{
    #[allow(unused_imports)]
    use drr_verify::outline::{{Fact::*, Outline, Rule, Spot::*}};
    static OUTLINE: Outline = {outline};
    drr_verify::tool::main(drr_verify::Verifier::new(&file_0::Rules::new(()), &OUTLINE))
}}
"
    );
    Package {
        dependencies: vec![("drr-runtime", &[]), ("drr-verify", &["tool"])],
        main,
        modules: vec![drr_codegen::generate(set, &Default::default())],
    }
}

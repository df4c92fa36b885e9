//! The program that `drr verify` builds for a file. Its one argument has the settings, as JSON.

use std::io::{IsTerminal, Write, stderr, stdout};
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::{Error, RuleReport, Verdict, Verifier};

/// Runs `verifier` as the settings say, and prints each verdict as it comes.
pub fn main(mut verifier: Verifier<'_>) -> ExitCode {
    let settings = std::env::args()
        .nth(1)
        .and_then(|text| text.parse::<Value>().ok());
    let settings = settings.unwrap_or_default();
    for name in settings["rules"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
    {
        verifier = verifier.rule(name);
    }
    if let Some(command) = settings["with"].as_str() {
        verifier = verifier.with(command);
    }
    if let Some(command) = settings["solver"].as_str() {
        verifier = verifier.solver(command);
    }
    verifier = verifier.seed(settings["seed"].as_u64().unwrap_or(0));
    let is_json = settings["json"] == true;

    let mut written = Ok(());
    let mut print = |text: String, is_error: bool| match is_error {
        true => _ = stderr().write_all(text.as_bytes()),
        false if written.is_ok() => written = stdout().write_all(text.as_bytes()),
        false => {}
    };
    let outcome = verifier.run_observed(&mut |report, left| {
        show_progress("");
        match is_json {
            true => print(format!("{}\n", to_json(report)), false),
            false => print(
                report.to_string(),
                matches!(report.verdict, Verdict::Wrong(_)),
            ),
        }
        if left > 0 {
            show_progress(&format!("{left} to go"));
        }
    });
    show_progress("");
    let is_right = outcome.map(|report| {
        print(format!("{}\n", report.summary()), is_json);
        report
            .rules
            .iter()
            .all(|rule| !matches!(rule.verdict, Verdict::Wrong(_)))
    });
    let (cause, code) = match (is_right, written) {
        (Ok(is_right), Ok(())) => return ExitCode::from(u8::from(!is_right)),
        (Ok(_), Err(cause)) => (format!("cannot write to standard output: {cause}"), 1),
        (Err(Error::Usage(cause)), _) => (cause, 2),
        (Err(Error::Command(cause)), _) => (cause, 1),
    };
    _ = writeln!(stderr(), "error: {cause}");
    ExitCode::from(code)
}

/// Replaces the terminal's last line.
fn show_progress(text: &str) {
    if stderr().is_terminal() {
        _ = write!(stderr(), "\r\x1b[K{text}");
    }
}

fn to_json(report: &RuleReport) -> Value {
    let rule = report.rule;
    let mut line = json!({"rule": rule.name, "verdict": report.verdict.word(), "file": rule.file, "line": rule.line});
    match &report.verdict {
        Verdict::Holds(text) | Verdict::Unchecked(text) => line["message"] = json!(text),
        Verdict::Wrong(finding) => {
            line["message"] = json!(finding.problem);
            line["before"] = json!(finding.before);
            line["after"] = json!(finding.after);
            line["inputs"] = json!(finding.inputs);
            line["results"] = json!(finding.results);
            line["rendered"] = json!(report.to_string());
        }
    }
    line
}

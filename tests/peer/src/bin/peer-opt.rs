//! Applies `language.td`.

use std::process::ExitCode;

use drr_ir::opt::Tool;

mod language {
    include!(concat!(env!("OUT_DIR"), "/language.rs"));
}

fn main() -> ExitCode {
    Tool::new("peer-opt")
        .rule_set("language", "All of the language", || {
            Box::new(language::Rules::new(()))
        })
        .default_rules(&["language"])
        .main()
}

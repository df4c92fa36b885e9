//! The command line.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

/// The arguments of an `opt` tool.
#[derive(Clone, Debug, clap::Args)]
pub struct Arguments {
    /// The file to read, or `-` for standard input
    pub input: PathBuf,

    /// The rule sets to apply together; `--rules=` names none
    #[arg(long, value_name = "SET,…", value_delimiter = ',')]
    pub rules: Option<Vec<String>>,

    /// The file to write in place of standard output; it is replaced only on success
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    /// Print every op in the generic form
    #[arg(long, visible_alias = "mlir-print-op-generic")]
    pub generic: bool,

    /// Print a location for every op; one without a `loc(…)` gets its place in the input
    #[arg(long)]
    pub print_locations: bool,

    /// Treat each part of the input between `// -----` lines as a file of its own
    #[arg(long)]
    pub split_input_file: bool,

    /// Verify neither the input nor what the rules change
    #[arg(long)]
    pub no_verify: bool,

    /// How many functions to rewrite at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Visit ops from first to last, not from last to first
    #[arg(long)]
    pub top_down: bool,

    /// Replace an op without effects by an equal one that dominates it
    #[arg(long)]
    pub cse: bool,

    /// Do not fold ops
    #[arg(long)]
    pub no_fold: bool,

    /// Apply only the rules with these names or tags
    #[arg(long, value_name = "RULE,…", value_delimiter = ',')]
    pub only: Option<Vec<String>>,

    /// Leave out the rules with these names or tags
    #[arg(long, value_name = "RULE,…", value_delimiter = ',')]
    pub disable: Vec<String>,

    /// The nodes of a GraphDef that are fed besides its placeholders; `--feed=` names none
    /// [default: any node may be]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    pub feed: Option<Vec<String>>,

    /// Stop after N rewrites and print the program as it is then, to bisect a wrong result
    #[arg(long, value_name = "N")]
    pub max_rewrites: Option<u64>,

    /// Multiply by N the amount of rewriting that is taken to be endless
    #[arg(long, value_name = "N", default_value = "1")]
    pub patience: NonZeroU32,

    /// Print the seconds that each phase took, as a line of JSON
    #[arg(long, help_heading = REPORTS)]
    pub timing: bool,

    /// Print how often each rule fired
    #[arg(long, help_heading = REPORTS)]
    pub stats: bool,

    /// Print each rewrite
    #[arg(long, help_heading = REPORTS)]
    pub trace: bool,

    /// Print why RULE does or does not match each op of the input that it is rooted at
    #[arg(long, value_name = "RULE", help_heading = REPORTS)]
    pub explain: Option<String>,
}

const REPORTS: &str = "Reports, on standard error";

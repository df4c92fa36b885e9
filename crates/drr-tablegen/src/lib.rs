//! A TableGen parser and evaluator that keeps source spans.
//!
//! It reads the language of LLVM 22, gives the same records as `llvm-tblgen`, and goes on after a
//! mistake so that one run reports them all.
//!
//! ```
//! use drr_tablegen::{Options, load};
//!
//! let text = "class Square<int n> { int area = !mul(n, n); }  def Tile : Square<3>;";
//! let overlays = vec![("tile.td".into(), text.to_owned())];
//! let loaded = load("tile.td".as_ref(), &Options { overlays, ..Options::default() });
//!
//! let area = loaded.records.get("Tile").unwrap().field("area").unwrap();
//! assert_eq!(area.as_int(), Some(9));
//! assert_eq!(loaded.sources.slice(area.span()), "!mul(n, n)");
//! ```

mod diagnostic;
mod eval;
mod index;
mod json;
mod limits;
mod preprocess;
mod records;
mod source;
mod store;
mod stream;
mod syntax;

use std::path::{Path, PathBuf};
use std::thread;

pub use diagnostic::{Diagnostic, Label, Severity, suggest};
pub use index::{Declaration, DeclarationKind, Index, Reference};
pub use records::{Dag, DagArg, Record, Records, Symbol, Value};
pub use source::{FileId, Sources, Span};
pub use store::record::{Origin, RecordId};

/// Reads and evaluates a file with all that it includes.
///
/// This never fails: whatever is wrong, an unreadable file included, is among the diagnostics, and
/// the records hold all that could be evaluated.
pub fn load(path: &Path, options: &Options) -> Loaded {
    let mut input = preprocess::preprocess(path, options);
    // The evaluator has a thread of its own, as its limit on recursion needs a stack of known size.
    let output = thread::scope(|scope| {
        let evaluator = syntax::Statements::spawn(scope, &input.stream).and_then(|statements| {
            let evaluate =
                || eval::evaluate(&input.sources, &input.stream, statements, input.is_complete);
            thread::Builder::new()
                .stack_size(limits::EVALUATOR_STACK)
                .spawn_scoped(scope, evaluate)
        });
        let evaluator = evaluator.expect("the system can start three threads");
        evaluator
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    let mut index = output.index;
    index.references.append(&mut input.includes);
    input.diagnostics.extend(output.diagnostics);
    Loaded {
        sources: input.sources,
        records: Records {
            store: output.store,
            map: input.stream.map,
        },
        diagnostics: input.diagnostics,
        index,
    }
}

/// Reads a file with all that it includes, and evaluates nothing. That is enough to tell whether
/// [`load`] would see the same text as before. It gives nothing if an include or a directive is wrong.
pub fn read_sources(path: &Path, options: &Options) -> Option<Sources> {
    let input = preprocess::preprocess(path, options);
    input.diagnostics.is_empty().then_some(input.sources)
}

/// The bang operators, each with its `!`.
pub fn operator_names() -> impl Iterator<Item = &'static str> {
    store::operator::Operator::ALL
        .iter()
        .map(|operator| operator.spelling())
}

/// Where [`load`] finds files, and which macros it starts with.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Searched in order, before the including file's directory.
    pub include_dirs: Vec<PathBuf>,
    /// Macros that count as defined for `#ifdef`.
    pub defines: Vec<String>,
    /// Include names with their text, used when no directory has the file.
    pub builtin_files: &'static [(&'static str, &'static str)],
    /// Paths with the text to use in place of what the disk holds.
    pub overlays: Vec<(PathBuf, String)>,
    /// Whether a `\r\n` inside `[{ … }]` stays in the string, as it does in `llvm-tblgen`.
    /// By default it becomes `\n`, so that records do not depend on how a file was saved.
    pub keep_crlf: bool,
}

/// The outcome of [`load`].
pub struct Loaded {
    /// Every file that was read.
    pub sources: Sources,
    /// The records that the files define.
    pub records: Records,
    /// Errors, warnings and the output of `dump`.
    pub diagnostics: Vec<Diagnostic>,
    /// What an editor needs to know about the root file.
    pub index: Index,
}

impl Loaded {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

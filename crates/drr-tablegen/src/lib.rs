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

mod allowance;
mod diagnostic;
mod eval;
mod index;
mod json;
mod limits;
mod missing_include;
mod preprocess;
mod records;
mod source;
mod store;
mod stream;
mod syntax;

use std::path::{Path, PathBuf};

pub use allowance::Allowance;
pub use diagnostic::{Diagnostic, Fix, Label, Severity, suggest};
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
    // The limit on recursion needs a stack of known size.
    let output = stacker::grow(limits::EVALUATOR_STACK, || eval::evaluate(&input, options));
    let mut index = output.index;
    index.references.append(&mut input.includes);
    input.diagnostics.extend(output.diagnostics);
    input.allowances.extend(output.allowances);
    let unknown_names = input
        .diagnostics
        .iter_mut()
        .filter(|it| it.code == "unknown-name");
    for error in unknown_names {
        missing_include::suggest(error, &input.sources, options.builtin_files);
    }
    let marks = input
        .sources
        .files()
        .filter(|&file| input.sources.had_byte_order_mark(file));
    let marks = marks.map(|file| {
        Diagnostic::not_portable(
            "does not read a byte order mark or UTF-16",
            Span::new(file, 0..0),
        )
    });
    Loaded {
        extensions: marks.chain(output.extensions).collect(),
        allowances: input.allowances,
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

/// The text of one file, as [`load`] would decode it.
pub fn read_text(path: &Path) -> std::io::Result<String> {
    Ok(encoding_rs::UTF_8
        .decode(&preprocess::read_bytes(path)?)
        .0
        .into_owned())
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
    /// Whether the [`Index`] covers the included files too.
    pub index_includes: bool,
}

/// The outcome of [`load`].
pub struct Loaded {
    /// Every file that was read.
    pub sources: Sources,
    /// The records that the files define.
    pub records: Records,
    /// Errors, warnings and the output of `dump`.
    pub diagnostics: Vec<Diagnostic>,
    /// An error for each thing that LLVM's own TableGen would refuse, though it is accepted here.
    pub extensions: Vec<Diagnostic>,
    /// The comments that turn warnings off.
    pub allowances: Vec<Allowance>,
    /// What an editor needs to know about the root file.
    pub index: Index,
}

impl Loaded {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

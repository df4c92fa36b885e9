//! The limits that keep time, memory and stack bounded on any input. `docs/tablegen.md` lists them.

use crate::diagnostic::Diagnostic;
use crate::source::Span;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    /// Completes "there may be at most 12".
    unit: &'static str,
}

/// A file counts each time that it is included.
pub const SOURCE_BYTES: Limit = Limit::new(128 << 20, "bytes of source text");
/// The parser needs up to 80 times as many bytes. The statements in a block count singly.
pub const STATEMENT_BYTES: Limit = Limit::new(4 << 20, "bytes in one statement");
pub const INCLUDE_DEPTH: Limit = Limit::new(64, "includes within one another");
pub const INCLUDES: Limit = Limit::new(100_000, "includes");
pub const NESTING: Limit = Limit::new(256, "levels of nesting");
/// Operations, references to fields and instances of classes each take a level.
pub const RECURSION: Limit = Limit::new(10_000, "levels of recursion");
pub const LIST_LENGTH: Limit = Limit::new(1 << 20, "elements in a list, range or dag");
pub const BITS: Limit = Limit::new(1 << 16, "bits in a value");
pub const STRING_BYTES: Limit = Limit::new(16 << 20, "bytes in a string");
/// Values share their parts, so their text can be exponentially larger than their memory.
pub const VALUE_WEIGHT: Limit = Limit::new(128 << 20, "bytes in a value when written out");
pub const TOTAL_WEIGHT: Limit = Limit::new(1 << 30, "bytes in all records when written out");
pub const SUPERCLASSES: Limit = Limit::new(4_096, "superclasses of a record");
pub const RECORDS: Limit = Limit::new(500_000, "records");
pub const MEMORY: Limit = Limit::new(400 << 20, "bytes of memory for values and records");
/// A step is a few dozen instructions.
pub const STEPS: Limit = Limit::new(100_000_000, "steps of evaluation");
pub const DIAGNOSTICS: Limit = Limit::new(500, "errors and notes");

/// Holds [`RECURSION`] levels in a debug build. The parser gives up cleanly at its end, well past [`NESTING`].
pub const EVALUATOR_STACK: usize = 96 << 20;

impl Limit {
    const fn new(most: usize, unit: &'static str) -> Self {
        Self { most, unit }
    }

    pub fn exceeded(self, span: Span) -> Diagnostic {
        let message = format!("there may be at most {} {}", self.most, self.unit);
        Diagnostic::error("limit-exceeded", message, span)
    }
}

//! The limits that keep time, memory and stack bounded on any input. `docs/tablegen.md` lists them.

/// Bytes of source text, counting a file each time that it is included.
pub const SOURCE_BYTES: usize = 128 << 20;
/// Files open within one another.
pub const INCLUDE_DEPTH: usize = 64;
/// `include` directives followed.
pub const INCLUDES: usize = 100_000;
/// Brackets, blocks, lists and dags within one another.
pub const NESTING: usize = 256;
/// Operations that wait on one another for a variable.
pub const EXPRESSION_DEPTH: usize = 10_000;
/// Classes being instantiated within one another.
pub const INSTANTIATION_DEPTH: usize = 2_000;
/// Elements of a list, a range or a dag.
pub const LIST_LENGTH: usize = 1 << 20;
/// The width of `bits<n>`.
pub const BITS: usize = 1 << 16;
/// Bytes of a computed string.
pub const STRING_BYTES: usize = 16 << 20;
/// Bytes that one value takes when written out, roughly. Sharing makes this exceed its memory.
pub const VALUE_WEIGHT: usize = 128 << 20;
/// Bytes that all records take when written out, roughly.
pub const TOTAL_WEIGHT: usize = 1 << 30;
/// Records, the anonymous ones included.
pub const RECORDS: usize = 500_000;
/// Bytes held by values and records.
pub const MEMORY: usize = 512 << 20;
/// Steps of evaluation, each a few dozen instructions.
pub const STEPS: usize = 100_000_000;
/// Diagnostics reported.
pub const DIAGNOSTICS: usize = 500;

pub fn with_stack<T>(level: impl FnOnce() -> T) -> T {
    level()
}

//! The text of the files in `rules/`.

/// The test dialect.
pub const OPS: &str = include_str!("../rules/ops.td");

/// Rules that together use all of the language.
pub const LANGUAGE: &str = include_str!("../rules/language.td");

/// A rule for each constraint of the include files.
pub const SWEEP: &str = include_str!("../rules/sweep.td");

/// `count` rules on one root op.
pub fn wide(count: usize) -> String {
    format!(
        "{}defm Rule : Wide<{count}>;\n",
        include_str!("../rules/wide.td")
    )
}

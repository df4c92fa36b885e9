//! The contents of one MLIR file.

use drr_builtin::Lease;
use drr_runtime::{Aliases, Attr, Name};

use crate::{Body, Location, ParseError};

/// The ops of an MLIR file, with what the text says about them besides: aliases, locations and
/// resources.
///
/// ```
/// use drr_ir::{Document, Syntax};
///
/// let document = Document::parse(r#"%x = "a.b"() {n = 0x10} : () -> i32"#)?;
/// assert_eq!(
///     document.to_text(Syntax::Short),
///     "module {\n  %0 = \"a.b\"() {n = 16 : i64} : () -> i32\n}\n",
/// );
/// # Ok::<(), drr_ir::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The top-level ops. The region of each `func.func` is an isolated body inside this one.
    pub body: Body,
    /// The aliases to define, in order. The name has its sigil, and a type is wrapped.
    pub(crate) alias_definitions: Vec<(Name, Attr)>,
    pub(crate) aliases: Aliases,
    pub(crate) locations: LocationTable,
    /// Each `{-# … #-}` section, as it was written.
    pub(crate) metadata: Vec<String>,
    pub(crate) early_use: Option<ParseError>,
    /// Keeps them valid for the aliases, and for callers, after their ops are gone.
    pub(crate) _attributes_read: Lease,
}

impl Document {
    /// A use in the text that comes before its definition in a function's entry block. Such text
    /// can be read and printed, but is not a valid program.
    pub fn early_use(&self) -> Option<&ParseError> {
        self.early_use.as_ref()
    }
}

impl From<Body> for Document {
    fn from(body: Body) -> Self {
        Self {
            body,
            ..Self::default()
        }
    }
}

/// The text of each location that an op or an argument has.
#[derive(Clone, Debug, Default)]
pub(crate) struct LocationTable {
    /// The finished locations end to end, and then the one being written.
    pub(crate) text: String,
    ends: Vec<usize>,
}

impl LocationTable {
    /// Makes a location of what was appended to `text` since the last one.
    pub(crate) fn finish_location(&mut self) -> Location {
        self.ends.push(self.text.len());
        Location::opaque(self.ends.len() as u32 - 1)
    }

    pub(crate) fn get(&self, index: u32) -> Option<&str> {
        let end = *self.ends.get(index as usize)?;
        let start = index
            .checked_sub(1)
            .map_or(0, |previous| self.ends[previous as usize]);
        Some(&self.text[start..end])
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }
}

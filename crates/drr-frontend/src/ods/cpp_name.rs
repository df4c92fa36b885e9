//! The names under which ODS declares classes in C++, by which snippets refer to them.

use super::text;
use drr_tablegen::Record;
use std::fmt;

/// A C++ class or enum with its namespace.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CppName {
    /// Without a leading `::`.
    pub namespace: String,
    /// The name within the namespace.
    pub name: String,
}

impl CppName {
    /// `name` in the record's `cppNamespace`.
    pub(super) fn within(record: Record<'_>, name: &str) -> Self {
        CppName {
            namespace: relative(text(record, "cppNamespace")).to_owned(),
            name: name.to_owned(),
        }
    }
}

impl fmt::Display for CppName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&qualified(&self.namespace, &self.name))
    }
}

pub(super) fn qualified(namespace: &str, name: &str) -> String {
    match namespace {
        "" => name.to_owned(),
        _ => [namespace, name].join("::"),
    }
}

pub(super) fn relative(path: &str) -> &str {
    path.trim_start_matches(':')
}

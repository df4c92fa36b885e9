//! Names the built-in file that would define an unknown name.

use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};

/// Adds the `include` to an `unknown-name` error, in place of a guess at a misspelling.
pub fn suggest(error: &mut Diagnostic, sources: &Sources, builtin_files: &[(&str, &str)]) {
    // A second label says that the name is known, as something else.
    let [label] = &error.labels[..] else { return };
    let (span, name) = (label.span, sources.slice(label.span));
    let is_read = |file: &str| sources.files().any(|it| sources.portable_name(it) == file);
    let mut files = builtin_files.iter();
    let Some((file, _)) = files.find(|(file, text)| defines(text, name) && !is_read(file)) else {
        return;
    };
    let include = format!("include \"{file}\"");
    let before = &sources.text(span.file)[..span.start as usize];
    let last_include = before
        .rfind("\ninclude ")
        .map(|end| end + 1)
        .or(before.starts_with("include ").then_some(0));
    let at = last_include.and_then(|start| Some(start + before[start..].find('\n')? + 1));
    let at = at.unwrap_or(0);
    *error = Diagnostic::error(error.code, error.message.clone(), span)
        .note(format!("it is defined by `{include}`"))
        .fix(
            format!("add `{include}`"),
            Span::new(span.file, at..at),
            include + "\n",
        );
}

/// The built-in files start each definition on a line of its own, so they need not be evaluated.
fn defines(text: &str, name: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), name).any(|start| {
        let keyword = text[..start].rsplit(['\n', ';']).next().unwrap_or_default();
        matches!(
            keyword.trim_start(),
            "def " | "class " | "defvar " | "multiclass "
        ) && text[start + name.len()..].starts_with([' ', '<', ':', ';', '\n'])
    })
}

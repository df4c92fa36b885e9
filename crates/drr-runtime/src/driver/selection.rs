//! Turning rules on and off, by name or by tag.

use super::{Driver, Source};
use crate::op_table::OpTable;
use crate::{Ir, Name};

/// The switches of a driver, in the order in which they were given. A later one overrides.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Selection {
    pub are_off_by_default: bool,
    pub switches: Vec<(String, bool)>,
}

impl Selection {
    pub fn allows(&self, name: &str, tags: &[&str]) -> bool {
        let mut switches = self.switches.iter().rev();
        let last = switches.find(|(word, _)| word == name || tags.contains(&word.as_str()));
        last.map_or(!self.are_off_by_default, |&(_, is_on)| is_on)
    }
}

/// The complaint about the first name that `driver` was given and that does not exist.
pub(super) fn unknown_name<I: Ir>(driver: &Driver<'_, I>, table: &OpTable) -> Option<String> {
    let is_known = |word: &str| {
        let fits = |name: &str, tags: &[&str]| name == word || tags.contains(&word);
        driver.sources.iter().any(|source| match source {
            Source::Set(set) => (set.info().rules.iter()).any(|rule| fits(rule.name, rule.tags)),
            Source::Pattern(pattern) => fits(&pattern.name, pattern.tags),
        })
    };
    let mut switches = driver.selection.switches.iter();
    if let Some((word, _)) = switches.find(|(word, _)| !is_known(word)) {
        return Some(format!("there is no rule or tag `{word}`"));
    }
    let dialect = |name: Name| Some(name.as_str().split_once('.')?.0);
    driver.sources.iter().find_map(|source| {
        let Source::Pattern(pattern) = source else {
            return None;
        };
        let root = pattern.root.filter(|_| pattern.needs_definition)?;
        let (name, wanted) = (&pattern.name, dialect(root)?);
        let mut defined = table.entries.iter().filter_map(|entry| entry.definition);
        (table.get(root).definition.is_none()
            && defined.any(|op| dialect(op.name.get()) == Some(wanted)))
        .then(|| {
            format!(
                "the pattern `{name}` is rooted at `{root}`, which the dialect `{wanted}` does not \
                 define; if that is meant, add `.for_undefined_op()`"
            )
        })
    })
}

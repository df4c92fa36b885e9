//! The rule sets that a tool offers.

use drr_runtime::{Driver, Folder, Ir, Pattern, RuleSet};

/// Named rule sets for one IR, and the patterns and folders that run with any of them.
pub struct Catalog<I: Ir> {
    sets: Vec<(String, Box<dyn RuleSet<I>>)>,
    patterns: Vec<Pattern<'static, I>>,
    folders: Vec<Box<dyn Folder<I>>>,
}

impl<I: Ir> Default for Catalog<I> {
    fn default() -> Self {
        Self {
            sets: Vec::new(),
            patterns: Vec::new(),
            folders: Vec::new(),
        }
    }
}

impl<I: Ir> Catalog<I> {
    /// Adds a set under the name that `--rules` selects it by.
    pub fn add_rule_set(&mut self, name: &str, set: Box<dyn RuleSet<I>>) {
        self.sets.push((name.to_owned(), set));
    }

    /// Adds a dialect's folds. They run only if a set is selected.
    pub fn add_folder(&mut self, folder: Box<dyn Folder<I>>) {
        self.folders.push(folder);
    }

    /// Adds a hand-written rule. It runs only if a set is selected, and at equal benefit after those.
    pub fn add_pattern(&mut self, pattern: Pattern<'static, I>) {
        self.patterns.push(pattern);
    }

    pub(super) fn get(&self, name: &str) -> Option<&dyn RuleSet<I>> {
        self.sets
            .iter()
            .find(|(other, _)| other == name)
            .map(|(_, set)| &**set)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().map(|(name, _)| name.as_str())
    }

    /// A driver with the `selected` sets, in that order.
    pub(super) fn driver(&self, selected: &[&str]) -> Driver<'_, I> {
        let folders = self.folders.iter().filter(|_| !selected.is_empty());
        let driver = folders.fold(Driver::new(), |driver, folder| driver.folder(&**folder));
        let sets = selected.iter().filter_map(|name| self.get(name));
        let patterns = self.patterns.iter().filter(|_| !selected.is_empty());
        (patterns.map(Pattern::by_ref)).fold(sets.fold(driver, Driver::rules), Driver::pattern)
    }

    /// A driver that knows the ops of every set. The definitions of the `selected` come first.
    pub(super) fn verifier(&self, selected: &[&str]) -> Driver<'_, I> {
        let others = self.names().filter(|name| !selected.contains(name));
        let names = selected.iter().copied().chain(others);
        names
            .filter_map(|name| self.get(name))
            .fold(Driver::new(), Driver::rules)
    }
}

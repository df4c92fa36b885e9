//! How each op is written, by its name.

use std::sync::{LazyLock, OnceLock};

use drr_runtime::{Attr, Name, OpDefinition, OpSyntax, StaticName};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Isolation, OpHook, ParameterHook};
use crate::dialects;
use crate::format::{Formats, Plan};

/// Holds properties that are not a dictionary with entries. No attribute can have this name.
pub(crate) static OPAQUE_PROPERTIES: StaticName = StaticName::new("");
pub(crate) static OPERAND_SEGMENT_SIZES: StaticName = StaticName::new("operandSegmentSizes");

/// The ops that have a custom syntax. It reads and prints [`Document`](crate::Document)s.
///
/// It knows only how ops are written. A driver learns what they do from its rule sets.
#[derive(Clone, Debug)]
pub struct Registry {
    entries: Vec<Entry>,
    /// By the index of a name: one more than that of its entry, or zero.
    by_index: Vec<u32>,
    by_text: FxHashMap<&'static [u8], u32>,
    pub(crate) formats: Formats,
}

/// What is known of the text of one op.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) name: Name,
    /// The name's two parts, unless it has more dots, and so can never leave its dialect out.
    pub(crate) dialect_and_mnemonic: Option<(&'static str, &'static str)>,
    pub(crate) definition: Option<&'static OpDefinition>,
    /// The attributes that are properties.
    pub(crate) inherent: Vec<Name>,
    pub(crate) default_dialect: Option<&'static str>,
    pub(crate) terminator: Option<Name>,
    pub(crate) is_single_block: bool,
    pub(crate) isolation: Isolation,
    pub(crate) hook: Option<OpHook>,
    /// The attributes that MLIR gives an op that is written without them.
    pub(crate) defaults: Vec<(Name, Attr)>,
    pub(crate) plan: OnceLock<Option<Box<Plan>>>,
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// Knows the dialects that every tool reads.
    pub fn new() -> Self {
        let mut registry = Self {
            entries: Vec::new(),
            by_index: Vec::new(),
            by_text: FxHashMap::default(),
            formats: Formats::default(),
        };
        dialects::add_standard(&mut registry);
        registry
    }

    pub(crate) fn standard() -> &'static Self {
        static STANDARD: LazyLock<Registry> = LazyLock::new(Registry::new);
        &STANDARD
    }

    /// Gives the op called `name` the syntax of `hook`, in place of any other.
    pub fn add_op(&mut self, name: &str, hook: OpHook) {
        let entry = self.entry_mut(Name::new(name));
        entry.add_inherent(hook.inherent.iter().map(|&name| Name::new(name)));
        entry.default_dialect = hook.default_dialect;
        entry.terminator = hook.terminator.map(Name::new);
        entry.is_single_block = hook.is_single_block;
        if entry.isolation != Isolation::Body {
            entry.isolation = hook.isolation;
        }
        entry.hook = Some(hook);
    }

    /// Supplies the syntax that the type called `name`, as in `toy.matrix`, leaves to C++.
    pub fn add_type(&mut self, name: &str, hook: ParameterHook) {
        self.formats.definitions.add_hook(b'!', name, hook);
    }

    /// Supplies the syntax that the attribute called `name` leaves to C++.
    pub fn add_attribute(&mut self, name: &str, hook: ParameterHook) {
        self.formats.definitions.add_hook(b'#', name, hook);
    }

    pub(crate) fn forget_plans(&mut self) {
        self.entries
            .iter_mut()
            .for_each(|entry| _ = entry.plan.take());
    }

    /// The entry for `name`, which is made if there is none.
    pub(crate) fn entry_mut(&mut self, name: Name) -> &mut Entry {
        if self.entry(name).is_none() {
            let text = name.as_str();
            self.by_text
                .insert(text.as_bytes(), self.entries.len() as u32);
            self.entries.push(Entry {
                name,
                dialect_and_mnemonic: text.split_once('.').filter(|(_, rest)| !rest.contains('.')),
                definition: None,
                inherent: Vec::new(),
                default_dialect: None,
                terminator: None,
                is_single_block: false,
                isolation: Isolation::Open,
                hook: None,
                defaults: Vec::new(),
                plan: OnceLock::new(),
            });
            let length = self.by_index.len().max(name.index() + 1);
            self.by_index.resize(length, 0);
            self.by_index[name.index()] = self.entries.len() as u32;
        }
        &mut self.entries[self.by_index[name.index()] as usize - 1]
    }

    #[inline]
    pub(crate) fn entry(&self, name: Name) -> Option<&Entry> {
        let number = self.by_index.get(name.index())?.checked_sub(1)?;
        Some(&self.entries[number as usize])
    }

    /// The op that `word` names inside an op with that `default_dialect`.
    #[inline]
    pub(crate) fn written(&self, word: &[u8], default_dialect: Option<&str>) -> Option<&Entry> {
        let named = |text: &[u8]| Some(&self.entries[*self.by_text.get(text)? as usize]);
        named(word).or_else(|| {
            // Older files write `return` and `call` in any region.
            let mut dialects = default_dialect.into_iter().chain(["builtin", "func"]);
            dialects.find_map(|dialect| {
                let mut text = SmallVec::<[u8; 64]>::from_slice(dialect.as_bytes());
                text.push(b'.');
                text.extend_from_slice(word);
                named(&text).filter(|entry| entry.dialect_and_mnemonic.is_some())
            })
        })
    }

    /// The number of regions that the op called `name` has where it is an implicit terminator.
    pub(crate) fn region_count(&self, name: Name) -> usize {
        let definition = self.entry(name).and_then(|entry| entry.definition);
        (definition.and_then(|definition| definition.regions)).unwrap_or(0)
    }

    /// The entry of `builtin.module`, which stands around the top level of every file.
    pub(crate) fn module(&self) -> &Entry {
        &self.entries[0]
    }
}

impl Entry {
    /// Whether the op has a custom syntax that can be read and printed.
    #[inline]
    pub(crate) fn has_syntax(&self) -> bool {
        self.hook.is_some()
            || self
                .definition
                .is_some_and(|it| matches!(it.syntax, OpSyntax::Format(_)))
    }

    #[inline]
    pub(crate) fn is_inherent(&self, name: Name) -> bool {
        self.inherent.contains(&name)
    }

    pub(crate) fn add_inherent(&mut self, names: impl IntoIterator<Item = Name>) {
        for name in names {
            if !self.is_inherent(name) {
                self.inherent.push(name);
            }
        }
    }
}

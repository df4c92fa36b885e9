//! What the sets of one generated file define, each thing once.

use super::names::Names;
use crate::snippet;
use drr_frontend::model::RuleSet;
use drr_frontend::ods::{
    AttrOrTypeDef, CppName, Declarations, Dialect, EnumDefinition, EnumStorage, OpId,
};
use indexmap::IndexMap;
use proc_macro2::TokenStream;

/// Of several definitions of one name the first stands. The frontend has seen to it that they agree.
pub(super) struct Shared<'a> {
    /// The set after which the table is named. All have the same library.
    pub(super) first: &'a RuleSet,
    /// By their names in the IR. An op's place in this map is its kind.
    pub(super) ops: IndexMap<&'a str, (&'a RuleSet, OpId)>,
    pub(super) dialects: IndexMap<&'a str, &'a Dialect>,
    pub(super) types: Vec<(&'a RuleSet, &'a AttrOrTypeDef)>,
    pub(super) attributes: Vec<(&'a RuleSet, &'a AttrOrTypeDef)>,
    pub(super) enums: IndexMap<&'a CppName, &'a EnumDefinition>,
    pub(super) names: Names,
}

impl<'a> Shared<'a> {
    pub(super) fn new(sets: &[&'a RuleSet]) -> Self {
        let ops = firsts(sets.iter().flat_map(|&set| {
            let ops = set.ops.iter().enumerate();
            ops.map(move |(id, op)| (op.name.as_str(), (set, OpId(id))))
        }));
        let declared = || sets.iter().map(|set| &set.declarations);
        let definitions = |list: fn(&Declarations) -> &[AttrOrTypeDef]| {
            let all = sets.iter().flat_map(|&set| {
                let own = list(&set.declarations).iter();
                own.map(move |it| ((&it.dialect, &it.mnemonic), (set, it)))
            });
            firsts(all).into_values().collect()
        };
        let enums = firsts(
            declared()
                .flat_map(|it| &it.enums)
                .map(|it| (&it.class, it)),
        );
        Shared {
            first: sets[0],
            names: Names::new(ops.keys().copied(), enums.keys().copied()),
            dialects: firsts(
                declared()
                    .flat_map(|it| &it.dialects)
                    .map(|it| (it.name.as_str(), it)),
            ),
            types: definitions(|it| &it.types),
            attributes: definitions(|it| &it.attributes),
            ops,
            enums,
        }
    }

    /// The dialect in whose namespace an enum is declared, or else the name of that namespace.
    pub(super) fn dialect_of(&self, class: &'a CppName) -> &'a str {
        let mut dialects = self.dialects.values();
        match dialects.find(|dialect| dialect.namespace == class.namespace) {
            Some(dialect) => &dialect.name,
            None => class.namespace.rsplit("::").next().unwrap_or_default(),
        }
    }

    /// The `rt::EnumAttr` of the first attribute that a dialect defines for an enum, or else of an integer.
    pub(super) fn usual_attribute(&self, class: &CppName) -> TokenStream {
        let mut held = self
            .attributes
            .iter()
            .filter_map(|(_, it)| it.enumeration.as_ref());
        let storage = held.find(|it| it.class == *class).map(|it| &it.storage);
        snippet::enum_attribute(
            &self.names.enumeration(class),
            storage.unwrap_or(&EnumStorage::Integer),
        )
    }
}

fn firsts<K: std::hash::Hash + Eq, V>(entries: impl Iterator<Item = (K, V)>) -> IndexMap<K, V> {
    let mut map = IndexMap::new();
    for (key, value) in entries {
        map.entry(key).or_insert(value);
    }
    map
}
